"""What falls due, when, and in which order. Pure."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from larkspur.core.engine.duedates import Terms, add_months
from larkspur.core.engine.halfhours import LATEST_DAY, ONE_DAY, Days, day_start

# However late a source may be, a day has to reach the market on the day after it.
LONGEST_WAIT = timedelta(hours=20)


class Duty(StrEnum):
    """In the order in which a day's duties run."""

    CLOSE = "close"
    SUBMIT = "submit"
    RETRY_INVOICES = "retry_invoices"
    BILL = "bill"
    ELIGIBILITY = "eligibility"
    SEND_NOTICES = "send_notices"
    REMIND = "remind"


@dataclass(frozen=True)
class Due:
    """`day` is the day on which it is due."""

    day: date
    duty: Duty
    at: datetime

    @property
    def yesterday(self) -> date:
        return self.day - ONE_DAY

    @property
    def last_month(self) -> date:
        return add_months(self.day.replace(day=1), -1)

    @property
    def title(self) -> str:
        yesterday = f"{self.yesterday.day} {self.yesterday:%b %Y}"
        return {
            Duty.CLOSE: f"Close {yesterday}",
            Duty.SUBMIT: f"Submit {yesterday} to the market",
            Duty.RETRY_INVOICES: "Try waiting invoices again",
            Duty.BILL: f"Bill {self.last_month:%B %Y}",
            Duty.ELIGIBILITY: "Check eligibility",
            Duty.SEND_NOTICES: "Send pending notices",
            Duty.REMIND: "Warn of deadlines that are near",
        }[self.duty]


@dataclass(frozen=True)
class Timetable:
    """`lateness` is the longest that any source is allowed."""

    go_live: date
    terms: Terms
    zone: ZoneInfo
    lateness: timedelta

    def after(self, last: Due | None) -> Iterator[Due]:
        """Return everything that is due after this, or from the start."""
        order = list(Duty)
        for day in Days(last.day if last else self.go_live, LATEST_DAY):
            done = order.index(last.duty) + 1 if last and day == last.day else 0
            at = day_start(day, self.zone) + min(self.lateness, LONGEST_WAIT)
            yield from filter(self._applies, (Due(day, duty, at) for duty in order[done:]))

    def _applies(self, due: Due) -> bool:
        match due.duty:
            case Duty.BILL:
                return due.day.day == self.terms.bill_day and self.go_live < due.day.replace(day=1)
            case Duty.ELIGIBILITY:
                return due.day.day == self.terms.eligibility_day
        return self.go_live < due.day

"""What falls due, when, and in which order. Pure."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from enum import StrEnum
from zoneinfo import ZoneInfo

from billing.metering.engine.source_days import complete_at
from larkspur.core.engine.duedates import Terms, add_months
from larkspur.core.engine.halfhours import LATEST_DAY, ONE_DAY, Days, day_start

# However late a source may be, a day has to reach the market on the day after it.
LONGEST_WAIT = timedelta(hours=20)


class Duty(StrEnum):
    """In the order in which a day's duties run."""

    CLOSE = "close"
    SUBMIT = "submit"
    RETRY_INVOICES = "retry_invoices"
    BILL_CYCLES = "bill_cycles"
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
    days_behind: int = 1

    @property
    def day_to_close(self) -> date:
        """Return yesterday, or the day before while a source has yet to send yesterday's end."""
        return self.day - self.days_behind * ONE_DAY

    @property
    def yesterday(self) -> date:
        return self.day - ONE_DAY

    @property
    def last_month(self) -> date:
        return add_months(self.day.replace(day=1), -1)

    @property
    def title(self) -> str:
        day = f"{self.day_to_close.day} {self.day_to_close:%b %Y}"
        return {
            Duty.CLOSE: f"Close {day}",
            Duty.SUBMIT: f"Submit {day} to the market",
            Duty.RETRY_INVOICES: "Try waiting invoices again",
            Duty.BILL_CYCLES: "Bill the sites whose own cycle is due",
            Duty.BILL: f"Bill {self.last_month:%B %Y}",
            Duty.ELIGIBILITY: "Check eligibility",
            Duty.SEND_NOTICES: "Send pending notices",
            Duty.REMIND: "Warn of deadlines that are near",
        }[self.duty]


@dataclass(frozen=True)
class Timetable:
    """When each day's duties fall due.

    `lateness` is the longest that any source is allowed. `own_days` has the zone and the allowed
    lateness of each source whose files are cut by days of its own. `has_cycles` says whether any
    site is billed otherwise than by calendar months.
    """

    go_live: date
    terms: Terms
    zone: ZoneInfo
    lateness: timedelta
    own_days: tuple[tuple[tzinfo, timedelta], ...] = ()
    has_cycles: bool = False

    def after(self, last: Due | None) -> Iterator[Due]:
        """Return everything that is due after this, or from the start."""
        order = list(Duty)
        for day in Days(max(last.day, self.go_live) if last else self.go_live, LATEST_DAY):
            done = order.index(last.duty) + 1 if last and day == last.day else 0
            at, behind = self._turn(day)
            yield from filter(self._applies, (Due(day, duty, at, behind) for duty in order[done:]))

    def _turn(self, day: date) -> tuple[datetime, int]:
        """Return when a day's duties run, and how many days back the one that they close is."""
        midnight = day_start(day, self.zone)
        usual = midnight + min(self.lateness, LONGEST_WAIT)
        behind = 1 if self._all_sent(day - ONE_DAY) <= midnight + LONGEST_WAIT else 2
        sent = min(self._all_sent(day - behind * ONE_DAY), midnight + LONGEST_WAIT)
        return max(usual, sent), behind

    def _all_sent(self, day: date) -> datetime:
        """Return when the sources with days of their own should have sent all of a local day."""
        sent = (
            complete_at(day, self.zone, own) + min(lateness, LONGEST_WAIT)
            for own, lateness in self.own_days
        )
        return max(sent, default=day_start(day, self.zone))

    def _applies(self, due: Due) -> bool:
        match due.duty:
            case Duty.CLOSE | Duty.SUBMIT:
                return self.go_live <= due.day_to_close
            case Duty.BILL_CYCLES:
                # Periods that end with a month are billed with all the others, on the bill day.
                ended = due.day - self.terms.bill_day * ONE_DAY
                return (
                    self.has_cycles and due.day.day != self.terms.bill_day and self.go_live <= ended
                )
            case Duty.BILL:
                return due.day.day == self.terms.bill_day and self.go_live < due.day.replace(day=1)
            case Duty.ELIGIBILITY:
                return due.day.day == self.terms.eligibility_day
        return self.go_live < due.day

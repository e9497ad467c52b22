"""When bills, market windows and notices fall due. The settings are passed in as `Terms`."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from enum import StrEnum
from zoneinfo import ZoneInfo

from larkspur.core.engine.halfhours import ONE_DAY, Days, day_end
from larkspur.core.engine.market_runs import ONLY_RUN, MarketRun

# A deadline counts as near from this many days before it.
NEAR_DAYS = 7


def add_months(day: date, months: int) -> date:
    """Return the same day of another month, or that month's last day if it is shorter."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def next_day_of_month(today: date, day_of_month: int) -> date:
    """Return the first day, from today on, that has this number."""
    this_month = today.replace(day=day_of_month)
    return this_month if this_month >= today else add_months(this_month, 1)


def twelve_months_before(run_day: date) -> Days:
    return Days(add_months(run_day, -12), run_day - ONE_DAY)


class DeadlineKind(StrEnum):
    """The events after which a change to a day has a cost."""

    BILL_RUN = "bill_run"
    MARKET_WINDOW = "market_window"
    ELIGIBILITY_RUN = "eligibility_run"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()

    @property
    def cost(self) -> str:
        """Return what a change after the deadline can cost."""
        return {
            DeadlineKind.BILL_RUN: "a credit note and a new invoice",
            DeadlineKind.MARKET_WINDOW: "an unreconciled line, for good",
            DeadlineKind.ELIGIBILITY_RUN: "a written retraction",
        }[self]

    def days_covered(self, on: date) -> Days:
        """Return the days whose figures the deadline on this day commits, if it comes monthly.

        `Terms.days_covered` also knows of a market window that closes every day.
        """
        if self is DeadlineKind.ELIGIBILITY_RUN:
            return twelve_months_before(on)
        return Days.month_of(add_months(on, -1))


@dataclass(frozen=True)
class Terms:
    """An installation's are in `settings.TERMS`.

    Without `market_runs` the market has one run, on `market_window_day` of the next month.
    """

    bill_day: int = 4
    eligibility_day: int = 21
    market_window_day: int = 15
    notice_days: int = 14
    back_billing_months: int = 12
    variance_alarm: Decimal = Decimal("0.01")
    market_runs: tuple[MarketRun, ...] = ()
    market_time: timezone | None = None

    def __post_init__(self) -> None:
        for name in ("bill_day", "eligibility_day", "market_window_day"):
            if not 1 <= getattr(self, name) <= 28:
                raise ValueError(f"{name} must be a day that every month has: 1 to 28.")

    @property
    def runs(self) -> tuple[MarketRun, ...]:
        """Return the market's runs in order. A day's window closes with the last."""
        return self.market_runs or (MarketRun(ONLY_RUN, day_of_next_month=self.market_window_day),)

    def is_daily(self, kind: DeadlineKind) -> bool:
        return kind is DeadlineKind.MARKET_WINDOW and bool(self.runs[-1].days_after)

    def days_covered(self, kind: DeadlineKind, on: date) -> Days:
        """Return the days whose figures the deadline on this day commits."""
        return self.runs[-1].days_taken(on) if self.is_daily(kind) else kind.days_covered(on)

    def period_named(self, kind: DeadlineKind, on: date, month: str = "%B %Y") -> str:
        """Return the month that a bill run or a window on this day is for, or else its one day."""
        first = self.days_covered(kind, on).first
        return f"{first.day} {first:%b %Y}" if self.is_daily(kind) else f"{first:{month}}"

    def next_deadline(self, kind: DeadlineKind, since: date) -> date:
        """Return the first deadline of a kind, on or after a day."""
        if self.is_daily(kind):
            return since
        day_of_month = {
            DeadlineKind.BILL_RUN: self.bill_day,
            DeadlineKind.MARKET_WINDOW: self.runs[-1].day_of_next_month,
            DeadlineKind.ELIGIBILITY_RUN: self.eligibility_day,
        }
        return next_day_of_month(since, day_of_month[kind])

    def deadline_for(self, kind: DeadlineKind, days: Days, since: date) -> date | None:
        """Return the first deadline from `since` on that covers any of these days, if one does."""
        if self.is_daily(kind):
            on = max(since, self.market_window_last_day(days.first))
            return on if on <= self.market_window_last_day(days.last) else None
        on = self.next_deadline(kind, max(since, days.first))
        while kind.days_covered(on).last < days.first:
            on = add_months(on, 1)
        return on if kind.days_covered(on).first <= days.last else None

    def bill_run_for(self, day: date) -> date:
        return add_months(day.replace(day=self.bill_day), 1)

    def market_window_last_day(self, day: date) -> date:
        return self.runs[-1].last_day(day)

    def market_window_closes(self, day: date, zone: ZoneInfo) -> datetime:
        return day_end(self.market_window_last_day(day), zone)

    def next_bill_run(self, today: date) -> date:
        return self.next_deadline(DeadlineKind.BILL_RUN, today)

    def next_eligibility_run(self, today: date) -> date:
        return self.next_deadline(DeadlineKind.ELIGIBILITY_RUN, today)

    def notice_takes_effect(self, sent_on: date) -> date:
        return sent_on + timedelta(days=self.notice_days)

    def oldest_back_billable_day(self, today: date) -> date:
        return add_months(today, -self.back_billing_months)

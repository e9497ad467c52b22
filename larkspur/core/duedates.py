"""When things fall due. Pure: the settings that shape them are passed in as `Terms`."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from larkspur.core.halfhours import ONE_DAY, Days, day_end


def add_months(day: date, months: int) -> date:
    """The same day of another month, or that month's last day if it is shorter."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def next_day_of_month(today: date, day_of_month: int) -> date:
    """Today or the first day after it that has this number."""
    this_month = today.replace(day=day_of_month)
    return this_month if this_month >= today else add_months(this_month, 1)


def twelve_months_before(run_day: date) -> Days:
    return Days(add_months(run_day, -12), run_day - ONE_DAY)


@dataclass(frozen=True)
class Terms:
    """An installation's are in `settings.TERMS`."""

    bill_day: int = 4
    eligibility_day: int = 21
    market_window_day: int = 15
    notice_days: int = 14
    back_billing_months: int = 12
    variance_alarm: Decimal = Decimal("0.01")

    def __post_init__(self) -> None:
        for name in ("bill_day", "eligibility_day", "market_window_day"):
            if not 1 <= getattr(self, name) <= 28:
                raise ValueError(f"{name} must be a day that every month has: 1 to 28.")

    def bill_run_for(self, day: date) -> date:
        return add_months(day.replace(day=self.bill_day), 1)

    def market_window_last_day(self, day: date) -> date:
        return add_months(day.replace(day=self.market_window_day), 1)

    def market_window_closes(self, day: date, zone: ZoneInfo) -> datetime:
        return day_end(self.market_window_last_day(day), zone)

    def next_bill_run(self, today: date) -> date:
        return next_day_of_month(today, self.bill_day)

    def next_eligibility_run(self, today: date) -> date:
        return next_day_of_month(today, self.eligibility_day)

    def notice_takes_effect(self, sent_on: date) -> date:
        return sent_on + timedelta(days=self.notice_days)

    def oldest_back_billable_day(self, today: date) -> date:
        return add_months(today, -self.back_billing_months)

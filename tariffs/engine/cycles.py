"""A site's billing cycle, as a person gives it."""

import calendar
from dataclasses import dataclass
from datetime import date

from larkspur.core.engine.halfhours import require_day
from larkspur.core.refusals import Refusal

CYCLE_MONTHS = (1, 2, 3)
LAST_OF_MONTH = 31


class BadCycle(Refusal):
    code = "bad_billing_cycle"
    message = "A billing cycle is 1, 2 or 3 months, from a date or a day of the month (1 to 31)."
    field = "billing_cycle"


@dataclass(frozen=True)
class NewCycle:
    """Periods of some months. `starts_on` is the first day of any one, or a day of the month."""

    months: int
    starts_on: date | int

    def anchor(self, first_day: date) -> date:
        """Return a date on which a period starts. A day of the month counts from `first_day`'s."""
        if self.months not in CYCLE_MONTHS:
            raise BadCycle
        if isinstance(self.starts_on, date):
            return require_day(self.starts_on, "billing_cycle")
        if not 1 <= self.starts_on <= LAST_OF_MONTH:
            raise BadCycle
        number = first_day.year * 12 + first_day.month - 1
        # The date must keep the 31st, so a short month is passed over by whole periods.
        while calendar.monthrange(number // 12, number % 12 + 1)[1] < self.starts_on:
            number += self.months
        return date(number // 12, number % 12 + 1, self.starts_on)


def cycle_in_words(months: int, starts_on: date) -> str:
    if months > 1:
        return f"every {months} months, counted from {starts_on}"
    return "each calendar month" if starts_on.day == 1 else f"monthly, from day {starts_on.day}"

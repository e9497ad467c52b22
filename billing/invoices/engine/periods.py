"""Billing periods. They follow one another without gap or overlap, whatever a site's cycles are.

A period is known by the month in which it ends, so a month has the end of at most one.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.halfhours import ONE_DAY, Days


class Cycle(NamedTuple):
    """From `first_day`, a period starts every so many `months`, counted from `starts_on`."""

    first_day: date
    months: int
    starts_on: date

    def start_in(self, month: date) -> date | None:
        """Return the start that falls in a month. A short month starts it on its last day."""
        apart = (month.year - self.starts_on.year) * 12 + month.month - self.starts_on.month
        return None if apart % self.months else add_months(self.starts_on, apart)


CALENDAR_MONTHS = Cycle(date.min, 1, date(2000, 1, 1))


@dataclass(frozen=True)
class SitePeriods:
    """One site's periods. `cycles` are in order of day, and calendar months come before them.

    `invoiced` has, by month, the periods that have a document. No change of cycle moves those.
    """

    cycles: Sequence[Cycle] = ()
    invoiced: Mapping[date, Days] = field(default_factory=dict)

    def ending_in(self, month: date) -> Days | None:
        if not (last := self._end_in(month)):
            return None
        earlier = add_months(month, -1)
        while not (end_before := self._end_in(earlier)):
            earlier = add_months(earlier, -1)
        return Days(end_before + ONE_DAY, last)

    def month_of(self, day: date) -> date:
        """Return the month in which this day's period ends."""
        month = day.replace(day=1)
        while (self._end_in(month) or date.min) < day:
            month = add_months(month, 1)
        return month

    def _end_in(self, month: date) -> date | None:
        """Where a change of cycle gives a month two ends, the first stands."""
        if month in self.invoiced:
            return self.invoiced[month].last
        for period in self.invoiced.values():
            if (period.first - ONE_DAY).replace(day=1) == month:
                return period.first - ONE_DAY
            if period.first <= month <= period.last:
                return None
        ends = (start - ONE_DAY for start in self._starts_near(month))
        return min((end for end in ends if end.replace(day=1) == month), default=None)

    def _starts_near(self, month: date) -> Iterator[date]:
        """Yield the starts in this month and the next. On a day of change, both cycles count."""
        cycles = [CALENDAR_MONTHS, *self.cycles]
        replaced_on = [*(cycle.first_day for cycle in self.cycles), date.max]
        for cycle, until in zip(cycles, replaced_on, strict=True):
            for start in map(cycle.start_in, (month, add_months(month, 1))):
                if start and cycle.first_day <= start <= until:
                    yield start

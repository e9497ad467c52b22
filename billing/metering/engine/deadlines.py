"""The runs that will go ahead without reads that stay parked. Pure."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from larkspur.core.engine.duedates import NEAR_DAYS, DeadlineKind, Terms
from larkspur.core.engine.halfhours import Days

__all__ = ["NEAR_DAYS", "Deadline", "deadlines"]


@dataclass(frozen=True, order=True)
class Deadline:
    on: date
    name: str
    cost: str
    days_left: int

    @property
    def is_past(self) -> bool:
        return self.days_left < 0

    @property
    def is_near(self) -> bool:
        return 0 <= self.days_left <= NEAR_DAYS


def deadlines(days: Iterable[date], today: date, terms: Terms) -> list[Deadline]:
    """Return the next deadline of each kind for any of these days, and the last one missed."""
    days, found = list(days), []
    for kind in DeadlineKind:
        # Every eligibility run looks at the year again, so a day never misses it.
        since = today if kind is DeadlineKind.ELIGIBILITY_RUN else date.min
        dates = {on for day in days if (on := terms.deadline_for(kind, Days(day, day), since))}
        missed = max((on for on in dates if on < today), default=None)
        coming = min((on for on in dates if on >= today), default=None)
        found += [
            Deadline(on, kind.label, kind.cost, (on - today).days) for on in (missed, coming) if on
        ]
    return sorted(found)

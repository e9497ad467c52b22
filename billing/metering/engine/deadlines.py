"""The runs that will go ahead without reads that stay parked. Pure."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from larkspur.core.duedates import Terms, twelve_months_before

NEAR_DAYS = 7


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
    """Of each kind, the next to come for any of these days, and the last that has passed."""
    days = list(days)
    run = terms.next_eligibility_run(today)
    window = twelve_months_before(run)
    kinds = {
        ("Bill run", "a credit note and a new invoice"): {terms.bill_run_for(d) for d in days},
        ("Market window", "an unreconciled line, for good"): {
            terms.market_window_last_day(day) for day in days
        },
        ("Eligibility run", "a retraction, if a notice loses its ground"): {
            run for day in days if day in window
        },
    }
    return sorted(
        Deadline(on, name, cost, (on - today).days)
        for (name, cost), dates in kinds.items()
        for on in (
            max((on for on in dates if on < today), default=None),
            min((on for on in dates if on >= today), default=None),
        )
        if on
    )

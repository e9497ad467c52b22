"""Working out which scheduled jobs will next read some changed days, and when."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import date

from larkspur.core.engine.duedates import DeadlineKind, Terms
from larkspur.core.engine.halfhours import ONE_DAY, Days

_EFFECTS = {
    DeadlineKind.BILL_RUN: "Invoices {}. After that, a change costs a credit note.",
    DeadlineKind.MARKET_WINDOW: (
        "The last day to revise {}. After that, a change stays unreconciled."
    ),
    DeadlineKind.ELIGIBILITY_RUN: (
        "Reads these peaks, and gives a notice to each site above its threshold."
    ),
}


@dataclass(frozen=True)
class Due:
    job: str
    day: date
    days_away: int
    effect: str


def upcoming(days: Days, today: date, terms: Terms, done: Container[str] = ()) -> list[Due]:
    """Return the coming deadlines that cover these days, soonest first.

    `done` names the runs that have already happened today.
    """
    found = []
    for kind in DeadlineKind:
        if on := terms.deadline_for(kind, days, today + ONE_DAY if kind in done else today):
            effect = _EFFECTS[kind].format(terms.period_named(kind, on))
            found.append(Due(kind.value, on, (on - today).days, effect))
    return sorted(found, key=lambda each: each.day)

"""Running an operation as a dry run, or only if nobody has changed the same thing meanwhile."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db import transaction

from larkspur.core.models.users import name_of
from tariffs.models import Assertion, CalendarDay, SeriesDay
from tariffs.queries import differences, effects, history
from tariffs.queries.day_strips import Comparison
from tariffs.refusals import ChangedMeanwhile

Operation = Callable[[], Assertion | None]

_registered: dict[str, Callable[[Assertion], Any]] = {}


@dataclass(frozen=True)
class DryRun:
    """What an operation would do. Without a summary, it would change nothing."""

    summary: str = ""
    changes: list[str] = field(default_factory=list)
    changed_days: list[date] = field(default_factory=list)
    comparison: Comparison | None = None
    touches: Any = None
    notes: list[str] = field(default_factory=list)


def register_impact_counter(counter: Callable[[Assertion], Any]) -> None:
    """Let the layer that stores site-days count, for each dry run, those that it would affect."""
    _registered["impact_counter"] = counter


@transaction.atomic
def perform(operation: Operation, *, seen: int | None = None) -> Assertion | None:
    """Refuse if an assertion after `seen` changed the same days, plan, site or meter point."""
    assertion = operation()
    if assertion and seen is not None:
        rivals = differences.rivals(assertion.number, after=seen, before=assertion.number)
        if rivals:
            rival = Assertion.objects.get(number=rivals[-1])
            author = name_of(rival.author)
            raise ChangedMeanwhile(author=author, summary=rival.summary, number=rival.number)
    return assertion


@transaction.atomic
def dry_run(operation: Operation, *, seen: int | None = None) -> DryRun:
    """Run the real operation, see what it did, and roll it back."""
    assertion = perform(operation, seen=seen)
    rehearsal = _described(assertion) if assertion else DryRun()
    transaction.set_rollback(True)
    return rehearsal


def changed_days(assertion: Assertion | None) -> list[date]:
    """Return the days of a calendar or a price series that an assertion changed."""
    number = assertion.number if assertion else 0
    written = (differences.written_by(model, number) for model in (CalendarDay, SeriesDay))
    return sorted(day for rows in written for day in rows.values_list("day", flat=True))


def _described(assertion: Assertion) -> DryRun:
    return DryRun(
        summary=assertion.summary,
        changes=history.sentences_of(assertion),
        changed_days=changed_days(assertion),
        comparison=differences.days_compared(assertion.number),
        touches=_registered["impact_counter"](assertion),
        notes=effects.notes_on(assertion),
    )

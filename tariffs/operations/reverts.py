"""Undoing an assertion by a new one, without undoing anything that was asserted since."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef

from larkspur.core.engine.wording import counted, listed
from larkspur.core.models import User
from larkspur.core.roles import Role, require_role
from tariffs.engine import remarks
from tariffs.engine.prices import MISSING
from tariffs.engine.steps import Content
from tariffs.engine.timelines import Subject
from tariffs.models import (
    Asserted,
    Assertion,
    Contract,
    DirectionCorrection,
    Placement,
    SeriesDay,
)
from tariffs.operations.asserting import asserting
from tariffs.operations.connections import set_directions
from tariffs.queries import differences
from tariffs.queries.differences import Difference
from tariffs.refusals import Overtaken, StillNeeded
from tariffs.store.changes import Change


def role_to_revert(assertion: Assertion) -> Role:
    subjects = {model.SUBJECT for model in differences.facts_of(assertion.number)}
    return Role.BILLING_OPS if Subject.CONTRACTS in subjects else Role.TARIFF


def revert(*, assertion: Assertion, by: User | None, reason: str) -> Assertion | None:
    """Undo an assertion, also in the later rows that only carried its values along.

    Whatever has been set on purpose since stays as it is now, and the summary says so.
    """
    require_role(by, role_to_revert(assertion))
    number = assertion.number
    with asserting(by, reason, f"reverted assertion {number}") as change:
        change.reverts = assertion
        corrections = DirectionCorrection.objects.filter(assertion=assertion)
        set_directions(change, dict(corrections.values_list("meter_point", "was")))
        kept = sum(_restore(change, model, number) for model in differences.facts_of(number))
        _require_nodes(number)
        if kept or not change.rows_written:
            _say_what_came_since(change, assertion, kept)
    return change.assertion


def _say_what_came_since(change: Change, assertion: Assertion, kept: int) -> None:
    """Name the later assertions that left a revert with only part of its work, or none."""
    number = assertion.number
    rivals = differences.rivals(number, after=number, before=change.number)
    later = f"assertion{'s' * (len(rivals) > 1)} {listed(rivals)}"
    if change.rows_written:
        change.summary += f", but kept {counted(kept, 'change')} made since by {later}"
    elif kept:
        raise Overtaken(number=number, later=later)
    elif rivals and not assertion.reverted_by.filter(reverted_by=None).exists():
        remarks.note(
            f"What assertion {number} entered has already been replaced: see {later}. "
            "If a later revert brings it back, revert it again."
        )


def _restore(change: Change, model: type[Asserted], number: int) -> int:
    """Undo what an assertion did to one kind of fact. Return how many rows keep a later change."""
    if model.is_daily():
        return _restore_days(change, model, number)
    which = differences.about_the_same(model, number)
    before, after = (differences.steps_at(model, at, which) for at in (number - 1, number))
    ids = before.keys() | after.keys()
    with change.editing(model, ids) as now:
        return sum(now[pk].undo(before[pk], after[pk]) for pk in ids)


def _restore_days(change: Change, model: type[Asserted], number: int) -> int:
    which = differences.about_the_same(model, number)
    now = differences.known_at(model, change.number - 1, which)
    done = differences.made_by(model, number)
    restored = {each.key: _undone(model, each, now.get(each.key)) for each in done}
    change.remove(model, [key for key, content in restored.items() if content is None])
    change.put(model, [(*key, *content) for key, content in restored.items() if content])
    return sum(restored[each.key] != each.before for each in done)


def _undone(model: type[Asserted], done: Difference, now: Content | None) -> Content | None:
    """Return a day as it was before, except in the half-hours that have been changed again."""
    if now == done.after:
        return done.before
    if model is SeriesDay and done.after and now:
        after = done.after[0].split()
        before = done.before[0].split() if done.before else [MISSING] * len(after)
        return (" ".join(_undone_each(before, after, now[0].split())),)
    if not (done.before and done.after and now):
        return now
    states = (done.before, done.after, now)
    regular, exceptions, holiday = zip(*states, strict=True)
    names = _undone_each(*([name] for name in holiday))
    return "".join(_undone_each(*regular)), "".join(_undone_each(*exceptions)), *names


def _undone_each(before: Sequence[str], after: Sequence[str], now: Sequence[str]) -> list[str]:
    values = zip(before, after, now, strict=True)
    return [old if current == new else current for old, new, current in values]


def _require_nodes(number: int) -> None:
    placed = Placement.objects.filter(site=OuterRef("site"), first_day__lte=OuterRef("first_day"))
    contracts = Contract.objects.filter(differences.about_the_same(Placement, number))
    if adrift := contracts.filter(~Exists(placed), plan__isnull=False).first():
        raise StillNeeded(number=number, site=adrift.site, later=adrift.assertion_id)

"""What is easily overlooked in an assertion: where it stops, and whose work it undoes."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import groupby, pairwise

from django.db.models import Q

from larkspur.core.engine.wording import listed
from larkspur.core.models.users import name_of
from tariffs.engine.steps import Steps
from tariffs.engine.time_of_use import wall_classes
from tariffs.models import Assertion, CalendarDay, Contract, PlanTerms, Stepped
from tariffs.queries import differences, history


def notes_on(assertion: Assertion) -> list[str]:
    """Return a sentence for each place where a change stops, and each earlier one it replaces."""
    notes = [*_stops(Contract, assertion.number), *_stops(PlanTerms, assertion.number)]
    for earlier, days in replaced_by(assertion.number).items():
        if earlier.number != assertion.reverts_id:
            notes.append(
                f"On {history.days_named(days)} it replaces a change by {name_of(earlier.author)}, "
                f"who {earlier.summary} ({earlier}): “{earlier.reason}”"
            )
    return notes


def replaced_by(number: int) -> dict[Assertion, list[date]]:
    """Return the earlier changes to calendar days whose half-hours this assertion changed again."""
    rows = CalendarDay.history.filter(
        differences.about_the_same(CalendarDay, number), assertion_id__lte=number
    ).exclude(history_type="-")
    versions = rows.order_by("day", "history_id").values_list(
        "day", "assertion_id", "regular", "exceptions"
    )
    days: dict[int, list[date]] = defaultdict(list)
    for day, of_day in groupby(versions, key=lambda version: version[0]):
        changed_by: dict[int, int] = {}
        for old, new in pairwise(of_day):
            classes = zip(wall_classes(*old[2:]), wall_classes(*new[2:]), strict=True)
            slots = [slot for slot, (was, now) in enumerate(classes) if was != now]
            if new[1] == number:
                for earlier in {changed_by[slot] for slot in slots if slot in changed_by}:
                    days[earlier].append(day)
            changed_by |= dict.fromkeys(slots, new[1])
    assertions = Assertion.objects.filter(number__in=days).select_related("author")
    return {each: days[each.number] for each in assertions.order_by("number")}


def _stops(model: type[Stepped], number: int) -> Iterator[str]:
    entity = model.KEY[0]
    written = differences.written_by(model, number).order_by(entity).values_list(entity, flat=True)
    ids = list(written.distinct()[: history.MOST_SUBJECTS_TOLD])
    if not ids:
        return
    which = Q(**{f"{entity}__in": ids})
    before, after = (differences.steps_at(model, at, which) for at in (number - 1, number))
    columns = model.content_columns()
    for pk in ids:
        for day, fields in _stopping(before[pk], after[pk], len(columns)):
            row = after[pk].on(day) or ()
            labels = listed([history.label_of(columns[field]) for field in fields])
            values = listed([history.value_of(model, columns[f], row[f]) for f in fields])
            there = "supply has ended" if row[0] is None else f"a later entry has {values}"
            name = history.value_of(model, entity, pk)
            noun = entity.removesuffix("_id").capitalize()
            yield f"{noun} {name}: the change of {labels} stops on {day}, where {there}."


def _stopping(before: Steps, after: Steps, width: int) -> Iterator[tuple[date, list[int]]]:
    """Yield each day from which some changed fields are as they were, and those fields."""
    changed: set[int] = set()
    for day in sorted(before.keys() | after.keys()):
        old, new = (steps.on(day) or (None,) * width for steps in (before, after))
        differing = {field for field in range(width) if old[field] != new[field]}
        if day in after and (stopped := changed - differing):
            yield day, sorted(stopped)
        changed = differing

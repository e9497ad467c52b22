"""What is easily overlooked in an assertion: where it stops, and whose work it undoes."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import groupby, pairwise

from django.db.models import Q

from larkspur.core import clock
from larkspur.core.engine.wording import counted, listed
from larkspur.core.models.users import name_of
from tariffs.engine.charges import Charge
from tariffs.engine.contracts import CUSTOMER, ENDED, PLAN, changes_of_plan
from tariffs.engine.plan_terms import from_text
from tariffs.engine.steps import Field, Steps
from tariffs.engine.time_of_use import wall_classes
from tariffs.models import Assertion, CalendarDay, Contract, PlanTerms, Stepped
from tariffs.queries import differences, history

Timelines = list[tuple[int, Steps, Steps]]


def notes_on(assertion: Assertion) -> list[str]:
    """Return a sentence for each place where a change stops, and each earlier one it replaces."""
    sites, plans = (_timelines(model, assertion.number) for model in (Contract, PlanTerms))
    notes = [*_stops(Contract, sites), *_stops(PlanTerms, plans)]
    notes += _newly_supplied(sites, made=assertion.asserted_at.astimezone(clock.zone()).date())
    notes += _changing_hands(sites)
    if assertion.reverts_id:
        notes += _not_brought_back(assertion.reverts_id, assertion.number)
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


def _timelines(model: type[Stepped], number: int) -> Timelines:
    """Return the first few sites or plans that an assertion changed, before it and after it."""
    entity = model.KEY[0]
    written = differences.written_by(model, number).order_by(entity).values_list(entity, flat=True)
    ids = list(written.distinct()[: history.MOST_SUBJECTS_TOLD])
    which = Q(**{f"{entity}__in": ids})
    before, after = (differences.steps_at(model, at, which) for at in (number - 1, number))
    return [(pk, before[pk], after[pk]) for pk in ids]


def _newly_supplied(sites: Timelines, made: date) -> Iterator[str]:
    """Yield a sentence for each known site that becomes supplied on days already past."""
    for site, before, after in sites:
        firsts = sorted(day for day in before.keys() | after.keys() if day < made)
        count = sum(
            (until - day).days
            for day, until in pairwise([*firsts, made])
            if (after.on(day) or ENDED)[PLAN] and not (before.on(day) or ENDED)[PLAN]
        )
        if before and count:
            yield (
                f"Site {history.value_of(Contract, 'site_id', site)} becomes supplied on "
                f"{counted(count, 'past day')}. Home lists any that are left to close and bill."
            )


def _changing_hands(sites: Timelines) -> Iterator[str]:
    """Yield a sentence for each change of plan that stays, and becomes another customer's."""
    for site, before, after in sites:
        for day, plan in sorted(changes_of_plan(before) & changes_of_plan(after)):
            if (was := before[day][CUSTOMER]) != (now := after[day][CUSTOMER]):
                old, new = (
                    history.value_of(Contract, "customer_id", each) if each else "nobody"
                    for each in (was, now)
                )
                yield f"{_change_of_plan(site, day, plan)} was for {old}, and is now for {new}."


def _not_brought_back(reverted: int, number: int) -> Iterator[str]:
    """Yield a sentence for each change of plan that an assertion dropped, and its revert left."""
    dropped = {
        site: changes_of_plan(before) - changes_of_plan(after)
        for site, before, after in _timelines(Contract, reverted)
    }
    now = differences.steps_at(Contract, number, Q(site_id__in=list(dropped)))
    for site, changes in dropped.items():
        for day, plan in sorted(changes):
            if (now[site].on(day) or ENDED)[PLAN] != plan:
                yield (
                    f"{_change_of_plan(site, day, plan)}, which assertion {reverted} replaced, "
                    "does not come back. Enter it again only if that day's customer wants it."
                )


def _change_of_plan(site: int, day: date, plan: int) -> str:
    return (
        f"Site {history.value_of(Contract, 'site_id', site)}: the change to plan "
        f"{history.value_of(Contract, 'plan_id', plan)} on {day}"
    )


def _stops(model: type[Stepped], timelines: Timelines) -> Iterator[str]:
    entity = model.KEY[0]
    noun = entity.removesuffix("_id").capitalize()
    for pk, before, after in timelines:
        for day, names in _stopping(before, after):
            row = dict(zip(after.columns, after[day], strict=True))
            if charge_keys := {name.partition("/")[0] for name in names if "/" in name}:
                labels = [c.name for c in _charges(before, after) if c.key in charge_keys]
                what, there = listed(list(dict.fromkeys(labels))), "later terms set it"
            else:
                what = listed([history.label_of(name) for name in names])
                values = listed([history.value_of(model, name, row[name]) for name in names])
                has_ended = model is Contract and row["plan_id"] is None
                there = "supply has ended" if has_ended else f"a later entry has {values}"
            name = history.value_of(model, entity, pk)
            yield f"{noun} {name}: the change of {what} stops on {day}, where {there}."


def _charges(*timelines: Steps) -> Iterator[Charge]:
    for steps in timelines:
        for row in steps.values():
            if text := row[list(steps.columns).index("charges")]:
                yield from from_text(text)


def _stopping(before: Steps, after: Steps) -> Iterator[tuple[date, list[str]]]:
    """Yield each day from which some changed fields are as they were, and those fields' names."""
    changed: list[Field] = []
    for day in sorted(before.keys() | after.keys()):
        old, new = (
            steps.values_of(row) if (row := steps.on(day)) else {} for steps in (before, after)
        )
        differing = [field for field in new | old if old.get(field) != new.get(field)]
        stopped = [after.name_of(field) for field in changed if field not in differing]
        if (
            day in after
            and day in before
            and (names := [name for name in stopped if name != "charges"])
        ):
            yield day, names
        changed = differing

"""What an assertion did, as the history rows before and after it."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Q, QuerySet

from tariffs.engine.steps import Content, Steps
from tariffs.models import FACTS, Asserted, CalendarDay
from tariffs.queries import day_strips
from tariffs.queries.effective import as_known, steps_of

Key = tuple[int, date]


@dataclass(frozen=True)
class Difference:
    """One fact's content before and after an assertion. `None` means that it did not exist."""

    key: Key
    before: Content | None
    after: Content | None


def written_by(model: type[Asserted], number: int) -> QuerySet[Any]:
    return model.history.filter(assertion_id=number)


def facts_of(number: int) -> list[type[Asserted]]:
    return [model for model in FACTS if written_by(model, number).exists()]


def known_at(model: type[Asserted], horizon: int, which: Q) -> dict[Key, Content]:
    """Return the content of these facts as it was known at a horizon."""
    rows = as_known(model, horizon, which).values_list(*model.KEY, *model.content_columns())
    return {(row[0], row[1]): row[2:] for row in rows}


def steps_at(model: type[Asserted], horizon: int, which: Q) -> dict[int, Steps]:
    """Return the timelines of these sites, plans or meter points as known at a horizon."""
    return steps_of(model, as_known(model, horizon, which))


def about_the_same(model: type[Asserted], number: int) -> Q:
    """Return a filter for the calendar days, plans, sites or meter points that it changed."""
    entity, day = model.KEY
    rows = written_by(model, number)
    which = Q(**{f"{entity}__in": rows.values(entity)})
    return which & Q(day__in=rows.values(day)) if day == "day" else which


def between(model: type[Asserted], earlier: int, later: int, which: Q) -> list[Difference]:
    before, after = known_at(model, earlier, which), known_at(model, later, which)
    return [
        Difference(key, before.get(key), after.get(key))
        for key in sorted(before.keys() | after.keys())
        if before.get(key) != after.get(key)
    ]


def made_by(model: type[Asserted], number: int) -> list[Difference]:
    return between(model, number - 1, number, about_the_same(model, number))


def days_compared(number: int) -> day_strips.Comparison:
    """Return the days that an assertion changed in its one calendar, before and after."""
    which = about_the_same(CalendarDay, number)
    before, after = (
        {version.day: version for version in as_known(CalendarDay, horizon, which)}
        for horizon in (number - 1, number)
    )
    days = sorted(before.keys() | after.keys())
    return day_strips.compare(day_strips.strips(days, before), day_strips.strips(days, after))


def rivals(number: int, *, after: int, before: int) -> list[int]:
    """Return the assertions between two others that changed the same things as this one."""
    found: set[int] = set()
    for model in facts_of(number):
        rows = model.history.filter(about_the_same(model, number))
        rows = rows.filter(assertion_id__gt=after, assertion_id__lt=before)
        found.update(rows.order_by().values_list("assertion_id", flat=True).distinct())
    return sorted(found)

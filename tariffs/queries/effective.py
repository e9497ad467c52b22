"""What applies on a day, and what was known at a horizon, for every kind of fact."""

from collections import defaultdict
from datetime import date
from functools import partial
from typing import Any

from django.db.models import DateField, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Cast

from larkspur.core.engine.halfhours import ONE_DAY
from tariffs.engine.steps import Steps
from tariffs.models import Asserted


def as_known(model: type[Asserted], horizon: int, which: Q) -> QuerySet[Any]:
    """Return the versions that were known at a horizon. `which` may only name key columns."""
    rows = model.history.filter(which, assertion_id__lte=horizon)
    latest = rows.order_by(*model.KEY, "-assertion_id", "-history_id").distinct(*model.KEY)
    stored = model.history.filter(history_id__in=latest.values("history_id"))
    return stored.exclude(history_type="-").order_by(*model.KEY)


def steps_of(model: type[Asserted], rows: QuerySet[Any]) -> dict[int, Steps]:
    """Return live or history rows as the timeline of each site, plan or meter point."""
    columns = model.content_columns()
    steps: dict[int, Steps] = defaultdict(partial(getattr(model, "STEPS", Steps), columns=columns))
    for entity, day, chosen, *content in rows.values_list(*model.KEY, "chosen", *columns):
        steps[entity][day] = tuple(content)
        steps[entity].chosen[day] = frozenset(map(steps[entity].field_named, chosen))
    return steps


def with_last_day(model: type[Asserted]) -> QuerySet[Any]:
    """Return the live rows, each with its `last_day`, which is `None` if no later row ends it."""
    day_before = _successors(model).annotate(eve=Cast(F("first_day") - ONE_DAY, DateField()))
    last_day = Subquery(day_before.order_by("first_day").values("eve")[:1])
    return live_rows(model).annotate(last_day=last_day).order_by("first_day", "id")


def timelines(model: type[Asserted]) -> QuerySet[Any]:
    """Return the live rows with their last days, one site or meter point after another."""
    return with_last_day(model).order_by(*model.KEY)


def _successors(model: type[Asserted]) -> QuerySet[Any]:
    same = {model.KEY[0]: OuterRef(model.KEY[0])}
    return live_rows(model).filter(first_day__gt=OuterRef("first_day"), **same)


def in_force_on(model: type[Asserted], day: date) -> QuerySet[Any]:
    ended = Exists(_successors(model).filter(first_day__lte=day))
    return live_rows(model).filter(~ended, first_day__lte=day)


def begun_by(rows: QuerySet[Any], day: date) -> QuerySet[Any]:
    """Return the rows that have begun by a day, latest first, so that the first one applies."""
    return rows.filter(first_day__lte=day).order_by("-first_day")


def value_on(model: type[Asserted], day: date, column: str, of: str = "pk") -> Subquery:
    """Return a column of the row that applies on a day to the outer query's site, plan or meter."""
    rows = live_rows(model).filter(**{model.KEY[0]: OuterRef(of)})
    return Subquery(begun_by(rows, day).values(column)[:1])


def live_rows(model: type[Asserted]) -> QuerySet[Any]:
    return model._default_manager.all()

"""Loading reference history as arrays, for the rater and everything that resolves horizons."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.columns import day_keys, find, ints
from larkspur.core.engine.halfhours import WIDTH, Codes, Days, Ints, day_number
from larkspur.core.store.arrays import fetch, number_sql
from tariffs.engine.charges import GENERAL, ChargeList
from tariffs.engine.plan_terms import LABEL_COLUMNS, from_text, uses_holidays
from tariffs.engine.prices import MISSING
from tariffs.engine.time_of_use import RateClass, wall_classes
from tariffs.engine.timelines import (
    CalendarDays,
    Contracts,
    Links,
    Placements,
    Plans,
    Reference,
    SeriesDays,
)
from tariffs.models import Asserted, CalendarDay, PlanTerms, PriceSeries, Register, SeriesDay

_FOR_EVER = 2**31 - 1
_OF_SITES = "site_id = ANY(%(sites)s::bigint[])"
_OF_THEIR_METERS = f"""meter_point_id = ANY(ARRAY(
    SELECT meter_point_id FROM tariffs_historicallink WHERE {_OF_SITES}))"""


def load(site_ids: Ints, days: Days) -> Reference:
    """Load every version of these sites' reference data, with calendars for these days only."""
    contracts = _timeline(
        "contract", "site_id", _OF_SITES, site_ids, {"plan": "plan_id", "customer": "customer_id"}
    )
    placements = _timeline("placement", "site_id", _OF_SITES, site_ids, {"node": "node_id"})
    links, (plans, charges) = load_links(site_ids), _plans_and_charges()
    return Reference(
        contracts=Contracts(**contracts),
        placements=Placements(**placements),
        links=links,
        plans=plans,
        calendar_days=load_calendar_days(days),
        series_days=load_series_days(days) if plans.series.any() else SeriesDays.none(),
        charges=charges,
        registers={0: GENERAL, **dict(Register.objects.values_list("id", "code"))}
        if links.register.any()
        else {0: GENERAL},
    )


def load_links(site_ids: Ints) -> Links:
    """Load all links of every meter point that was ever linked to one of these sites."""
    # A correction of the direction saves each link again, so a version has only one direction.
    exports = """(coalesce(
        (SELECT was FROM tariffs_directioncorrection AS later
         WHERE later.meter_point_id = history.meter_point_id
         AND later.assertion_id > history.assertion_id ORDER BY later.assertion_id LIMIT 1),
        (SELECT direction FROM tariffs_meterpoint WHERE id = meter_point_id)) = 'export')::int"""
    facts = {"site": "site_id", "exports": exports, "register": "register_id"}
    return Links(**_timeline("link", "meter_point_id", _OF_THEIR_METERS, site_ids, facts))


def load_plans() -> Plans:
    return _plans_and_charges()[0]


def _plans_and_charges() -> tuple[Plans, dict[int, ChargeList]]:
    multipliers = {c.slug: f"multiplier_{c.slug} * 1000000" for c in RateClass}
    content = [name for name in PlanTerms.content_columns() if name not in LABEL_COLUMNS]
    facts = {"calendar": "calendar_id", "has_charges": "(charges IS NOT NULL)::int", **multipliers}
    rows = _timeline("planterms", "plan_id", "true", ints(), facts, content)
    plans = Plans(multipliers=np.column_stack([rows.pop(name) for name in multipliers]), **rows)
    if not plans.has_charges.any():
        return plans, {}
    places = {int(plans.version[row]): row for row in np.flatnonzero(plans.has_charges)}
    texts = PlanTerms.history.filter(history_id__in=places).values_list("history_id", "charges")
    charges = {version: from_text(text) for version, text in texts}
    series_ids = dict(PriceSeries.objects.values_list("code", "id"))
    for version, each in charges.items():
        plans.uses_holidays[places[version]] = uses_holidays(each)
        ids = [series_ids[code] for code in each.series]
        plans.series[places[version], : len(ids)] = ids
    return plans, charges


def _timeline(
    model: str,
    entity: str,
    condition: str,
    site_ids: Ints,
    facts: Mapping[str, str],
    content: Iterable[str] = (),
) -> dict[str, Any]:
    """Load versions as columns. Each is known until the next of the same entity and first day."""
    content = content or [sql for sql in facts.values() if sql.isidentifier()]
    source = f"""(
        SELECT *,
            lead(assertion_id, 1, {_FOR_EVER}) OVER (
                PARTITION BY {entity}, first_day ORDER BY assertion_id, history_id) AS held_until,
            min(history_id) OVER (PARTITION BY {entity}, {", ".join(content)}) AS meaning
        FROM tariffs_historical{model} WHERE {condition}
    ) AS history WHERE history_type <> '-'"""
    small = {
        "first_day": number_sql("first_day"),
        "held_from": "assertion_id",
        "held_until": "held_until",
        "version": "history_id",
        "meaning": "meaning",
    }
    return fetch(source, {"sites": site_ids}, {"entity": entity, **facts}, small=small)


def load_calendar_days(days: Days) -> CalendarDays:
    rows, columns = _daily(CalendarDay, days)
    classes = np.zeros((len(rows), WIDTH), np.uint8)
    for position, row in enumerate(rows):
        of_day = _classes_of(row.day, row.regular, row.exceptions, clock.zone())
        classes[position, : len(of_day)] = of_day
    holiday = np.array([bool(row.holiday) for row in rows], bool)
    return CalendarDays(**columns, meaning=_meanings(classes), classes=classes, holiday=holiday)


@lru_cache(maxsize=4096)
def _classes_of(day: date, regular: str, exceptions: str, zone: ZoneInfo) -> Codes:
    slots = list(halfhours.wall_slots(day, zone))
    return np.array(wall_classes(regular, exceptions), np.uint8)[slots]


def load_series_days(days: Days) -> SeriesDays:
    """Load the versions that have all their prices. Rating takes any other as no version."""
    rows, columns = _daily(SeriesDay, days)
    prices = np.zeros((len(rows), WIDTH), np.int64)
    for position, row in enumerate(rows):
        of_day = row.prices.replace(MISSING, "0").split()
        prices[position, : len(of_day)] = of_day
    is_complete = np.array([MISSING not in row.prices for row in rows], bool)
    return SeriesDays(**columns, meaning=_meanings(prices), prices=prices)[is_complete]


def _daily(model: type[Asserted], days: Days) -> tuple[list[Any], dict[str, Ints]]:
    """Load the versions of a fact that has a row a day, and the columns of their timeline."""
    history = model.history.filter(day__range=(days.first, days.last))
    names = [*model.KEY, "assertion_id", "history_id", "history_type", *model.content_columns()]
    rows = list(history.order_by(*names[:4]).values_list(*names, named=True))
    day = ints(day_number(row.day) for row in rows)
    entity = day_keys(ints(row[0] for row in rows), day)
    held_from = ints(row.assertion_id for row in rows)
    held_until = np.full(len(rows), _FOR_EVER)
    held_until[:-1] = np.where(entity[1:] == entity[:-1], held_from[1:], _FOR_EVER)
    columns = {
        "entity": entity,
        "first_day": day,
        "held_from": held_from,
        "held_until": held_until,
        "version": ints(row.history_id for row in rows),
    }
    kept = [position for position, row in enumerate(rows) if row.history_type != "-"]
    return [rows[at] for at in kept], {name: array[kept] for name, array in columns.items()}


def _meanings(contents: Iterable[Any]) -> Ints:
    """Number arrays from 1, so that equal ones have the same number."""
    numbers: dict[bytes, int] = {}
    return ints(numbers.setdefault(row.tobytes(), len(numbers) + 1) for row in contents)


def in_force_sql(model: type[Asserted], condition: str = "true") -> str:
    """Return a subquery of the rows that apply on the parameter `day`, for another app's store."""
    entity = model.KEY[0]
    return f"""(SELECT DISTINCT ON ({entity}) * FROM {model._meta.db_table}
                WHERE first_day <= %(day)s AND {condition} ORDER BY {entity}, first_day DESC)"""


def sites_ever_linked(meter_ids: Ints) -> Ints:
    source = """tariffs_historicallink
                WHERE meter_point_id = ANY(%(meters)s::bigint[]) AND site_id IS NOT NULL"""
    return np.unique(fetch(source, {"meters": meter_ids}, {"site": "site_id"})["site"])


def latest_sites(meter_ids: Ints) -> Ints:
    """Return the site that each meter point was last linked to, or 0, for forming batches."""
    site = """SELECT site_id FROM tariffs_link WHERE meter_point_id = meter
              AND site_id IS NOT NULL ORDER BY first_day DESC LIMIT 1"""
    source = "unnest(%(meters)s::bigint[]) AS meter"
    found = fetch(source, {"meters": meter_ids}, {"meter": "meter", "site": site})
    return found["site"][find(meter_ids, found["meter"])]


def known_before(site_ids: Ints, assertion: int) -> Ints:
    """Return those of these sites that had a contract before an assertion."""
    source = f"tariffs_historicalcontract WHERE {_OF_SITES} AND assertion_id < %(assertion)s"
    found = fetch(source, {"sites": site_ids, "assertion": assertion}, {"site": "site_id"})
    return np.unique(found["site"])


def neighbours(site_ids: Ints) -> tuple[Ints, Ints]:
    """Return the pairs of sites, both ways round, that have had the same meter point.

    It follows chains of such pairs outwards from these sites.
    """
    source = """tariffs_historicallink AS one JOIN tariffs_historicallink AS other
        USING (meter_point_id)
        WHERE one.site_id = ANY(%(sites)s::bigint[]) AND other.site_id <> one.site_id"""
    one, other, new = ints(), ints(), site_ids
    while len(new):
        found = fetch(source, {"sites": new}, {"one": "one.site_id", "other": "other.site_id"})
        one, other = np.append(one, found["one"]), np.append(other, found["other"])
        new = np.setdiff1d(other, one)
    return one, other


def with_neighbours(site_ids: Ints) -> Ints:
    return np.union1d(site_ids, neighbours(site_ids)[0])

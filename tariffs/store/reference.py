"""Loading reference history as arrays, for the rater and everything that resolves horizons."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.columns import day_keys, distinct, find, ints, is_among, pairs
from larkspur.core.engine.halfhours import WIDTH, Codes, Days, Flags, Ints, day_number
from larkspur.core.store.arrays import fetch, number_sql, with_ids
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
_LINKS = "tariffs_historicallink"


def load(site_ids: Ints, days: Days) -> Reference:
    """Load every version of these sites' reference data, with calendars for these days only."""
    contracts = _timeline(
        *with_ids("tariffs_historicalcontract", site_ids, "site_id"),
        "site_id",
        {"plan": "plan_id", "customer": "customer_id"},
    )
    placements = _timeline(
        *with_ids("tariffs_historicalplacement", site_ids, "site_id"),
        "site_id",
        {"node": "node_id"},
    )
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
    meters = _linked("site_id", site_ids)[1]
    facts = {"site": "site_id", "register": "register_id"}
    rows = _timeline(*with_ids(_LINKS, meters, "meter_point_id"), "meter_point_id", facts)
    return Links(**rows, exports=_exports(rows["entity"], rows["held_from"]))


def _linked(column: str, ids: Ints) -> tuple[Ints, Ints]:
    """Return the site and meter point of each version of a link that has these ids in a column."""
    source, params = with_ids(_LINKS, ids, column)
    both = {"site": "site_id", "meter": "meter_point_id"}
    found = fetch(f"{source} WHERE site_id IS NOT NULL", params, {}, small=both)
    return found["site"], found["meter"]


def _exports(meters: Ints, assertions: Ints) -> Ints:
    """Return 1 for each meter point that measured export as of its assertion, else 0.

    A correction of the direction saves each link again, so a version has only one direction.
    Corrections are read last, so that one made meanwhile still gives the direction before it.
    """
    source, params = with_ids("tariffs_meterpoint", meters)
    now = fetch(f"{source} WHERE direction = 'export'", params, {"id": "id"})["id"]
    exports = is_among(meters, now).astype(np.int64)
    corrected = fetch(
        *with_ids("tariffs_directioncorrection", meters, "meter_point_id"),
        {"meter": "meter_point_id", "assertion": "assertion_id", "was": "(was = 'export')::int"},
    )
    # The earliest correction after a version is assigned last, and stays.
    latest_first = np.argsort(-corrected["assertion"])
    row, place = pairs(meters, corrected["meter"][latest_first])
    later = corrected["assertion"][latest_first[place]] > assertions[row]
    exports[row[later]] = corrected["was"][latest_first[place[later]]]
    return exports


def load_plans() -> Plans:
    return _plans_and_charges()[0]


def _plans_and_charges() -> tuple[Plans, dict[int, ChargeList]]:
    multipliers = {c.slug: f"multiplier_{c.slug} * 1000000" for c in RateClass}
    content = [name for name in PlanTerms.content_columns() if name not in LABEL_COLUMNS]
    facts = {"calendar": "calendar_id", "has_charges": "(charges IS NOT NULL)::int", **multipliers}
    facts["meaning"] = "meaning"
    source = f"""(SELECT *, min(history_id) OVER (PARTITION BY plan_id, {", ".join(content)})
                     AS meaning FROM tariffs_historicalplanterms) AS found"""
    rows = _timeline(source, {}, "plan_id", facts)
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
    source: str, params: Mapping[str, Any], entity: str, facts: Mapping[str, str]
) -> dict[str, Any]:
    """Load versions as columns. Each is known until the next of the same entity and first day.

    Unless it is among the facts, a version's meaning is its entity's first version with them all.
    """
    small = {
        "entity": entity,
        "first_day": number_sql("first_day"),
        "held_from": "assertion_id",
        "version": "history_id",
        "removed": "history_type = '-'",
    }
    rows = fetch(source, params, facts, small=small)
    order = np.lexsort([rows[name] for name in ("version", "held_from", "first_day", "entity")])
    rows = {name: column[order] for name, column in rows.items()}
    is_last = np.roll(_begins_a_run(rows["entity"], rows["first_day"]), -1)
    rows["held_until"] = np.where(is_last, _FOR_EVER, np.roll(rows["held_from"], -1))
    if "meaning" not in rows:
        rows["meaning"] = _first_alike(rows["version"], [rows[n] for n in (*facts, "entity")])
    kept = rows.pop("removed") == 0
    return {name: column[kept] for name, column in rows.items()}


def _first_alike(versions: Ints, columns: list[Ints]) -> Ints:
    """Return, for each version, the earliest that has the same values in these columns."""
    order = np.lexsort([versions, *columns])
    begins = _begins_a_run(*(column[order] for column in columns))
    first = np.empty_like(versions)
    first[order] = versions[order][begins][np.cumsum(begins) - 1]
    return first


def _begins_a_run(*columns: Ints) -> Flags:
    return np.asarray(np.any([np.diff(column, prepend=column[:1] - 1) for column in columns], 0))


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
    return distinct(_linked("meter_point_id", meter_ids)[0])


def latest_sites(meter_ids: Ints) -> Ints:
    """Return the site that each meter point was last linked to, or 0, for forming batches."""
    source, params = with_ids("tariffs_link", meter_ids, "meter_point_id")
    small = {"meter": "meter_point_id", "site": "site_id", "day": number_sql("first_day")}
    found = fetch(f"{source} WHERE site_id IS NOT NULL", params, {}, small=small)
    latest_first = np.argsort(-found["day"], kind="stable")
    sites = np.append(found["site"][latest_first], 0)
    return sites[find(meter_ids, found["meter"][latest_first])]


def known_before(site_ids: Ints, assertion: int) -> Ints:
    """Return those of these sites that had a contract before an assertion."""
    source = f"tariffs_historicalcontract WHERE {_OF_SITES} AND assertion_id < %(assertion)s"
    found = fetch(source, {"sites": site_ids, "assertion": assertion}, {"site": "site_id"})
    return np.unique(found["site"])


def neighbours(site_ids: Ints) -> tuple[Ints, Ints]:
    """Return the pairs of sites, both ways round, that have had the same meter point.

    It follows chains of such pairs outwards from these sites.
    """
    one, other, new = ints(), ints(), site_ids
    while len(new):
        own_sites, own_meters = _linked("site_id", new)
        sites, meters = _linked("meter_point_id", own_meters)
        own, place = pairs(own_meters, meters)
        differ = own_sites[own] != sites[place]
        one, other = np.append(one, own_sites[own[differ]]), np.append(other, sites[place[differ]])
        new = np.setdiff1d(other, one)
    return one, other


def with_neighbours(site_ids: Ints) -> Ints:
    return distinct(np.append(site_ids, neighbours(site_ids)[0]))

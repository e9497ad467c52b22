"""Reads that wait: unmatched ones for their meter point, parked ones for a manifest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from billing.metering.engine.merging import Offer, only
from billing.metering.engine.meterdays import MeterDays, VersionedDays
from billing.metering.models import WaitingRead
from billing.metering.store.reads import fetch_versioned, versions_column
from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.columns import day_keys, distinct, ints, is_among, split_keys
from larkspur.core.engine.halfhours import Days, Flags, Ints
from larkspur.core.store.arrays import Ragged, copy_in, fetch, number_sql, with_ids
from tariffs.models import Link, MeterPoint

State = WaitingRead.State

# A read for a meter point that was unknown on arrival finds it by its code.
WITH_METER = f"""(
    SELECT waiting.*, coalesce(waiting.meter_point_id, known.id) AS meter
    FROM metering_waitingread AS waiting
    LEFT JOIN metering_unknownmeter AS unknown ON unknown.id = waiting.unknown_meter_id
    LEFT JOIN {MeterPoint._meta.db_table} AS known ON known.code = unknown.code
) AS waiting"""
_WAITS = f"state IN ({State.UNMATCHED}, {State.PARKED})"
SETTLED = f"state IN ({State.RELEASED}, {State.SUPERSEDED}, {State.OUTRANKED}, {State.DUPLICATE})"
_MAY_FIND_A_SITE = f"""(state = {State.UNMATCHED}
    OR (state = {State.PARKED} AND why = {WaitingRead.Why.NOT_ON_RECORD}))"""


@dataclass(frozen=True, eq=False)
class Waiting(VersionedDays):
    id: Ints
    delivery: Ints
    site: Ints

    @classmethod
    def none(cls) -> "Waiting":
        energy = np.zeros((0, halfhours.WIDTH), np.int64)
        return cls(ints(), ints(), energy, energy.astype(np.uint8), ints(), ints(), ints())


def keep_unmatched(delivery: int, reads: MeterDays, unknown_meters: Ints | int = 0) -> None:
    _keep(delivery, reads, state=State.UNMATCHED, unknown_meter=unknown_meters)


def park(delivery: int, reads: MeterDays, sites: Ints, why: Ints) -> None:
    _keep(delivery, reads, state=State.PARKED, site=sites, why=why)


def keep_losers(offer: Offer, parked: Flags | None = None) -> None:
    """Keep the half-hours that lose and are not `parked`, in case the winner is withdrawn."""
    if offer.loses.any():
        loses = offer.loses if parked is None else offer.loses & ~parked
        outranked = offer.outranked & loses
        for state, lost in ((State.OUTRANKED, outranked), (State.DUPLICATE, loses & ~outranked)):
            rows = np.asarray(lost.any(axis=1))
            _keep(offer.delivery, only(offer.offered[rows], lost[rows]), state=state)


def keep_withdrawn(withdrawal: int, values: MeterDays) -> None:
    """Record the values that a withdrawal has taken away from open days."""
    _keep(withdrawal, values, state=State.RELEASED)


def _keep(delivery: int, reads: MeterDays, **columns: Ints | int) -> None:
    if not len(reads):
        return
    lengths = halfhours.counts(reads.day, clock.zone())
    copy_in(
        WaitingRead,
        meter_point=reads.meter,
        day=reads.day,
        delivery=delivery,
        energy_micro_kwh=Ragged(reads.energy, lengths),
        quality=Ragged(reads.quality, lengths),
        versions=versions_column(reads, reads.quality > 0),
        half_hours=np.count_nonzero(reads.quality, axis=1),
        **columns,
    )


def parked(deliveries: Sequence[int], meters: Ints, days: Days) -> Waiting:
    condition = f"""state = {State.PARKED} AND delivery_id = ANY(%(deliveries)s::bigint[])
        AND meter_point_id = ANY(%(meters)s::bigint[]) AND day BETWEEN %(first)s AND %(last)s"""
    return _load(
        condition, deliveries=list(deliveries), meters=meters, first=days.first, last=days.last
    )


def parked_on(keys: Ints, *, other_than: int = 0) -> Waiting:
    """Return and lock the reads that other deliveries have parked on these meter point days."""
    others = f"state = {State.PARKED} AND delivery_id <> %(delivery)s"
    return lock(_on(keys, others, delivery=other_than))


def settled_on(keys: Ints) -> Waiting:
    """Return what was released or has lost on these meter point days, withdrawals included."""
    return _on(keys, SETTLED)


def waiting_on(keys: Ints) -> Waiting:
    """Return what is parked or has no site on these meter point days, and lock none of it."""
    return _on(keys, _WAITS)


def _on(keys: Ints, which: str, **params: int) -> Waiting:
    meters, days = split_keys(keys)
    span = Days.spanning(days)
    condition = f"""{which} AND meter_point_id = ANY(%(meters)s::bigint[])
        AND day BETWEEN %(first)s AND %(last)s"""
    found = _load(condition, meters=distinct(meters), first=span.first, last=span.last, **params)
    return found[is_among(found.keys, keys)]


def lock(found: Waiting) -> Waiting:
    """Return those of these reads that still wait. Nobody can reject them until the commit."""
    if not len(found):
        return found
    source = f"""(SELECT id FROM metering_waitingread WHERE id = ANY(%(ids)s::bigint[]) AND {_WAITS}
                  ORDER BY id FOR NO KEY UPDATE) AS locked"""
    return found[np.isin(found.id, fetch(source, {"ids": found.id}, {"id": "id"})["id"])]


def keys_of(ids: Ints) -> Ints:
    """Return the meter point days of these reads."""
    numbers = {"meter": "meter_point_id", "day": number_sql("day")}
    found = fetch(*with_ids("metering_waitingread", ids), numbers)
    return day_keys(found["meter"], found["day"])


def without_a_site(delivery: int, meters: Ints) -> Waiting:
    """Return the reads that new contracts or links could give a site-day, or another one."""
    condition = f"{_WAITS} AND delivery_id = %(delivery)s AND meter = ANY(%(meters)s::bigint[])"
    return _load(condition, delivery=delivery, meters=meters)


def parked_sites() -> Ints:
    """Return the sites that have parked reads."""
    parked_rows = WaitingRead.objects.filter(state=State.PARKED)
    return ints(parked_rows.values_list("site", flat=True).distinct())


def meters_without_a_site(*, sites: Ints | None = None, delivery: int = 0) -> dict[str, Ints]:
    """Return each delivery and meter point whose reads may find a site, and for how many days.

    Reads that a delivery has just parked on the site-day that counts them need no second look.
    """
    condition = f"{_MAY_FIND_A_SITE} AND delivery_id = %(delivery)s"
    if sites is not None:
        condition = f"""{_WAITS} AND meter IN (
            SELECT meter_point_id FROM {Link.history.model._meta.db_table}
            WHERE site_id = ANY(%(sites)s::bigint[]))"""
    source = f"""(
        SELECT delivery_id, meter, count(*) AS days FROM {WITH_METER}
        WHERE meter IS NOT NULL AND {condition} GROUP BY 1, 2) AS found"""
    numbers = {"delivery": "delivery_id", "meter": "meter", "days": "days"}
    return fetch(source, {"sites": sites, "delivery": delivery}, numbers)


def settle(ids: Ints, state: WaitingRead.State) -> None:
    WaitingRead.objects.filter(id__in=ids.tolist()).update(state=state)


def unmatch(ids: Ints) -> None:
    """Let parked reads wait for a site, since no site-day counts their meter point any longer."""
    unmatched = {"state": State.UNMATCHED, "site": None, "why": None}
    WaitingRead.objects.filter(id__in=ids.tolist()).update(**unmatched)


def _load(condition: str, **params: object) -> Waiting:
    numbers = {
        "id": "id",
        "delivery": "delivery_id",
        "site": "site_id",
        "meter": "meter",
        "day": number_sql("day"),
    }
    source = f"{WITH_METER} WHERE {condition}"
    found = fetch_versioned(
        source, params, numbers, {"quality": "quality"}, energy="energy_micro_kwh"
    )
    return Waiting(**found)

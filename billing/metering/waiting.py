"""Reads that wait: unmatched ones for their meter point, parked ones for a manifest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from billing.metering.meterdays import MeterDays
from billing.metering.models import WaitingRead
from larkspur.core import clock, halfhours
from larkspur.core.arrays import Ragged, copy_in, fetch, number_sql
from larkspur.core.halfhours import Days, Ints

State = WaitingRead.State

# A read for a meter point that was unknown on arrival finds it by its code.
WITH_METER = """(
    SELECT waiting.*, coalesce(waiting.meter_point_id, known.id) AS meter
    FROM metering_waitingread AS waiting
    LEFT JOIN metering_unknownmeter AS unknown ON unknown.id = waiting.unknown_meter_id
    LEFT JOIN tariffs_meterpoint AS known ON known.code = unknown.code
) AS waiting"""
_MAY_FIND_A_SITE = f"""(state = {State.UNMATCHED}
    OR (state = {State.PARKED} AND why = {WaitingRead.Why.NOT_ON_RECORD}))"""


@dataclass(frozen=True, eq=False)
class Waiting(MeterDays):
    id: Ints
    delivery: Ints
    site: Ints


def keep_unmatched(delivery: int, reads: MeterDays, unknown_meters: Ints | int = 0) -> None:
    _keep(delivery, reads, state=State.UNMATCHED, unknown_meter=unknown_meters)


def park(delivery: int, reads: MeterDays, sites: Ints, why: Ints) -> None:
    _keep(delivery, reads, state=State.PARKED, site=sites, why=why)


def _keep(delivery: int, reads: MeterDays, **columns: Ints | int) -> None:
    lengths = halfhours.counts(reads.day, clock.zone())
    copy_in(
        WaitingRead,
        meter_point=reads.meter,
        day=reads.day,
        delivery=delivery,
        energy_micro_kwh=Ragged(reads.energy, lengths),
        quality=Ragged(reads.quality, lengths),
        half_hours=np.count_nonzero(reads.quality, axis=1),
        **columns,
    )


def parked(deliveries: Sequence[int], meters: Ints, days: Days) -> Waiting:
    condition = f"""state = {State.PARKED} AND delivery_id = ANY(%(deliveries)s::bigint[])
        AND meter_point_id = ANY(%(meters)s::bigint[]) AND day BETWEEN %(first)s AND %(last)s"""
    return _load(
        condition, deliveries=list(deliveries), meters=meters, first=days.first, last=days.last
    )


def without_a_site(delivery: int, meters: Ints) -> Waiting:
    """Reads that new contracts or links could give a site-day, or another one."""
    condition = f"""{_MAY_FIND_A_SITE} AND delivery_id = %(delivery)s
        AND meter = ANY(%(meters)s::bigint[])"""
    return _load(condition, delivery=delivery, meters=meters)


def meters_without_a_site(*, sites: Ints | None = None, delivery: int = 0) -> dict[str, Ints]:
    """Each delivery and meter point with such reads, and for how many days."""
    condition = "delivery_id = %(delivery)s"
    if sites is not None:
        condition = """meter IN (SELECT meter_point_id FROM tariffs_historicallink
                                 WHERE site_id = ANY(%(sites)s::bigint[]))"""
    source = f"""(
        SELECT delivery_id, meter, count(*) AS days FROM {WITH_METER}
        WHERE {_MAY_FIND_A_SITE} AND meter IS NOT NULL AND {condition} GROUP BY 1, 2) AS found"""
    numbers = {"delivery": "delivery_id", "meter": "meter", "days": "days"}
    return fetch(source, {"sites": sites, "delivery": delivery}, numbers)


def settle(ids: Ints, state: WaitingRead.State) -> None:
    WaitingRead.objects.filter(id__in=ids.tolist()).update(state=state)


def _load(condition: str, **params: object) -> Waiting:
    numbers = {
        "id": "id",
        "delivery": "delivery_id",
        "site": "site_id",
        "meter": "meter",
        "day": number_sql("day"),
    }
    found = fetch(
        f"{WITH_METER} WHERE {condition}",
        params,
        numbers,
        arrays={"energy": "energy_micro_kwh"},
        octets={"quality": "quality"},
    )
    return Waiting(**found)

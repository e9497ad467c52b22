"""Stored reads, in and out as arrays. Writers hold the locks of the meter points' sites."""

from dataclasses import replace
from typing import Any

import numpy as np

from billing.metering.engine.merging import Offer, RankedReads, Reads
from billing.metering.engine.meterdays import Quality
from billing.metering.models import Read, Repeat
from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.columns import find, split_keys
from larkspur.core.engine.halfhours import WIDTH, Ints
from larkspur.core.store.arrays import (
    Ragged,
    copy_in,
    day_sql,
    fetch,
    number_sql,
    reserve_ids,
    with_ids,
)

_BITS = 1 << np.arange(WIDTH)
_VISIBLE = """(release_id IS NULL OR release_id = %(release)s::bigint
               OR release_id IN (SELECT id FROM metering_release WHERE made))"""
_LATEST = f"""
    unnest(%(meters)s::bigint[], %(days)s::integer[]) WITH ORDINALITY AS wanted (meter, day, place),
    LATERAL (
        SELECT * FROM metering_read
        WHERE day = {day_sql("wanted.day")} AND meter_point_id = wanted.meter AND {_VISIBLE}
        ORDER BY revision DESC LIMIT 1
    ) AS read"""
_VALUES: dict[str, Any] = {
    "arrays": {"energy": "energy_micro_kwh"},
    "octets": {"quality": "quality"},
}


def current(keys: Ints, release: int = 0) -> Reads:
    """Return the latest revision of each meter point's day, counting those staged in `release`."""
    meter, day = split_keys(keys)
    params = {"meters": meter, "days": day, "release": release}
    found = fetch(
        _LATEST, params, {"place": "place", "id": "id", "revision": "revision"}, **_VALUES
    )
    place = found.pop("place") - 1
    stored = Reads(meter=meter[place], day=day[place], **found)
    return replace(stored.at(find(np.arange(len(keys)), place)), meter=meter, day=day)


def by_id(ids: Ints) -> Reads:
    numbers = {
        "id": "id",
        "meter": "meter_point_id",
        "day": number_sql("day"),
        "revision": "revision",
    }
    stored = Reads(**fetch(*with_ids("metering_read", ids), numbers, **_VALUES))
    return stored.at(find(ids, stored.id))


def ranked(held: Reads, release: int = 0) -> RankedReads:
    arrivals = np.zeros_like(held.energy)
    if held.id.any():
        params = {"ids": held.id[held.id > 0], "release": release}
        own = fetch(
            "metering_read WHERE id = ANY(%(ids)s::bigint[])",
            params,
            {"id": "id", "delivery": "delivery_id", "uniform": "(arrivals IS NULL)::int"},
            arrays={"arrivals": "arrivals"},
        )
        uniform = own["uniform"][:, None] > 0
        arrivals[find(own["id"], held.id)] = np.where(
            uniform, own["delivery"][:, None], own["arrivals"]
        )
        repeats = fetch(
            f"metering_repeat WHERE read_id = ANY(%(ids)s::bigint[]) AND {_VISIBLE}",
            params,
            {"read": "read_id", "delivery": "delivery_id", "bits": "half_hours"},
        )
        repeated = (repeats["bits"][:, None] & _BITS) > 0
        np.maximum.at(
            arrivals, find(repeats["read"], held.id), repeated * repeats["delivery"][:, None]
        )
    return RankedReads(**held.arrays(), arrivals=arrivals)


def append(reads: RankedReads, *, delivery: int = 0, release: int = 0) -> Reads:
    """Store these values as the next revision of each row."""
    ids = reserve_ids(Read, len(reads))
    stored = Reads(reads.meter, reads.day, reads.energy, reads.quality, ids, reads.revision + 1)
    lengths = halfhours.counts(reads.day, clock.zone())
    delivered = reads.quality >= Quality.ESTIMATED_BY_SOURCE
    mixed = (delivered & (reads.arrivals != delivery)).any(axis=1)
    copy_in(
        Read,
        id=stored.id,
        meter_point=stored.meter,
        day=stored.day,
        revision=stored.revision,
        delivery=delivery,
        release=release,
        energy_micro_kwh=Ragged(stored.energy, lengths),
        quality=Ragged(stored.quality, lengths),
        arrivals=Ragged(reads.arrivals, lengths * mixed),
    )
    return stored


def apply(offer: Offer, release: int = 0) -> Reads:
    """Store what the offer changes, and return those new revisions."""
    changed = np.asarray(offer.changes.any(axis=1))
    note_repeats(offer[~changed], release)
    return append(offer[changed].merged(), delivery=offer.delivery, release=release)


def note_repeats(offer: Offer, release: int = 0) -> None:
    bits = (offer.wins & ~offer.changes) @ _BITS
    copy_in(
        Repeat,
        read=offer.held.id[bits > 0],
        delivery=offer.delivery,
        release=release,
        half_hours=bits[bits > 0],
    )

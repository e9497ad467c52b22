"""Stored reads, in and out as arrays. Writers hold the locks of the meter points' sites."""

from dataclasses import replace
from typing import Any

import numpy as np

from billing.metering.engine.merging import Offer, RankedReads, Reads, Statements, only
from billing.metering.engine.meterdays import MeterDays, Quality, versions_of
from billing.metering.models import Delivery, Read, Repeat
from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.columns import find, split_keys
from larkspur.core.engine.halfhours import WIDTH, Flags, Ints
from larkspur.core.store.arrays import (
    Ragged,
    copy_in,
    day_sql,
    fetch,
    number_sql,
    reserve_ids,
    with_ids,
    with_keys,
)

_BITS = 1 << np.arange(WIDTH)
_VISIBLE = """(release_id IS NULL OR release_id = %(release)s::bigint
               OR release_id IN (SELECT id FROM metering_release WHERE made))"""
_LATEST_OF_RUN = f"""LATERAL (
    SELECT DISTINCT ON (meter_point_id) * FROM metering_read
    WHERE day = run.day AND meter_point_id BETWEEN run.first AND run.last AND {_VISIBLE}
    ORDER BY meter_point_id DESC, revision DESC) AS found"""
_VALUES: dict[str, Any] = {
    "numbers": {"id": "id"},
    "small": {"meter": "meter_point_id", "day": number_sql("found.day"), "revision": "revision"},
    "arrays": {"energy": "energy_micro_kwh"},
    "octets": {"quality": "quality"},
}


def current(keys: Ints, release: int = 0) -> Reads:
    """Return the latest revision of each meter point's day, counting those staged in `release`."""
    runs, params = with_keys(keys)
    stored = Reads(**fetch(f"{runs}, {_LATEST_OF_RUN}", params | {"release": release}, **_VALUES))
    meter, day = split_keys(keys)
    return replace(stored.at(find(keys, stored.keys)), meter=meter, day=day)


def estimated(keys: Ints, release: int = 0) -> Reads:
    """Return those of these days' latest revisions that contain an estimate of Larkspur's own."""
    runs, params = with_keys(keys)
    ours = range(Quality.ESTIMATED_AS_ZERO, Quality.ESTIMATED_BY_SOURCE)
    has_one = " OR ".join(f"position(decode('{code:02x}', 'hex') IN quality) > 0" for code in ours)
    source = f"{runs}, {_LATEST_OF_RUN} WHERE {has_one}"
    stored = Reads(**fetch(source, params | {"release": release}, **_VALUES))
    place = find(keys, stored.keys)
    return stored[place[place >= 0]]


def by_id(ids: Ints) -> Reads:
    stored = Reads(**fetch(*with_ids("metering_read", ids), **_VALUES))
    return stored.at(find(ids, stored.id))


def ranked(held: Reads, release: int = 0) -> RankedReads:
    """Add the delivery and the version of each half-hour, which a repeat may have raised."""
    arrivals, version = (np.zeros(held.energy.shape, np.int64) for _ in range(2))
    if held.id.any():
        own = _origins(*with_ids("metering_read", held.id[held.id > 0]))
        rows = find(own["id"], held.id)
        arrivals[rows], version[rows] = own["arrivals"], own["version"]
        repeats = _repeats(held.id[held.id > 0], release)
        if len(repeats["id"]):
            latest = np.zeros_like(arrivals)
            repeated = repeats["half_hours"] * repeats["id"][:, None]
            np.maximum.at(latest, find(repeats["read"], held.id), repeated)
            row, slot = np.nonzero(latest)
            repeat = find(latest[row, slot], repeats["id"])
            arrivals[row, slot] = repeats["delivery"][repeat]
            version[row, slot] = repeats["version"][repeat, slot]
    return RankedReads(**held.arrays(), arrivals=arrivals, version=version)


def _origins(source: str, params: dict[str, Any]) -> dict[str, Any]:
    """Return the `id` of these revisions, and the `arrivals` and `version` of their half-hours."""
    numbers = {"id": "read.id", "delivery": "delivery_id", "uniform": "(arrivals IS NULL)::int"}
    found = fetch_versioned(
        f"(SELECT * FROM {source}) AS read", params, numbers, arrivals="arrivals"
    )
    uniform, delivery = found.pop("uniform")[:, None] > 0, found.pop("delivery")[:, None]
    return found | {"arrivals": np.where(uniform, delivery, found["arrivals"])}


def _repeats(read_ids: Ints, release: int) -> dict[str, Any]:
    """Return the repeats of these revisions, leaving out those of withdrawn deliveries."""
    source = f"""metering_repeat WHERE read_id = ANY(%(ids)s::bigint[]) AND {_VISIBLE}
        AND (SELECT state FROM metering_delivery WHERE id = delivery_id) <> %(withdrawn)s"""
    params = {"ids": read_ids, "release": release, "withdrawn": Delivery.State.WITHDRAWN.value}
    numbers = {"id": "id", "read": "read_id", "delivery": "delivery_id", "bits": "half_hours"}
    found = fetch_versioned(source, params, numbers)
    return found | {"half_hours": (found["bits"][:, None] & _BITS) > 0}


def fetch_versioned(
    source: str,
    params: dict[str, Any],
    numbers: dict[str, str],
    octets: dict[str, str] | None = None,
    **arrays: str,
) -> dict[str, Any]:
    """Fetch rows that have a `versions` column, with a `version` for every half-hour."""
    numbers = numbers | {"single": "(cardinality(versions) = 1)::int"}
    found = fetch(source, params, numbers, arrays=arrays | {"version": "versions"}, octets=octets)
    single, version = found.pop("single")[:, None] > 0, found["version"]
    return found | {"version": np.where(single, version[:, :1], version)}


def versions_column(reads: MeterDays, given: Flags) -> Ragged:
    """Return the versions of the `given` half-hours to store: none, one for all, or one each."""
    version = versions_of(reads)
    if not version.any():
        return Ragged(version, np.zeros(len(reads), np.int64))
    latest = version.max(axis=1, keepdims=True, where=given, initial=0)
    is_mixed = (given & (version != latest)).any(axis=1)
    lengths = np.where(is_mixed, WIDTH, latest[:, 0] > 0)
    return Ragged(
        np.where(is_mixed[:, None], version, latest) if is_mixed.any() else latest, lengths
    )


def statements(keys: Ints, release: int = 0) -> Statements:
    """Return every value that a delivery has stored or repeated on these meter point days."""
    meter, day = split_keys(keys)
    source = f"""unnest(%(meters)s::bigint[], %(days)s::integer[]) AS wanted (meter, day), LATERAL (
        SELECT id FROM metering_read
        WHERE day = {day_sql("wanted.day")} AND meter_point_id = wanted.meter AND {_VISIBLE}
        OFFSET 0) AS read"""
    ids = fetch(source, {"meters": meter, "days": day, "release": release}, {"id": "id"})["id"]
    own, repeats = _origins(*with_ids("metering_read", ids)), _repeats(ids, release)
    stored = by_id(own["id"])
    first = Statements(
        stored.meter,
        stored.day,
        stored.energy,
        stored.quality,
        own["arrivals"],
        version=own["version"],
    )
    again = replace(
        only(first[find(repeats["read"], stored.id)], repeats["half_hours"]),
        arrivals=repeats["half_hours"] * repeats["delivery"][:, None],
        version=repeats["version"],
    )
    return Statements.join([first, again])


def originals(deliveries: Ints) -> dict[int, int]:
    """Return, for the deliveries that read a file again, the one that first brought it."""
    first = int(deliveries[deliveries > 0].min(initial=deliveries.max(initial=0)))
    again = Delivery.objects.filter(original__isnull=False, id__gte=first)
    return {pk: original for pk, original in again.values_list("id", "original") if original}


def offer(offered: MeterDays, delivery: int, release: int = 0) -> Offer:
    """Set a delivery's reads beside those stored."""
    stored = ranked(current(offered.keys, release), release)
    return Offer(stored, offered, delivery, originals(np.append(stored.arrivals, delivery)))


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
        versions=versions_column(reads, delivered),
    )
    return stored


def apply(offer: Offer, release: int = 0) -> Reads:
    """Store what the offer changes, and return those new revisions."""
    changed = np.asarray(offer.changes.any(axis=1))
    note_repeats(offer[~changed], release)
    return append(offer.where(changed).merged(), delivery=offer.delivery, release=release)


def note_repeats(offer: Offer, release: int = 0) -> None:
    if not len(offer.offered):
        return
    repeated = offer.wins & ~offer.changes
    rows = np.asarray(repeated.any(axis=1))
    copy_in(
        Repeat,
        read=offer.held.id[rows],
        delivery=offer.delivery,
        release=release,
        half_hours=repeated[rows] @ _BITS,
        versions=versions_column(offer.offered[rows], repeated[rows]),
    )

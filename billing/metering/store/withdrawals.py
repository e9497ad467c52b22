"""Working out what meter points' days fall back to when reads are withdrawn.

Nothing that a delivery said is erased: what won is in `Read` and `Repeat`, and what lost is in
`WaitingRead`. So a day can always be merged again from the statements that still stand.
"""

import numpy as np
from django.db.models import QuerySet

from billing.metering.engine import merging
from billing.metering.engine.merging import RankedReads, Reads, Statements
from billing.metering.models import Delivery
from billing.metering.store import reads, waiting
from billing.metering.store.waiting import Waiting
from larkspur.core.engine.columns import day_keys, find, ints
from larkspur.core.engine.halfhours import WIDTH, Flags, Ints
from larkspur.core.store.arrays import fetch, number_sql


def fallback(stored: RankedReads, pending: Statements, release: int = 0) -> RankedReads:
    """Return these days without withdrawn deliveries and values.

    `pending` has the withdrawals, and any parked reads, that are about to be applied.
    """
    return merging.rebuilt(stored, *_standing(stored.keys, pending, release))


def latest_versions(keys: Ints) -> Ints:
    """Return each half-hour's latest version: stored, waiting, or beaten and able to come back."""
    said, _ = _standing(keys, statements_of(waiting.waiting_on(keys)))
    latest = reads.ranked(reads.current(keys)).version
    np.maximum.at(latest, find(said.keys, keys), said.version * (said.quality > 0))
    return latest


def _standing(
    keys: Ints, pending: Statements, release: int = 0
) -> tuple[Statements, dict[int, int]]:
    """Return the statements that nobody has withdrawn, and their deliveries' `reads.originals`."""
    settled = Statements.join([statements_of(waiting.settled_on(keys)), pending])
    said = Statements.join([reads.statements(keys, release), settled])
    ids = np.unique(said.arrivals).tolist()
    deliveries = Delivery.objects.filter(id__in=ids)
    withdrawals = deliveries.filter(kind=Delivery.Kind.WITHDRAWAL)
    gone = deliveries.filter(state=Delivery.State.WITHDRAWN) | withdrawals
    values = settled[np.isin(settled.arrivals[:, 0], _ids(withdrawals.filter(withdraws=None)))]
    originals = reads.originals(ints(ids))
    standing = merging.only(said, ~np.isin(said.arrivals, _ids(gone)))
    return merging.without_withdrawn(standing, values, originals), originals


def _ids(deliveries: QuerySet[Delivery]) -> Ints:
    return ints(deliveries.values_list("id", flat=True))


def statements_of(rows: Waiting) -> Statements:
    arrivals = np.repeat(rows.delivery[:, None], WIDTH, axis=1)
    return Statements(
        rows.meter, rows.day, rows.energy, rows.quality, arrivals, version=rows.version
    )


def are_withdrawals(rows: Waiting) -> Flags:
    """Return which of these waiting rows take reads away, where the others bring them."""
    if not len(rows):
        return np.zeros(0, bool)
    found = Delivery.objects.filter(id__in=np.unique(rows.delivery).tolist())
    return np.isin(rows.delivery, _ids(found.filter(kind=Delivery.Kind.WITHDRAWAL)))


def stage(release: int, rows: Waiting, released_with: Waiting) -> Reads:
    """Store, unseen until the release is made, what these parked withdrawals fall back to."""
    stored = reads.ranked(reads.current(np.unique(rows.keys), release), release)
    beside = released_with[np.isin(released_with.keys, rows.keys)]
    after = fallback(stored, statements_of(Waiting.join([rows, beside])), release)
    changed = np.asarray(merging.differ(stored, after).any(axis=1))
    return reads.append(after[changed], release=release)


def days_given_by(delivery: Delivery) -> Ints:
    """Return the meter point days on which a delivery's value is stored, once was, or has lost.

    One that lost may still be what beats a third, as `offers` describes.
    """
    source = f"""(
        SELECT meter_point_id, day FROM metering_read WHERE day BETWEEN %(first)s AND %(last)s AND (
            delivery_id = %(delivery)s OR %(delivery)s = ANY(arrivals)
            OR id IN (SELECT read_id FROM metering_repeat WHERE delivery_id = %(delivery)s))
        UNION ALL
        SELECT meter_point_id, day FROM metering_waitingread
        WHERE delivery_id = %(delivery)s AND {waiting.SETTLED}) AS given"""
    params = {"delivery": delivery.pk, "first": delivery.first_day, "last": delivery.last_day}
    found = fetch(source, params, {"meter": "meter_point_id", "day": number_sql("day")})
    return np.unique(day_keys(found["meter"], found["day"]))

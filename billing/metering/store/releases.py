"""Parked reads on their way out. A preview stages them; its publication makes the release."""

from collections.abc import Sequence

import numpy as np
from django.db.models import Q

from billing.metering.engine.meterdays import Quality
from billing.metering.models import Delivery, Read, Release, Repeat, WaitingRead
from billing.metering.store import offers, reads, waiting, withdrawals
from billing.metering.store.waiting import Waiting
from larkspur.core.engine.halfhours import Ints
from larkspur.core.store.arrays import execute


def stage(release: Release, parked: Waiting) -> Ints:
    """Merge these reads into those stored, and return the days on which an actual differs."""
    keys = np.unique(parked.keys)
    before = reads.current(keys, release.pk)
    takes_away = withdrawals.are_withdrawals(parked)
    brought = parked[~takes_away]
    for delivery in np.unique(brought.delivery).tolist():
        own, staged = brought[brought.delivery == delivery], brought[brought.delivery < delivery]
        reads.apply(offers.weigh(own, delivery, release.pk, staged), release.pk)
    if takes_away.any():
        withdrawals.stage(release.pk, parked[takes_away], brought)
    after = reads.current(keys, release.pk)
    was_firm = np.isin(before.quality, (Quality.ACTUAL, Quality.FINAL_SUBSTITUTE))
    altered = was_firm & ((before.energy != after.energy) | (after.quality < Quality.ACTUAL))
    return keys[altered.any(axis=1)]


def may_be_overtaken(deliveries: Sequence[int]) -> bool:
    """Return whether these deliveries have reads that are no longer parked, or later repeats."""
    gone = set(WaitingRead.State) - {WaitingRead.State.UNMATCHED, WaitingRead.State.PARKED}
    made = Q(release=None) | Q(release__made=True)
    return bool(deliveries) and (
        WaitingRead.objects.filter(delivery__in=deliveries, state__in=gone).exists()
        or Repeat.objects.filter(made, delivery__gt=min(deliveries)).exists()
    )


def is_overtaken(release: Release, waiting_ids: Ints, repeats_seen: int, *, lock: bool) -> bool:
    """Return whether reads that the release was worked out from have changed since.

    `repeats_seen` is what `count_repeats` gave for the same parked reads when it was staged.
    With `lock`, nobody can reject them until the transaction ends.
    """
    sql = f"""SELECT count(*) FROM (
        SELECT FROM metering_waitingread WHERE id = ANY(%(ids)s::bigint[]) AND state = %(parked)s
        {"ORDER BY id FOR NO KEY UPDATE" if lock else ""}) AS parked"""
    parked = execute(sql, {"ids": waiting_ids, "parked": WaitingRead.State.PARKED.value})[0]
    if parked != len(waiting_ids) or count_repeats(waiting_ids) != repeats_seen:
        return True
    sql = f"""SELECT EXISTS (
        SELECT FROM metering_read AS staged JOIN metering_read USING (day, meter_point_id, revision)
        WHERE staged.release_id = %(release)s AND {_made("metering_read")})"""
    return bool(execute(sql, {"release": release.pk})[0])


def count_repeats(waiting_ids: Ints) -> int:
    """Return a count that grows with all that changes no figure but may decide these reads' days.

    That is each repeat and each read that lost, and then the withdrawal of any delivery's value.
    """
    sql = f"""
        SELECT count(*) FILTER (WHERE counts) + count(*) FILTER (WHERE state = %(withdrawn)s)
        FROM (SELECT day, meter_point_id FROM metering_waitingread
              WHERE id = ANY(%(ids)s::bigint[])) AS wanted, LATERAL (
            SELECT delivery_id, false AS counts FROM metering_read AS read
            WHERE {_on("read")} AND {_made("read")}
            UNION ALL
            SELECT repeat.delivery_id, true
            FROM metering_read AS read JOIN metering_repeat AS repeat ON read_id = read.id
            WHERE {_on("read")} AND {_made("repeat")}
            UNION ALL
            SELECT delivery_id, true FROM metering_waitingread AS lost
            WHERE {_on("lost")} AND {waiting.SETTLED}) AS said
        LEFT JOIN metering_delivery ON metering_delivery.id = delivery_id"""
    params = {"ids": waiting_ids, "withdrawn": Delivery.State.WITHDRAWN.value}
    return int(execute(sql, params)[0])


def _on(table: str) -> str:
    return f"{table}.day = wanted.day AND {table}.meter_point_id = wanted.meter_point_id"


def _made(table: str) -> str:
    return f"""({table}.release_id IS NULL
                OR {table}.release_id IN (SELECT id FROM metering_release WHERE made))"""


def make(release: Release, waiting_ids: Ints) -> None:
    Release.objects.filter(pk=release.pk).update(made=True)
    waiting.settle(waiting_ids, WaitingRead.State.RELEASED)
    if len(waiting_ids):
        settle_superseded(waiting.parked_on(waiting.keys_of(waiting_ids)))


def settle_superseded(parked: Waiting) -> None:
    """Stop parking those of these reads whose release could no longer change anything.

    The latest go first: one that only repeats what is stored still outranks earlier arrivals.
    """
    parked = parked[~withdrawals.are_withdrawals(parked)]
    for delivery in np.unique(parked.delivery)[::-1].tolist():
        offered = parked[parked.delivery == delivery]
        offer = offers.weigh(offered, delivery)
        superseded = np.asarray(~offers.to_decide(offer).any(axis=1))
        reads.note_repeats(offer[superseded])
        waiting.settle(offered.id[superseded], WaitingRead.State.SUPERSEDED)


def discard(release: Release) -> None:
    Repeat.objects.filter(release=release).delete()
    Read.objects.filter(release=release).delete()

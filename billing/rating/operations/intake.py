"""Intake: lock the sites, apply or park each read, rate, and publish."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

import numpy as np

from billing.metering.engine.merging import Reads, Statements, differ, only
from billing.metering.engine.meterdays import MeterDays
from billing.metering.engine.source_days import last_complete, own_zone
from billing.metering.models import Delivery, WaitingRead
from billing.metering.store import evidence, offers, reads, releases, waiting, withdrawals
from billing.metering.validation.operations import checking
from billing.rating.models import ChangeSet
from billing.rating.operations.rerate import Workspace
from billing.rating.store import boundaries
from billing.rating.store.sites import Locked, lock_for_rating
from larkspur.core import clock, jobs
from larkspur.core.engine.columns import day_keys, distinct, find, pairs
from larkspur.core.engine.halfhours import Days, Flags, Ints, day_number
from tariffs.store import reference

Why = WaitingRead.Why
_NOT_PARKED = 0


@dataclass(frozen=True)
class Routes:
    """Where each incoming meter point's day goes.

    `row` is its site-day's position in the workspace, or -1 if it has no site. `on_record` says
    whether a closed site-day already counts that meter point.
    """

    desk: Workspace
    row: Ints
    on_record: Flags

    @classmethod
    def of(cls, locked: Locked, incoming: MeterDays) -> Self:
        known = reference.load(locked.site_ids, Days.spanning(incoming.day))
        linked_site, linked_meter = known.links.ever_linked()
        read, link = pairs(incoming.meter, linked_meter)
        workspace = Workspace.of(locked, day_keys(linked_site[link], incoming.day[read]), known)
        holder = workspace.holders(incoming.keys)
        site = known.site_of(incoming.keys, np.full(len(incoming), locked.latest))
        linked = find(day_keys(site, incoming.day), workspace.standing.revisions.keys)
        return cls(workspace, np.where(holder >= 0, holder, linked), holder >= 0)

    def __getitem__(self, rows: Flags) -> "Routes":
        return Routes(self.desk, self.row[rows], self.on_record[rows])

    @property
    def site(self) -> Ints:
        return np.append(self.desk.standing.revisions.site, 0)[self.row]


def take_in(delivery: Delivery, incoming: MeterDays) -> Counter[str]:
    """Take in one batch of a delivery, and return its half-hours counted by outcome."""
    locked = lock_for_rating(reference.sites_ever_linked(distinct(incoming.meter)))
    routes = Routes.of(locked, incoming)
    matched = routes.row >= 0
    waiting.keep_unmatched(delivery.pk, incoming[~matched])
    counts = _offer(delivery, incoming.where(matched), routes[matched])
    counts["unmatched"] = int(np.count_nonzero(incoming.quality[~matched]))
    return counts


def take_up(delivery: Delivery, meters: Ints) -> None:
    """Offer again, as of their own arrival, waiting reads that now have a site or another one.

    Parked reads that stay where they are may since have been superseded.
    """
    locked = lock_for_rating(reference.sites_ever_linked(meters))
    waiting_reads = waiting.lock(waiting.without_a_site(delivery.pk, meters))
    if not len(waiting_reads):
        return
    routes = Routes.of(locked, waiting_reads)
    found = (routes.row >= 0) & (routes.site != waiting_reads.site)
    waiting.settle(waiting_reads.id[found], WaitingRead.State.TAKEN_UP)
    if _offer(delivery, waiting_reads[found], routes[found])["parked"]:
        jobs.announce("reads_releasable", delivery=delivery.pk)
    still_parked = (waiting_reads.site > 0) & ~found
    waiting.unmatch(waiting_reads.id[still_parked & (routes.row < 0)])
    releases.settle_superseded(waiting_reads[still_parked & (routes.row >= 0)])


def _offer(delivery: Delivery, incoming: MeterDays, routes: Routes) -> Counter[str]:
    """Apply or park the reads that change something, and rate the site-days of those applied."""
    if not len(incoming):
        return Counter()
    if delivery.kind == Delivery.Kind.WITHDRAWAL:
        return _withdraw(delivery, incoming, routes)
    offer = offers.weigh(incoming, delivery.pk)
    to_decide = offers.to_decide(offer)
    why = np.where(to_decide.any(axis=1), _why_parked(delivery, routes), _NOT_PARKED)
    parked = why != _NOT_PARKED
    taken = np.where(parked[:, None], to_decide, offer.changes) if parked.any() else offer.changes
    new = taken.sum(axis=1)
    waiting.keep_losers(offer, taken & parked[:, None] if parked.any() else None)
    waiting.park(
        delivery.pk, only(incoming[parked], taken[parked]), routes.site[parked], why[parked]
    )
    reads.note_repeats(offer[parked])
    applied = reads.apply(offer.where(~parked))
    releases.settle_superseded(waiting.parked_on(incoming.keys, other_than=delivery.pk))
    evidence.note_delays(delivery, incoming.day, new)
    evidence.note_coverage(delivery, incoming, routes.site)
    _rate(delivery, applied, routes[~parked & (new > 0)])
    outranked = int(np.count_nonzero(offer.outranked & ~taken)) if offer.loses.any() else 0
    return Counter(
        applied=int(new[~parked].sum()),
        parked=int(new[parked].sum()),
        outranked=outranked,
        duplicate=int(np.count_nonzero(incoming.quality) - new.sum()) - outranked,
    )


def _withdraw(withdrawal: Delivery, values: MeterDays, routes: Routes) -> Counter[str]:
    """Let open days fall back to the reads that still stand, and park the change to closed ones."""
    stored = reads.ranked(reads.current(values.keys))
    after = withdrawals.fallback(stored, Statements.of(values, withdrawal.pk))
    changes = differ(stored, after)
    new = changes.sum(axis=1)
    why = np.where(new > 0, _why_parked(withdrawal, routes), _NOT_PARKED)
    parked, applies = why != _NOT_PARKED, (why == _NOT_PARKED) & (new > 0)
    taken_away = only(stored, changes)
    waiting.park(withdrawal.pk, taken_away[parked], routes.site[parked], why[parked])
    waiting.keep_withdrawn(withdrawal.pk, taken_away[applies])
    evidence.note_coverage(withdrawal, values[new > 0], routes.site[new > 0])
    _rate(withdrawal, reads.append(after[applies]), routes[applies])
    return Counter(applied=int(new[applies].sum()), parked=int(new[parked].sum()))


def _rate(delivery: Delivery, applied: Reads, routes: Routes) -> None:
    """Validate new revisions of reads, and rate and publish their site-days."""
    if len(applied):
        checking.check(applied, delivery.pk)
        wanted = np.zeros(len(routes.desk.standing), bool)
        wanted[routes.row] = True
        reason = f"Reads from {delivery.source}, in {delivery}"
        if delivery.kind != Delivery.Kind.FILE:
            reason = delivery.notes[0]
        routes.desk.rate(wanted, ChangeSet.Cause.DELIVERY, delivery.pk, reason, reads=applied)


def _why_parked(delivery: Delivery, routes: Routes) -> Ints:
    """Return the reason to park each meter point's day, if it has one.

    A day's reads are late once the watermark has reached the end of the source's own day.
    """
    standing = routes.desk.standing.revisions
    closed, keys = standing.closed[routes.row], standing.keys[routes.row]
    if delivery.kind != Delivery.Kind.FILE:
        return np.where(closed, Why.BY_HAND, _NOT_PARKED)
    own = own_zone(delivery.format, clock.zone())
    late = standing.day[routes.row] <= day_number(
        last_complete(delivery.watermark, clock.zone(), own)
    )
    bound = np.zeros(len(keys), bool)
    bound[closed] = boundaries.stand_on(keys[closed])
    why = np.select([~routes.on_record, late, bound], [Why.NOT_ON_RECORD, Why.LATE, Why.BOUNDARY])
    return np.where(closed, why, _NOT_PARKED)

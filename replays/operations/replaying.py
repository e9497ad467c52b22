"""One batch of a preview: build the final rows, unpublished, then verify them as stored."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from billing.metering.store import estimation, releases, waiting
from billing.metering.store.waiting import Waiting
from billing.rating import store
from billing.rating.engine.corrections import undone
from billing.rating.engine.rater import Obstacle
from billing.rating.engine.revisions import Revisions, SiteDays, Task
from billing.rating.operations.computing import compute
from billing.rating.operations.rerate import with_neighbours
from billing.rating.queries.changes import Change
from billing.rating.store import boundaries, declines, undecided
from larkspur.core.engine.columns import day_keys, distinct, find, ints, is_among
from larkspur.core.engine.halfhours import Flags, Ints, day_of
from replays import refusals
from replays.engine import checks
from replays.engine.assertions import assertions_between
from replays.models import Manifest, Preview
from replays.operations import consequences
from replays.queries import scope
from tariffs.engine.timelines import Members
from tariffs.models import Site
from tariffs.queries import horizons
from tariffs.store import reference

_ADVICE = {
    Obstacle.NO_PLAN: "Choose another horizon, or include plans among the subjects.",
    Obstacle.NO_CALENDAR: "Choose another horizon, or include calendars among the subjects.",
    Obstacle.NO_PRICES: "Load that day's prices, and choose a horizon for plans that knows them.",
    Obstacle.COUNTED_ELSEWHERE: "Close that site's day first, so that this manifest covers both.",
}


@dataclass
class BatchTotals:
    """A batch adds these to its preview: numbers are summed over batches, and lists joined."""

    sites: int = 0
    site_days: int = 0
    meter_points: int = 0
    changed_sites: int = 0
    changed_site_days: int = 0
    released_half_hours: int = 0
    import_difference_micro_kwh: int = 0
    repeats_seen: int = 0
    added_meter_points: list[int] = field(default_factory=list)
    released_ids: list[int] = field(default_factory=list)
    gained_decisions: list[int] = field(default_factory=list)
    brought_in: list[int] = field(default_factory=list)
    undone: list[int] = field(default_factory=list)
    boundaries: list[str] = field(default_factory=list)
    row_digests: list[str] = field(default_factory=list)
    checks_passed: list[str] = field(default_factory=list)
    sites_changing_payer: list[int] = field(default_factory=list)
    largest_changes: list[int] = field(default_factory=list)
    outdated_estimates: int = 0
    estimates_until: list[int] = field(default_factory=list)


class Replay:
    """A replay rates one batch of sites. It takes no locks: a change makes the manifest stale."""

    def __init__(self, preview: Preview, site_ids: Ints) -> None:
        self.preview, self.manifest = preview, preview.manifest
        self.reproduces = self.manifest.mode == Manifest.Mode.REPRODUCE
        latest = horizons.latest()
        self.reference = reference.load(reference.with_neighbours(site_ids), self.manifest.days)
        covered = undecided.of_sites(site_ids)
        keys = store.stored_keys(site_ids, self.manifest.days)
        keys = keys[covered[covered.manifest == self.manifest.pk].cover(keys)]
        near = with_neighbours(keys, self.reference.links)
        self.standing = store.with_decisions(store.current(near, snapshot=preview.base_snapshot))
        self.before = self.standing.revisions
        inside = self.before.closed & is_among(near, keys)
        self.in_scope, self.horizons = scope.proposal(
            self.manifest, self.before, inside, self.reference, latest
        )
        self.found = BatchTotals()

    def run(self) -> BatchTotals:
        if self.reproduces:
            self._keep_meaning()
        parked = self._release()
        self._count_scope(parked)
        after = self._compute()
        remade = self._estimate_again() if self.manifest.reestimate else ints()
        if len(remade):
            after = self._compute()
        self._find_outdated_estimates(np.union1d(parked.keys, remade))
        if len(after):
            assert self.preview.change_set is not None
            stored = self._verify(store.write(after, self.preview.change_set).revisions.id)
            self._describe(stored)
        return self.found

    def _keep_meaning(self) -> None:
        before = self.before
        differs = self.reference.differ(before.keys, before.horizons, self.horizons, by="version")
        if (differs := differs & self.in_scope).any():
            raise refusals.HorizonChangesMeaning(**_first(before, differs))
        self.horizons = before.horizons

    def _meter_days(self) -> tuple[Ints, Members]:
        """Return the meter point days in scope under the new horizons, and their site-days."""
        members = self.reference.members(self.before.keys, self.horizons.contracts)
        members = members[self.in_scope[members.row]]
        return day_keys(members.meter, self.before.day[members.row]), members

    def _release(self) -> Waiting:
        """Stage the parked reads in scope, except those of meter points that the horizon lacks."""
        if not self.manifest.deliveries:
            return Waiting.none()
        meter_days, members = self._meter_days()
        parked = waiting.parked(
            self.manifest.deliveries, np.unique(members.meter), self.manifest.days
        )
        parked = parked[np.isin(parked.keys, meter_days)]
        if not len(parked):
            return parked
        self.found.repeats_seen = releases.count_repeats(parked.id)
        self.found.released_ids = parked.id.tolist()
        self.found.released_half_hours = int(np.count_nonzero(parked.quality))
        altered = releases.stage(self.preview.release, parked)
        site_days = self.before[members.row[find(altered, meter_days)]]
        if self.reproduces and (bound := boundaries.stand_on(site_days.keys)).any():
            raise refusals.ActualPastBoundary(**_first(site_days, bound))
        return parked

    def _count_scope(self, parked: Waiting) -> None:
        manifest, inside = self.manifest, self.before.where(self.in_scope)
        members = scope.members_either_way(manifest, inside, self.reference)
        named = meters = distinct(members.meter)
        if manifest.sites or manifest.meter_points:
            of_named_sites = np.isin(inside.site[members.row], scope.named_sites(manifest))
            named = np.union1d(scope.named_meters(manifest), members.meter[of_named_sites])
        elif manifest.deliveries:
            named = parked.meter
        self.found.sites, self.found.site_days = len(distinct(inside.site)), len(inside)
        self.found.meter_points = len(meters)
        self.found.added_meter_points = meters[~is_among(meters, named)].tolist()

    def _compute(self) -> SiteDays:
        task = Task(
            self.standing,
            self.reference,
            self.horizons,
            to_rate=self.in_scope,
            closed=self.before.closed,
            release=self.preview.release_id,
        )
        outcome = compute(task)
        if (stopped := outcome.obstacles > 0).any():
            obstacle = Obstacle(outcome.obstacles[stopped][0])
            raise refusals.CannotBeComputed(
                **_first(self.before, stopped),
                cause=obstacle.cause,
                advice=_ADVICE.get(obstacle, ""),
            )
        return outcome.site_days[outcome.changed]

    def _estimate_again(self) -> Ints:
        """Stage new estimates for the scope, and return the meter point days that change."""
        return estimation.make_again(self._meter_days()[0], self.preview.release_id)

    def _find_outdated_estimates(self, changed: Ints) -> None:
        outdated, until = estimation.outdated_by(changed, self.preview.release_id)
        self.found.outdated_estimates = outdated
        self.found.estimates_until = [until] if outdated else []

    def _verify(self, ids: Ints) -> SiteDays:
        stored = store.with_decisions(store.by_id(ids))
        faults = checks.faults(stored, self.reference)
        if self.reproduces:
            before = self.before[find(stored.revisions.keys, self.before.keys)]
            faults[checks.SAME_MEANING] = checks.meaning_changed(before, stored.revisions)
        for check, failed in faults.items():
            if failed.any():
                raise refusals.FailedVerification(**_first(stored.revisions, failed), check=check)
        self.found.checks_passed = list(faults)
        return stored

    def _describe(self, stored: SiteDays) -> None:
        found, after, earlier = self.found, stored.revisions, self.standing.decisions
        before = self.before[find(after.keys, self.before.keys)]
        found.changed_sites, found.changed_site_days = len(distinct(after.site)), len(after)
        found.import_difference_micro_kwh = int(after.imported.sum() - before.imported.sum())
        counted_at = np.append(earlier.site, 0)[find(stored.decisions.keys, earlier.keys)]
        gained = counted_at != stored.decisions.site
        found.gained_decisions = stored.decisions.id[gained].tolist()
        found.largest_changes = _largest_changes(before, after)
        found.brought_in = assertions_between(before, after, self.reference)
        found.undone = assertions_between(after, before, self.reference)
        arrays = [*after.arrays().values(), *stored.decisions.arrays().values()]
        found.row_digests = [hashlib.sha256(b"".join(a.tobytes() for a in arrays)).hexdigest()]
        other_payer = after.customer != before.customer
        found.sites_changing_payer = np.unique(after.site[other_payer]).tolist()
        change_set = self.preview.change_set_id or 0
        declines.record(undone(before, after), manifest=self.manifest.pk, change_set=change_set)
        change = Change(change_set, self.preview.base_snapshot, before, after)
        found.boundaries = consequences.record(self.preview, change)


def _largest_changes(before: Revisions, after: Revisions) -> list[int]:
    """Return the ids of the revisions whose peak, and whose energy, change the most."""
    peak = np.abs(after.peak_pico_kw - before.peak_pico_kw)
    energy = np.abs(after.imported.sum(axis=1) - before.imported.sum(axis=1))
    energy += np.abs(after.exported.sum(axis=1) - before.exported.sum(axis=1))
    return [int(after.id[change.argmax()]) for change in (peak, energy)]


def _first(site_days: Revisions, rows: Flags) -> dict[str, Any]:
    first = site_days[rows]
    return {"site": Site.objects.get(pk=first.site[0]), "day": day_of(first.day[0])}

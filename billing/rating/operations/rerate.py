"""Live rating: load some locked site-days as they stand, and bring them up to date."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from billing.metering.engine.merging import Reads
from billing.rating import store
from billing.rating.engine.revisions import Computed, SiteDays, Task
from billing.rating.models import ChangeSet
from billing.rating.operations import publishing
from billing.rating.operations.computing import compute
from billing.rating.store import unrated
from billing.rating.store.sites import Locked, lock_for_rating
from larkspur.core.engine.columns import day_keys, distinct, find, is_among, pairs, split_keys
from larkspur.core.engine.halfhours import Days, Flags, Ints
from tariffs.engine.timelines import Horizons, Links, Reference
from tariffs.store import reference as store_reference


def with_neighbours(keys: Ints, links: Links) -> Ints:
    """Return these site-days, and the same days of each site that has shared a meter point."""
    one, other = links.neighbours()
    found = new = distinct(keys)
    while len(new) and len(one):
        site, day = split_keys(new)
        row, pair = pairs(site, one)
        new = np.setdiff1d(day_keys(other[pair], day[row]), found)
        found = np.union1d(found, new)
    return found


@dataclass(frozen=True)
class Workspace:
    """Some locked site-days as they stand, with all that is needed to rate them again."""

    latest: int
    reference: Reference
    standing: SiteDays

    @classmethod
    def of(cls, locked: Locked, keys: Ints, reference: Reference | None = None) -> Self:
        days = Days.spanning(split_keys(keys)[1])
        reference = reference or store_reference.load(locked.site_ids, days)
        standing = store.with_decisions(store.current(with_neighbours(keys, reference.links)))
        return cls(locked.latest, reference, standing)

    def rows_of(self, keys: Ints) -> Flags:
        return is_among(self.standing.revisions.keys, keys)

    def horizons(self) -> Horizons:
        """Return the horizons of record of closed site-days, and the latest for open ones."""
        before = self.standing.revisions
        return before.horizons.with_rows(~before.closed, Horizons.all_at(self.latest, 1))

    def rate(
        self,
        wanted: Flags,
        cause: ChangeSet.Cause,
        cause_id: int,
        reason: str,
        *,
        close: bool = False,
        reads: Reads | None = None,
    ) -> Computed:
        """Rate the wanted rows and their open neighbours, and publish whatever changes."""
        before = self.standing.revisions
        listed = unrated.listed(before.keys)
        task = replace(self._task(wanted, listed, close=close), reads=reads)
        computed = compute(task)
        unrated.update(listed, task, computed)
        # Withdrawing a listed day leaves a mark, by which its reads are found if supply returns.
        withdrawn = task.to_rate & (listed.id > 0) & computed.site_days.revisions.void
        changed = computed.site_days[computed.changed | (withdrawn & (before.number == 0))]
        if len(changed):
            change_set = publishing.open_change_set(cause, cause_id, reason)
            store.write(changed, change_set)
            publishing.publish(change_set, has_closed_days=bool(changed.revisions.closed.any()))
        return computed

    def dry_run_close(self, wanted: Flags) -> Computed:
        """Return what closing the wanted rows would come to, and store nothing."""
        task = self._task(wanted, unrated.listed(self.standing.revisions.keys), close=True)
        return compute(replace(task, dry_run=True))

    def _task(self, wanted: Flags, listed: unrated.Listed, *, close: bool) -> Task:
        before = self.standing.revisions
        near = self.rows_of(with_neighbours(before.keys[wanted], self.reference.links))
        return Task(
            self.standing,
            self.reference,
            self.horizons(),
            to_rate=wanted | (near & ~before.closed),
            closed=before.closed | (wanted & close) | listed.wants_close,
        )

    def holders(self, meter_days: Ints) -> Ints:
        """Return the row of the closed site-day that counts each meter point's day, or -1."""
        decisions = self.standing.decisions
        counted = decisions[self.standing.revisions.closed[decisions.row]]
        return np.append(counted.row, -1)[find(meter_days, counted.keys)]


def rerate_open_days(
    site_ids: Ints, days: Days, cause: ChangeSet.Cause, cause_id: int, reason: str
) -> Workspace | None:
    """Bring these sites' open and unrated days up to date, and return all days as they stood.

    The sites are locked before looking, so a close or a delivery in progress is not missed.
    """
    locked = lock_for_rating(site_ids)
    listed = unrated.of_sites(site_ids, days).key
    keys = np.union1d(store.stored_keys(site_ids, days), listed)
    if not len(keys):
        return None
    workspace = Workspace.of(locked, keys)
    before = workspace.standing.revisions
    outdated = workspace.reference.differ(
        before.keys, before.horizons, workspace.horizons(), by="version"
    )
    wanted = (outdated & (before.number > 0)) | np.isin(before.keys, listed)
    wanted |= np.isin(before.site, workspace.reference.links.neighbours()[0])
    if (wanted := wanted & ~before.closed).any():
        workspace.rate(wanted, cause, cause_id, reason)
    return workspace

"""Widening what a manifest names to the whole site-days that it must replay."""

from collections.abc import Iterator

import numpy as np

from billing.metering import queries as metering
from billing.rating import store
from billing.rating.engine.corrections import Corrections, taking_in, with_newly_cited
from billing.rating.engine.revisions import Revisions
from billing.rating.engine.spans import Spans
from billing.rating.store import declines, undecided
from billing.rating.store.sites import all_sites, sites_per_batch
from larkspur.core.engine.columns import day_keys, find, ints
from larkspur.core.engine.halfhours import Flags, Ints
from replays.models import Manifest
from tariffs.engine.timelines import Horizons, Members, Reference, Subject
from tariffs.models import MeterPoint, Site
from tariffs.store import reference


def horizons_for(manifest: Manifest, before: Revisions) -> Horizons:
    if manifest.horizon is None:
        return before.horizons
    return before.horizons.moved_to(manifest.horizon, manifest.subjects)


def proposal(
    manifest: Manifest, before: Revisions, inside: Flags, known: Reference, latest: int
) -> tuple[Flags, Horizons]:
    """Return which of the site-days `inside` a manifest replays, and the horizons that it uses.

    A draft takes only the days on which its assertion is still outstanding, and those that trade a
    meter point with them.
    """
    if manifest.horizon is None:
        return inside, before.horizons
    if not manifest.drafted_for_id:
        asked = horizons_for(manifest, before)
        return inside, with_newly_cited(before, asked, known, latest, manifest.subjects)
    found = declines.outstanding(before, known, manifest.horizon)
    found = found[inside[found.row] & (found.assertion == manifest.drafted_for_id)]
    members = members_either_way(manifest, before, known)
    relinked = found.rows_in(Subject.CONTRACTS, len(before))
    trading = np.flatnonzero(_grown(relinked, before, members, whole_runs=False) & inside)
    found = Corrections.join([found, Corrections.of(trading, Subject.CONTRACTS, manifest.horizon)])
    replayed = np.bincount(found.row, minlength=len(before)) > 0
    return replayed, taking_in(before, found, known, manifest.horizon)


def members_either_way(manifest: Manifest, before: Revisions, known: Reference) -> Members:
    """Return these site-days' meter points, by the links at both the old and the new horizon."""
    old, new = before.horizon_contracts, horizons_for(manifest, before).contracts
    moved = (known.contracts, known.links)
    if any(each.changed_between(np.minimum(old, new), np.maximum(old, new)) for each in moved):
        return Members.join([known.members(before.keys, horizon) for horizon in (old, new)])
    return known.members(before.keys, old)


def named_meters(manifest: Manifest) -> Ints:
    return ints(
        MeterPoint.objects.filter(code__in=manifest.meter_points).values_list("id", flat=True)
    )


def named_sites(manifest: Manifest) -> Ints:
    return ints(Site.objects.filter(code__in=manifest.sites).values_list("id", flat=True))


def widened(manifest: Manifest) -> Spans:
    """Return the scope, grown until no site-day outside it shares a meter point with it."""
    spans, meters = _asked_for(manifest), named_meters(manifest)
    sharing = np.unique(reference.neighbours(spans.site)[0])
    candidates = reference.with_neighbours(np.union1d(sharing, reference.sites_ever_linked(meters)))
    found = [spans]
    for site_ids in batches(candidates, len(manifest.days)):
        before = store.current(store.stored_keys(site_ids, manifest.days))
        before = before[before.closed]
        members = members_either_way(manifest, before, reference.load(site_ids, manifest.days))
        inside = spans.cover(before.keys)
        inside[members.row[np.isin(members.meter, meters)]] = True
        found.append(Spans.around(before.keys[_grown(inside, before, members)]))
    return Spans.join(found).merged()


def _asked_for(manifest: Manifest) -> Spans:
    if manifest.drafted_for_id:
        return undecided.of_manifest(manifest.pk).merged()
    if manifest.sites or manifest.meter_points:
        site_ids = named_sites(manifest)
    elif manifest.deliveries:
        site_ids = ints(metering.site_ids(*manifest.deliveries))
    else:
        site_ids = all_sites()
    return Spans.of(site_ids, manifest.days)


def _grown(inside: Flags, before: Revisions, members: Members, *, whole_runs: bool = True) -> Flags:
    """Add the site-days that share a meter point with the scope, and the days between them."""
    meter_days = day_keys(members.meter, before.day[members.row])
    while True:
        grown = inside.copy()
        grown[members.row[np.isin(meter_days, meter_days[inside[members.row]])]] = True
        if whole_runs:
            grown = Spans.around(before.keys[grown]).cover(before.keys)
        if np.array_equal(grown, inside):
            return inside
        inside = grown


def batches(site_ids: Ints, day_count: int) -> Iterator[Ints]:
    """Yield batches of these sites, keeping together any that have shared a meter point."""
    one, other = reference.neighbours(site_ids)
    everyone = np.union1d(site_ids, one)
    one, other, group = find(one, everyone), find(other, everyone), everyone.copy()
    while (group[one] != group[other]).any():
        np.minimum.at(group, one, group[other])
    group = group[find(site_ids, everyone)]
    order = np.argsort(group, kind="stable")
    batch = np.searchsorted(group[order], group[order]) // sites_per_batch(day_count)
    if len(site_ids):
        yield from np.split(site_ids[order], np.flatnonzero(np.diff(batch)) + 1)

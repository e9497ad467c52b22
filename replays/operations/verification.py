"""Recomputing stored site-days from their reads and reference history, and naming differences."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from django.db import transaction

from billing.invoices.books import queries as books
from billing.invoices.queries import checks as queries_checks
from billing.market.operations import reconciling
from billing.metering.store import reads
from billing.rating import store
from billing.rating.engine import rater, rollup
from billing.rating.engine.determinants import measured
from billing.rating.engine.revisions import Revisions, SiteDays
from billing.rating.operations.rerate import with_neighbours
from billing.rating.store import declines, stored_days, undecided, unrated
from billing.rating.store.sites import all_sites, lock_for_rating, site_batches
from larkspur.core import clock, jobs
from larkspur.core.engine.columns import day_keys, find, ints
from larkspur.core.engine.halfhours import ALL_DAYS, Days, Flags, Ints, day_of
from larkspur.core.jobs import Batch, Wait
from larkspur.core.models import Job, User
from larkspur.core.roles import Role, require_role
from replays.engine import checks
from replays.operations.drafts import DRAFTING_JOBS
from tariffs.engine.timelines import Reference
from tariffs.models import Site
from tariffs.queries import horizons
from tariffs.store import reference

MAY_VERIFY = (Role.ANALYST, Role.AUDITOR, Role.ADMIN)
MOST_NAMED = 1000
METER_DAYS_AT_ONCE = 15_000
FIGURES = "its figures are what its reads and reference data give"
LATEST_READS = "it rests on the latest reads of its meter points"
COUNTED_ONCE = "each meter point's day counts in one site-day"
ACCOUNTED_FOR = "each difference from the latest reference data is drafted or was declined"
IN_SEQUENCE = "its revisions are numbered from 1 without a gap"

# Each yields a sentence per difference: for some locked sites, or for the installation.
SITE_CHECKS: list[Callable[[Ints], Iterable[str]]] = [queries_checks.billed_as_figures_give]
WHOLE_CHECKS: list[Callable[[], Iterable[str]]] = [
    queries_checks.numbers_have_no_gap,
    reconciling.unbalanced,
    books.differences,
]


@transaction.atomic
def verify(*, by: User | None) -> Job:
    require_role(by, *MAY_VERIFY)
    return jobs.start("replays.verify", by=by)


def begin(job: Job) -> Iterator[Batch]:
    return site_batches(all_sites(), len(stored_days()))


def run(job: Job, site_ids: list[int]) -> dict[str, Any] | Wait:
    """Check some sites, once no draft for what has been asserted or published is on its way."""
    sites = ints(site_ids)
    locked = lock_for_rating(sites)
    if Job.objects.active().filter(kind__in=DRAFTING_JOBS).exists():
        return Wait(1)
    keys = store.stored_keys(sites, ALL_DAYS)
    history = store.every_revision(keys)
    known = reference.load(locked.site_ids, Days.spanning(history.day))
    faults = _faults_in(history, known) | {IN_SEQUENCE: _out_of_sequence(history)}
    standing = store.with_decisions(store.current(with_neighbours(keys, known.links)))
    own = np.isin(standing.revisions.site, sites)
    standing_faults = {
        LATEST_READS: own & _behind_its_reads(standing, known, locked.latest),
        COUNTED_ONCE: own & _counted_twice(standing),
        ACCOUNTED_FOR: own & _not_drafted(standing.revisions, known, locked.latest),
    }
    differences = [
        *_named(history, faults),
        *_named(standing.revisions, standing_faults),
        *(difference for check in SITE_CHECKS for difference in check(sites)),
    ]
    return {
        "revisions": len(history),
        "count": len(differences),
        "differences": differences[:MOST_NAMED],
    }


def finish(job: Job) -> dict[str, Any]:
    results = job.batch_results()
    overall = [difference for check in WHOLE_CHECKS for difference in check()]
    named = overall + [difference for result in results for difference in result["differences"]]
    return {
        "revisions": sum(result["revisions"] for result in results),
        "count": len(overall) + sum(result["count"] for result in results),
        "differences": named[:MOST_NAMED],
    }


def _faults_in(history: Revisions, known: Reference) -> dict[str, Flags]:
    """Return the revisions that fail each check, rating only so many meter points' days at once.

    A site whose meter points each come in a file of their own has a revision for every file, and
    each cites all the meter points before it.
    """
    linked_site = known.links.ever_linked()[0]
    first, end = (np.searchsorted(linked_site, history.site, side) for side in ("left", "right"))
    part = np.cumsum(end - first) // METER_DAYS_AT_ONCE
    found = []
    for rows in np.split(np.arange(len(history)), np.flatnonzero(np.diff(part)) + 1):
        stored = store.with_decisions(history[rows])
        found.append(checks.faults(stored, known) | {FIGURES: _miscalculated(stored, known)})
    return {check: np.concatenate([each[check] for each in found]) for check in found[0]}


def _miscalculated(stored: SiteDays, known: Reference) -> Flags:
    decisions, cited = stored.decisions, reads.by_id(stored.decisions.read)
    sound = (cited.keys == decisions.keys) & np.isin(decisions.plan_version, known.plans.version)
    sound &= np.isin(decisions.calendar_version, np.append(known.calendar_days.version, 0))
    rated = rater.expand(decisions[sound], cited[sound], known.calendar_days, known.plans)
    figures, obstacles = rollup.roll_up(rated, len(stored))
    wrong = (obstacles > 0) | (np.bincount(decisions.row[~sound], minlength=len(stored)) > 0)
    again = measured(
        SiteDays(stored.revisions, decisions[sound]), rated.energy, known, clock.zone()
    )
    return np.asarray(
        wrong | again.differ_from(stored.revisions) | figures.differ_from(stored.revisions)
    )


def _out_of_sequence(revisions: Revisions) -> Flags:
    """Flag gaps in revision numbers. The revisions come sorted by site-day and number."""
    place = np.arange(len(revisions)) - np.searchsorted(revisions.keys, revisions.keys)
    return np.asarray(revisions.number != place + 1)


def _behind_its_reads(standing: SiteDays, known: Reference, latest: int) -> Flags:
    """Flag the site-days that don't use their meter points' latest reads.

    Days that can't be computed are excused, as are open days that an assertion has just changed.
    """
    revisions = standing.revisions
    members = known.members(
        revisions.keys, np.where(revisions.number > 0, revisions.horizon_contracts, latest)
    )
    linked_now = np.isin(
        members.keys, known.members(revisions.keys, np.full(len(revisions), latest)).keys
    )
    members = members[revisions.closed[members.row] | linked_now]
    latest_reads = reads.current(day_keys(members.meter, revisions.day[members.row]))
    cited = standing.decisions.at(find(latest_reads.keys, standing.decisions.keys))
    behind = np.bincount(members.row[latest_reads.id != cited.read], minlength=len(revisions)) > 0
    return np.asarray(behind & (unrated.listed(revisions.keys).id == 0))


def _counted_twice(standing: SiteDays) -> Flags:
    _, place, times = np.unique(standing.decisions.keys, return_inverse=True, return_counts=True)
    return np.bincount(standing.decisions.row[times[place] > 1], minlength=len(standing)) > 0


def _not_drafted(revisions: Revisions, known: Reference, latest: int) -> Flags:
    """Return the closed site-days with a correction that nobody drafted or declined."""
    found = declines.outstanding(revisions, known, latest)
    missed = found[undecided.drafts_of(found, revisions) == undecided.NOT_DRAFTED]
    if len(missed):
        # Declines and reverts lock no site, so one may have ended a draft between those two reads.
        now = horizons.latest()
        known = reference.load(np.unique(revisions.site), Days.spanning(revisions.day))
        missed = missed[missed.among(declines.outstanding(revisions, known, now))]
    return np.bincount(missed.row, minlength=len(revisions)) > 0


def _named(revisions: Revisions, faults: dict[str, Flags]) -> Iterator[str]:
    for check, failed in faults.items():
        wrong = revisions[failed]
        sites = Site.objects.in_bulk(np.unique(wrong.site).tolist())
        for site, day, number in zip(wrong.site.tolist(), wrong.day, wrong.number, strict=True):
            revision = f"{sites[site]} on {day_of(day)}, revision {number}"
            yield f"{revision}, fails the check that {check}."

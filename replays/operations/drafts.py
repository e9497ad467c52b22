"""Drafts: every correction that a closed site-day has yet to take in has a RESTATE waiting for it.

An assertion re-rates the open site-days that it touches, and is drafted for the closed ones. A
publication moves horizons, so whatever it leaves outstanding is drafted again.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from django.db.models import Max, Min

from billing.rating import store
from billing.rating.engine.corrections import Corrections, subjects_to_take_in
from billing.rating.engine.revisions import Revisions
from billing.rating.engine.spans import Spans
from billing.rating.models import ChangeSet, Undecided
from billing.rating.operations import rerate
from billing.rating.store import declines, stored_days, undecided
from billing.rating.store.sites import lock_for_rating, site_batches, sites_per_batch
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import Days, Ints
from larkspur.core.jobs import Batch
from larkspur.core.models import Job
from replays.models import Manifest
from replays.operations import manifests
from tariffs.engine.timelines import Reference, Subject
from tariffs.models import Assertion
from tariffs.queries import horizons
from tariffs.store import reference
from tariffs.store.affected_sites import affected_by

NOTHING_LEFT = "It has nothing left to change."
# While one of these jobs is active, a correction may not have its draft yet.
DRAFTING_JOBS = (
    "replays.follow_assertion",
    "replays.review_drafts",
    "replays.redraft",
    "replays.upgrade_drafts",
)
UNDECIDED_DRAFTS = (
    Manifest.objects.exclude(drafted_for=None).exclude(state__in=Manifest.DECIDED).order_by("id")
)


def begin(job: Job) -> Iterator[Batch]:
    """Plan batches of the sites that an assertion reaches, leaving out those that it created."""
    reached = affected_by(job.args["assertion"])
    site_ids = reference.known_before(reached.site_ids, job.args["assertion"])
    day_count = len(stored_days(reached.days))
    return site_batches(site_ids, day_count, days=str(reached.days), subjects=reached.subjects)


def run(job: Job, site_ids: list[int], days: str, subjects: list[str]) -> list[str]:
    """Return the subjects that a RESTATE of this batch's closed site-days needs, if any."""
    assertion = Assertion.objects.get(number=job.args["assertion"])
    number, sites = assertion.number, ints(site_ids)
    workspace = rerate.rerate_open_days(
        sites, Days.parse(days), ChangeSet.Cause.ASSERTION, number, assertion.reason
    )
    holds = undecided.end_holds(sites, assertion=number)
    if workspace is None:
        return []
    own = workspace.standing.revisions[np.isin(workspace.standing.revisions.site, sites)]
    found = declines.outstanding(own, workspace.reference, workspace.latest, map(Subject, subjects))
    found = found[found.assertion == number]
    return _reserve(own, found, workspace.reference, workspace.latest, holds).get(number, [])


def finish(job: Job) -> None:
    number, results = job.args["assertion"], job.batch_results()
    if needed := {subject for subjects in results for subject in subjects}:
        _draft(number, needed)
    reached = affected_by(number)
    review(reached.site_ids)
    if results and Subject.CONTRACTS in reached.subjects:
        jobs.announce("scope_decided")


def after_publication(job: Job) -> None:
    published = Manifest.objects.get(pk=job.args["published"])
    if published.alternative:
        reason = f"Its alternative, {published}, was published."
        manifests.cancel_unless_decided(published.alternative, reason)
    if published.horizon is not None:
        review(_changed_sites(published))
        jobs.start("replays.redraft", by=None, published=published.pk)
    jobs.announce("scope_decided")


def _changed_sites(published: Manifest) -> Ints:
    assert published.snapshot
    return np.unique(store.ids_in(published.snapshot.change_set_id)["site"])


def begin_redraft(job: Job) -> Iterator[Batch]:
    published = Manifest.objects.get(pk=job.args["published"])
    day_count = len(stored_days(published.days))
    return site_batches(_changed_sites(published), day_count, days=str(published.days))


def redraft(job: Job, site_ids: list[int], days: str) -> dict[int, list[str]]:
    """Return the subjects that each assertion needs which is outstanding here and has no draft."""
    sites, span = ints(site_ids), Days.parse(days)
    latest = lock_for_rating(sites).latest
    site_days, known = _load(sites, span)
    return _reserve(site_days, declines.outstanding(site_days, known, latest), known, latest)


def finish_redraft(job: Job) -> None:
    needed = defaultdict(set)
    for result in job.batch_results():
        for number, subjects in result.items():
            needed[int(number)].update(subjects)
    for number in sorted(needed):
        _draft(number, needed[number])
    review(ints(Undecided.objects.filter(assertion__in=needed).values_list("site", flat=True)))


def _load(site_ids: Ints, days: Days) -> tuple[Revisions, Reference]:
    site_days = store.current(store.stored_keys(site_ids, days))
    return site_days, reference.load(site_ids, Days.spanning(site_days.day))


def _reserve(
    site_days: Revisions, found: Corrections, known: Reference, latest: int, holds: bool = False
) -> dict[int, list[str]]:
    """Register the days whose corrections have no draft, and return each assertion's subjects.

    The caller holds the sites' locks, so no two jobs reserve one correction.
    """
    found = found[undecided.drafts_of(found, site_days) == undecided.NOT_DRAFTED]
    needed = {}
    for number in np.unique(found.assertion).tolist():
        own = found[found.assertion == number]
        spans = Spans.around(site_days.keys[own.row])
        undecided.cover(spans, assertion=number, holds_invoices=holds)
        needed[number] = subjects_to_take_in(site_days, own, known, latest)
    return needed


def _draft(number: int, subjects: set[str]) -> None:
    """Write the draft for an assertion's reserved days, unless another job just has."""
    assertion = Assertion.objects.select_for_update(no_key=True).get(number=number)
    covered = Undecided.objects.filter(manifest=None, assertion=number)
    if not covered.exists():
        return
    manifest = Manifest.objects.create(
        mode=Manifest.Mode.RESTATE,
        knowledge_horizon=str(number),
        horizon=number,
        subjects=[str(subject) for subject in Subject if subject in subjects],
        **covered.aggregate(first_day=Min("first_day"), last_day=Max("last_day")),
        reason=assertion.reason,
        created_at=clock.now(),
        drafted_for=assertion,
        holds_invoices=covered.filter(holds_invoices=True).exists(),
        state=Manifest.State.DRAFT,
    )
    covered.update(manifest=manifest.pk)
    text = f"drafted {manifest}, since {assertion} reaches closed days: {manifest.days}"
    activity.log("manifest.drafted", text, by=None, subject=manifest)
    jobs.announce("manifest_drafted")


def review(site_ids: Ints | None = None) -> None:
    """Cancel each draft, or each that covers one of these sites, that has nothing left to change.

    Each is locked before it is read. A publication's own review therefore waits for a draft that
    is giving up days, and its redraft never counts on that draft to cover them.
    """
    drafted = UNDECIDED_DRAFTS
    if site_ids is not None:
        drafted = drafted.filter(pk__in=np.unique(undecided.of_sites(site_ids).manifest).tolist())
    for manifest in drafted.select_for_update(no_key=True):
        if not any(_remaining(manifest, horizons.latest())):
            manifests.cancel_unless_decided(manifest, NOTHING_LEFT)


def bring_up_to_date(draft: Manifest) -> None:
    """Make a locked draft propose the latest assertion on the days that still differ.

    It is cancelled if there are none.
    """
    latest = horizons.latest()
    remaining = list(_remaining(draft, latest))
    if not remaining:
        manifests.cancel_unless_decided(draft, NOTHING_LEFT)
        draft.refresh_from_db()
        return
    spans = Spans.join([spans for spans, _ in remaining])
    undecided.uncover(draft.pk)
    undecided.cover(spans, manifest=draft.pk)
    draft.knowledge_horizon, draft.horizon = str(latest), latest
    draft.subjects = [str(s) for s in Subject if any(s in subjects for _, subjects in remaining)]
    draft.first_day, draft.last_day = spans.days.first, spans.days.last
    draft.save()


def _remaining(draft: Manifest, latest: int) -> Iterator[tuple[Spans, list[str]]]:
    """Yield, for each batch of sites where the draft still has work, its days and subjects."""
    covered = undecided.of_manifest(draft.pk).merged()
    size = sites_per_batch(len(draft.days))
    for first in range(0, len(covered), size):
        some = covered[first : first + size]
        site_days, known = _load(some.site, some.days)
        site_days = site_days[some.cover(site_days.keys)]
        found = declines.outstanding(site_days, known, latest)
        if len(found := found[found.assertion == draft.drafted_for_id]):
            subjects = subjects_to_take_in(site_days, found, known, latest)
            yield Spans.around(site_days.keys[found.row]), subjects

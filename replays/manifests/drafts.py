"""Following an assertion: open site-days are re-rated, and closed ones get a drafted RESTATE."""

from collections.abc import Iterator, Sequence

import numpy as np
from django.db.models import Max, Min

from billing.rating import store, touches, undecided
from billing.rating.batching import site_batches, sites_per_batch
from billing.rating.helddays import held_days
from billing.rating.models import ChangeSet, Undecided
from billing.rating.revisions import Revisions
from billing.rating.spans import Spans
from larkspur.core import activity, clock
from larkspur.core.columns import ints
from larkspur.core.halfhours import Days, Flags
from larkspur.core.jobs import Batch
from larkspur.core.models import Job
from replays.manifests import operations
from replays.models import Manifest
from tariffs import horizons, reference
from tariffs.models import Assertion
from tariffs.reach import reach
from tariffs.timelines import Reference, Subject


def begin(job: Job) -> Iterator[Batch]:
    """A site that this assertion created has no site-day from before it, so it is passed over."""
    reached = reach(job.args["assertion"])
    site_ids = reference.known_before(reached.site_ids, job.args["assertion"])
    day_count = len(held_days(reached.days))
    return site_batches(site_ids, day_count, days=str(reached.days), subjects=reached.subjects)


def run(job: Job, site_ids: list[int], days: str, subjects: list[str]) -> list[str]:
    """Returns the subjects that a RESTATE of this batch's closed site-days needs, if any."""
    assertion = Assertion.objects.get(number=job.args["assertion"])
    number, sites = assertion.number, ints(site_ids)
    desk = touches.rerate(
        sites, Days.parse(days), ChangeSet.Cause.ASSERTION, number, assertion.reason
    )
    holds = undecided.end_holds(sites, assertion=number)
    if desk is None:
        return []
    before = desk.standing.revisions
    before = before[before.closed & np.isin(before.site, sites)]
    before = before[_awaits(before, desk.reference, number, subjects, desk.latest)]
    undecided.cover(Spans.around(before.keys), assertion=number, holds_invoices=holds)
    return _subjects_needed(before, desk.reference, number, subjects) if len(before) else []


def _awaits(
    closed: Revisions, known: Reference, number: int, subjects: Sequence[str], latest: int
) -> Flags:
    """Where the assertion changed the meaning, was not undone, and is not yet in the record."""
    record = closed.horizons
    without, with_it, now = (record.moved_to(n, subjects) for n in (number - 1, number, latest))
    awaits = np.asarray(np.any([getattr(record, name) < number for name in subjects], axis=0))
    for one, other in ((without, with_it), (without, now), (record, with_it), (record, now)):
        awaits &= known.differ(closed.keys, one, other, by="meaning")
    return awaits


def _subjects_needed(
    closed: Revisions, known: Reference, number: int, subjects: list[str]
) -> list[str]:
    """A move to a plan or calendar made since the close can't be rated without bringing that in."""
    for subject, version in (
        (Subject.PLANS, "plan_version"),
        (Subject.CALENDARS, "calendar_version"),
    ):
        terms = known.terms(closed.keys, closed.horizons.moved_to(number, subjects))
        if (terms.supplied & (getattr(terms, version) == 0)).any():
            subjects = [*subjects, subject]
    return subjects


def finish(job: Job) -> None:
    assertion = Assertion.objects.get(number=job.args["assertion"])
    if needed := {subject for subjects in job.batch_results() for subject in subjects}:
        _draft(assertion, [str(subject) for subject in Subject if subject in needed])
    review()


def _draft(assertion: Assertion, subjects: list[str]) -> None:
    covered = Undecided.objects.filter(manifest=None, assertion=assertion.number)
    manifest = Manifest.objects.create(
        mode=Manifest.Mode.RESTATE,
        knowledge_horizon=str(assertion.number),
        horizon=assertion.number,
        subjects=subjects,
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


def after_publication(job: Job) -> None:
    published = Manifest.objects.get(pk=job.args["published"])
    if published.alternative:
        reason = f"Its alternative, {published}, was published."
        operations.cancel_unless_decided(published.alternative, reason)
    review()


def review() -> None:
    """Cancel each draft that a revert or a publication has left with nothing to change."""
    drafted = Manifest.objects.exclude(drafted_for=None).exclude(state__in=Manifest.DECIDED)
    for manifest in drafted.order_by("id"):
        if not _has_work(manifest):
            operations.cancel_unless_decided(manifest, "It has nothing left to change.")


def _has_work(manifest: Manifest) -> bool:
    covered, latest = undecided.of_manifest(manifest.pk), horizons.latest()
    size = sites_per_batch(len(manifest.days))
    for first in range(0, len(covered), size):
        some = covered[first : first + size]
        keys = store.held_keys(some.site, manifest.days)
        before = store.current(keys[some.cover(keys)])
        known = reference.load(some.site, manifest.days)
        number = manifest.horizon or 0
        if _awaits(before[before.closed], known, number, manifest.subjects, latest).any():
            return True
    return False

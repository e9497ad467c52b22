"""The job that gives an installation upgraded from 1.0.0 the drafts that it lacks.

That release kept no register of declines, so they are first read from the manifests.
"""

from collections.abc import Iterator

import numpy as np

from billing.rating import store
from billing.rating.engine.corrections import undone
from billing.rating.engine.revisions import Revisions
from billing.rating.engine.spans import Spans
from billing.rating.models import Undecided
from billing.rating.store import declines, stored_days
from billing.rating.store.sites import all_sites, site_batches
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import ALL_DAYS, Days
from larkspur.core.jobs import Batch
from larkspur.core.models import Job
from replays.models import Manifest
from replays.operations import drafts
from tariffs.engine.timelines import Horizons, Reference
from tariffs.store import reference


def begin(job: Job) -> Iterator[Batch]:
    for draft in drafts.UNDECIDED_DRAFTS.select_for_update(no_key=True):
        Undecided.objects.filter(manifest=draft.pk).update(assertion=draft.drafted_for_id)
        if draft.state == Manifest.State.AWAITING_SIGNATURES:
            why = "It was previewed before the upgrade, which changed what a draft proposes."
            draft.become(Manifest.State.STALE, "manifest_stale", why)
    return site_batches(all_sites(), len(stored_days()))


def run(job: Job, site_ids: list[int]) -> dict[int, list[str]]:
    sites = ints(site_ids)
    history = store.every_revision(store.stored_keys(sites, ALL_DAYS))
    history = history[history.closed]
    _record_undoings(history)
    standing = history[np.diff(history.keys, append=0) != 0]
    _record_cancellations(standing, reference.load(sites, Days.spanning(standing.day)))
    return drafts.redraft(job, site_ids, str(ALL_DAYS))


def finish(job: Job) -> None:
    drafts.finish_redraft(job)
    drafts.review()


def _record_undoings(history: Revisions) -> None:
    """Record what written manifests undid. A draft that lowered a horizon declined nothing."""
    rows = np.flatnonzero(np.diff(history.keys) == 0)
    before, after = history[rows], history[rows + 1]
    written = Manifest.objects.filter(drafted_for=None).exclude(horizon=None).exclude(snapshot=None)
    for manifest, snapshot in written.values_list("pk", "snapshot"):
        own = after.snapshot == snapshot
        declines.record(undone(before[own], after[own]), manifest=manifest)


def _record_cancellations(standing: Revisions, known: Reference) -> None:
    """Record each declined draft on the days that its assertion touched when it was made."""
    cancelled = Manifest.objects.filter(state=Manifest.State.CANCELLED).exclude(drafted_for=None)
    for draft in cancelled.exclude(cancelled_by=None, state_detail=drafts.NOTHING_LEFT):
        number = draft.drafted_for_id or 0
        days = standing[Spans.of(ints([0]), draft.days).cover(standing.keys)]
        then = Horizons(*(each.clip(max=number) for each in days.horizons.arrays().values()))
        without, with_it = (then.moved_to(n, draft.subjects) for n in (number - 1, number))
        touched = days.keys[known.differ(days.keys, without, with_it, by="meaning")]
        if len(touched):
            declines.record_assertion(Spans.runs(touched)[0], number, manifest=draft.pk)

"""The three stages of a preview's job, and clearing away a preview that will not be published."""

from dataclasses import asdict, fields
from typing import Any

from django.db import transaction

from billing.metering.store import releases
from billing.rating import queries
from billing.rating.operations import publishing
from billing.rating.store import stored_days, undecided
from larkspur.core import activity
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import day_of
from larkspur.core.jobs import Batch, Wait
from larkspur.core.models import Job
from larkspur.core.refusals import Refusal
from larkspur.core.signatures import digest_of
from replays.models import Manifest, Preview
from replays.operations import consequences, drafts, manifests, signing, staleness
from replays.operations.replaying import BatchTotals, Replay
from replays.queries import parked, scope

State = Manifest.State
_ASKED = ("mode", "horizon", "subjects", "first_day", "last_day", "deliveries", "reason")


def _wanted(job: Job, *, lock: bool = False) -> Preview | None:
    """Return the job's preview, unless its manifest was cancelled or previewed again meanwhile."""
    preview = Preview.objects.select_related("manifest").get(pk=job.args["preview"])
    if lock:
        preview.manifest = manifests.locked(preview.manifest)
    current = preview.manifest.preview_id == preview.pk
    return preview if current and preview.manifest.state == State.PREVIEWING else None


def begin(job: Job) -> list[Batch]:
    """Widen the scope and plan its batches.

    The snapshot is noted before anything is read, so that no later change goes unseen.
    """
    if not (preview := _wanted(job, lock=True)):
        return []
    manifest = preview.manifest
    preview.base_snapshot = preview.fresh_at_snapshot = queries.latest_snapshot()
    if manifest.drafted_for_id:
        drafts.bring_up_to_date(manifest)
        if manifest.is_decided:
            return []
    spans = scope.widened(manifest)
    undecided.uncover(manifest.pk)
    undecided.cover(
        spans,
        manifest=manifest.pk,
        assertion=manifest.drafted_for_id or 0,
        holds_invoices=manifest.holds_invoices,
    )
    preview.boundaries_seen = staleness.boundaries_on(manifest)
    preview.save()
    day_count = len(stored_days(manifest.days))
    return [
        Batch({"site_ids": ids.tolist()}, len(ids)) for ids in scope.batches(spans.site, day_count)
    ]


def run(job: Job, site_ids: list[int]) -> dict[str, Any]:
    if not (preview := _wanted(job)):
        return {}
    try:
        with transaction.atomic():
            return asdict(Replay(preview, ints(site_ids)).run())
    except Refusal as refusal:
        return {"refusal": {"code": refusal.code, "detail": refusal.detail}}


def finish(job: Job) -> None:
    if not (preview := _wanted(job, lock=True)):
        return
    manifest, results = preview.manifest, job.batch_results()
    if refusal := next((result["refusal"] for result in results if "refusal" in result), None):
        _refuse(manifest, **refusal)
        return
    released = [read for result in results for read in result["released_ids"]]
    try:
        preview.left_parked_half_hours = parked.half_hours_left(manifest.deliveries, released)
    except Refusal as nothing_released:
        _refuse(manifest, nothing_released.code, nothing_released.detail)
        return
    _total_up(preview, results)
    manifest.preview = preview
    manifest.become(State.AWAITING_SIGNATURES)
    signing.put_forward(manifest)


def _refuse(manifest: Manifest, code: str, detail: str) -> None:
    """Mark a manifest as refused. A draft keeps its scope, since it is still to be decided."""
    manifest.become(State.REFUSED, code, detail)
    manifests.discard_preview(manifest)
    if not manifest.drafted_for_id:
        undecided.uncover(manifest.pk)
    activity.log("manifest.refused", f"refused {manifest}: {detail}", by=None, subject=manifest)
    signing.put_forward(manifest)


def _total_up(preview: Preview, results: list[dict[str, Any]]) -> None:
    totals: dict[str, Any] = {}
    for field in fields(BatchTotals):
        values = [result[field.name] for result in results if field.name in result]
        is_number = field.type is int
        totals[field.name] = sum(values) if is_number else sorted({v for vs in values for v in vs})
    rows, passed = totals.pop("row_digests"), totals.pop("checks_passed")
    until = totals.pop("estimates_until")
    preview.estimates_until = day_of(max(until)) if until else None
    changing_payer = totals.pop("sites_changing_payer")
    if not preview.manifest.drafted_for_id:
        # A draft's days wait already, and more exactly: see `undecided.holding_invoices`.
        undecided.hold_invoices_of(changing_payer, manifest=preview.manifest_id)
    for name, value in totals.items():
        setattr(preview, name, value)
    preview.verification = [{"check": c, "site_days": preview.changed_site_days} for c in passed]
    consequences.total_up(preview)
    asked = [getattr(preview.manifest, name) for name in _ASKED]
    outcome = [preview.invoice_difference, preview.crossing_up, preview.crossing_down]
    preview.digest = digest_of([preview.pk, asked, totals, rows, outcome, preview.boundaries_seen])
    preview.save()


def discard(job: Job) -> Wait | None:
    """Delete a preview's unpublished rows, once its own job has stopped writing them."""
    preview = Preview.objects.select_for_update(no_key=True).get(pk=job.args["preview"])
    if preview.job and preview.job.is_active:
        return Wait(1)
    if change_set := preview.change_set:
        preview.change_set = None
        preview.save(update_fields=["change_set"])
        publishing.discard(change_set)
        releases.discard(preview.release)
    return None

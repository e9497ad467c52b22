"""Signing a manifest. The last signature publishes it, in the same transaction."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction

from billing.metering.store import releases
from billing.metering.validation.operations import checking
from billing.rating.operations import publishing
from billing.rating.store import undecided
from billing.rating.store.sites import lock_for_rating
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.columns import ints
from larkspur.core.events import store as events
from larkspur.core.events.models import Event
from larkspur.core.models import User
from larkspur.core.refusals import Refusal
from larkspur.core.roles import require_role
from replays import refusals
from replays.models import Manifest, StandingAuthorisation
from replays.operations import manifests, staleness
from replays.queries import parked

State = Manifest.State


def sign_manifest(
    *, manifest: Manifest, role: str, digest: str, boundaries: Iterable[str], by: User, via: str
) -> Manifest:
    require_role(by, *manifests.MAY_DECIDE)
    with transaction.atomic():
        manifest = lock_with_sites(manifest)
        # Read before the last look at the boundaries, so none that binds later is crossed.
        now = clock.now()
        staleness.mark_if_stale(manifest)
        if manifest.state == State.AWAITING_SIGNATURES:
            parked.require_sign_offs(manifest.deliveries)
            signable = manifest.signable
            if signable.sign(by=by, role=role, digest=digest, boundaries=boundaries, via=via):
                if manifest.authorised_by:
                    manifest.not_covered = "People signed it first."
                publish(manifest, by, now)
            elif manifest.is_being_compared:
                signable.request()
            return manifest
    # Outside the transaction, so that a manifest found stale stays marked.
    raise why_not_signable(manifest)


def put_forward(manifest: Manifest) -> None:
    """Hand a manifest whose preview has ended to its standing authorisation, or to its signers."""
    staleness.mark_if_stale(manifest)
    if manifest.authorisation_id:
        jobs.start("replays.publish_authorised", by=None, manifest=manifest.pk)
    elif manifest.state == State.AWAITING_SIGNATURES and not manifest.is_being_compared:
        manifest.signable.request()


def why_not_signable(manifest: Manifest) -> Refusal:
    if manifest.state == State.STALE:
        return refusals.ManifestStale(why=manifest.state_detail)
    return refusals.NotAwaitingSignatures(state=manifest.get_state_display().lower())


def lock_with_sites(manifest: Manifest) -> Manifest:
    """Lock a manifest's sites and then the manifest, again if a preview changed its scope."""
    while True:
        seen = Manifest.objects.values_list("preview", "state").get(pk=manifest.pk)
        lock_for_rating(undecided.of_manifest(manifest.pk).site)
        manifest = manifests.locked(manifest)
        if seen == (manifest.preview_id, manifest.state):
            return manifest


def publish(manifest: Manifest, by: User | None, at: datetime) -> None:
    """Publish the preview. The caller holds `lock_with_sites`, and has found it not to be stale."""
    preview = manifest.preview
    assert preview and preview.change_set
    releases.make(preview.release, ints(preview.released_ids))
    checking.check_release(preview.release.pk)
    undecided.uncover(manifest.pk)
    under = f" under {manifest.authorised_by}" if manifest.authorised_by else ""
    text = f"published {manifest}{under}, which changed {preview.changed_site_days:,} site-days"
    activity.log("manifest.published", text, by=by, subject=manifest)
    jobs.start("replays.review_drafts", by=None, published=manifest.pk)
    if StandingAuthorisation.objects.filter(state=StandingAuthorisation.State.ACTIVE).exists():
        jobs.start("replays.apply_authorisations", by=None)
    manifest.snapshot = publishing.publish(preview.change_set, has_closed_days=True, at=at)
    manifest.become(State.PUBLISHED)
    facts = {
        "id": manifest.pk,
        "mode": manifest.mode,
        "first_day": manifest.days.first,
        "last_day": manifest.days.last,
        "snapshot": manifest.snapshot.number,
        "changed_site_days": preview.changed_site_days,
    }
    events.record(Event.Type.MANIFEST_PUBLISHED, [facts])

"""Writing, previewing and cancelling manifests. Signing is in `signing`."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Model

from billing.metering.models import Delivery, Release
from billing.rating.models import ChangeSet
from billing.rating.operations import publishing
from billing.rating.store import declines, undecided
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.halfhours import Days
from larkspur.core.models import User
from larkspur.core.refusals import require_reason
from larkspur.core.roles import Role, require_role
from replays import refusals
from replays.models import AS_RATED, Manifest, Preview, StandingAuthorisation
from replays.operations import staleness
from replays.queries import parked, undoing
from tariffs.engine.timelines import Subject
from tariffs.models import MeterPoint, Site
from tariffs.queries import horizons

State = Manifest.State
MAY_DECIDE = (Role.ANALYST, Role.BILLING_LEAD)
PREVIEWABLE = (State.DRAFT, State.STALE, State.REFUSED)


@transaction.atomic
def write_manifest(
    *,
    mode: str | None,
    knowledge_horizon: str | int | None,
    first_day: date,
    last_day: date,
    reason: str,
    by: User | None,
    subjects: Sequence[str] = tuple(Subject),
    deliveries: Sequence[int] = (),
    sites: Sequence[str] = (),
    meter_points: Sequence[str] = (),
    authorisation: StandingAuthorisation | None = None,
    reestimate: bool = False,
) -> Manifest:
    """Record what is asked for, and start its preview."""
    require_role(by, Role.ANALYST)
    if mode not in Manifest.Mode.values:
        raise refusals.ModeRequired
    given = "" if knowledge_horizon is None else str(knowledge_horizon).strip()
    if not subjects or not set(subjects) <= set(Subject):
        raise refusals.BadSubjects
    days = Days.checked(first_day, last_day)
    manifest = Manifest.objects.create(
        mode=mode,
        knowledge_horizon=given,
        horizon=_resolve(given),
        subjects=[str(subject) for subject in Subject if subject in subjects],
        first_day=days.first,
        last_day=days.last,
        deliveries=_releasable(deliveries, days, authorisation),
        sites=_known(Site, "code", sites, "sites"),
        meter_points=_known(MeterPoint, "code", meter_points, "meter_points"),
        reason=require_reason(reason),
        reestimate=reestimate,
        author=by,
        authorisation=authorisation,
        created_at=clock.now(),
        state=State.DRAFT,
    )
    text = f"wrote {manifest}, to {mode} {days}: {manifest.reason}"
    activity.log("manifest.written", text, by=by, subject=manifest)
    return _start_preview(manifest, by)


@transaction.atomic
def compare_modes(
    *, knowledge_horizon: str | int | None, **details: Any
) -> tuple[Manifest, Manifest]:
    """Preview one scope both ways: reproduced as rated, and restated to the horizon."""
    restate = write_manifest(mode="RESTATE", knowledge_horizon=knowledge_horizon, **details)
    reproduce = write_manifest(mode="REPRODUCE", knowledge_horizon=AS_RATED, **details)
    for one, other in ((reproduce, restate), (restate, reproduce)):
        one.alternative = other
        one.save()
    return reproduce, restate


@transaction.atomic
def choose(*, manifest: Manifest, by: User | None) -> Manifest:
    """Keep one of two compared manifests, and cancel the other."""
    require_role(by, *MAY_DECIDE)
    chosen, other = _locked_pair(manifest)
    if other is None:
        raise refusals.NoAlternative
    if chosen.is_decided:
        raise refusals.AlreadyDecided(state=chosen.state)
    if other.state != State.CANCELLED:
        reason = f"Its alternative, {chosen} ({chosen.mode}), was chosen."
        cancel_manifest(manifest=other, reason=reason, by=by)
    return chosen


@transaction.atomic
def estimate_again(*, manifest: Manifest, by: User | None) -> Manifest:
    """Write the manifest that also remakes the estimates which this one leaves out of date.

    It replaces an undecided manifest, and follows a published one.
    """
    require_role(by, Role.ANALYST)
    manifest, _ = _locked_pair(manifest)
    preview = manifest.finished_preview
    if manifest.state == State.CANCELLED or not (preview and preview.estimates_until):
        raise refusals.NoOutdatedEstimates
    asked: dict[str, Any] = {
        "mode": Manifest.Mode.REPRODUCE,
        "knowledge_horizon": AS_RATED,
        "sites": undoing.changed_sites(manifest),
        "reason": f"Estimate again from the reads that {manifest} changed.",
    }
    if not manifest.is_decided:
        same = ("mode", "subjects", "deliveries", "sites", "meter_points", "reason")
        asked = {name: getattr(manifest, name) for name in same}
        asked["knowledge_horizon"] = manifest.horizon or AS_RATED
    last_day = max(manifest.last_day, preview.estimates_until)
    written = write_manifest(
        **asked, first_day=manifest.first_day, last_day=last_day, reestimate=True, by=by
    )
    if not manifest.is_decided:
        reason = f"It is replaced by {written}, which also makes the estimates again."
        cancel_manifest(manifest=manifest, reason=reason, by=by)
    return written


def _resolve(given: str) -> int | None:
    if not given:
        raise refusals.HorizonRequired
    if given == AS_RATED:
        return None
    return horizons.resolve(horizons.parse(given, "knowledge_horizon"), "knowledge_horizon")


def _known(model: type[Model], key: str, given: Sequence[Any], field: str) -> list[Any]:
    found = model._default_manager.filter(**{f"{key}__in": given}).values_list(key, flat=True)
    if unknown := sorted(set(given) - set(found)):
        names = ", ".join(map(str, unknown[:10]))
        raise refusals.UnknownInScope(what=model._meta.verbose_name, names=names, field=field)
    return list(dict.fromkeys(given))


def _releasable(
    given: Sequence[int], days: Days, authorisation: StandingAuthorisation | None
) -> list[int]:
    ids = parked.with_withdrawals(_known(Delivery, "id", given, "deliveries"))
    if not (authorisation and authorisation.stands_in_for_sign_off):
        parked.require_sign_offs(ids)
    for delivery in Delivery.objects.filter(id__in=ids).order_by("id"):
        if delivery.state != Delivery.State.PROCESSED:
            raise refusals.DeliveryNotProcessed(delivery=delivery.pk, state=delivery.state)
    parked.require_some_on(days, ids)
    return ids


def locked(manifest: Manifest) -> Manifest:
    """Lock a manifest and return it afresh. Lock any sites first."""
    return Manifest.objects.select_for_update(no_key=True).get(pk=manifest.pk)


def _locked_pair(manifest: Manifest) -> tuple[Manifest, Manifest | None]:
    """Lock and return a manifest and its alternative, if it has one, in order of id."""
    ids = sorted(filter(None, [manifest.pk, manifest.alternative_id]))
    pair = {pk: locked(Manifest(pk=pk)) for pk in ids}
    return pair[manifest.pk], pair.get(manifest.alternative_id or 0)


@transaction.atomic
def preview_manifest(*, manifest: Manifest, by: User | None) -> Manifest:
    require_role(by, Role.ANALYST)
    manifest = locked(manifest)
    staleness.mark_if_stale(manifest)
    if manifest.state not in PREVIEWABLE:
        raise refusals.CannotBePreviewed(state=manifest.get_state_display().lower())
    activity.log("manifest.previewed", f"started a preview of {manifest}", by=by, subject=manifest)
    return _start_preview(manifest, by)


def _start_preview(manifest: Manifest, by: User | None) -> Manifest:
    discard_preview(manifest)
    preview = Preview.objects.create(
        manifest=manifest,
        change_set=publishing.open_change_set(
            ChangeSet.Cause.MANIFEST, manifest.pk, manifest.reason
        ),
        release=Release.objects.create(),
        made_at=clock.now(),
    )
    preview.job = jobs.start("replays.preview", by=by, manifest=manifest.pk, preview=preview.pk)
    preview.save()
    manifest.preview = preview
    manifest.become(State.PREVIEWING)
    return manifest


def discard_preview(manifest: Manifest) -> None:
    if manifest.preview and manifest.preview.change_set_id:
        jobs.start("replays.discard", by=None, manifest=manifest.pk, preview=manifest.preview_id)


@transaction.atomic
def cancel_manifest(
    *, manifest: Manifest, reason: str, by: User | None, declining: bool = True
) -> Manifest:
    """Cancel a manifest. For a draft, that declines its assertion on the days that it covers."""
    require_role(by, *MAY_DECIDE)
    reason = require_reason(reason)
    manifest, other = _locked_pair(manifest)
    if manifest.is_decided:
        raise refusals.AlreadyDecided(state=manifest.state)
    discard_preview(manifest)
    if declining and manifest.drafted_for_id:
        covered = undecided.of_manifest(manifest.pk)
        declines.record_assertion(covered, manifest.drafted_for_id, manifest=manifest.pk)
    undecided.uncover(manifest.pk)
    jobs.announce("scope_decided")
    manifest.cancelled_by = by
    manifest.become(State.CANCELLED, detail=reason)
    activity.log("manifest.cancelled", f"cancelled {manifest}: {reason}", by=by, subject=manifest)
    if other and other.state == State.AWAITING_SIGNATURES and not other.signable.signatures():
        other.signable.request()
    return manifest


@transaction.atomic
def cancel_unless_decided(manifest: Manifest, reason: str) -> None:
    if not _locked_pair(manifest)[0].is_decided:
        cancel_manifest(manifest=manifest, reason=reason, by=None, declining=False)

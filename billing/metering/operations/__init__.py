"""What people and programs do to sources and deliveries."""

import codecs
import hashlib
import io
from collections.abc import Sequence
from typing import IO, Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Sum
from django.forms.models import model_to_dict

from billing.metering import refusals
from billing.metering.formats import LARGEST_FILE_BYTES, MAPPABLE_COLUMNS
from billing.metering.formats.options import fixed_zone
from billing.metering.models import Delivery, SignOff, Source, WaitingRead
from billing.metering.operations.registration import STARTER_PLAN, register_unmatched
from billing.metering.store import files
from larkspur.core import activity, chunked, clock, jobs
from larkspur.core.installation import require_zone
from larkspur.core.models import User
from larkspur.core.refusals import require_reason
from larkspur.core.roles import Role, require_role
from tariffs.engine.codes import require_code, require_page_code
from tariffs.models import Plan


@transaction.atomic
def add_source(*, code: str, by: User | None, **settings: Any) -> Source:
    require_role(by, Role.ANALYST)
    require_page_code(code)
    settings["time_zone"] = settings.get("time_zone") or clock.zone().key
    check_settings(settings)
    source, created = Source.objects.get_or_create(code=code, defaults=settings)
    if not created:
        raise refusals.SourceExists(source=code)
    activity.log("source.added", f"added the source {code}", by=by, subject=source)
    return source


@transaction.atomic
def change_source(
    *,
    source: Source,
    by: User | None,
    seen: str = "",
    forget_layouts: bool = False,
    **settings: Any,
) -> Source:
    """Change the settings for deliveries that arrive, or are read again, from now on.

    `seen` is the source's `fingerprint` when a form was opened.
    """
    require_role(by, Role.ANALYST)
    check_settings(settings)
    source = Source.objects.select_for_update(no_key=True).get(pk=source.pk)
    if seen and seen != fingerprint(source):
        raise refusals.SourceChanged(source=source)
    for name, value in settings.items():
        if (old := getattr(source, name)) != value:
            setattr(source, name, value)
            what = f"{name.replace('_', ' ')} of {source}"
            text = f"changed the {what} from {old or 'nothing'} to {value or 'nothing'}"
            activity.log("source.changed", text, by=by, subject=source)
    if forget_layouts and source.layouts:
        source.layouts = []
        activity.log("source.changed", f"dropped the mappings of {source}", by=by, subject=source)
    source.save()
    return source


def fingerprint(source: Source) -> str:
    return hashlib.sha256(repr(model_to_dict(source)).encode()).hexdigest()


def check_settings(settings: dict[str, Any]) -> None:
    """Refuse any of these settings of a source that can't be used."""
    if "time_zone" in settings and not fixed_zone(settings["time_zone"]):
        require_zone(settings["time_zone"])
    if settings.get("allowed_lateness_hours", 0) < 0:
        raise refusals.NegativeLateness
    for name in settings.get("columns", {}).keys() - MAPPABLE_COLUMNS.keys():
        raise refusals.UnknownColumn(name=name[:64], names=", ".join(MAPPABLE_COLUMNS))
    try:
        b"x".decode(codecs.lookup(settings.get("encoding", "utf-8")).name, "ignore")
    except (LookupError, ValueError):
        raise refusals.UnknownEncoding(encoding=settings["encoding"]) from None


@transaction.atomic
def deliver(
    *,
    source: Source,
    file: IO[bytes],
    by: User | None,
    file_name: str = "",
    reference: str = "",
    register_plan: str = "",
    meter_point: str = "",
) -> Delivery:
    """Keep a file and start its intake. The same delivery again gives the first one."""
    require_role(by, Role.ANALYST, Role.FEED)
    if register_plan:
        _require_registrable(register_plan, by)
    size = file.seek(0, io.SEEK_END)
    if size > LARGEST_FILE_BYTES:
        raise refusals.FileTooLarge(limit_mb=LARGEST_FILE_BYTES >> 20)
    content_hash, now = chunked.content_hash(file), clock.now()
    identity = {"reference": reference} | ({} if reference else {"content_hash": content_hash})
    same_file = Delivery.objects.filter(source=source, content_hash=content_hash).order_by("id")
    withdrawn = same_file.filter(state=Delivery.State.WITHDRAWN).first()
    delivery, created = _in_use(content_hash).get_or_create(
        source=source,
        **identity,
        defaults={
            "content_hash": content_hash,
            "file_name": file_name[:255],
            "size_bytes": size,
            "arrived_at": now,
            "watermark": source.watermark_at(now),
            "delivered_by": by,
            "register_plan": register_plan,
            "original_id": withdrawn and (withdrawn.original_id or withdrawn.pk),
            "meter_point": meter_point and require_code(meter_point, "meter_point"),
        },
    )
    if delivery.content_hash != content_hash:
        raise refusals.ReferenceReused(reference=reference, delivery=delivery)
    if created:
        files.keep(delivery, file)
        _start_intake(delivery, by)
        text = f"delivered {file_name or 'reads'} from {source}"
        activity.log("delivery.received", text, by=by, subject=delivery)
    elif meter_point and meter_point != delivery.meter_point:
        return _name_meter_point(delivery, meter_point, by)
    return delivery


def _in_use(content_hash: str) -> QuerySet[Delivery]:
    """Return the deliveries that a new one with this content could be a repeat of, or clash with.

    A withdrawn one has given up its identity. A refused one keeps it only for the same file.
    """
    is_first_reading = Q(read_again_of=None) | Q(state=Delivery.State.PROCESSED)
    sent = Delivery.objects.filter(is_first_reading, kind=Delivery.Kind.FILE)
    is_freed = Q(state=Delivery.State.REFUSED) & ~Q(content_hash=content_hash)
    in_use = sent.exclude(is_freed | Q(state=Delivery.State.WITHDRAWN))
    later = in_use.filter(
        source=OuterRef("source"), reference=OuterRef("reference"), id__gt=OuterRef("id")
    )
    return in_use.filter(Q(reference="") | ~Exists(later))


def _name_meter_point(delivery: Delivery, meter_point: str, by: User | None) -> Delivery:
    """Read a file again that was refused, now that it has come with its meter point."""
    delivery = _locked(delivery)
    if delivery.state != Delivery.State.REFUSED:
        raise refusals.OtherMeterPoint(delivery=delivery, meter_point=meter_point)
    delivery.meter_point = meter_point
    delivery.state, delivery.error, delivery.error_code = Delivery.State.RECEIVED, "", ""
    _start_intake(delivery, by)
    text = f"had {delivery} read again, for the meter point {meter_point}"
    activity.log("delivery.read_again", text, by=by, subject=delivery)
    return delivery


def _require_registrable(plan: str, by: User | None) -> None:
    require_role(by, Role.ANALYST)
    if plan != STARTER_PLAN and not Plan.objects.filter(code=plan).exists():
        raise refusals.UnknownPlan(plan=plan)


def _start_intake(delivery: Delivery, by: User | None) -> None:
    delivery.job = jobs.announce("delivery_received", by=by, delivery=delivery.pk)[0]
    delivery.save()


def _locked(delivery: Delivery) -> Delivery:
    return Delivery.objects.select_for_update(no_key=True).get(pk=delivery.pk)


@transaction.atomic
def read_again(*, delivery: Delivery, by: User | None) -> Delivery:
    """Try a refused file under its source's present settings. It keeps its time of arrival."""
    require_role(by, Role.ANALYST)
    delivery = _locked(delivery)
    if delivery.state != Delivery.State.REFUSED:
        raise refusals.NotRefused(delivery=delivery)
    if delivery.reference and not delivery.read_again_of_id:
        others = _in_use("").filter(source=delivery.source, reference=delivery.reference)
        if successor := others.first():
            raise refusals.ReferenceReused(reference=delivery.reference, delivery=successor)
    delivery.state, delivery.error, delivery.error_code = Delivery.State.RECEIVED, "", ""
    _start_intake(delivery, by)
    activity.log("delivery.read_again", f"had {delivery} read again", by=by, subject=delivery)
    return delivery


@transaction.atomic
def register_sites(*, delivery: Delivery, plan: str, by: User | None) -> None:
    """Create the sites that a delivery's unmatched reads name; those reads are then taken up."""
    _require_registrable(plan, by)
    _require_processed(delivery)
    register_unmatched(delivery, plan=plan, by=by)


def _require_processed(delivery: Delivery) -> None:
    if delivery.state != Delivery.State.PROCESSED:
        raise refusals.NotProcessed(delivery=delivery, state=delivery.state)


@transaction.atomic
def sign_off(*, delivery: Delivery, signed_by: str, reference: str, by: User | None) -> SignOff:
    require_role(by, Role.ANALYST)
    delivery = _locked(delivery)
    if delivery.state == Delivery.State.REFUSED:
        raise refusals.NotProcessed(delivery=delivery, state=delivery.state)
    given = {"signed_by": signed_by, "reference": reference}
    record, created = SignOff.objects.get_or_create(
        delivery=delivery, defaults={**given, "recorded_by": by, "recorded_at": clock.now()}
    )
    if created:
        text = f"recorded the sign-off of {delivery} by {signed_by} ({reference})"
        activity.log("delivery.signed_off", text, by=by, subject=delivery)
        jobs.announce("reads_releasable", delivery=delivery.pk)
    elif (record.signed_by, record.reference) != (signed_by, reference):
        raise refusals.AlreadySignedOff(delivery=delivery, signed_by=record.signed_by)
    return record


@transaction.atomic
def reject_parked(
    *, delivery: Delivery, reason: str, by: User | None, ids: Sequence[int] | None = None
) -> int:
    """Reject a delivery's parked reads, or those named, and return how many half-hours they had."""
    require_role(by, Role.ANALYST)
    reason = require_reason(reason)
    parked = WaitingRead.objects.filter(delivery=_locked(delivery), state=WaitingRead.State.PARKED)
    chosen = parked if ids is None else parked.filter(id__in=ids)
    half_hours = chosen.aggregate(total=Sum("half_hours"))["total"]
    if not half_hours:
        raise refusals.NothingParked(delivery=delivery)
    chosen.update(state=WaitingRead.State.REJECTED, rejected_because=reason)
    text = f"rejected {half_hours:,} parked half-hours of {delivery}: {reason}"
    activity.log("delivery.parked_rejected", text, by=by, subject=delivery)
    return int(half_hours)

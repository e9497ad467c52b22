"""Correcting reads by hand: withdrawing them, entering substitutes, and reading a file again.

Each correction is a delivery of its own, and goes through the same intake as a file. So open days
change at once, closed ones are parked for a manifest, and a substitute can be withdrawn in turn.
"""

import csv
import io
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from typing import Any

import numpy as np
from django.db import transaction

from billing.metering import queries, refusals
from billing.metering.engine import merging
from billing.metering.engine.meterdays import (
    LARGEST_READ_MICRO_KWH,
    MeterDays,
    Quality,
    VersionedDays,
)
from billing.metering.models import Delivery, SignOff, Source, WaitingRead
from billing.metering.operations.staging import batch_numbers
from billing.metering.store import files, reads, withdrawals
from larkspur.core import activity, chunked, clock, jobs
from larkspur.core.engine import halfhours, units
from larkspur.core.engine.columns import day_keys, every_key, find, ints, split_keys
from larkspur.core.engine.halfhours import WIDTH, Days, Ints, day_number, day_of
from larkspur.core.engine.wording import counted
from larkspur.core.models import User
from larkspur.core.models.users import name_of
from larkspur.core.refusals import require_reason
from larkspur.core.roles import Role, require_role
from tariffs.models import MeterPoint
from tariffs.store.reference import latest_sites

Kind, State = Delivery.Kind, Delivery.State
BY_HAND = "by-hand"
_HALF_HOUR = timedelta(minutes=30)
_MARKET_TIME = timezone(timedelta(hours=10))


@transaction.atomic
def withdraw_delivery(*, delivery: Delivery, reason: str, by: User | None) -> Delivery:
    """Take back all that a delivery brought, and return the withdrawal that does it."""
    require_role(by, Role.ANALYST)
    reason, delivery = require_reason(reason), _locked_if_processed(delivery)
    delivery.state = State.WITHDRAWN
    delivery.save()
    still_waiting = (WaitingRead.State.PARKED, WaitingRead.State.UNMATCHED)
    waiting = WaitingRead.objects.filter(delivery=delivery, state__in=still_waiting)
    waiting.update(state=WaitingRead.State.WITHDRAWN)
    activity.log("delivery.withdrawn", f"withdrew {delivery}: {reason}", by=by, subject=delivery)
    return _enter(
        Kind.WITHDRAWAL,
        f"Withdrawal of {delivery}",
        reason,
        by,
        withdraws=delivery,
        first_day=delivery.first_day,
        last_day=delivery.last_day,
    )


def _locked_if_processed(delivery: Delivery) -> Delivery:
    delivery = Delivery.objects.select_for_update(no_key=True).get(pk=delivery.pk)
    if delivery.kind == Kind.WITHDRAWAL:
        raise refusals.IsAWithdrawal(delivery=delivery)
    if delivery.state != State.PROCESSED:
        raise refusals.NotProcessed(delivery=delivery, state=delivery.state)
    return delivery


@transaction.atomic
def withdraw_reads(
    *,
    meter_point: MeterPoint,
    days: Days,
    reason: str,
    by: User | None,
    only: Collection[datetime] | None = None,
) -> Delivery:
    """Take back the values that a meter point has on these days, or `only` at these starts.

    A value goes however many deliveries have sent it.
    """
    require_role(by, Role.ANALYST)
    reason = require_reason(reason)
    stored = reads.current(every_key(ints([meter_point.pk]), days.numbers()))
    chosen = stored.quality >= Quality.ESTIMATED_BY_SOURCE
    if only is not None:
        day, slot = _places(only)
        row, named = find(day, stored.day), np.zeros_like(chosen)
        named[row[row >= 0], slot[row >= 0]] = True
        chosen &= named
    if not chosen.any():
        raise refusals.NothingToWithdraw(meter_point=meter_point, days=days)
    values = MeterDays(stored.meter, stored.day, stored.energy, stored.quality)
    values = merging.only(values, chosen)[np.asarray(chosen.any(axis=1))]
    title = f"Withdrawal of {counted(int(chosen.sum()), 'half-hour')} of {meter_point}"
    return _enter_values(Kind.WITHDRAWAL, title, reason, by, meter_point, values)


@transaction.atomic
def enter_substitutes(
    *, meter_point: MeterPoint, reads: Mapping[datetime, Decimal], reason: str, by: User | None
) -> Delivery:
    """Enter final substitutes, in kWh by the start of their half-hour."""
    require_role(by, Role.ANALYST)
    reason = require_reason(reason)
    if not reads:
        raise refusals.BadSubstitute(cause="Give at least one half-hour")
    if max(reads) >= clock.now():
        raise refusals.BadSubstitute(cause="A half-hour that has not begun can't have a read")
    day, slot = _places(reads)
    days, row = np.unique(day, return_inverse=True)
    energy, quality = np.zeros((len(days), WIDTH), np.int64), np.zeros((len(days), WIDTH), np.uint8)
    energy[row, slot] = [_micro_kwh(kwh) for kwh in reads.values()]
    quality[row, slot] = Quality.FINAL_SUBSTITUTE
    meter = np.full(len(days), meter_point.pk)
    version = _version_after(day_keys(meter, days))
    values = VersionedDays(meter, days, energy, quality, version=version)
    title = f"Substitutes for {counted(len(reads), 'half-hour')} of {meter_point}"
    return _enter_values(Kind.SUBSTITUTES, title, reason, by, meter_point, values)


def _micro_kwh(kwh: Decimal) -> int:
    largest = units.kwh(LARGEST_READ_MICRO_KWH)
    if not 0 <= kwh <= largest:
        raise refusals.BadSubstitute(cause=f"A read is from 0 to {largest:,f} kWh")
    return int(units.rounded(kwh, 6) * units.MICRO)


def _places(starts: Iterable[datetime]) -> tuple[Ints, Ints]:
    """Return the day and the slot of each half-hour."""
    days, slots = [], []
    for start in starts:
        local = start.astimezone(clock.zone())
        day = halfhours.require_day(local.date())
        since = start.astimezone(UTC) - halfhours.day_start(day, clock.zone()).astimezone(UTC)
        if since % _HALF_HOUR:
            raise refusals.BadSubstitute(cause=f"{local.isoformat()} does not start a half-hour")
        days.append(day_number(day))
        slots.append(since // _HALF_HOUR)
    return ints(days), ints(slots)


def _version_after(keys: Ints) -> Ints:
    """Return now as a version, so that an old file sent again doesn't undo a substitute.

    It is later than every version so far, even if the provider's clock is ahead of ours.
    """
    now = int(f"{clock.now().astimezone(_MARKET_TIME):%Y%m%d%H%M%S}")
    return np.maximum(withdrawals.latest_versions(keys) + 1, now)


def _enter_values(
    kind: Delivery.Kind,
    title: str,
    reason: str,
    by: User | None,
    meter_point: MeterPoint,
    values: MeterDays,
) -> Delivery:
    days = Days.spanning(values.day)
    listing = [["meter_point_id", "interval_start", "kwh"]]
    for row, slot in zip(*np.nonzero(values.quality), strict=True):
        start = halfhours.start_of(day_of(values.day[row]), int(slot), clock.zone())
        listing.append(
            [meter_point.code, start.isoformat(), f"{units.kwh(values.energy[row, slot]):f}"]
        )
    entered = _enter(kind, title, reason, by, listing, first_day=days.first, last_day=days.last)
    files.stage(entered, 0, values)
    return entered


def _enter(
    kind: Delivery.Kind,
    title: str,
    reason: str,
    by: User | None,
    listing: Iterable[list[str]] = (),
    **details: Any,
) -> Delivery:
    """Record a correction and start its intake. Whoever enters it stands for its sign-off."""
    text = io.StringIO()
    csv.writer(text).writerows(listing)
    file, now = io.BytesIO(text.getvalue().encode()), clock.now()
    source, _ = Source.objects.get_or_create(code=BY_HAND, defaults={"time_zone": clock.zone().key})
    entered = Delivery.objects.create(
        kind=kind,
        source=source,
        content_hash=chunked.content_hash(file),
        file_name=f"{kind}.csv",
        size_bytes=len(file.getvalue()),
        arrived_at=now,
        watermark=now,
        delivered_by=by,
        notes=[f"{title}: {reason}"],
        **details,
    )
    files.keep(entered, file)
    SignOff.objects.create(
        delivery=entered,
        signed_by=name_of(by),
        reference="Entered by hand",
        recorded_by=by,
        recorded_at=now,
    )
    text_of_log = f"entered {entered}. {title}: {reason}"
    activity.log(f"delivery.{kind}_entered", text_of_log, by=by, subject=entered)
    return _started(entered, by)


def _started(delivery: Delivery, by: User | None) -> Delivery:
    delivery.job = jobs.announce("delivery_received", by=by, delivery=delivery.pk)[0]
    delivery.save()
    return delivery


def stage(correction: Delivery) -> dict[int, int]:
    """Return the size of each batch of a correction, laying out a delivery's withdrawal first."""
    if not correction.withdraws:
        return {0: 1}
    keys = withdrawals.days_given_by(correction.withdraws)
    meters, row, day_counts = np.unique(
        split_keys(keys)[0], return_inverse=True, return_counts=True
    )
    batch_of = batch_numbers(latest_sites(meters), day_counts)[row]
    sizes = {}
    for batch in np.unique(batch_of).tolist():
        stored = reads.current(keys[batch_of == batch])
        files.stage(
            correction, batch, MeterDays(stored.meter, stored.day, stored.energy, stored.quality)
        )
        sizes[batch] = len(stored)
    return sizes


@transaction.atomic
def read_again_in_place(*, delivery: Delivery, by: User | None, meter_point: str = "") -> Delivery:
    """Read a processed file again, under today's rules and its source's present settings.

    The new delivery takes the first one's place in the order of arrival, so it undoes no later
    correction. The first is withdrawn once the new one is processed, and stays if that is refused.
    """
    require_role(by, Role.ANALYST)
    delivery = _locked_if_processed(delivery)
    if delivery.kind != Kind.FILE:
        raise refusals.NotAFile(delivery=delivery)
    if again := delivery.read_again_as.filter(state=State.RECEIVED).first():
        return again
    same = ("source", "reference", "content_hash", "file_name", "size_bytes")
    again = Delivery.objects.create(
        **{name: getattr(delivery, name) for name in same},
        meter_point=meter_point or delivery.meter_point,
        arrived_at=delivery.arrived_at,
        watermark=delivery.watermark,
        delivered_by=delivery.delivered_by,
        read_again_of=delivery,
        original_id=delivery.original_id or delivery.pk,
    )
    with files.opened(delivery) as file:
        files.keep(again, file)
    if sign_off := SignOff.objects.filter(delivery=delivery).first():
        sign_off.pk, sign_off.delivery, sign_off._state.adding = None, again, True
        sign_off.save()
    text = f"had {delivery} read again, as {again}"
    activity.log("delivery.read_again", text, by=by, subject=delivery)
    return _started(again, by)


@transaction.atomic
def read_outdated_again(*, by: User | None) -> list[Delivery]:
    """Read again every file that an earlier release counted differently."""
    require_role(by, Role.ANALYST)
    outdated = queries.outdated_deliveries().order_by("id")
    return [read_again_in_place(delivery=delivery, by=by) for delivery in outdated]


@transaction.atomic
def keep_outdated(*, reason: str, by: User | None) -> None:
    """Decide that those files stay as they were read."""
    require_role(by, Role.ANALYST)
    reason = require_reason(reason)
    for delivery in queries.outdated_deliveries().order_by("id"):
        Delivery.objects.filter(pk=delivery.pk).update(counts_differently=False)
        text = f"kept {delivery} as an earlier release read it: {reason}"
        activity.log("delivery.kept_as_read", text, by=by, subject=delivery)


def retire_first_reading(again: Delivery) -> None:
    """Withdraw the delivery whose file this one has read again."""
    if again.read_again_of and again.read_again_of.state == State.PROCESSED:
        reason = f"Its file was read again, as {again}."
        withdraw_delivery(delivery=again.read_again_of, reason=reason, by=None)

"""Reading a delivery's file, and laying its reads out in batches of whole sites."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

import numpy as np
from django.db import transaction

from billing.metering.engine.meterdays import MeterDays
from billing.metering.formats import Meter, ParsedFile, UnreadableFile, read_file
from billing.metering.formats.meters import EXPORT, EXPORT_SUFFIX, IMPORT, LONGEST_CODE
from billing.metering.formats.previews import Totals
from billing.metering.models import Delivery, Rejection, UnknownMeter
from billing.metering.operations.registration import cover_with_starter_calendar, register_from_file
from billing.metering.queries import read_options
from billing.metering.store import files, waiting
from billing.metering.store.files import identify_meters
from billing.metering.validation.operations import checking
from larkspur.core import activity
from larkspur.core.engine.columns import distinct, ints
from larkspur.core.engine.halfhours import Ints, day_of
from larkspur.core.refusals import Refusal
from tariffs.models import MeterPoint

METER_DAYS_PER_BATCH = 10_000


def stage(delivery: Delivery) -> dict[int, int]:
    """Store a file's reads in batches and return their sizes, or refuse it and store nothing."""
    try:
        with (
            transaction.atomic(),
            files.opened(delivery) as file,
            read_file(file, read_options(delivery)) as parsed,
        ):
            return _stage(delivery, parsed)
    except Refusal as refusal:
        Delivery.objects.filter(pk=delivery.pk).update(
            state=Delivery.State.REFUSED, error=refusal.detail, error_code=refusal.code
        )
        text = f"refused {delivery}: {refusal.detail}"
        activity.log("delivery.refused", text, by=None, subject=delivery)
        return {}


def _stage(delivery: Delivery, parsed: ParsedFile) -> dict[int, int]:
    if parsed.format == "table":
        _match_exports(parsed)
    if delivery.register_plan:
        register_from_file(delivery, parsed)
    meter_ids, site_ids = identify_meters(parsed.meter_list.codes)
    cover_with_starter_calendar(parsed, site_ids)
    unknown_ids = _note_unknown(delivery, parsed.meter_list, site_ids)
    batch_of = batch_numbers(site_ids, parsed.day_counts * (meter_ids > 0))
    half_hours: Counter[int] = Counter()
    days: list[date] = []
    # NEM12 gives every channel's direction. Other files may leave it to the meter point.
    totals = Totals(parsed.meter_list, parsed.format != "nem12" and files.are_exports(meter_ids))

    def pieces() -> Iterator[tuple[int, MeterDays]]:
        for block in parsed.blocks():
            totals.add(block)
            index, block = block.meter, replace(block, meter=meter_ids[block.meter])
            known = block.meter > 0
            waiting.keep_unmatched(delivery.pk, block[~known], unknown_ids[index[~known]])
            delivery.unmatched += _half_hours(block[~known])
            for batch in distinct(batch_of[index[known]]).tolist():
                reads = block.where(known & (batch_of[index] == batch))
                half_hours[batch] += _half_hours(reads)
                yield batch, reads
            days.extend([day_of(block.day.min()), day_of(block.day.max())] if len(block) else [])

    files.stage_each(delivery, pieces())
    delivery.first_day, delivery.last_day = min(days, default=None), max(days, default=None)
    delivery.import_kwh, delivery.export_kwh = totals.kwh[IMPORT], totals.kwh[EXPORT]
    _record(delivery, parsed)
    nulls = parsed.nulls
    checking.note_taken_back(delivery.pk, meter_ids[nulls.meter], nulls.day, nulls.slot)
    return dict(sorted(half_hours.items()))


def _match_exports(parsed: ParsedFile) -> None:
    """Give each export in a table the code, with or without its suffix, that is not an import's.

    The file alone can't tell whether a code stands for one direction or for both.
    """
    meters = parsed.meter_list
    exports = {place: meters[place] for place in np.flatnonzero(meters.exports).tolist()}
    bare = {meter.code.removesuffix(EXPORT_SUFFIX) for meter in exports.values()}
    if not bare:
        return
    named = MeterPoint.objects.filter(code__in=bare | {m.code for m in exports.values()})
    registered = dict(named.values_list("code", "direction"))
    in_file = set(meters.codes)
    for place, meter in exports.items():
        code = meter.code.removesuffix(EXPORT_SUFFIX)
        if registered.get(meter.code) == IMPORT:
            code = meter.code + EXPORT_SUFFIX
        elif meter.code in registered or registered.get(code) != EXPORT:
            continue
        if code in in_file or len(code) > LONGEST_CODE:
            cause = f"it gives export for {meter.code}, which doesn't match how that is registered"
            raise UnreadableFile(cause=cause)
        meters.rename(place, code)


def batch_numbers(sites: Ints, meter_days: Ints) -> Ints:
    """Return a batch for each meter point, such that a site's meter points share one."""
    order = np.argsort(sites, kind="stable")
    before = np.cumsum(meter_days[order]) - meter_days[order]
    before[1:][np.diff(sites[order]) == 0] = 0
    batches = np.empty(len(sites), np.int64)
    batches[order] = np.maximum.accumulate(before) // METER_DAYS_PER_BATCH
    return batches


def _half_hours(reads: MeterDays) -> int:
    return int(np.count_nonzero(reads.quality))


def _note_unknown(delivery: Delivery, meters: Sequence[Meter], site_ids: Ints) -> Ints:
    """Record the meter points without a site, so that they can be registered without the file."""
    places = np.flatnonzero(site_ids == 0)
    unknown = [
        UnknownMeter(delivery=delivery, code=m.code, site_code=m.site_code, direction=m.direction)
        for m in (meters[place] for place in places.tolist())
    ]
    ids = np.zeros(len(meters), np.int64)
    ids[places] = ints(row.pk for row in UnknownMeter.objects.bulk_create(unknown, 2000))
    return ids


def _record(delivery: Delivery, parsed: ParsedFile) -> None:
    delivery.format, delivery.notes = parsed.format, parsed.notes
    delivery.ignored_columns, delivery.rejected = parsed.ignored_columns, parsed.rejected
    delivery.save()
    rejections = (
        Rejection(
            delivery=delivery,
            line=rejection.line,
            meter_code=rejection.meter_code,
            interval_start=rejection.start,
            cause=rejection.cause,
        )
        for rejection in parsed.rejections
    )
    Rejection.objects.bulk_create(rejections, 2000)

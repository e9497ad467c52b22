"""What a file would give under some settings, worked out without storing anything."""

import io
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import islice
from typing import IO

import numpy as np

from billing.metering.engine.meterdays import MeterDays, Quality, VersionedDays
from billing.metering.formats.files import read_file
from billing.metering.formats.meters import EXPORT, IMPORT, Meter, MeterList
from billing.metering.formats.options import ReadOptions
from billing.metering.formats.rejections import Rejection
from larkspur.core.engine import halfhours
from larkspur.core.engine.units import kwh
from larkspur.core.tables import Column, read_table
from larkspur.core.tables.uploads import Upload

MOST_METER_POINTS = 20
MOST_WORDS = 30
_MOST_CHUNKS = 8
_REJECTIONS_SHOWN = 5


@dataclass(frozen=True)
class MeterPreview:
    code: str
    direction: str
    first_day: date
    last_day: date
    half_hours: int
    estimated: int
    kwh: Decimal


@dataclass(frozen=True)
class FilePreview:
    """`meter_points` lists the first few, and `sample` is the first one's fullest day, in kWh.

    Unless it is `complete`, it covers only the start of a large file.
    """

    complete: bool
    meter_point_count: int
    meter_points: list[MeterPreview]
    kwh: dict[str, Decimal]
    rejected: int
    rejections: list[Rejection]
    notes: list[str]
    ignored_columns: list[str]
    sample_day: date | None
    sample: list[Decimal | None]


class Totals:
    """Adds up a file's energy by direction, in whole numbers that can't overflow."""

    def __init__(self, meters: MeterList, known_exports: halfhours.Flags | bool = False) -> None:
        self._exports = meters.exports | known_exports
        self._micro_kwh = {IMPORT: 0, EXPORT: 0}

    def add(self, block: MeterDays) -> None:
        days, exports = block.energy.sum(axis=1), self._exports[block.meter]
        self._micro_kwh[IMPORT] += sum(days[~exports].tolist())
        self._micro_kwh[EXPORT] += sum(days[exports].tolist())

    @property
    def kwh(self) -> dict[str, Decimal]:
        return {direction: kwh(total) for direction, total in self._micro_kwh.items()}


def preview_file(stream: IO[bytes], options: ReadOptions) -> FilePreview:
    """Read the file, or about its first 16 MB, or raise the refusal that a delivery would get."""
    start, options, complete = _start_of(stream, options)
    with read_file(start, options) as parsed:
        totals, shown = Totals(parsed.meter_list), []
        for block in parsed.blocks():
            totals.add(block)
            shown.append(block[block.meter < MOST_METER_POINTS])
        reads = VersionedDays.join(shown) if shown else None
        by_meter = [reads[reads.meter == n] for n in np.unique(reads.meter)] if reads else []
        sample_day, sample = _fullest_day(by_meter[0], options) if by_meter else (None, [])
        return FilePreview(
            complete=complete,
            meter_point_count=len(parsed.meter_list),
            meter_points=[_summary(parsed.meter_list[own.meter[0]], own) for own in by_meter],
            kwh=totals.kwh,
            rejected=parsed.rejected,
            rejections=parsed.rejections[:_REJECTIONS_SHOWN],
            notes=parsed.notes,
            ignored_columns=parsed.ignored_columns,
            sample_day=sample_day,
            sample=sample,
        )


def values_in(stream: IO[bytes], options: ReadOptions, header: str) -> list[str]:
    """Return the first few distinct values of a column, for a person to say what they mean."""
    table_options = replace(options, columns={"chosen": header}).for_table
    found: dict[str, None] = {}
    with read_table(stream, [Column("chosen")], table_options) as table:
        for batch in islice(table.batches(), _MOST_CHUNKS):
            found |= dict.fromkeys(batch.texts("chosen").values[:MOST_WORDS])
    return list(found)[:MOST_WORDS]


def _start_of(stream: IO[bytes], options: ReadOptions) -> tuple[IO[bytes], ReadOptions, bool]:
    upload = Upload(stream, options.encoding)
    if upload.is_workbook or len(upload.parts()) > 1:
        return stream, options, True
    chunks = [text for _, text in islice(upload.chunks(), _MOST_CHUNKS + 1)]
    if len(chunks) <= _MOST_CHUNKS:
        return stream, options, True
    return io.BytesIO("".join(chunks[:-1]).encode()), replace(options, encoding="utf-8"), False


def _summary(meter: Meter, reads: MeterDays) -> MeterPreview:
    return MeterPreview(
        code=meter.code,
        direction=meter.direction,
        first_day=halfhours.day_of(reads.day.min()),
        last_day=halfhours.day_of(reads.day.max()),
        half_hours=int(np.count_nonzero(reads.quality)),
        estimated=int(np.count_nonzero(reads.quality == Quality.ESTIMATED_BY_SOURCE)),
        kwh=kwh(sum(reads.energy.sum(axis=1).tolist())),
    )


def _fullest_day(reads: MeterDays, options: ReadOptions) -> tuple[date, list[Decimal | None]]:
    row = np.count_nonzero(reads.quality, axis=1).argmax()
    day = halfhours.day_of(reads.day[row])
    slots = range(halfhours.count(day, options.zone))
    return day, [kwh(int(reads.energy[row, s])) if reads.quality[row, s] else None for s in slots]

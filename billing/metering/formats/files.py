"""Reading a delivered file: its format is told by its content."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import IO

import numpy as np
import pyarrow as pa

from billing.metering.engine.meterdays import Quality, VersionedDays
from billing.metering.formats import asexml
from billing.metering.formats.codes import MOST_IN_A_DICT
from billing.metering.formats.gathering import Gathering
from billing.metering.formats.intervals import Intervals, run_starts
from billing.metering.formats.jsonreads import gather_json
from billing.metering.formats.jsontext import looks_like_json
from billing.metering.formats.meters import Meter
from billing.metering.formats.nem12 import gather_nem12, gather_nem12_lines, nem12_separator
from billing.metering.formats.options import ReadOptions
from billing.metering.formats.refusals import InZip
from billing.metering.formats.rejections import Rejected, Rejection, RejectionList
from billing.metering.formats.summing import HalfHours, half_hours
from billing.metering.formats.tabular import gather_table
from larkspur.core import tables
from larkspur.core.engine.columns import Columns, ints
from larkspur.core.engine.halfhours import WIDTH, Ints
from larkspur.core.tables.refusals import BadArchive, UnreadableFile, quoted
from larkspur.core.tables.uploads import Upload, looks_like_xml
from larkspur.core.threads import in_parallel

BLOCK_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class Nulls(Columns):
    """`meter` is a place in the file's `meters`, and `slot` the half-hour of that day."""

    meter: Ints
    day: Ints
    slot: Ints


class ParsedFile:
    """`rejected`, `rejections` and `nulls` are final once `blocks` is exhausted.

    `meter_list` has the same as `meters`, in a fraction of the memory.
    """

    def __init__(self, format_name: str, file: Gathering) -> None:
        self.format = format_name
        self.meter_list = file.meter_list
        self.notes = file.notes
        self.ignored_columns = file.ignored_columns
        self.first_days, self.last_days, self.day_counts = file.spans()
        self._file = file
        self._rejections = RejectionList()

    @cached_property
    def meters(self) -> list[Meter]:
        return self.meter_list.close()

    @property
    def rejected(self) -> int:
        return self._rejections.count

    @property
    def rejections(self) -> list[Rejection]:
        return self._rejections.listed(self.meter_list)

    @property
    def nulls(self) -> Nulls:
        """Return the half-hours for which NEM12 says that it has no data."""
        pieces = self._rejections.without_value
        if not pieces or not len(empty := Rejected.join(pieces)):
            return Nulls(ints(), ints(), ints())
        return Nulls(empty.meter, *self._file.days.place(empty.start))

    def blocks(self) -> Iterator[VersionedDays]:
        """Yield each meter point's day once, in the order of `meters` and then of days."""
        self._rejections = RejectionList(keeps_empty=self.format == "nem12")
        groups = self._file.spill.groups(self._file.rows_by_meter())
        for blocks, rejections in in_parallel(self._days_of, groups):
            self._rejections.take_over(rejections)
            yield from blocks

    def _days_of(self, rows: Intervals) -> tuple[Iterable[VersionedDays], RejectionList]:
        rejections = RejectionList(keeps_empty=self.format == "nem12")
        if not len(found := half_hours(rows, self._file, rejections)):
            return [], rejections
        # There are several only where days are nearly empty, and those are made when wanted.
        blocks = _blocks(found, *self._file.days.place(found.start))
        return chain([next(blocks)], blocks), rejections


@contextmanager
def read_file(stream: IO[bytes], options: ReadOptions) -> Iterator[ParsedFile]:
    """Parse a seekable file. `UnreadableFile` may be raised on entry, or by `blocks`."""
    with tempfile.TemporaryFile() as scratch:
        file = Gathering(options, scratch)
        format_name = _gather(Upload(stream, options.encoding), file)
        if moved := file.meter_list.moved:
            file.note(f"{moved} is listed under more than one site. The first was taken.")
        if options.meter_point and not file.uses_meter_point:
            file.note(
                f"The file names its own meter points, so {options.meter_point} was not used."
            )
        if len(file.meter_list) > MOST_IN_A_DICT:
            # What so long a pass has freed is too scattered for the large arrays that follow.
            pa.system_memory_pool().release_unused()
        yield ParsedFile(format_name, file)


def first_rows(stream: IO[bytes], options: ReadOptions) -> list[list[str]]:
    """Return the header and the first few rows, for a person to map the columns."""
    return tables.first_rows(stream, options.for_table)


def _gather(upload: Upload, file: Gathering) -> str:
    if len(parts := upload.parts()) > 1:
        _gather_zip(parts, file)
        return "nem12"
    opening = "" if upload.is_workbook else next(upload.text())
    if looks_like_json(opening):
        gather_json(upload, file)
        return "json"
    if _gather_any_nem12(upload, opening, file):
        return "nem12"
    gather_table(upload.stream, file)
    return "table"


def _gather_any_nem12(upload: Upload, opening: str, file: Gathering) -> bool:
    """Read the upload if it is NEM12, bare or in its envelope, and return whether it was."""
    if looks_like_xml(opening):
        gather_nem12_lines(asexml.nem12_chunks(upload), ",", file)
        return True
    if separator := nem12_separator(opening):
        gather_nem12(upload, separator, file)
    return bool(separator)


def _gather_zip(parts: list[Upload], file: Gathering) -> None:
    for part in parts:
        name = quoted(part.member.filename if part.member else "")
        try:
            is_nem12 = _gather_any_nem12(part, next(part.text()), file)
        except UnreadableFile as refusal:
            raise InZip(name=name, cause=refusal.detail) from None
        if not is_nem12:
            cause = f"it holds {len(parts)} files, and {name} is not NEM12. Send that on its own"
            raise BadArchive(cause=cause)


# In the order of the grades in `intervals`.
_QUALITY_OF_GRADE = np.array(
    [
        Quality.MISSING,
        Quality.ESTIMATED_BY_SOURCE,
        Quality.ACTUAL,
        Quality.SUBSTITUTE,
        Quality.FINAL_SUBSTITUTE,
    ],
    np.uint8,
)


def _blocks(found: HalfHours, days: Ints, slots: Ints) -> Iterator[VersionedDays]:
    starts = np.flatnonzero(run_starts(found.meter, days))
    sizes = np.diff(starts, append=len(found))
    for first in range(0, len(starts), BLOCK_ROWS):
        heads, counts = starts[first : first + BLOCK_ROWS], sizes[first : first + BLOCK_ROWS]
        part = slice(heads[0], heads[-1] + counts[-1])
        given = np.zeros((len(heads), WIDTH), bool)
        given.ravel()[np.repeat(np.arange(len(heads)) * WIDTH, counts) + slots[part]] = True
        energy, version = np.zeros(given.shape, np.int64), np.zeros(given.shape, np.int64)
        quality = np.zeros(given.shape, np.uint8)
        energy[given], version[given] = found.energy[part], found.version[part]
        quality[given] = _QUALITY_OF_GRADE.take(found.grade[part])
        yield VersionedDays(found.meter[heads], days[heads], energy, quality, version=version)

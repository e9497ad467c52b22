"""What the one pass over a file gathers: meter points, notes, and intervals set aside on disk."""

import math
from collections.abc import Iterable
from datetime import datetime, time, tzinfo
from functools import lru_cache
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from billing.metering.formats.intervals import ABSENT, Intervals, per_run, run_starts
from billing.metering.formats.meters import MeterList
from billing.metering.formats.options import (
    DAY_SECONDS,
    HALF_HOUR_SECONDS,
    INTERVAL_MINUTES,
    ReadOptions,
)
from billing.metering.formats.refusals import BadIntervalLength, TooManyRows
from billing.metering.formats.spill import Spill
from larkspur.core.engine.halfhours import (
    EARLIEST_DAY,
    LATEST_DAY,
    Ints,
    day_number,
    day_of,
)

MOST_NOTES = 50
MOST_IGNORED = 100
_LONGEST_NAME = 64
MOST_VALUES_PER_METER = 1_100_000
_NEVER = np.iinfo(np.int32).max


class Gathering:
    """A format's reader sets `ends`, `is_power` and `minutes` for its file, and calls `add`."""

    def __init__(self, options: ReadOptions, scratch: IO[bytes]) -> None:
        self.options = options
        self.days = LocalDays(options.zone)
        self.now = min(math.ceil(options.now.timestamp()), self.days.end)
        self.meter_list = MeterList()
        self.suffixes: set[str] = set()  # Those of the NEM12 channels that have been read.
        self.notes: list[str] = []
        self.ignored_columns: list[str] = []
        self.spill = Spill(scratch, Intervals, "meter")
        self.ends = self.is_power = self.uses_meter_point = False
        self.minutes = options.interval_minutes
        # By meter point: its rows, and the numbers of its first and last day with a value.
        nothing: NDArray[Any] = np.empty(0, np.int32)
        self._rows = self._first = self._last = nothing

    def note(self, text: str) -> None:
        if len(self.notes) < MOST_NOTES and text not in self.notes:
            self.notes.append(text)

    def ignore(self, names: Iterable[str]) -> None:
        """Record columns or fields that the file has and the reader did not use."""
        for name in names:
            short = name[:_LONGEST_NAME]
            shown = short if short.strip() and short.isprintable() else repr(short)
            if shown in self.ignored_columns:
                continue
            if len(self.ignored_columns) == MOST_IGNORED:
                self.note(f"Only the first {MOST_IGNORED} unused columns or fields are listed.")
                return
            self.ignored_columns.append(shown)

    def require_usable_length(self, line: int) -> None:
        if self.minutes is not None and self.minutes not in INTERVAL_MINUTES:
            raise BadIntervalLength(line=line, minutes=self.minutes)

    def add(self, piece: Intervals) -> None:
        if not len(piece):
            return
        if (piece.meter[1:] < piece.meter[:-1]).any():
            piece = piece[np.argsort(piece.meter, kind="stable")]
        self._tally(piece)
        self.spill.add(piece)

    def rows_by_meter(self) -> Ints:
        self._grow()
        return self._rows[: len(self.meter_list)]

    def spans(self) -> tuple[Ints, Ints, Ints]:
        """Return each meter point's first and last day with a value, and about how many it has.

        One without any has no days, on the day of arrival.
        """
        rows = self.rows_by_meter()
        first, last = self._first[: len(rows)], self._last[: len(rows)]
        seen, today = first < _NEVER, int(self.days.place(np.array([self.now - 1]))[0][0])
        first, last = np.where(seen, first, today), np.where(seen, last, today)
        return first, last, np.minimum(last - first + 1, rows) * seen

    def _tally(self, piece: Intervals) -> None:
        self._grow()
        starts = run_starts(piece.meter)
        meters, inside = piece.meter[starts], piece.stamp - 1 if self.ends else piece.stamp
        future = self.now + (self.days.grid - self.now) % HALF_HOUR_SECONDS
        usable = (piece.grade != ABSENT) & (inside >= self.days.earliest) & (inside < future)
        self._rows[meters] += np.diff(np.r_[np.flatnonzero(starts), len(piece)])
        if usable.all():
            self._note_days(piece.meter, inside)
        elif usable.any():
            self._note_days(piece.meter[usable], inside[usable])
        fullest = meters[self._rows[meters].argmax()]
        if self._rows[fullest] > MOST_VALUES_PER_METER:
            code = self.meter_list.codes[fullest]
            raise TooManyRows(meter=code, limit=MOST_VALUES_PER_METER)

    def _note_days(self, meter: Ints, instants: Ints) -> None:
        starts = run_starts(meter)
        meters = meter[starts]
        for known, extreme in ((self._first, np.minimum), (self._last, np.maximum)):
            found = np.minimum(per_run(extreme, instants, starts), self.now - 1)
            known[meters] = extreme(known[meters], self.days.place(found)[0])

    def _grow(self) -> None:
        if len(self.meter_list) > len(self._rows):
            more = max(len(self.meter_list) - len(self._rows), len(self._rows) // 8)
            self._rows = np.pad(self._rows, (0, more))
            self._first = np.pad(self._first, (0, more), constant_values=_NEVER)
            self._last = np.pad(self._last, (0, more))


class LocalDays:
    """Instants from `earliest` up to `end` are in the days that Larkspur holds."""

    def __init__(self, zone: tzinfo) -> None:
        self.zone = zone
        self.earliest = _start(day_number(EARLIEST_DAY), zone)
        self.end = _start(day_number(LATEST_DAY) + 1, zone)
        # Not zero in the few zones that are a quarter of an hour off the others.
        self.grid = self.end % HALF_HOUR_SECONDS

    def place(self, instants: Ints) -> tuple[Ints, Ints]:
        """Return the day number of each instant, and its half-hour within that day."""
        first = int(instants.min()) // DAY_SECONDS - 1
        days = range(first, int(instants.max()) // DAY_SECONDS + 2)
        starts = np.array([_start(day, self.zone) for day in days])
        if (np.diff(starts) == DAY_SECONDS).all():
            place = (instants - starts[0]) // DAY_SECONDS
        else:
            place = np.searchsorted(starts, instants, "right") - 1
        return first + place, (instants - starts.take(place)) // HALF_HOUR_SECONDS


@lru_cache(maxsize=2**16)
def _start(day: int, zone: tzinfo) -> int:
    return int(datetime.combine(day_of(day), time(), zone).timestamp())

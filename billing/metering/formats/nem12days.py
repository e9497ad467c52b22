"""NEM12's 300 rows many at a time: finding the ordinary ones in a text, and reading values.

Nothing here depends on what came earlier in the file, so any thread may do it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from billing.metering.formats.intervals import ABSENT, Intervals, one_side
from billing.metering.formats.meters import EXPORT, IMPORT
from billing.metering.formats.nem12rows import Channel, Day, parse_ending, parse_start
from billing.metering.formats.options import DAY_SECONDS, HALF_HOUR_SECONDS
from larkspur.core.engine.columns import Columns, distinct, ints
from larkspur.core.engine.halfhours import Flags, Ints
from larkspur.core.tables import Cells
from larkspur.core.tables.numbers import NumberReader
from larkspur.core.tables.refusals import Unparsed

NO_METER = -1
_UNUSUAL = -1
_HALF_HOURS = DAY_SECONDS // HALF_HOUR_SECONDS
_RECORD_LENGTH = len("300,")


@dataclass(frozen=True, eq=False)
class Facts(Columns):
    """What 300 rows say besides their values. `count` is how many values each has."""

    line: Ints
    start: Ints
    count: Ints
    grade: Ints
    version: Ints


@dataclass(frozen=True, eq=False)
class ChannelFacts(Facts):
    """Those facts, with the channel's. `ranges` has a list, as in `Day`, or else None."""

    meter: Ints
    export_meter: Ints
    shift: Ints
    ranges: np.ndarray


@dataclass(frozen=True)
class DayTable:
    """300 rows of known channels. `values` is an Arrow array of each row's values, as text."""

    facts: ChannelFacts
    values: Any

    @classmethod
    def of(cls, days: Sequence[Day]) -> Self:
        import pyarrow as pa

        rows = [(day.line, day.start, day.count, day.grade, day.version) for day in days]
        facts = Facts(*np.array(rows, np.int64).reshape(-1, 5).T)
        ranges = np.fromiter((day.ranges or None for day in days), object)
        with_channels = _with_channels(facts, [day.channel for day in days], 1)
        values = pa.array([day.values for day in days], pa.string())
        return cls(replace(with_channels, ranges=ranges), values)

    @classmethod
    def in_pieces(cls, tables: Sequence[Self], most_values: int) -> Iterator[Self]:
        """Yield the rows of these tables in the file's order, but for those of skipped channels."""
        import pyarrow as pa

        facts = ChannelFacts.join([table.facts for table in tables])
        whole = cls(facts, pa.concat_arrays([table.values for table in tables]))
        rows = np.argsort(facts.line, kind="stable")
        rows = rows[facts.meter[rows] != NO_METER]
        if len(rows):
            pieces = -(-int(facts.count[rows].sum()) // most_values)
            yield from (whole._at(piece) for piece in np.array_split(rows, pieces) if len(piece))

    def intervals(self) -> list[Intervals]:
        """Read the values. A net channel gives both an import and an export."""
        found, is_net = [], self.facts.export_meter != NO_METER
        for shift in distinct(self.facts.shift).tolist():
            in_unit = self.facts.shift == shift
            if len(rows := np.flatnonzero(in_unit & ~is_net)):
                found.append(self._at(rows)._read(shift))
            if len(rows := np.flatnonzero(in_unit & is_net)):
                found += [self._at(rows)._read(shift, side) for side in (IMPORT, EXPORT)]
        return found

    def _at(self, rows: Ints) -> Self:
        return type(self)(self.facts[rows], self.values.take(rows))

    def _read(self, shift: int, net_side: str = "") -> Intervals:
        import pyarrow.compute as pc

        facts = self.facts

        def of_each_value(column: Ints) -> Ints:
            return column[0] if column.min() == column.max() else np.repeat(column, facts.count)

        offsets, seconds = np.cumsum(facts.count) - facts.count, DAY_SECONDS // facts.count
        grade = np.repeat(facts.grade.astype(np.uint8), facts.count)
        for row in np.flatnonzero(facts.ranges).tolist():
            for first, end, range_grade in facts.ranges[row]:
                grade[offsets[row] + first : offsets[row] + end] = range_grade
        line = np.repeat(facts.line, facts.count)
        texts = pc.split_pattern(self.values, ",").flatten()
        amounts = NumberReader(".").amounts(Cells.of("of values", texts, line), shift)
        stamp = np.arange(len(line)) * of_each_value(seconds)
        stamp += of_each_value(facts.start - offsets * seconds)
        return Intervals.of(
            one_side(amounts, net_side),
            grade=grade,
            meter=of_each_value(facts.export_meter if net_side == EXPORT else facts.meter),
            stamp=stamp,
            seconds=of_each_value(seconds),
            version=of_each_value(facts.version),
            line=line,
        )


def _with_channels(facts: Facts, channels: Sequence[Channel], rows: Ints | int) -> ChannelFacts:
    """Return the facts with those of their channels, each of which has so many rows."""

    def meters(numbers: Iterator[int | None]) -> Ints:
        return np.repeat(ints(NO_METER if n is None else n for n in numbers), rows)

    return ChannelFacts(
        **facts.arrays(),
        meter=meters(channel.meter for channel in channels),
        export_meter=meters(channel.export_meter for channel in channels),
        shift=np.repeat(ints(channel.shift for channel in channels), rows),
        ranges=np.full(len(facts), None),
    )


@dataclass(frozen=True)
class Chunk:
    """Whole lines of a file, with its ordinary 300 rows already taken apart.

    Such a row has no padding or quotes, one quality for the day, and no 400 row after it. `steps`
    goes through the lines: each has a place in `lines`, and a number of values if a run of
    ordinary rows with that many begins there, or else 0. `run_lengths` counts each run's rows.
    """

    first_line: int
    lines: list[str]
    steps: list[tuple[int, int]]
    run_lengths: Ints
    facts: Facts
    values: Any

    @classmethod
    def of(cls, numbered: tuple[int, str]) -> Self:
        first_line, text = numbered
        lines = text[:-1].split("\n")
        facts, values = _ordinary_rows(text.encode(errors="replace"))
        counts = np.zeros(len(lines), np.int64)
        counts[facts.line] = facts.count
        places = np.flatnonzero((counts == 0) | (np.diff(counts, prepend=0) != 0))
        steps = list(zip(places.tolist(), counts[places].tolist(), strict=True))
        run_lengths = np.diff(places, append=len(lines))[counts[places] > 0]
        facts = replace(facts, line=facts.line + first_line)
        return cls(first_line, lines, steps, run_lengths, facts, values)

    def table(self, channels: Sequence[Channel]) -> DayTable:
        """Return the ordinary rows, given the channel of each run."""
        return DayTable(_with_channels(self.facts, channels, self.run_lengths), self.values)


def _ordinary_rows(text: bytes) -> tuple[Facts, Any]:
    """Return the ordinary 300 rows, with their lines counted from 0, and their values."""
    octets = np.frombuffer(text, np.uint8)
    ends, commas = np.flatnonzero(octets == ord("\n")), np.flatnonzero(octets == ord(","))
    starts = np.append(0, ends[:-1] + 1)
    first_comma = np.searchsorted(commas, starts)
    # Between the date and the quality there is a multiple of 48 values.
    count = (np.diff(first_comma, append=len(commas)) - 2) // _HALF_HOURS * _HALF_HOURS
    line = np.flatnonzero(_may_be_ordinary(text, starts, ends) & (count > 0))
    count, after_date = count[line], commas[first_comma[line] + 1]
    after_values = commas[first_comma[line] + 1 + count]
    dates = _texts(text, starts[line] + _RECORD_LENGTH, after_date)
    (start,) = _each_parsed(dates, lambda date: (parse_start(date),), 1)
    endings = _texts(text, after_values + 1, ends[line])
    grade, version = _each_parsed(endings, parse_ending, 2)
    kept = (start != _UNUSUAL) & (grade > ABSENT) & (after_values - after_date > count)
    values = _texts(text, after_date[kept] + 1, after_values[kept])
    return Facts(line, start, count, grade, version)[kept], values


def _may_be_ordinary(text: bytes, starts: Ints, ends: Ints) -> Flags:
    """Return which lines are 300 rows that need no tidying, with a 200, 300 or 500 row next."""
    octets = np.frombuffer(text, np.uint8)
    places = starts[:, None] + np.arange(_RECORD_LENGTH)
    record = octets.take(places, mode="clip").view(f"S{_RECORD_LENGTH}").ravel()
    ends_a_day = np.isin(record, [b"200,", b"300,", b"500,"])
    found = (record == b"300,") & np.append(ends_a_day[1:], False)
    for mark in b'" \t':
        if mark in text:
            found[np.searchsorted(ends, np.flatnonzero(octets == mark))] = False
    return np.asarray(found)


def _texts(text: bytes, starts: Ints, ends: Ints) -> Any:
    """Return an Arrow array of these stretches of a text, which are in order and don't overlap."""
    import pyarrow as pa

    offsets = np.append(0, np.column_stack([starts, ends])).astype(np.int32)
    with_gaps = pa.StringArray.from_buffers(
        len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(text)
    )
    return with_gaps.take(np.arange(1, len(offsets), 2))


def _each_parsed(texts: Any, parse: Callable[[str], tuple[int, ...]], width: int) -> Ints:
    """Parse each distinct text once, and return the numbers by column. A fault is `_UNUSUAL`."""
    encoded = texts.dictionary_encode()
    numbers = np.full((len(encoded.dictionary), width), _UNUSUAL)
    for place, text in enumerate(encoded.dictionary.to_pylist()):
        with suppress(Unparsed):
            numbers[place] = parse(text)
    return numbers[encoded.indices.to_numpy()].T

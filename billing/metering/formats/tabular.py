"""Reads from a table, with a row per interval or a row per day."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import IO

import numpy as np

from billing.metering.formats import labels, layouts, unused, words
from billing.metering.formats.dayrows import DayRows, day_rows
from billing.metering.formats.gathering import Gathering
from billing.metering.formats.intervalrows import IntervalRows
from billing.metering.formats.intervals import UNKNOWN_LENGTH, Intervals
from billing.metering.formats.meters import EXPORT, IMPORT
from billing.metering.formats.options import INTERVAL_MINUTES, UNITS, Layout, ReadOptions, Unit
from billing.metering.formats.refusals import NoMeterColumn, NoReads, UnclearUnit, bad_length
from larkspur.core.tables import Batch, Cells, Table, UnknownColumns, read_table
from larkspur.core.tables.headers import simplified
from larkspur.core.tables.refusals import quoted

_ALLOWED_SECONDS = [UNKNOWN_LENGTH, *(60 * minutes for minutes in INTERVAL_MINUTES)]
_METER = "meter_point_id"


def gather_table(stream: IO[bytes], file: Gathering) -> None:
    layout = layouts.layout_for(stream, file.options)
    file.options = replace(file.options, columns=layout.columns, unit=layout.unit)
    with _opened(stream, file.options) as table:
        file.require_usable_length(table.header.line)
        for name in [name for name in table.places if table.header_of(name) in layout.ignored]:
            del table.places[name]
        layouts.apply_conventions(table, file)
        reader = _Reader(table, layout, file)
        for batch in table.batches():
            reader.take(batch)
        if not file.meter_list.codes:
            raise NoReads
        reader.name_what_was_not_read()


@contextmanager
def _opened(stream: IO[bytes], options: ReadOptions) -> Iterator[Table]:
    """Open the table. It needs no column of meter points if the delivery names one."""
    columns = [replace(c, required=c.required and not options.meter_point) for c in layouts.COLUMNS]
    try:
        with read_table(stream, columns, options.for_table) as table:
            yield table
    except UnknownColumns as refusal:
        if refusal.facts.get("missing") == _METER:
            raise NoMeterColumn(**refusal.facts) from None
        raise


class _Reader:
    """Turns a table's batches into intervals, for one direction or for both."""

    def __init__(self, table: Table, layout: Layout, file: Gathering) -> None:
        self._table, self._layout, self._file = table, layout, file
        by_day = day_rows(table, file)
        unused.watch(table, layout.ignored, file)
        self.rows: DayRows | IntervalRows = by_day or IntervalRows(table, file)
        self._used = {*labels.COLUMNS, *self.rows.columns}
        header = table.header_of(self.rows.value)
        self._direction = EXPORT if re.search(layouts.EXPORT_HEADER, simplified(header)) else IMPORT
        self._is_net = layout.net_values or bool(re.match(r"(?i)net(?![a-z])", header))
        self._has_export_column = bool(header) and self.rows.value != "export_kwh"
        self._has_export_column &= table.has("export_kwh")
        self._unit = layouts.stated_unit(table, self.rows.unit_column, layout, file)
        self._has_own_codes: bool | None = None
        file.uses_meter_point = not table.has(_METER)

    def take(self, batch: Batch) -> None:
        if not self._table.has(_METER):
            code = [self._file.options.meter_point] * len(batch)
            batch.columns[_METER] = Cells.of("of the meter point", code, batch.lines)
        batch = self.rows.without_skipped_hour(self._without_other_measures(batch))
        if not len(batch):
            return
        unit = self._unit_of(batch)
        both_ways = self._is_net or self._has_export_column
        has_direction = both_ways or self._direction == EXPORT
        unused.require_no_meaning(self._table, batch, unit, has_direction=has_direction)
        self._file.is_power = unit.is_power
        for piece in self._both_ways(batch, unit) if both_ways else self._one_way(batch, unit):
            unused.require_one_series(self._table, batch, piece)
            self._file.add(_checked(piece))

    def _one_way(self, batch: Batch, unit: Unit) -> Iterator[Intervals]:
        if self._has_own_codes is None:
            self._has_own_codes = labels.exports_have_own_codes(batch)
        meters = labels.meter_numbers(
            batch,
            self._file.meter_list,
            self._direction,
            meanings=self._layout.values.get("direction", {}),
            own_codes=self._has_own_codes,
        )
        yield self.rows.intervals(batch, meters, unit.shift, self._layout)

    def _both_ways(self, batch: Batch, unit: Unit) -> Iterator[Intervals]:
        for side in (IMPORT, EXPORT):
            meters = labels.meter_numbers(batch, self._file.meter_list, side, side=side)
            if side == EXPORT and self._has_export_column and isinstance(self.rows, IntervalRows):
                shift = self._export_unit(unit).shift
                yield self.rows.intervals(batch, meters, shift, self._layout, value="export_kwh")
            else:
                net_side = "" if self._has_export_column else side
                yield self.rows.intervals(batch, meters, unit.shift, self._layout, net_side)

    def _export_unit(self, of_import: Unit) -> Unit:
        self._used.add("export_kwh")
        unit = layouts.stated_unit(self._table, "export_kwh", self._layout, self._file)
        unit = unit or (of_import if "unit" in self._used else None)
        if unit is None or unit.is_power != of_import.is_power:
            header = quoted(self._table.header_of("export_kwh"))
            cause = f"{header} doesn't give a unit of the same kind as the import's"
            raise UnclearUnit(line=self._table.header.line, cause=cause)
        return unit

    def _without_other_measures(self, batch: Batch) -> Batch:
        skipped, label = labels.skipped_rows(batch, self._layout.values.get("direction", {}))
        if not label:
            return batch
        self._file.note(f"Rows such as {quoted(label)} were skipped: they aren't import or export.")
        return batch.only(~skipped)

    def _unit_of(self, batch: Batch) -> Unit:
        """Return the unit, which the header, the settings and every row must agree on."""
        if self._table.has("unit"):
            cells = batch.texts("unit")
            # Where the header gives the unit, a column "Unit" may well be part of an address.
            if not self._unit or cells.matching(words.UNIT_WORDS).any():
                self._unit = labels.one_unit(cells, self._unit)
                self._used.add("unit")
        self._unit = self._unit or self._unit_by_convention()
        return self._unit

    def _unit_by_convention(self) -> Unit:
        others = self._table.columns_other_than(self._used)
        is_own_layout = isinstance(self.rows, DayRows) and not others
        if not (is_own_layout or layouts.is_known_to_be_in_kwh(self._table)):
            cause = "neither the header nor a column gives the unit of the values"
            raise UnclearUnit(line=self._table.header.line, cause=cause)
        self._file.note("The file names no unit. Its layout is defined in kWh.")
        return UNITS["kWh"]

    def name_what_was_not_read(self) -> None:
        ignored = self._table.columns_other_than(self._used)
        self._file.ignore(ignored)
        for header in ignored:
            if "kwh" in simplified(header):
                self._file.note(f"The column {header[:64]!r} was not read.")


def _checked(rows: Intervals) -> Intervals:
    if rows.seconds.any() and (bad := ~np.isin(rows.seconds, _ALLOWED_SECONDS)).any():
        row = bad.argmax()
        raise bad_length(int(rows.line[row]), int(rows.seconds[row]) // 60)
    return rows

"""Reads from a table, with a row per interval or a row per day."""

from typing import IO

import numpy as np

from billing.metering.formats import labels, layouts
from billing.metering.formats.dayrows import DayRows, time_columns
from billing.metering.formats.gathering import Gathering
from billing.metering.formats.intervalrows import IntervalRows
from billing.metering.formats.intervals import UNKNOWN_LENGTH, Intervals
from billing.metering.formats.meters import EXPORT, IMPORT
from billing.metering.formats.options import INTERVAL_MINUTES, UNITS, Unit, unit_named
from billing.metering.formats.refusals import BadIntervalLength, NoReads
from larkspur.core.tables import Batch, Table, read_table
from larkspur.core.tables.headers import simplified

_ALLOWED_SECONDS = [UNKNOWN_LENGTH, *(60 * minutes for minutes in INTERVAL_MINUTES)]


def gather_table(stream: IO[bytes], file: Gathering) -> None:
    with read_table(stream, layouts.COLUMNS, file.options.for_table) as table:
        file.require_usable_length(table.header.line)
        layouts.apply_conventions(table, file)
        times = time_columns(table)
        layout = DayRows(table, times, file) if times else IntervalRows(table, file)
        direction = EXPORT if "export" in table.header_of(layout.value).lower() else IMPORT
        unit = layouts.unit_of(table, layout.value, file)
        used = {*labels.COLUMNS, *layout.columns}
        for batch in table.batches():
            if _names_units(batch, unit, file):
                unit = labels.one_unit(batch.texts("unit"), unit)
                used.add("unit")
            shift, file.is_power = unit or UNITS["kWh"]
            meters = labels.meter_numbers(batch, file.meter_list, direction)
            file.add(_checked(layout.intervals(batch, meters, shift)))
        if not file.meter_list.codes:
            raise NoReads
        file.ignore(table.columns_other_than(used))
        _note_unread_energy(table, layout.value, file)


def _names_units(batch: Batch, known: Unit | None, file: Gathering) -> bool:
    """Return whether the column "Unit" names units of energy, and is not part of an address."""
    if file.options.unit or not batch.table.has("unit"):
        return False
    return not known or any(map(unit_named, batch.texts("unit").values))


def _checked(rows: Intervals) -> Intervals:
    if rows.seconds.any() and (bad := ~np.isin(rows.seconds, _ALLOWED_SECONDS)).any():
        row = bad.argmax()
        raise BadIntervalLength(line=int(rows.line[row]), minutes=int(rows.seconds[row]) // 60)
    return rows


def _note_unread_energy(table: Table, value: str, file: Gathering) -> None:
    for header in table.header.cells:
        if "kwh" in simplified(header) and header != table.header_of(value):
            file.note(f"The column {header[:64]!r} was not read.")

"""Reading another system's export of rated intervals, a few whole sites at a time."""

from collections.abc import Iterator
from typing import IO
from zoneinfo import ZoneInfo

import numpy as np

from billing.metering.formats.gathering import LocalDays
from billing.metering.formats.intervals import run_starts
from billing.metering.formats.meters import EXPORT, IMPORT, checked_code
from billing.metering.formats.options import HALF_HOUR_SECONDS
from billing.metering.formats.spill import Spill
from larkspur.core.engine.halfhours import ALL_DAYS, Flags, Ints
from larkspur.core.engine.units import MICRO
from larkspur.core.tables import Batch, Column, Table, UnreadableFile
from larkspur.core.tables.headers import simplified
from larkspur.core.tables.refusals import BadRow, EmptyFile, Unparsed, quoted
from replays.audits.engine import UNSTATED, Rows
from tariffs.engine.time_of_use import class_named

METER, SITE, START, KWH, CLASS = "meter_point_id", "site_id", "interval_start", "kwh", "rate_class"
MULTIPLIER, NODE, DIRECTION = "band_multiplier", "node", "direction"
COLUMNS = [
    Column(METER, aliases=("meter_point", "meter_id", "meter")),
    Column(SITE, aliases=("site",)),
    Column(START, aliases=("start",)),
    Column(KWH, aliases=("energy_kwh",)),
    Column(CLASS, aliases=("class",)),
    Column(MULTIPLIER, aliases=("multiplier",), required=False),
    Column(NODE, aliases=("market_node", "node_id"), required=False),
    Column(DIRECTION, required=False),
]
MOST_ROWS_PER_SITE = 2_000_000
_DIRECTIONS = {"": UNSTATED, IMPORT: 0, EXPORT: 1}


class Export:
    """One pass over the table sets its rows aside in `scratch`, so memory doesn't grow with it."""

    def __init__(self, table: Table, scratch: IO[bytes], zone: ZoneInfo) -> None:
        self.sites: dict[str, int] = {}
        self.meters: dict[str, int] = {}
        self.nodes: dict[int, str] = {}
        self._days, self._spill = LocalDays(zone), Spill(scratch, Rows, "site")
        self._sizes = np.zeros(0, np.int64)
        for batch in table.batches():
            self._add(batch)
        if not self.sites:
            raise EmptyFile

    def groups(self) -> Iterator[Rows]:
        """Yield rows in order of site, day, meter point and time. A row given twice counts once."""
        for rows in self._spill.groups(self._sizes):
            yield _once(rows[np.lexsort((rows.slot, rows.meter, rows.day, rows.site))])

    def _add(self, batch: Batch) -> None:
        rows = self._rows(batch)
        self._spill.add(rows[np.argsort(rows.site, kind="stable")])
        self._sizes = np.pad(self._sizes, (0, len(self.sites) - len(self._sizes)))
        self._sizes += np.bincount(rows.site, minlength=len(self.sites))
        if self._sizes.max() > MOST_ROWS_PER_SITE:
            site = list(self.sites)[self._sizes.argmax()]
            cause = f"{site} has more than {MOST_ROWS_PER_SITE:,} rows. Audit fewer days at a time"
            raise UnreadableFile(cause=cause)
        if batch.table.has(NODE):
            nodes = batch.texts(NODE)
            codes = nodes.parsed(lambda text: text and checked_code(text, "node's code"))
            for site, row in zip(*np.unique(rows.site, return_index=True), strict=True):
                self.nodes[int(site)] = self.nodes.get(int(site)) or codes[nodes.index[row]]

    def _rows(self, batch: Batch) -> Rows:
        day, slot = self._days.place(self._starts(batch))
        energy = batch.micros(KWH)
        _refuse(batch, KWH, energy < 0, "is negative. Mark exports in a column named direction")
        return Rows(
            site=_numbered(batch, SITE, self.sites, "site's code"),
            day=day,
            meter=_numbered(batch, METER, self.meters, "meter point's code"),
            slot=slot,
            energy=energy,
            rate_class=batch.texts(CLASS).mapped(class_named),
            multiplier=_multipliers(batch),
            exports=batch.texts(DIRECTION).mapped(_direction),
            line=batch.lines,
        )

    def _starts(self, batch: Batch) -> Ints:
        starts, days = batch.instants(START, series=(METER,)), self._days
        outside = (starts < days.earliest) | (starts >= days.end)
        _refuse(batch, START, outside, f"is outside the days {ALL_DAYS}")
        between = (starts - days.grid) % HALF_HOUR_SECONDS != 0
        _refuse(batch, START, between, "is not the start of a half-hour")
        return starts


def _numbered(batch: Batch, name: str, numbers: dict[str, int], what: str) -> Ints:
    return batch.texts(name).mapped(
        lambda text: numbers.setdefault(checked_code(text, what), len(numbers))
    )


def _multipliers(batch: Batch) -> Ints:
    if not batch.table.has(MULTIPLIER):
        return np.full(len(batch), UNSTATED)
    stated = batch.micros(MULTIPLIER)
    _refuse(batch, MULTIPLIER, (stated < 0) | (stated >= 100 * MICRO), "is not between 0 and 100")
    return stated


def _direction(word: str) -> int:
    if simplified(word) not in _DIRECTIONS:
        raise Unparsed(f"{quoted(word)} is neither import nor export")
    return _DIRECTIONS[simplified(word)]


def _refuse(batch: Batch, name: str, bad: Flags, cause: str) -> None:
    if bad.any():
        cells, row = batch.texts(name), int(bad.argmax())
        raise Unparsed(f"{quoted(cells[row])} {cause}").at(batch.lines[row], cells.header)


def _once(rows: Rows) -> Rows:
    first = run_starts(rows.site, rows.day, rows.meter, rows.slot)
    again = np.flatnonzero(~first)
    if len(differing := again[rows[again].differ_from(rows[again - 1], ignoring=["line"])]):
        earlier, later = rows.line[differing[0] - 1 : differing[0] + 1].tolist()
        cause = (
            f"line {earlier} gives the same meter point and half-hour other values. "
            "Export only the rating that stands, with each interval's time of day"
        )
        raise BadRow(line=later, cause=cause)
    return rows[first]

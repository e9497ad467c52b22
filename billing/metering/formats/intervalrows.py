"""A table with a row for each interval."""

from datetime import UTC

import numpy as np

from billing.metering.formats import labels, layouts
from billing.metering.formats.gathering import Gathering
from billing.metering.formats.intervals import Intervals, one_side
from billing.metering.formats.options import DAY_SECONDS, Layout
from billing.metering.formats.refusals import IntervalTooLong
from larkspur.core.engine.halfhours import Ints
from larkspur.core.tables import Batch, Table
from larkspur.core.tables.dates import parse_time
from larkspur.core.tables.headers import simplified
from larkspur.core.tables.refusals import Unparsed

_STAMP_COLUMNS = ("interval_start", "interval_end", "timestamp", "date")
_FIVE_MINUTES = 300
_HAS_TIME = r"(?i):|\d[ t]\d{4}|\d{9}|^\d{5}[.,]|\d ?[ap]\.?m| \d\d?\.\d\d"


class IntervalRows:
    def __init__(self, table: Table, file: Gathering) -> None:
        self.value = self.unit_column = layouts.value_column(table, file)
        self._stamp = next(filter(table.has, _STAMP_COLUMNS), "")
        if not (self._stamp and self.value):
            missing = {"interval_start": self._stamp, "kwh": self.value}
            raise table.header.unknown([name for name in missing if not missing[name]])
        self._has_both_ends = table.has("interval_start") and table.has("interval_end")
        self._read_stamp_header(table, file)
        if first := next(table.batches(), None):
            self._join_dates(table, first)
            self._require_times(first, file)
        length = "interval_end" if self._has_both_ends else "interval_minutes"
        self.columns = [self.value, self._stamp, length, *table.dated_by.values()]

    def without_skipped_hour(self, batch: Batch) -> Batch:
        """Return the batch without the rows that only pad the hour that the clocks skip."""
        if (
            not len(batch)
            or not (skipped := batch.stamps(self._stamp, ends=self._ends).skipped).any()
        ):
            return batch
        for name in {self.value, "export_kwh"} & batch.columns.keys():
            amounts = batch.amounts(name)
            skipped = skipped & (amounts.micros + amounts.rest == 0)
        return batch.only(~skipped)

    def intervals(
        self,
        batch: Batch,
        meters: Ints,
        shift: int,
        layout: Layout | None = None,
        net_side: str = "",
        value: str = "",
    ) -> Intervals:
        stamps = batch.instants(self._stamp, series=labels.SERIES, ends=self._ends)
        if self._ends:
            stamps = _past_the_last_moment(stamps)
        return Intervals.of(
            one_side(batch.amounts(value or self.value, shift), net_side),
            grade=labels.grades(batch, layout.values.get("quality") if layout else None),
            meter=meters,
            stamp=stamps,
            seconds=_durations(batch, stamps)
            if self._has_both_ends
            else labels.stated_seconds(batch),
            line=batch.lines,
        )

    def _read_stamp_header(self, table: Table, file: Gathering) -> None:
        header = table.header_of(self._stamp)
        marks = file.options.stamps or self._stamp.removeprefix("interval_")
        self._ends = file.ends = marks == "end" and not self._has_both_ends
        if marks not in ("start", "end"):
            file.note(f"The stamps in {header[:64]!r} were taken as the starts of their intervals.")
        if simplified(header).endswith(("utc", "gmt")) or simplified(header).startswith("utc"):
            table.stamps.zone = UTC
        if simplified(table.header_of(self.value)).endswith(("hh", "perhalfhour")):
            file.minutes = file.minutes or 30

    def _join_dates(self, table: Table, first: Batch) -> None:
        for name in (self._stamp, "interval_end"):
            if table.has("date") and parse_time(first.texts(name)[0]) is not None:
                table.dated_by[name] = "date"

    def _require_times(self, first: Batch, file: Gathering) -> None:
        """Refuse a file whose stamps are dates alone, since those are daily totals."""
        if file.minutes or first.texts(self._stamp).matching(_HAS_TIME).any():
            return
        first.stamps(self._stamp)
        meter = first.texts("meter_point_id")[0][:64]
        raise IntervalTooLong(line=int(first.lines[0]), meter=meter, apart="a day or more")


def _durations(batch: Batch, starts: Ints) -> Ints:
    """Return each interval's length in seconds.

    Where the clocks change, an end can be read in several ways: the shortest is the true one.
    """
    ends = batch.stamps("interval_end")
    by_the_clock = ends.wall - batch.stamps("interval_start").wall
    if "interval_end" in batch.table.dated_by:
        by_the_clock %= DAY_SECONDS
    readings = np.array([ends.early - starts, ends.late - starts, by_the_clock])
    seconds = np.where(readings > 0, readings, np.iinfo(np.int64).max).min(axis=0)
    if (backwards := (readings <= 0).all(axis=0)).any():
        cells = batch.texts("interval_end")
        raise Unparsed("the interval does not end after it starts").at(
            batch.lines[backwards.argmax()], cells.header
        )
    return _past_the_last_moment(seconds)


def _past_the_last_moment(ends: Ints) -> Ints:
    """Correct ends that are given as an interval's last second (00:29:59) or minute (10:14)."""
    if (ends % _FIVE_MINUTES == _FIVE_MINUTES - 60).all():
        return ends + 60
    return np.asarray(ends + (ends % 60 == 59))

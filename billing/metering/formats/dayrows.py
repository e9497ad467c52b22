"""A table with a row for each day, and a column for each time of day."""

import re
from datetime import datetime, time, timedelta
from functools import lru_cache

import numpy as np

from billing.metering.formats import labels
from billing.metering.formats.gathering import Gathering
from billing.metering.formats.intervals import Intervals, one_side
from billing.metering.formats.options import DAY_SECONDS, Layout
from billing.metering.formats.refusals import UnclearStamps
from larkspur.core.engine.halfhours import Flags, Ints, day_of
from larkspur.core.tables import BadValue, Batch, Table
from larkspur.core.tables.dates import parse_time
from larkspur.core.tables.numbers import Amounts
from larkspur.core.tables.refusals import AmbiguousTime, BadRow, SkippedTime, Unparsed
from larkspur.core.tables.stamps import instants_of

_FEWEST_TIMES = 12
_NUMBERED = re.compile(r"(\D*)(\d{1,3})(\D*)")
# The length in seconds, by the number of columns. Some leave room for the day of 25 hours.
_NUMBERED_STEPS = {24: 3600, 25: 3600, 48: 1800, 50: 1800, 96: 900, 100: 900, 288: 300, 300: 300}
_AROUND_A_TIME = re.compile(r"[][()]|(?<![a-z])[km]?wh?(?![a-z])", re.IGNORECASE)
_RANGE = re.compile(r" ?(?:-|–|to) ?")


def time_columns(table: Table) -> dict[int, int]:
    """Return each time column's seconds after midnight, if the header has a day's worth."""
    times = {
        place: int(parsed.total_seconds())
        for place, cell in enumerate(table.header.cells)
        if (parsed := parse_time(_RANGE.split(_bare(cell))[0])) is not None
    }
    return times if len(times) >= _FEWEST_TIMES else {}


def _bare(header: str) -> str:
    return _AROUND_A_TIME.sub("", header).strip(" _")


def _numbered_columns(table: Table) -> list[int]:
    """Return the places of a day's columns that are numbered from 1, such as kWh_1 to kWh_48."""
    runs: dict[tuple[str, str], list[tuple[int, int]]] = {}
    for place, cell in enumerate(table.header.cells):
        if match := _NUMBERED.fullmatch(cell):
            runs.setdefault((match[1], match[3]), []).append((int(match[2]), place))
    whole = (
        [place for _, place in sorted(run)]
        for run in runs.values()
        if len(run) in _NUMBERED_STEPS and sorted(dict(run)) == list(range(1, len(run) + 1))
    )
    found = list(whole)
    if len(found) > 1:
        found = [run for run in found if "wh" in table.header.cells[run[0]].lower()] or found
    if len(found) > 1:
        cause = "there are several runs of numbered columns. Send a file with only one"
        raise BadRow(line=table.header.line, cause=cause)
    return found[0] if found else []


def day_rows(table: Table, file: Gathering) -> "DayRows | None":
    """Return a reader for the table if it has a row for each day."""
    if times := time_columns(table):
        return DayRows(table, times, file)
    if places := _numbered_columns(table):
        return NumberedDayRows(table, places)
    return None


class DayRows:
    value = ""

    def __init__(self, table: Table, times: dict[int, int], file: Gathering) -> None:
        self._place(table, list(times))
        self._seconds = _step(table, list(times.values()))
        ends = _named_by_ends(table, times, self._seconds, file.options.stamps)
        self._starts = [(label - ends * self._seconds) % DAY_SECONDS for label in times.values()]

    def _place(self, table: Table, places: list[int]) -> None:
        if not table.has("date"):
            raise table.header.unknown(["date"])
        self._names = [f"time_{place}" for place in places]
        table.places.update(zip(self._names, places, strict=True))
        self.columns, self.unit_column = ["date", *self._names], self._names[0]
        self._zone = table.stamps.zone
        self._instants = lru_cache(4096)(self._instants_of_day)

    def without_skipped_hour(self, batch: Batch) -> Batch:
        """Return the batch as it is: here that hour is in columns, which `intervals` leaves out."""
        return batch

    def intervals(
        self,
        batch: Batch,
        meters: Ints,
        shift: int,
        layout: Layout | None = None,
        net_side: str = "",
    ) -> Intervals:
        grades = labels.grades(batch, layout.values.get("quality") if layout else None)
        for name in self._names:
            batch.table.settle_decimal_mark(batch.texts(name), self._names)
        amounts = Amounts.join([batch.amounts(name, shift) for name in self._names])
        days, index = np.unique(batch.days("date"), return_inverse=True)
        early, late = np.array([self._instants(day) for day in days.tolist()])[index].T.reshape(
            2, -1
        )
        used = amounts.present & (amounts.micros + amounts.rest > 0)
        if (skipped := (early > late) & used).any():
            raise self._clock_refusal(SkippedTime, batch, skipped)
        if (repeated := (early < late) & amounts.present).any():
            raise self._clock_refusal(AmbiguousTime, batch, repeated)
        meter, grade, line = (
            np.tile(np.broadcast_to(values, len(batch)), len(self._names))
            for values in (meters, grades, batch.lines)
        )
        rows = Intervals.of(
            one_side(amounts, net_side),
            grade=grade,
            meter=meter,
            stamp=early,
            seconds=self._seconds,
            line=line,
        )
        return rows[early <= late]

    def _instants_of_day(self, day: int) -> Ints:
        midnight = datetime.combine(day_of(day), time())
        stamps = (midnight + timedelta(seconds=start) for start in self._starts)
        return np.array([instants_of(stamp, self._zone)[1:] for stamp in stamps])

    def _clock_refusal(self, refusal: type[BadValue], batch: Batch, at_fault: Flags) -> BadValue:
        column, row = divmod(int(at_fault.argmax()), len(batch))
        fault = Unparsed(f"this time of {batch.texts('date')[row]}", refusal, zone=self._zone)
        return fault.at(batch.lines[row], batch.texts(self._names[column]).header)


class NumberedDayRows(DayRows):
    """The columns count intervals from midnight, so a short day leaves the last ones empty."""

    def __init__(self, table: Table, places: list[int]) -> None:
        self._place(table, places)
        self._seconds = _NUMBERED_STEPS[len(places)]

    def _instants_of_day(self, day: int) -> Ints:
        """Mark columns past the day's end as skipped, and a day that outruns them as ambiguous."""
        start, end = (
            int(datetime.combine(day_of(number), time(), self._zone).timestamp())
            for number in (day, day + 1)
        )
        early = start + self._seconds * np.arange(len(self._names))
        outruns = early[-1] + self._seconds < end
        return np.column_stack([early, early - (early >= end) + outruns])


def _step(table: Table, times: list[int]) -> int:
    step = DAY_SECONDS // len(times)
    if sorted(time % DAY_SECONDS for time in times) != list(range(0, DAY_SECONDS, step)):
        cause = f"the {len(times)} columns named by times don't cover a day once, in equal steps"
        raise BadRow(line=table.header.line, cause=cause)
    return step


def _named_by_ends(table: Table, times: dict[int, int], step: int, setting: str) -> bool:
    """Return whether the columns are named by their ends.

    Midnight begins the day if it stands beside the first time, and ends it beside the last.
    """
    if _RANGE.search(table.header.cells[next(iter(times))]):
        return False
    order = list(times.values())
    if setting or DAY_SECONDS in order:
        return setting != "start"
    beside_midnight = {order[0]: order[1], order[-1]: order[-2]}.get(0)
    if beside_midnight not in (step, DAY_SECONDS - step):
        raise UnclearStamps(line=table.header.line)
    return beside_midnight != step

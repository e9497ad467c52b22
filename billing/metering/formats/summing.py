"""From intervals to half-hours: summed, rounded once, or rejected."""

from dataclasses import dataclass, field, replace

import numpy as np

from billing.metering.engine.meterdays import LARGEST_READ_MICRO_KWH
from billing.metering.formats.gathering import Gathering
from billing.metering.formats.intervals import (
    ABSENT,
    ACTUAL,
    ESTIMATED,
    FINAL,
    NEGATIVE,
    SUBSTITUTE,
    UNKNOWN_LENGTH,
    Intervals,
    per_run,
    run_numbers,
    run_starts,
)
from billing.metering.formats.lengths import infer_seconds
from billing.metering.formats.options import HALF_HOUR_SECONDS
from billing.metering.formats.rejections import Cause, Rejected, RejectionList
from larkspur.core.engine.columns import Columns, ints
from larkspur.core.engine.halfhours import Codes, Flags, Ints
from larkspur.core.tables.numbers import REST_SCALE

# Stamps between the years 1900 and 3000 differ by less than this.
_STAMP_SPAN = 2**36
_MINUTES_IN_AN_HOUR = 60


@dataclass(frozen=True, eq=False)
class HalfHours(Columns):
    meter: Ints
    start: Ints
    energy: Ints
    actual: Flags
    grade: Codes = field(default_factory=lambda: np.empty(0, np.uint8))
    version: Ints = field(default_factory=ints)


def half_hours(rows: Intervals, file: Gathering, rejections: RejectionList) -> HalfHours:
    """Return the usable half-hours, by meter point and time."""
    rows = _with_starts_and_lengths(_in_order(rows), file)
    if _are_sound_half_hours(rows, file):
        energy = rows.micros + (rows.rest >= REST_SCALE // 2) if rows.rest.any() else rows.micros
        actual = rows.grade == ACTUAL
        return HalfHours(rows.meter, rows.stamp, energy, actual, rows.grade, rows.version)
    rows = _on_grid(rows, file, rejections)
    rows, contradicted = _without_repeats(_latest_versions(rows, file))
    starts = _half_hour_starts(rows, file)
    firsts = run_starts(rows.meter, starts)
    parts = _parts(rows, contradicted, file.is_power)
    sums = parts if firsts.all() else parts.summed(firsts)
    divisor = _MINUTES_IN_AN_HOUR if file.is_power else 1
    energy = (2 * sums.micros + 2 * sums.rest // REST_SCALE + divisor) // (2 * divisor)
    grade = _grades(rows, sums, firsts)
    found = HalfHours(
        rows.meter[firsts], starts[firsts], energy, grade == ACTUAL, grade, rows.version[firsts]
    )
    causes = _causes(found, sums, file)
    if not (bad := causes != Cause.NONE).any():
        return found
    lines = _lines_at_fault(rows, contradicted, firsts)
    rejections.add(Rejected(lines, found.meter, found.start, causes)[bad])
    return found[~bad]


def _are_sound_half_hours(rows: Intervals, file: Gathering) -> bool:
    """Return whether there is nothing to add up, choose between or reject, as in most files."""
    return bool(
        len(rows)
        and not file.is_power
        and (rows.seconds == HALF_HOUR_SECONDS).all()
        and rows.grade.min() > ABSENT
        and NEGATIVE < rows.micros.min() <= rows.micros.max() < LARGEST_READ_MICRO_KWH
        and file.days.earliest <= rows.stamp.min() <= rows.stamp.max() < file.now
        and (rows.stamp == _half_hour_starts(rows, file)).all()
        and run_starts(rows.meter, rows.stamp).all()
    )


def _grades(rows: Intervals, sums: "_Parts", firsts: Flags) -> Codes:
    """Return each half-hour's grade, which is that of its least certain part."""
    grade = np.where(sums.firm == HALF_HOUR_SECONDS, np.uint8(ACTUAL), np.uint8(ESTIMATED))
    if (rows.grade > ACTUAL).any():
        for kind in (FINAL, SUBSTITUTE):
            grade[(grade != ESTIMATED) & per_run(np.logical_or, rows.grade == kind, firsts)] = kind
    return grade


@dataclass(frozen=True, eq=False)
class _Parts(Columns):
    """Figures that add up over a half-hour. `firm` is the seconds that aren't estimated."""

    micros: Ints
    rest: Ints
    firm: Ints
    valued: Flags
    negative: Flags
    contradicted: Flags

    def summed(self, firsts: Flags) -> "_Parts":
        return _Parts(*(per_run(np.add, array, firsts) for array in self.arrays().values()))


def _parts(rows: Intervals, contradicted: Flags, is_power: bool) -> _Parts:
    valued = rows.grade != ABSENT
    weight = valued * (rows.seconds // 60) if is_power else valued
    negative = valued & (rows.micros == NEGATIVE)
    firm = rows.seconds * (rows.grade >= ACTUAL)
    return _Parts(rows.micros * weight, rows.rest * weight, firm, valued, negative, contradicted)


def _causes(found: HalfHours, sums: _Parts, file: Gathering) -> Ints:
    faults = {
        Cause.NO_VALUE: np.logical_not(sums.valued),
        Cause.NEGATIVE: sums.negative.astype(bool),
        Cause.FUTURE: found.start >= file.now,
        Cause.CONTRADICTED: sums.contradicted.astype(bool),
        Cause.TOO_LARGE: found.energy > LARGEST_READ_MICRO_KWH,
        Cause.TOO_OLD: found.start < file.days.earliest,
    }
    return np.select(list(faults.values()), [int(cause) for cause in faults])


def _lines_at_fault(rows: Intervals, contradicted: Flags, firsts: Flags) -> Ints:
    """Return the line of each half-hour's negative or contradicted part, else of its first."""
    at_fault = per_run(np.maximum, rows.line * (contradicted | (rows.micros == NEGATIVE)), firsts)
    return np.where(at_fault, at_fault, rows.line[firsts])


def _in_order(rows: Intervals) -> Intervals:
    meter, stamp = rows.meter, rows.stamp
    if not ((meter[1:] < meter[:-1]) | (meter[1:] == meter[:-1]) & (stamp[1:] < stamp[:-1])).any():
        return rows
    return rows[np.argsort((meter - meter.min()) * _STAMP_SPAN + stamp, kind="stable")]


def _with_starts_and_lengths(rows: Intervals, file: Gathering) -> Intervals:
    if (unknown := rows.seconds == UNKNOWN_LENGTH).any():
        seconds = file.minutes * 60 if file.minutes else infer_seconds(rows, file)
        rows = replace(rows, seconds=np.where(unknown, seconds, rows.seconds))
    return _in_order(replace(rows, stamp=rows.stamp - rows.seconds)) if file.ends else rows


def _on_grid(rows: Intervals, file: Gathering, rejections: RejectionList) -> Intervals:
    if not (off := (rows.stamp - file.days.grid) % rows.seconds != 0).any():
        return rows
    strays = rows[off]
    strays = strays[run_starts(strays.meter, strays.stamp)]
    causes = np.where(strays.grade == ABSENT, Cause.NO_VALUE, Cause.OFF_GRID)
    rejections.add(Rejected(strays.line, strays.meter, strays.stamp, causes))
    return rows[~off]


def _half_hour_starts(rows: Intervals, file: Gathering) -> Ints:
    grid = file.days.grid
    return (rows.stamp - grid) // HALF_HOUR_SECONDS * HALF_HOUR_SECONDS + grid


def _latest_versions(rows: Intervals, file: Gathering) -> Intervals:
    if (rows.version == rows.version[:1]).all():
        return rows
    return _highest(rows, rows.version, run_starts(rows.meter, _half_hour_starts(rows, file)))


def _highest(rows: Intervals, rank: np.ndarray, firsts: Flags) -> Intervals:
    if firsts.all():
        return rows
    return rows[rank == per_run(np.maximum, rank, firsts)[run_numbers(firsts)]]


def _without_repeats(rows: Intervals) -> tuple[Intervals, Flags]:
    """Return each interval once, and which of them overlap another that says something else."""
    if not _overlapping(rows).any():
        return rows, np.zeros(len(rows), bool)
    rows = _highest(rows, rows.grade, run_starts(rows.meter, rows.stamp, rows.seconds))
    rows = rows[run_starts(rows.meter, rows.stamp, rows.seconds, rows.micros, rows.rest)]
    return rows, _overlapping(rows)


def _overlapping(rows: Intervals) -> Flags:
    overlapping = ~run_starts(rows.meter)
    overlapping[1:] &= rows.stamp[1:] < (rows.stamp + rows.seconds)[:-1]
    return overlapping

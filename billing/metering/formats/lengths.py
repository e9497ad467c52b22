"""Telling the length of intervals from the spacing of their stamps, where a file doesn't state it.

Half-hours are the rule, so a few scattered stamps are half-hours. Anything else needs evidence.
Each well-filled day of a meter point is judged by itself, with the thin days that follow it, since
a meter can be set to another length part-way through a file.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from billing.metering.formats.gathering import Gathering, LocalDays
from billing.metering.formats.intervals import ABSENT, Intervals, per_run, run_numbers, run_starts
from billing.metering.formats.options import HALF_HOUR_SECONDS
from billing.metering.formats.refusals import HourlyStamps, IntervalTooLong, UnclearIntervalLength
from larkspur.core.engine.columns import Columns
from larkspur.core.engine.halfhours import Flags, Ints

LONG_SERIES = 6
LONG_DAILY_SERIES = 14
_SHORTEST_DAY_SECONDS = 23 * 3600


@dataclass(frozen=True, eq=False)
class _Stamps(Columns):
    """Distinct stamps that have a value, with the day that each is in and its row in the group."""

    meter: Ints
    stamp: Ints
    day: Ints
    row: Ints


def infer_seconds(rows: Intervals, file: Gathering) -> Ints:
    """Return the length of each of these rows, which are sorted by meter point and stamp."""
    seconds = np.full(len(rows), HALF_HOUR_SECONDS)
    valued = np.flatnonzero(rows.grade != ABSENT)
    valued = valued[run_starts(rows.meter[valued], rows.stamp[valued])]
    if not len(valued):
        return seconds
    stamp = rows.stamp[valued] - file.days.grid
    days, _ = _by_source_clock(rows.stamp[valued] - file.ends, file)
    stamps = _Stamps(rows.meter[valued], stamp, days, valued)
    starts = _stretches(stamps)
    gaps = np.where(starts, 0, np.diff(stamp, prepend=0))
    steps = np.full(starts.sum(), HALF_HOUR_SECONDS)
    if (offsets := stamp % HALF_HOUR_SECONDS).any():
        steps = np.gcd(per_run(np.gcd, offsets, starts), HALF_HOUR_SECONDS)
        seconds = steps[_stretch_of_rows(rows, stamps[starts])]
    for step, first, end in _doubtful(steps, gaps, starts):
        stretch, code = stamps[first:end], file.meter_list.codes[stamps.meter[first]]
        if step < HALF_HOUR_SECONDS:
            stray = stretch.row[(stretch.stamp % HALF_HOUR_SECONDS != 0).argmax()]
            raise UnclearIntervalLength(line=int(rows.line[stray]), meter=code)
        if apart := _regular_gap(stretch.stamp + file.days.grid, file):
            too_long = HourlyStamps if apart == "60 minutes" else IntervalTooLong
            raise too_long(line=int(rows.line[stretch.row[0]]), meter=code, apart=apart)
    return seconds


def _by_source_clock(stamps: Ints, file: Gathering) -> tuple[Ints, Ints]:
    days = LocalDays(file.options.source_zone)
    return days.place(stamps.clip(days.earliest, days.end))


def _stretches(stamps: _Stamps) -> Flags:
    """Return where each stretch begins: at a new meter point, and at its later well-filled days."""
    starts = run_starts(stamps.meter)
    days = np.flatnonzero(run_starts(stamps.meter, stamps.day))
    filled = days[np.diff(days, append=len(stamps)) >= LONG_SERIES]
    starts[filled[~run_starts(stamps.meter[filled])]] = True
    return starts


def _stretch_of_rows(rows: Intervals, firsts: _Stamps) -> Ints:
    """Return each row's stretch.

    Rows without a value join the stretch before them or, at a meter point's start, the next.
    """
    stretch = (np.searchsorted(firsts.row, np.arange(len(rows)), "right") - 1).clip(min=0)
    return (stretch + (firsts.meter[stretch] < rows.meter)).clip(max=len(firsts) - 1)


def _doubtful(steps: Ints, gaps: Ints, starts: Flags) -> Iterator[tuple[int, int, int]]:
    """Return the stretches that are neither plainly half-hourly nor plainly of a shorter length."""
    firsts = np.flatnonzero(starts)
    sizes = np.diff(firsts, append=len(starts))
    adjacent = per_run(np.add, gaps == steps[run_numbers(starts)], starts)
    unproven = (steps % 60 != 0) | (adjacent == 0) | (3 * adjacent < sizes - 1)
    maybe_longer = (adjacent == 0) & (sizes >= LONG_SERIES)
    for at in np.flatnonzero(np.where(steps < HALF_HOUR_SECONDS, unproven, maybe_longer)):
        yield steps[at], firsts[at], firsts[at] + sizes[at]


def _regular_gap(stamps: Ints, file: Gathering) -> str:
    """Say how far apart the stamps are, if they are a series of longer intervals."""
    gaps = np.diff(stamps)
    usual = int(np.sort(gaps)[len(gaps) // 2])
    regular = 4 * (gaps == usual).sum() >= 3 * len(gaps)
    if usual < _SHORTEST_DAY_SECONDS:
        return f"{usual // 60} minutes" if regular else ""
    at_midnight = not _by_source_clock(stamps, file)[1].any()
    daily = at_midnight or (regular and len(stamps) >= LONG_DAILY_SERIES)
    return "a day or more" if daily else ""

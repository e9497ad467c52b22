"""The rollup, which adds decisions up to a site-day's energy and coincident peak."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from billing.metering.engine.meterdays import Quality, is_provisional
from billing.rating.engine.rater import Obstacle, Rated
from larkspur.core.engine.columns import Columns, distinct
from larkspur.core.engine.halfhours import Flags, Ints
from tariffs.engine.time_of_use import RateClass

_LARGEST_DEMAND = 9 * 10**18


@dataclass(frozen=True, eq=False)
class Figures(Columns):
    """The figures of site-days. Energy has a column per class.

    A peak's index is its half-hour, or -1 where no half-hour counts for it. The firm peak leaves
    out half-hours with an estimate or a substitute.
    """

    imported: Ints
    exported: Ints
    peak_pico_kw: Ints
    peak_index: Ints
    firm_peak_pico_kw: Ints
    firm_peak_index: Ints
    estimated_intervals: Ints


def roll_up(rated: Rated, count: int) -> tuple[Figures, Ints]:
    """Return the figures of `count` site-days, and the `Obstacle` that stops each, or 0."""
    obstacles = np.select(
        [mixed(rated, count), _too_large(rated, count)], [Obstacle.MIXED_SET, Obstacle.TOO_LARGE]
    )
    rated = rated[obstacles[rated.row] == 0] if obstacles.any() else rated
    imports = ~rated.exports[:, None]
    by_class = _by_class(rated)
    demand, counts = demand_pico_kw(rated, count), counts_for_peak(rated, count)
    peak = firm_peak = highest(demand, counts)
    estimated = np.zeros(count, np.int64)
    unmeasured = (rated.quality != int(Quality.MISSING)) & (rated.quality != int(Quality.ACTUAL))
    if unmeasured.any():
        doubtful = per_site_day(np.logical_or, unmeasured & imports, rated.row, count)
        firm_peak = highest(demand, counts & ~doubtful)
        estimated = per_site_day(np.add, is_provisional(rated.quality).sum(1), rated.row, count)
    figures = Figures(
        per_site_day(np.add, by_class * imports, rated.row, count),
        per_site_day(np.add, by_class * ~imports, rated.row, count),
        *peak,
        *firm_peak,
        estimated,
    )
    return figures, obstacles


def _by_class(rated: Rated) -> Ints:
    """Return each row's energy in each class, adding up each run of one class in one go."""
    classes, width = rated.classes.ravel(), rated.classes.shape[1]
    totals = np.zeros((len(rated), len(RateClass)), np.int64)
    if len(classes):
        begins = np.concatenate([[True], classes[1:] != classes[:-1]])
        begins[::width] = True
        starts = np.flatnonzero(begins)
        cells = starts // width * len(RateClass) + classes.take(starts)
        np.add.at(totals.ravel(), cells, np.add.reduceat(rated.energy.ravel(), starts))
    return totals


def mixed(rated: Rated, count: int) -> Flags:
    """Return which site-days cite more than one calendar, plan or contract version."""
    differs = (rated.versions[1:] != rated.versions[:-1]).T
    within = np.logical_or.reduce(differs) & (rated.row[1:] == rated.row[:-1])
    return np.bincount(rated.row[1:][within], minlength=count) > 0


def demand_pico_kw(rated: Rated, count: int) -> Ints:
    """Return each half-hour's demand: twice the sum of imported kWh times their multipliers."""
    weighted = rated.energy * rated.multipliers
    weighted[rated.exports] = 0
    return 2 * per_site_day(np.add, weighted, rated.row, count)


def counts_for_peak(rated: Rated, count: int) -> Flags:
    """Return which half-hours count for the peak.

    Where rows disagree on a half-hour's class, as only an audit's can, the highest class wins.
    """
    classes = per_site_day(np.maximum, rated.classes, rated.row, count)
    return np.asarray(classes >= int(RateClass.PEAK))


def highest(demand: Ints, counts: Flags) -> tuple[Ints, Ints]:
    """Return the largest value that counts and its place, the earliest on a tie; or 0 and -1."""
    candidates = np.where(counts, demand, -1)
    place = candidates.argmax(axis=1)
    peak = candidates[np.arange(len(place)), place]
    return peak.clip(min=0), np.where(peak < 0, -1, place)


def net_energy(rated: Rated, count: int) -> Ints:
    """Return import less export for each half-hour."""
    signed = np.where(rated.exports[:, None], -rated.energy, rated.energy)
    return per_site_day(np.add, signed, rated.row, count)


def per_site_day(combine: np.ufunc, values: NDArray[Any], row: Ints, count: int) -> NDArray[Any]:
    """Combine the values of each site-day's rows, which lie together. Zero where it has none."""
    combined = np.zeros((count, *values.shape[1:]), values.dtype)
    starts = np.flatnonzero(np.diff(row, prepend=-1))
    sizes = np.diff(starts, append=len(row))
    # Most sites have one or two meter points, and `reduceat` is slow over such short runs.
    for size in distinct(sizes).tolist():
        alike = starts[sizes == size]
        runs = values.take(alike + np.arange(size)[:, None], axis=0)
        combined[row[alike]] = combine.reduce(runs, axis=0)
    return combined


def _too_large(rated: Rated, count: int) -> Flags:
    """Return which site-days could overflow a peak, by a bound worked out in floating point."""
    if not len(rated):
        return np.zeros(count, bool)
    most_rows = int(np.bincount(rated.row).max())
    if 2 * most_rows * int(rated.energy.max()) * int(rated.multipliers.max()) < _LARGEST_DEMAND:
        return np.zeros(count, bool)
    largest = rated.energy.max(axis=1).astype(float) * rated.multipliers.max(axis=1)
    return np.asarray(2 * per_site_day(np.add, largest, rated.row, count) > _LARGEST_DEMAND)

"""The rollup: from decisions to a site-day's energy and coincident peak. Pure."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from billing.metering.engine.meterdays import Quality
from billing.rating.rater import Obstacle, Rated
from larkspur.core.columns import Columns
from larkspur.core.halfhours import Flags, Ints
from tariffs.classes import RateClass

_LARGEST_DEMAND = 9 * 10**18


@dataclass(frozen=True, eq=False)
class Figures(Columns):
    """Energy has a column per class. A peak's index is -1 where no half-hour counts for it."""

    imported: Ints
    exported: Ints
    peak_pico_kw: Ints
    peak_index: Ints
    firm_peak_pico_kw: Ints
    firm_peak_index: Ints
    estimated_intervals: Ints


def roll_up(rated: Rated, count: int) -> tuple[Figures, Ints]:
    """Figures for `count` site-days, and the `Obstacle` for which each is refused, or 0."""
    obstacles = np.select(
        [mixed(rated, count), _too_large(rated, count)], [Obstacle.MIXED_SET, Obstacle.TOO_LARGE]
    )
    rated = rated[obstacles[rated.row] == 0] if obstacles.any() else rated
    imports = ~rated.exports[:, None]
    by_class = np.column_stack([rated.energy.sum(1, where=rated.classes == c) for c in RateClass])
    estimated = (rated.quality > Quality.MISSING) & (rated.quality < Quality.ACTUAL)
    demand, counts = demand_pico_kw(rated, count), counts_for_peak(rated, count)
    firm = counts & ~per_site_day(np.logical_or, estimated & imports, rated.row, count)
    figures = Figures(
        per_site_day(np.add, by_class * imports, rated.row, count),
        per_site_day(np.add, by_class * ~imports, rated.row, count),
        *highest(demand, counts),
        *highest(demand, firm),
        per_site_day(np.add, estimated.sum(axis=1), rated.row, count),
    )
    return figures, obstacles


def mixed(rated: Rated, count: int) -> Flags:
    lowest = per_site_day(np.minimum, rated.versions, rated.row, count)
    return np.asarray((lowest != per_site_day(np.maximum, rated.versions, rated.row, count)).any(1))


def demand_pico_kw(rated: Rated, count: int) -> Ints:
    """Per half-hour: twice the sum of imported kWh, each times its own row's multiplier."""
    weighted = rated.energy * rated.multipliers
    weighted[rated.exports] = 0
    return 2 * per_site_day(np.add, weighted, rated.row, count)


def counts_for_peak(rated: Rated, count: int) -> Flags:
    """Where rows disagree on a half-hour's class, as only an audit's can, the highest holds."""
    return np.asarray(per_site_day(np.maximum, rated.classes, rated.row, count) >= RateClass.PEAK)


def highest(demand: Ints, counts: Flags) -> tuple[Ints, Ints]:
    """The largest value that counts and its place, the earliest on a tie; or 0 and -1."""
    candidates = np.where(counts, demand, -1)
    peak = candidates.max(axis=1)
    return peak.clip(min=0), np.where(peak < 0, -1, candidates.argmax(axis=1))


def net_energy(rated: Rated, count: int) -> Ints:
    """Per half-hour: import less export."""
    signed = np.where(rated.exports[:, None], -rated.energy, rated.energy)
    return per_site_day(np.add, signed, rated.row, count)


def per_site_day(combine: np.ufunc, values: NDArray[Any], row: Ints, count: int) -> NDArray[Any]:
    """Combine the values of each site-day's rows, which lie together. Zero where it has none."""
    combined = np.zeros((count, *values.shape[1:]), values.dtype)
    starts = np.flatnonzero(np.diff(row, prepend=-1))
    sizes = np.diff(starts, append=len(row))
    # Most sites have one or two meter points, and `reduceat` is slow over such short runs.
    for size in np.unique(sizes):
        alike = starts[sizes == size]
        combined[row[alike]] = combine.reduce(values[alike + np.arange(size)[:, None]], axis=0)
    return combined


def _too_large(rated: Rated, count: int) -> Flags:
    """A bound in floating point, which can't overflow as the exact sum would."""
    largest = rated.energy.max(axis=1).astype(float) * rated.multipliers.max(axis=1)
    return np.asarray(2 * per_site_day(np.add, largest, rated.row, count) > _LARGEST_DEMAND)

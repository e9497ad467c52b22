"""Filling the gaps in stored reads with estimates, which are stored like any other revision."""

import numpy as np

from billing.metering.engine import estimates
from billing.metering.engine.merging import Reads
from billing.metering.engine.meterdays import Quality
from billing.metering.store import reads
from larkspur.core import clock
from larkspur.core.engine.columns import day_keys
from larkspur.core.engine.halfhours import Flags, Ints, day_of, wall_slots


def fill(held: Reads, gaps: Flags, release: int = 0) -> Reads:
    """Estimate the gaps day by day, so that closing daily or all at once gives the same reads."""
    wanting = gaps.any(axis=1)
    for day in np.unique(held.day[wanting]):
        rows = np.flatnonzero(wanting & (held.day == day))
        held = held.with_rows(rows, _fill_day(held[rows], gaps[rows], int(day), release))
    return held


def _fill_day(held: Reads, gaps: Flags, day: int, release: int) -> Reads:
    filled = reads.ranked(held, release)
    filled.quality[gaps] = Quality.ESTIMATED_AS_ZERO
    for method in estimates.METHODS:
        wanted = gaps & (filled.quality == Quality.ESTIMATED_AS_ZERO)
        rows = np.flatnonzero(wanted.any(axis=1))
        if len(rows):
            energy, known = _estimate(method, filled.meter[rows], day, release)
            row, slot = np.nonzero(known & wanted[rows])
            filled.energy[rows[row], slot] = energy[row, slot]
            filled.quality[rows[row], slot] = method.quality
    return reads.append(filled, release=release)


def _estimate(method: estimates.Method, meters: Ints, day: int, release: int) -> tuple[Ints, Flags]:
    earlier_days = day - np.array(method.days_back)
    history = reads.current(day_keys(meters[None, :], earlier_days[:, None]).ravel(), release)
    slots = wall_slots(day_of(day), clock.zone())
    energy, usable = [], []
    for earlier_day in earlier_days:
        earlier = history[history.day == earlier_day]
        place = estimates.same_wall_time(slots, wall_slots(day_of(earlier_day), clock.zone()))
        energy.append(earlier.energy[:, place])
        usable.append((earlier.quality[:, place] >= method.uses_at_least) & (place >= 0))
    return estimates.mean(np.array(energy), np.array(usable))

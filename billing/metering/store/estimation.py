"""Filling the gaps in stored reads with estimates, which are stored like any other revision."""

from dataclasses import replace

import numpy as np

from billing.metering.engine import estimates
from billing.metering.engine.merging import RankedReads, Reads
from billing.metering.engine.meterdays import Quality, is_our_estimate
from billing.metering.store import reads
from billing.metering.validation.queries import half_hours_on_hold
from larkspur.core import clock
from larkspur.core.engine.columns import day_keys, every_key, ints, split_keys
from larkspur.core.engine.halfhours import Flags, Ints, day_number, day_of, wall_slots

_LONGEST_REACH = max(max(method.days_back) for method in estimates.METHODS)
_REACH_OF_AN_ESTIMATE = max(
    max(method.days_back) for method in estimates.METHODS if method.uses_at_least < Quality.ACTUAL
)


def fill(held: Reads, gaps: Flags, release: int = 0) -> Reads:
    """Estimate the gaps day by day, so that closing daily or all at once gives the same reads."""
    wanting = gaps.any(axis=1)
    for day in np.unique(held.day[wanting]):
        rows = np.flatnonzero(wanting & (held.day == day))
        held = held.with_rows(rows, _fill_day(held[rows], gaps[rows], int(day), release))
    return held


def _fill_day(held: Reads, gaps: Flags, day: int, release: int) -> Reads:
    return reads.append(_estimated(held, gaps, day, release), release=release)


def make_again(keys: Ints, release: int) -> Ints:
    """Make these days' own estimates again, oldest first, and return the days that change."""
    stored, changed = reads.estimated(keys, release), [ints()]
    for day in np.unique(stored.day).tolist():
        fresh = _outdated(stored[stored.day == day], day, release)
        changed.append(reads.append(fresh, release=release).keys)
    return np.concatenate(changed)


def outdated_by(changed: Ints, release: int) -> tuple[int, int]:
    """Count the later days whose estimates would come out differently since these days changed.

    Also return the last day that they lead on to, since an estimate can be made from estimates.
    """
    meters, days = split_keys(changed)
    if not len(changed):
        return 0, 0
    today = day_number(clock.today())
    window = np.arange(days.min() + 1, min(days.max() + _LONGEST_REACH, today) + 1)
    stored = reads.estimated(every_key(np.unique(meters), window), release)
    found = [
        _outdated(stored[stored.day == d], d, release).keys for d in np.unique(stored.day).tolist()
    ]
    meters, days = split_keys(np.concatenate([ints(), *found]))
    if not len(days):
        return 0, 0
    until = int(days.max())
    later = every_key(np.unique(meters), np.arange(until + 1, today + 1))
    for day in np.unique(reads.estimated(later, release).day).tolist():
        if day - until <= _REACH_OF_AN_ESTIMATE:
            until = day
    return len(days), until


def _outdated(stored: Reads, day: int, release: int) -> RankedReads:
    fresh = _estimated(stored, is_our_estimate(stored.quality), day, release)
    return fresh[np.asarray((fresh.energy != stored.energy).any(axis=1))]


def _estimated(held: Reads, gaps: Flags, day: int, release: int) -> RankedReads:
    filled = reads.ranked(
        replace(held, energy=held.energy * ~gaps, quality=held.quality.copy()), release
    )
    filled.quality[gaps] = Quality.ESTIMATED_AS_ZERO
    for method in estimates.METHODS:
        wanted = gaps & (filled.quality == Quality.ESTIMATED_AS_ZERO)
        rows = np.flatnonzero(wanted.any(axis=1))
        if len(rows):
            energy, known = _estimate(method, filled.meter[rows], day, release)
            row, slot = np.nonzero(known & wanted[rows])
            filled.energy[rows[row], slot] = energy[row, slot]
            filled.quality[rows[row], slot] = method.quality
    return filled


def _estimate(method: estimates.Method, meters: Ints, day: int, release: int) -> tuple[Ints, Flags]:
    earlier_days = day - np.array(method.days_back)
    history = reads.current(day_keys(meters[None, :], earlier_days[:, None]).ravel(), release)
    history.quality[half_hours_on_hold(history.keys)] = Quality.MISSING
    slots = wall_slots(day_of(day), clock.zone())
    energy, usable = [], []
    for earlier_day in earlier_days:
        earlier = history[history.day == earlier_day]
        place = estimates.same_wall_time(slots, wall_slots(day_of(earlier_day), clock.zone()))
        energy.append(earlier.energy[:, place])
        usable.append((earlier.quality[:, place] >= method.uses_at_least) & (place >= 0))
    return estimates.mean(np.array(energy), np.array(usable))

"""Estimating a missing half-hour from the same wall-clock time on earlier days."""

from dataclasses import dataclass

import numpy as np

from billing.metering.engine.meterdays import Quality
from larkspur.core.engine.halfhours import WIDTH, Codes, Flags, Ints


@dataclass(frozen=True)
class Method:
    """The mean, rounded half up, of the values of at least some quality on certain earlier days."""

    quality: Quality
    days_back: tuple[int, ...]
    uses_at_least: Quality
    description: str


METHODS = (
    Method(
        Quality.ESTIMATED_FROM_LIKE_DAYS,
        (7, 14, 21, 28),
        Quality.ACTUAL,
        "the mean of actual reads on the same weekday of the four weeks before",
    ),
    Method(
        Quality.ESTIMATED_FROM_RECENT_DAYS,
        (1, 2, 3, 4, 5, 6),
        Quality.ACTUAL,
        "the mean of actual reads on the six days before",
    ),
    Method(
        Quality.ESTIMATED_FROM_ESTIMATES,
        (7, 1),
        Quality.ESTIMATED_FROM_ESTIMATES,
        "the mean of the estimates for the day before and a week before",
    ),
)
LAST_RESORT = "zero, for want of any earlier read"


def describe(quality: int) -> str:
    """Say how a half-hour of this quality was estimated."""
    descriptions = {method.quality: method.description for method in METHODS} | {
        Quality.ESTIMATED_AS_ZERO: LAST_RESORT,
        Quality.ESTIMATED_BY_SOURCE: "by the source",
        Quality.SUBSTITUTE: "in place of a faulty read, and may still change",
        Quality.FINAL_SUBSTITUTE: "in place of a faulty read",
    }
    return descriptions.get(Quality(quality), "")


def gaps(quality: Codes, used: Flags, *, first_day: Flags, last_day: Flags) -> Flags:
    """Return the gaps to estimate.

    None lies before a meter point's first read or after its last.
    """
    held = quality > Quality.MISSING
    none_yet = ~np.logical_or.accumulate(held, axis=1)
    no_more = ~np.logical_or.accumulate(held[:, ::-1], axis=1)[:, ::-1]
    out_of_use = (none_yet & first_day[:, None]) | (no_more & last_day[:, None])
    return np.asarray(used & ~held & ~(out_of_use & held.any(axis=1, keepdims=True)))


def same_wall_time(slots: tuple[int, ...], earlier_slots: tuple[int, ...]) -> Ints:
    """Return the earlier day's first half-hour at each wall-clock time, or -1 if it has none."""
    places = [earlier_slots.index(slot) if slot in earlier_slots else -1 for slot in slots]
    return np.array(places + [-1] * (WIDTH - len(places)))


def mean(energy: Ints, usable: Flags) -> tuple[Ints, Flags]:
    """Return the mean over the first axis, and where there was anything to take it of."""
    count = usable.sum(axis=0)
    total = (energy * usable).sum(axis=0)
    return (2 * total + count) // np.maximum(2 * count, 1), count > 0

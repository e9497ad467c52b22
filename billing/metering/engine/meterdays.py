"""Reads as arrays: a row per meter point and day, a slot per half-hour."""

from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from larkspur.core.engine.columns import Columns, day_keys, ints
from larkspur.core.engine.halfhours import Codes, Flags, Ints

LARGEST_READ_MICRO_KWH = 10**12


class Quality(IntEnum):
    """Where a half-hour's value came from. The numbers are stored.

    A higher one beats a lower, except that substitutes rank with actual reads.
    """

    MISSING = 0
    ESTIMATED_AS_ZERO = 1
    ESTIMATED_FROM_ESTIMATES = 2
    ESTIMATED_FROM_RECENT_DAYS = 3
    ESTIMATED_FROM_LIKE_DAYS = 4
    ESTIMATED_BY_SOURCE = 5
    ACTUAL = 6
    SUBSTITUTE = 7
    FINAL_SUBSTITUTE = 8

    @property
    def word(self) -> str:
        return "estimated" if Quality.MISSING < self < Quality.ACTUAL else self.name.lower()


def is_provisional(quality: Codes) -> Flags:
    """Return which values an invoice calls estimates: all but actuals and final substitutes."""
    is_estimate = (quality > Quality.MISSING) & (quality < Quality.ACTUAL)
    return np.asarray(is_estimate | (quality == Quality.SUBSTITUTE))


def is_our_estimate(quality: Codes) -> Flags:
    return np.asarray((quality > Quality.MISSING) & (quality < Quality.ESTIMATED_BY_SOURCE))


@dataclass(frozen=True, eq=False)
class MeterDays(Columns):
    """`energy` (millionths of a kWh) and `quality` have `WIDTH` slots: zero without a read."""

    meter: Ints
    day: Ints
    energy: Ints
    quality: Codes

    @property
    def keys(self) -> Ints:
        return day_keys(self.meter, self.day)


@dataclass(frozen=True, eq=False)
class VersionedDays(MeterDays):
    """Reads with the provider's update time of each half-hour: YYYYMMDDhhmmss, or 0 for none."""

    version: Ints = field(default_factory=ints, kw_only=True)

    def __post_init__(self) -> None:
        if self.version.shape != self.energy.shape:
            object.__setattr__(self, "version", np.zeros_like(self.energy))


def versions_of(reads: MeterDays) -> Ints:
    return reads.version if isinstance(reads, VersionedDays) else np.zeros_like(reads.energy)

"""Reads as arrays: a row per meter point and day, a slot per half-hour."""

from dataclasses import dataclass
from enum import IntEnum

from larkspur.core.engine.columns import Columns, day_keys
from larkspur.core.engine.halfhours import Codes, Ints

LARGEST_READ_MICRO_KWH = 10**12


class Quality(IntEnum):
    """Where a half-hour's value came from. A higher one beats a lower. The numbers are stored."""

    MISSING = 0
    ESTIMATED_AS_ZERO = 1
    ESTIMATED_FROM_ESTIMATES = 2
    ESTIMATED_FROM_RECENT_DAYS = 3
    ESTIMATED_FROM_LIKE_DAYS = 4
    ESTIMATED_BY_SOURCE = 5
    ACTUAL = 6

    @property
    def word(self) -> str:
        return {Quality.MISSING: "missing", Quality.ACTUAL: "actual"}.get(self, "estimated")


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

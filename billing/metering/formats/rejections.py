"""The half-hours of a file that are not taken, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import IntEnum

import numpy as np

from billing.metering.engine.meterdays import LARGEST_READ_MICRO_KWH
from billing.metering.formats.meters import Meter
from larkspur.core.engine.columns import Columns
from larkspur.core.engine.halfhours import EARLIEST_DAY, Ints
from larkspur.core.engine.units import MICRO

MOST_LISTED = 10_000


class Cause(IntEnum):
    """A half-hour with several faults is listed under the first."""

    NONE = 0
    NO_VALUE = 1
    NEGATIVE = 2
    FUTURE = 3
    CONTRADICTED = 4
    TOO_LARGE = 5
    TOO_OLD = 6
    OFF_GRID = 7


_WORDS = {
    Cause.NO_VALUE: "no value",
    Cause.NEGATIVE: "negative",
    Cause.FUTURE: "in the future",
    Cause.CONTRADICTED: "contradicted within the file",
    Cause.TOO_LARGE: f"above {LARGEST_READ_MICRO_KWH // MICRO:,} kWh",
    Cause.TOO_OLD: f"before {EARLIEST_DAY.year}",
    Cause.OFF_GRID: "not at the start or end of an interval",
}


@dataclass(frozen=True)
class Rejection:
    """`line` is the read's place in a JSON batch. `start` is in UTC."""

    line: int
    meter_code: str
    start: datetime | None
    cause: str


@dataclass(frozen=True, eq=False)
class Rejected(Columns):
    line: Ints
    meter: Ints
    start: Ints
    cause: Ints


class RejectionList:
    """Counts them all, and keeps those that come first in the file.

    With `keeps_empty`, `without_value` gathers every half-hour that had no value.
    """

    def __init__(self, keeps_empty: bool = False) -> None:
        self.count = 0
        self._kept = Rejected(*np.empty((4, 0), np.int64))
        self.without_value = [self._kept] if keeps_empty else []

    def add(self, rejected: Rejected) -> None:
        if len(rejected):
            self.count += len(rejected)
            if self.without_value:
                self.without_value.append(rejected[rejected.cause == Cause.NO_VALUE])
            self._keep_first(rejected)

    def take_over(self, other: "RejectionList") -> None:
        """Add the rejections of a later part of the file."""
        if other.count:
            self.count += other.count
            self.without_value += other.without_value
            self._keep_first(other._kept)

    def _keep_first(self, rejected: Rejected) -> None:
        both = Rejected.join([self._kept, rejected])
        self._kept = both[np.argsort(both.line, kind="stable")[:MOST_LISTED]]

    def listed(self, meters: Sequence[Meter]) -> list[Rejection]:
        rows = zip(*(array.tolist() for array in self._kept.arrays().values()), strict=True)
        return [
            Rejection(line, meters[meter].code, datetime.fromtimestamp(start, UTC), _WORDS[cause])
            for line, meter, start, cause in rows
        ]

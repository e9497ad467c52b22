"""Placing instants, in seconds since 1970, among the installation's days and half-hours."""

from functools import lru_cache
from zoneinfo import ZoneInfo

import numpy as np

from billing.metering.formats.options import DAY_SECONDS, HALF_HOUR_SECONDS
from larkspur.core.halfhours import EARLIEST_DAY, LATEST_DAY, Ints, day_number, day_of, day_start


class LocalDays:
    """Instants from `earliest` up to `end` are in the days that Larkspur holds."""

    def __init__(self, zone: ZoneInfo) -> None:
        self.zone = zone
        self.earliest = _start(day_number(EARLIEST_DAY), zone)
        self.end = _start(day_number(LATEST_DAY) + 1, zone)
        # Not zero in the few zones that are a quarter of an hour off the others.
        self.grid = self.end % HALF_HOUR_SECONDS

    def place(self, instants: Ints) -> tuple[Ints, Ints]:
        """Return the day number of each instant, and its half-hour within that day."""
        first = int(instants.min()) // DAY_SECONDS - 1
        days = range(first, int(instants.max()) // DAY_SECONDS + 2)
        starts = np.array([_start(day, self.zone) for day in days])
        place = np.searchsorted(starts, instants, "right") - 1
        return first + place, (instants - starts[place]) // HALF_HOUR_SECONDS


@lru_cache(maxsize=2**16)
def _start(day: int, zone: ZoneInfo) -> int:
    return int(day_start(day_of(day), zone).timestamp())

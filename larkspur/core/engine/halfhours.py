"""Local days and their 46, 48 or 50 half-hours.

In arrays a day is its number of days since 1970-01-01, and a day's values are a row of `WIDTH`
slots, of which the first `count(day, zone)` are used.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from larkspur.core.refusals import DayOutOfRange, DaysOutOfOrder, TooManyDays

Ints = NDArray[np.int64]
Codes = NDArray[np.uint8]
Flags = NDArray[np.bool_]

HALF_HOUR = timedelta(minutes=30)
ONE_DAY = timedelta(days=1)
WALL_SLOTS = 48
WIDTH = 50
EARLIEST_DAY = date(1990, 1, 1)
LATEST_DAY = date(2099, 12, 31)
LONGEST_RANGE_DAYS = 3660
_EPOCH = date(1970, 1, 1).toordinal()


def day_number(day: date) -> int:
    return day.toordinal() - _EPOCH


def day_of(number: int | np.integer) -> date:
    return date.fromordinal(int(number) + _EPOCH)


def day_start(day: date, zone: ZoneInfo) -> datetime:
    """Return the day's first instant, in UTC, so that arithmetic on it is in elapsed time."""
    return datetime.combine(day, time(), zone).astimezone(UTC)


def day_end(day: date, zone: ZoneInfo) -> datetime:
    return day_start(day + ONE_DAY, zone)


def start_of(day: date, index: int, zone: ZoneInfo) -> datetime:
    return (day_start(day, zone) + index * HALF_HOUR).astimezone(zone)


def count(day: date, zone: ZoneInfo) -> int:
    return len(wall_slots(day, zone))


@lru_cache(maxsize=8192)
def wall_slots(day: date, zone: ZoneInfo) -> tuple[int, ...]:
    """Return each half-hour's place on the wall clock: 0 is 00:00 and 47 is 23:30."""
    length = (day_end(day, zone) - day_start(day, zone)) // HALF_HOUR
    starts = (start_of(day, index, zone) for index in range(length))
    return tuple(start.hour * 2 + start.minute // 30 for start in starts)


def wall_time(slot: int) -> str:
    """Return a place on the wall clock, from 0 (00:00) to 48 (24:00)."""
    return f"{slot // 2:02}:{slot % 2 * 30:02}"


def counts(days: Ints, zone: ZoneInfo) -> Ints:
    """Return how many half-hours each of these day numbers has."""
    distinct, position = np.unique(days, return_inverse=True)
    return np.array([count(day_of(day), zone) for day in distinct], dtype=np.int64)[position]


def used_slots(lengths: Ints) -> Flags:
    return np.arange(WIDTH) < lengths[:, None]


def require_day(day: date, field: str | None = None) -> date:
    if not EARLIEST_DAY <= day <= LATEST_DAY:
        raise DayOutOfRange(day=day, earliest=EARLIEST_DAY, latest=LATEST_DAY, field=field)
    return day


@dataclass(frozen=True)
class Days:
    """A run of days, both ends included."""

    first: date
    last: date

    @classmethod
    def checked(cls, first: date, last: date) -> "Days":
        """Return a range that a person or a program asked for."""
        days = cls(require_day(first, "first_day"), require_day(last, "last_day"))
        if last < first:
            raise DaysOutOfOrder(first_day=first, last_day=last)
        if len(days) > LONGEST_RANGE_DAYS:
            raise TooManyDays(count=len(days), limit=LONGEST_RANGE_DAYS)
        return days

    @classmethod
    def month_of(cls, day: date) -> "Days":
        first = day.replace(day=1)
        return cls(first, (first + timedelta(days=31)).replace(day=1) - ONE_DAY)

    @classmethod
    def spanning(cls, numbers: Ints) -> "Days":
        """Return the days from the first of these numbers to the last.

        With none, the range is empty.
        """
        if not len(numbers):
            return cls(LATEST_DAY, EARLIEST_DAY)
        return cls(day_of(numbers.min()), day_of(numbers.max()))

    @classmethod
    def parse(cls, text: str) -> "Days":
        """Return the inverse of `str`, for job arguments."""
        first, last = text.split(" to ")
        return cls(date.fromisoformat(first), date.fromisoformat(last))

    def numbers(self) -> Ints:
        return np.arange(day_number(self.first), day_number(self.last) + 1)

    def __str__(self) -> str:
        return f"{self.first} to {self.last}"

    def __len__(self) -> int:
        return max((self.last - self.first).days + 1, 0)

    def __iter__(self) -> Iterator[date]:
        return (self.first + offset * ONE_DAY for offset in range(len(self)))

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last


ALL_DAYS = Days(EARLIEST_DAY, LATEST_DAY)

"""When a charge applies: windows of the week, seasons of the year, and the calendar's classes."""

import calendar
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta, tzinfo
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import groupby
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

import numpy as np
from pydantic import AfterValidator, Field, StrictInt, model_validator

from larkspur.core.engine import halfhours
from larkspur.core.engine.halfhours import (
    WALL_SLOTS,
    WIDTH,
    Codes,
    Days,
    Flags,
    Ints,
    day_of,
    wall_time,
)
from larkspur.core.engine.wording import listed
from tariffs.engine.charges.values import BadOption, TimeOfDay, Value
from tariffs.engine.time_of_use import RateClass

MOST_WINDOWS = 100
MOST_SEASONS = 24
SUNDAY = 7
EVERY_DAY = (1, 2, 3, 4, 5, 6, 7)
EVERY_MONTH = tuple(range(1, 13))
LEAP_YEAR = Days(date(2024, 1, 1), date(2024, 12, 31))

Period = Literal["day", "month", "quarter", "year"]
ClassName = Literal["OFF_PEAK", "SHOULDER", "PEAK", "CRITICAL_PEAK"]


def _day_of_year(text: str) -> str:
    try:
        return f"{date.fromisoformat(f'{LEAP_YEAR.first.year}-{text}'):%m-%d}"
    except ValueError:
        raise ValueError("Write a month and a day, like 12-01 for 1 December.") from None


def _utc_offset(text: str) -> str:
    if not re.fullmatch(r"[+-](0[0-9]|1[0-4]):(00|30)", text):
        raise ValueError("Write an offset from UTC in whole half-hours, like +10:00.")
    return text


def _sorted_once(numbers: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(set(numbers)))


Weekdays = Annotated[
    tuple[Annotated[StrictInt, Field(ge=1, le=7)], ...],
    Field(min_length=1),
    AfterValidator(_sorted_once),
]
Months = Annotated[
    tuple[Annotated[StrictInt, Field(ge=1, le=12)], ...],
    Field(min_length=1),
    AfterValidator(_sorted_once),
]


class Window(Value):
    """Times of day, the end excluded. Past midnight, each half-hour goes by its own weekday."""

    weekdays: Weekdays = EVERY_DAY
    start: TimeOfDay
    end: TimeOfDay
    months: Months = EVERY_MONTH

    @model_validator(mode="after")
    def _has_length(self) -> Self:
        if not self.slots:
            raise BadOption("end", "It ends when it starts. For all day, write 00:00 to 24:00.")
        return self

    @property
    def slots(self) -> list[int]:
        if self.start <= self.end:
            return list(range(self.start, self.end))
        return [*range(self.start, WALL_SLOTS), *range(self.end)]

    def __str__(self) -> str:
        all_day = len(self.slots) == WALL_SLOTS
        words = "all day" if all_day else f"{wall_time(self.start)}–{wall_time(self.end)}"
        if self.weekdays != EVERY_DAY:
            words += " " + ranges(self.weekdays, ["", *calendar.day_abbr])
        if self.months != EVERY_MONTH:
            words += " in " + ranges(self.months, list(calendar.month_abbr))
        return words


class Season(Value):
    """Local days of every year, both ends included. It may run past New Year."""

    first: Annotated[str, AfterValidator(_day_of_year)]
    last: Annotated[str, AfterValidator(_day_of_year)]

    def __contains__(self, day: date) -> bool:
        today = f"{day.month:02}-{day.day:02}"
        # A season that ends with February has its 29th too.
        last = "02-29" if self.last == "02-28" else self.last
        if self.first <= self.last:
            return self.first <= today <= last
        return today >= self.first or today <= last

    def __str__(self) -> str:
        ends = (text.split("-") for text in (self.first, self.last))
        return " to ".join(f"{int(day)} {calendar.month_abbr[int(month)]}" for month, day in ends)


class When(Value):
    """A half-hour counts if it is in any of the windows, any of the seasons and any of the classes.

    An empty list sets no condition. Windows follow the wall clock, unless there is a `utc_offset`.
    """

    windows: Annotated[tuple[Window, ...], Field(max_length=MOST_WINDOWS)] = ()
    seasons: Annotated[tuple[Season, ...], Field(max_length=MOST_SEASONS)] = ()
    classes: Annotated[tuple[ClassName, ...], Field(max_length=len(RateClass))] = ()
    utc_offset: Annotated[str, AfterValidator(_utc_offset)] | None = None
    holidays_as_weekends: bool = False

    @property
    def needs_calendar(self) -> bool:
        return bool(self.classes) or self.holidays_as_weekends

    def in_season(self, day: date) -> bool:
        """Say whether the charge is in force on this day, whatever its weekday."""
        in_months = not self.windows or any(day.month in window.months for window in self.windows)
        return in_months and (not self.seasons or any(day in season for season in self.seasons))

    def days_in_season(self, days: Days) -> tuple[date, ...]:
        return self._season_of(days)[0]

    def rows_in_season(self, days: Days) -> list[int]:
        """Return the places of `days_in_season` among these days, from 0."""
        return self._season_of(days)[1]

    def _season_of(self, days: Days) -> tuple[tuple[date, ...], list[int]]:
        if (found := self._seasons_seen.get(days)) is None:
            own = tuple(filter(self.in_season, days))
            found = self._seasons_seen[days] = own, [(day - days.first).days for day in own]
        return found

    @cached_property
    def _seasons_seen(self) -> dict[Days, tuple[tuple[date, ...], list[int]]]:
        """A bill run asks about the same few periods for every site."""
        return {}

    @cached_property
    def week(self) -> Flags:
        """The windows as a table by month, weekday and half-hour, each counted from 0."""
        table = np.full((len(EVERY_MONTH), len(EVERY_DAY), WALL_SLOTS), not self.windows)
        for window in self.windows:
            months, weekdays = np.subtract(window.months, 1), np.subtract(window.weekdays, 1)
            table[np.ix_(months, weekdays, np.array(window.slots))] = True
        return table

    def half_hours(self, day: Ints, holiday: Flags, classes: Codes, zone: ZoneInfo) -> Flags:
        """Return, for each of these site-days, which of its half-hours count."""
        kinds_of_day, place = np.unique(
            day * 2 + (holiday & self.holidays_as_weekends), return_inverse=True
        )
        in_week = _places_in_year(tuple(kinds_of_day.tolist()), zone, self.utc_offset)
        table = np.append(self.week, False)[in_week]
        if self.seasons:
            table[[not self.in_season(day_of(kind // 2)) for kind in kinds_of_day.tolist()]] = False
        counts = table[place]
        if self.classes:
            counts &= np.array([each.name in self.classes for each in RateClass])[classes]
        return counts

    def __str__(self) -> str:
        windows = listed([str(window) for window in self.windows], MOST_WINDOWS)
        if windows and self.utc_offset:
            windows += f" (UTC{self.utc_offset} all year)"
        classes = listed([RateClass[name].label.lower() for name in self.classes])
        parts = [
            windows,
            "with holidays as Sundays" if self.holidays_as_weekends else "",
            classes and f"in the calendar's {classes} times",
            listed([f"from {season}" for season in self.seasons], MOST_SEASONS),
        ]
        return ", ".join(filter(None, parts))


ALWAYS = When()


@lru_cache(maxsize=256)
def _places_in_year(kinds_of_day: tuple[int, ...], zone: ZoneInfo, utc_offset: str | None) -> Ints:
    """Return where each half-hour lies in `When.week`, flattened, and -1 past the end of a day.

    A kind of day is twice its number, and one more if it counts as a Sunday.
    """
    places = np.full((len(kinds_of_day), WIDTH), -1)
    for row, kind in enumerate(kinds_of_day):
        day = day_of(kind // 2)
        weekdays, slots = _places_in_week(day, zone, utc_offset)
        weekday = SUNDAY - 1 if kind % 2 else weekdays
        places[row, : len(slots)] = (
            (day.month - 1) * len(EVERY_DAY) + weekday
        ) * WALL_SLOTS + slots
    return places


@cache
def _places_in_week(day: date, zone: ZoneInfo, utc_offset: str | None) -> tuple[Ints, Ints]:
    """Return the weekday, from 0, and the time of day at which each half-hour of a day starts."""
    clock: tzinfo | None = datetime.strptime(utc_offset, "%z").tzinfo if utc_offset else zone
    first = halfhours.day_start(day, zone)
    offsets = (timedelta(minutes=30 * index) for index in range(halfhours.count(day, zone)))
    starts = [(first + offset).astimezone(clock) for offset in offsets]
    weekdays = np.array([start.weekday() for start in starts])
    return weekdays, np.array([start.hour * 2 + start.minute // 30 for start in starts])


@lru_cache(maxsize=4096)
def periods_in(days: tuple[date, ...], period: Period) -> Fraction:
    """Return how many months, say, these days make: each is a share of its own calendar month."""
    lengths = Counter(_length_of(period, day) for day in days)
    return sum((Fraction(count, length) for length, count in lengths.items()), Fraction())


def _length_of(period: Period, day: date) -> int:
    if period == "day":
        return 1
    size = {"month": 1, "quarter": 3, "year": 12}[period]
    first = (day.month - 1) // size * size + 1
    return sum(calendar.monthrange(day.year, month)[1] for month in range(first, first + size))


def times_covered(whens: Iterable[When]) -> Ints:
    """Count how many of these apply, by day of a leap year, weekday, half-hour and rate class."""
    counts = np.zeros((len(LEAP_YEAR), len(EVERY_DAY), WALL_SLOTS, len(RateClass)), np.int64)
    months = [day.month - 1 for day in LEAP_YEAR]
    for when in whens:
        in_season = np.array([when.in_season(day) for day in LEAP_YEAR])
        classes = np.array([not when.classes or each.name in when.classes for each in RateClass])
        counts += (when.week[months] & in_season[:, None, None])[..., None] & classes
    return counts


def first_of(found: Flags) -> str:
    """Name the first half-hour that is flagged in a table shaped like that of `times_covered`."""
    day, weekday, slot, rate_class = np.argwhere(found)[0].tolist()
    words = f"{wall_time(slot)} on {calendar.day_name[weekday]}s"
    if not found[:, weekday, slot, rate_class].all():
        first = LEAP_YEAR.first + timedelta(days=day)
        words += f" from {first.day} {first:%B}"
    if not found[day, weekday, slot].all():
        words += f" when it is {RateClass(rate_class).label.lower()}"
    return words


def ranges(numbers: Sequence[int], names: Sequence[str]) -> str:
    """Write 1, 2, 3 and 7 as Mon–Wed, Sun."""
    words = []
    for _, group in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (names[number] for _, number in group)
        words.append(f"{first}–{rest[-1]}" if rest else first)
    return ", ".join(words)

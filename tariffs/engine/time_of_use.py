"""Rate classes, times of day and weekly patterns. A calendar row stores a class as its initial."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby
from typing import TypeVar

from larkspur.core.engine.halfhours import WALL_SLOTS, wall_time
from larkspur.core.refusals import Refusal
from larkspur.core.tables.headers import simplified
from larkspur.core.tables.refusals import Unparsed, quoted

NO_EXCEPTION = "."


class RateClass(IntEnum):
    """A time-of-use class. They are listed from the lowest precedence to the highest."""

    OFF_PEAK = 0
    SHOULDER = 1
    PEAK = 2
    CRITICAL_PEAK = 3

    @property
    def initial(self) -> str:
        return self.name[0]

    @property
    def slug(self) -> str:
        return self.name.lower()

    @property
    def label(self) -> str:
        return ("Off-peak", "Shoulder", "Peak", "Critical peak")[self]


BY_INITIAL = {rate_class.initial: rate_class for rate_class in RateClass}


def wall_classes(regular: str, exceptions: str) -> list[RateClass]:
    """Return the class of each of the 48 half-hours: its exception, else its regular one."""
    return [
        BY_INITIAL[usual if exception == NO_EXCEPTION else exception]
        for usual, exception in zip(regular, exceptions, strict=True)
    ]


T = TypeVar("T")

WEEKDAYS = (1, 2, 3, 4, 5)
NO_EXCEPTIONS = NO_EXCEPTION * WALL_SLOTS


class BadTime(Refusal):
    code = "bad_time"
    message = "{text!r} is not the start of a half-hour. Write it like 07:00, 17:30 or 24:00."


class TimesOutOfOrder(Refusal):
    code = "times_out_of_order"
    message = "{end} is not after {start}. To run past midnight, stop at 24:00 and add another."
    field = "end"


def slot_of(text: str, field: str) -> int:
    match = re.fullmatch(r"([0-9]{1,2}):(00|30)(:00)?", text)
    slot = int(match[1]) * 2 + (match[2] == "30") if match else -1
    if not 0 <= slot <= WALL_SLOTS:
        raise BadTime(text=text, field=field)
    return slot


@dataclass(frozen=True)
class Span:
    """Half-hours of the wall clock, the end excluded: 0 is 00:00 and 48 is 24:00."""

    start: int
    end: int

    def __post_init__(self) -> None:
        if self.end <= self.start:
            raise TimesOutOfOrder(start=wall_time(self.start), end=wall_time(self.end))

    @classmethod
    def parse(cls, start: str, end: str) -> "Span":
        return cls(slot_of(start, "start"), slot_of(end, "end"))

    def __len__(self) -> int:
        return self.end - self.start

    def __contains__(self, slot: int) -> bool:
        return self.start <= slot < self.end

    def __str__(self) -> str:
        return "all day" if self == ALL_DAY else f"{wall_time(self.start)}–{wall_time(self.end)}"

    def painted(self, initials: str, initial: str) -> str:
        return initials[: self.start] + initial * len(self) + initials[self.end :]


ALL_DAY = Span(0, WALL_SLOTS)


@dataclass(frozen=True)
class Band:
    """A class for some hours of some weekdays, which run from 1 (Monday) to 7."""

    weekdays: Collection[int]
    span: Span
    rate_class: RateClass

    def __str__(self) -> str:
        return f"{self.rate_class.label.lower()} band {self.span}"


def bands_between(
    weekdays: Collection[int], start: int, end: int, rate_class: RateClass
) -> list[Band]:
    """Return one band, or two if it crosses midnight: the second is on each following morning."""
    if end >= start:
        return [Band(weekdays, Span(start, end), rate_class)]
    mornings = [weekday % 7 + 1 for weekday in weekdays]
    parts = [(weekdays, start, WALL_SLOTS), (mornings, 0, end)]
    bands = [
        Band(days, Span(first, last), rate_class) for days, first, last in parts if first < last
    ]
    return bands or [Band(weekdays, Span(start, end), rate_class)]


def regular_classes(weekday: int, default_class: RateClass, bands: Sequence[Band]) -> str:
    """Return a weekday's classes. Where bands overlap, the one of higher precedence wins."""
    initials = default_class.initial * WALL_SLOTS
    for band in sorted(bands, key=lambda band: _precedence(band, bands)):
        if weekday in band.weekdays:
            initials = band.span.painted(initials, band.rate_class.initial)
    return initials


def hidden_bands(bands: Sequence[Band]) -> list[Band]:
    """Return the bands that give their class to no half-hour of the week."""
    week = {weekday: regular_classes(weekday, RateClass.OFF_PEAK, bands) for weekday in range(1, 8)}
    return [
        band
        for band in bands
        if not any(
            band.rate_class.initial in week[weekday][band.span.start : band.span.end]
            for weekday in band.weekdays
        )
    ]


def _precedence(band: Band, bands: Sequence[Band]) -> tuple[int, int, int]:
    """Rank a band by its class, or just above a higher band that surrounds it on all its days.

    Such an inset band could have no other purpose than to interrupt the one around it.
    """
    around = [
        other
        for other in bands
        if len(other.span) > len(band.span)
        and other.span.start <= band.span.start
        and band.span.end <= other.span.end
        and other.rate_class > band.rate_class
        and set(other.weekdays) & set(band.weekdays)
    ]
    if around and set(band.weekdays) <= {weekday for other in around for weekday in other.weekdays}:
        return (
            max(other.rate_class for other in around),
            WALL_SLOTS - len(band.span),
            band.rate_class,
        )
    return band.rate_class, 0, band.rate_class


def bands_of(week: Mapping[int, str], default_class: RateClass) -> list[Band]:
    """Return the bands that give these regular classes, by weekday."""
    weekdays: dict[tuple[Span, str], list[int]] = {}
    for weekday, initials in sorted(week.items()):
        for span, initial in runs(initials):
            if initial != default_class.initial:
                weekdays.setdefault((span, initial), []).append(weekday)
    return [Band(days, span, BY_INITIAL[initial]) for (span, initial), days in weekdays.items()]


def runs(values: Sequence[T]) -> Iterator[tuple[Span, T]]:
    """Yield each run of equal values, with its positions."""
    start = 0
    for value, same in groupby(values):
        end = start + len(list(same))
        yield Span(start, end), value
        start = end


CLASSES = {simplified(rate_class.name): rate_class for rate_class in RateClass} | {
    "low": RateClass.OFF_PEAK,
    "normal": RateClass.SHOULDER,
    "high": RateClass.CRITICAL_PEAK,
}


def class_named(text: str) -> RateClass:
    if (name := simplified(text)) in CLASSES:
        return CLASSES[name]
    names = ", ".join(rate_class.name for rate_class in RateClass)
    raise Unparsed(f"{quoted(text)} is not one of {names}")

"""A calendar's days, laid out for drawing."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.halfhours import WALL_SLOTS, wall_time
from tariffs.engine.time_of_use import NO_EXCEPTION, RateClass, Span, runs, wall_classes

_SLOTS_A_LETTER = 0.8
_MOST_DAYS_COMPARED, _SAMPLE_DAYS = 31, 14


@dataclass(frozen=True)
class ClassRun:
    span: Span
    rate_class: RateClass
    is_exception: bool

    @property
    def text(self) -> str:
        fits = len(self.span) >= len(self.rate_class.label) * _SLOTS_A_LETTER
        return self.rate_class.label if fits else self.rate_class.initial

    def __str__(self) -> str:
        return f"{self.span} {self.rate_class.label.lower()}"


@dataclass(frozen=True)
class Strip:
    """One version of a calendar day, if there is one, as runs of half-hours of the same class."""

    day: date
    version: Any
    ticks = tuple(wall_time(slot) for slot in range(0, WALL_SLOTS, 6))

    @cached_property
    def stretches(self) -> list[ClassRun]:
        if self.version is None:
            return []
        classes = wall_classes(self.version.regular, self.version.exceptions)
        declared = (initial != NO_EXCEPTION for initial in self.version.exceptions)
        return [
            ClassRun(span, *look) for span, look in runs(list(zip(classes, declared, strict=True)))
        ]

    @property
    def exceptions(self) -> list[ClassRun]:
        return [stretch for stretch in self.stretches if stretch.is_exception]

    @property
    def holiday(self) -> str:
        return self.version.holiday if self.version else ""

    @property
    def clock_change(self) -> str:
        count = halfhours.count(self.day, clock.zone())
        return "" if count == WALL_SLOTS else f"{count} half-hours"


def strips(days: Iterable[date], versions: Mapping[date, Any]) -> list[Strip]:
    return [Strip(day, versions.get(day)) for day in days]


@dataclass(frozen=True)
class Comparison:
    """The days that differ: all of them if they are few, and else the first fortnight."""

    count: int
    before: list[Strip]
    after: list[Strip]

    @property
    def is_new(self) -> bool:
        return not any(strip.version for strip in self.before)


def compare(before: Sequence[Strip], after: Sequence[Strip]) -> Comparison:
    pairs = [
        (old, new)
        for old, new in zip(before, after, strict=True)
        if (old.stretches, old.holiday) != (new.stretches, new.holiday)
    ]
    shown = pairs if len(pairs) <= _MOST_DAYS_COMPARED else pairs[:_SAMPLE_DAYS]
    return Comparison(len(pairs), [old for old, _ in shown], [new for _, new in shown])

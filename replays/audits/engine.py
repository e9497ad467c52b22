"""The arithmetic of an audit: each site-day three ways, through live rating's own rollup."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from billing.metering.engine.meterdays import Quality
from billing.metering.formats.intervals import run_numbers, run_starts
from billing.rating.engine import rollup
from billing.rating.engine.rater import Rated
from larkspur.core.engine.columns import Columns, day_keys, pairs
from larkspur.core.engine.halfhours import WIDTH, Codes, Flags, Ints, day_of
from replays.audits.refusals import DayNotCovered, LoadTooLarge
from tariffs.engine.timelines import CalendarDays, Plans

WAYS = ("reproduced", "as_rated", "restated")


class RatedUnder(IntEnum):
    """This says which horizon's rate classes a site-day's rows carry."""

    ORIGINAL = 0
    RERATED = 1
    MIXED = 2
    NEITHER = 3


@dataclass(frozen=True, eq=False)
class Meaning(Columns):
    """These are some days' classes and multipliers (a column per class) at one horizon."""

    plan_version: Ints
    classes: Codes
    multipliers: Ints


@dataclass(frozen=True, eq=False)
class Rows(Columns):
    """Sites and meter points are numbered as the file first names them."""

    site: Ints
    day: Ints
    meter: Ints
    slot: Ints
    energy: Ints
    rate_class: Ints
    multiplier: Ints
    exports: Ints
    line: Ints


@dataclass(frozen=True)
class Tariff:
    plan: int
    plans: Plans
    calendar_days: CalendarDays

    def meaning(self, rows: Rows, horizon: int) -> Meaning:
        """Return the classes and multipliers of each row's day at a horizon."""
        days, first, place = np.unique(rows.day, return_index=True, return_inverse=True)
        at = np.full(len(days), horizon)
        terms = self.plans.resolve(np.full(len(days), self.plan), days, at)
        calendar = self.calendar_days.resolve(day_keys(terms.calendar, days), days, at)
        if (lacks := calendar.version == 0).any():
            day = lacks.argmax()
            lacking = "calendar" if terms.version[day] else "terms"
            line = rows.line[first[day]]
            raise DayNotCovered(line=line, day=day_of(days[day]), lacking=lacking, horizon=horizon)
        return Meaning(terms.version, calendar.classes, terms.multipliers)[place]


@dataclass(frozen=True, eq=False)
class Compared(Columns):
    """There is a row per site-day. The last three fields have a column for each of `WAYS`.

    Weighted energy is kWh times multiplier over the whole day, in Python's unbounded integers.
    """

    site: Ints
    day: Ints
    plan_version: Ints
    finding: Ints
    meter_points: Ints
    peak_pico_kw: Ints
    peak_index: Ints
    weighted_pico_kwh: Ints


def compare(rows: Rows, tariff: Tariff, original: int, current: int) -> Compared:
    """Work out whole site-days three ways. The rows are in the order of `Export.groups`."""
    begins = run_starts(rows.site, rows.day, rows.meter)
    meter_days = rows[begins]
    then, now = tariff.meaning(meter_days, original), tariff.meaning(meter_days, current)
    as_rated = _as_rated(rows, begins, then)
    firsts = run_starts(as_rated.row)
    ways = [_under(as_rated, then), as_rated, _under(as_rated, now)]
    figures = zip(*(_figures(way, meter_days.line[firsts]) for way in ways), strict=True)
    return Compared(
        meter_days.site[firsts],
        meter_days.day[firsts],
        now.plan_version[firsts],
        _rated_under(as_rated, then, now, meter_days.day[firsts], tariff),
        np.bincount(as_rated.row),
        *map(np.column_stack, figures),
    )


def _as_rated(rows: Rows, begins: Flags, then: Meaning) -> Rated:
    """Lay the rows out as exported. They cite no versions, so the rollup's tie-break decides."""
    meter_day, count = run_numbers(begins), int(begins.sum())

    def laid_out(values: Ints | int, dtype: type) -> np.ndarray:
        grid: np.ndarray = np.zeros((count, WIDTH), dtype)
        grid[meter_day, rows.slot] = values
        return grid

    usual = then.multipliers[meter_day, rows.rate_class]
    return Rated(
        row=run_numbers(run_starts(rows.site[begins], rows.day[begins])),
        exports=rows.exports[begins] > 0,
        energy=laid_out(rows.energy, np.int64),
        quality=laid_out(Quality.ACTUAL, np.uint8),
        classes=laid_out(rows.rate_class, np.uint8),
        multipliers=laid_out(
            np.where(rows.multiplier == UNSTATED, usual, rows.multiplier), np.int64
        ),
        versions=np.zeros((count, 1), np.int64),
    )


def _under(rated: Rated, meaning: Meaning) -> Rated:
    multipliers = np.take_along_axis(meaning.multipliers, meaning.classes, axis=1)
    return replace(rated, classes=meaning.classes, multipliers=multipliers)


def _figures(rated: Rated, lines: Ints) -> tuple[Ints, Ints, Ints]:
    figures, obstacles = rollup.roll_up(rated, len(lines))
    if obstacles.any():
        raise LoadTooLarge(line=lines[obstacles.argmax()])
    weighted = rollup.demand_pico_kw(rated, len(lines)).sum(axis=1, dtype=object) // 2
    return figures.peak_pico_kw, figures.peak_index, weighted


def _rated_under(rated: Rated, then: Meaning, now: Meaning, days: Ints, tariff: Tariff) -> Ints:
    def anywhere(cells: Flags) -> Flags:
        found = rollup.per_site_day(np.logical_or, cells & given, rated.row, len(days))
        return np.asarray(found.any(axis=1))

    given = rated.quality > Quality.MISSING
    highest = rollup.per_site_day(np.maximum, rated.classes, rated.row, len(days))
    old, new = rated.classes == then.classes, rated.classes == now.classes
    some_of_each = anywhere(old & ~new) & anywhere(new & ~old)
    has_rows = rollup.per_site_day(np.logical_or, given, rated.row, len(days))
    mixed = anywhere(rated.classes != highest[rated.row])
    mixed |= some_of_each & ~_is_one_version(highest, has_rows, days * some_of_each, tariff)
    return np.select(
        [mixed, ~anywhere(~old), ~anywhere(~new)],
        [RatedUnder.MIXED, RatedUnder.ORIGINAL, RatedUnder.RERATED],
        RatedUnder.NEITHER,
    )


def _is_one_version(classes: Codes, has_rows: Flags, days: Ints, tariff: Tariff) -> Flags:
    """Flag the days that match one calendar version, which may lie between the two horizons."""
    row, version = pairs(days, tariff.calendar_days.first_day)
    agrees = ((classes[row] == tariff.calendar_days.classes[version]) | ~has_rows[row]).all(axis=1)
    return np.bincount(row[agrees], minlength=len(days)) > 0


UNSTATED = -1

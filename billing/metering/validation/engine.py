"""The validation rules, their settings, and the half-hours that each one flags."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from billing.metering.engine.meterdays import MeterDays, Quality
from larkspur.core.engine.columns import Columns, find
from larkspur.core.engine.halfhours import WIDTH, Flags, Ints

MICRO_PER_KWH = 10**6
BITS = 1 << np.arange(WIDTH)
DAYS_OF_HISTORY = 7

_FEWEST_DAYS_OF_HISTORY = 3
_FEWEST_READS_TO_COMPARE = 8
_NEARLY_A_DAY = 40
# An error value may fill a few half-hours, so a day's own level is its fifth highest read.
_RANK_OF_LEVEL = 5
# With nothing to compare it with, a read is a spike at this many times the rule's least kWh.
_TIMES_WITHOUT_A_LEVEL = 100


class Rule(StrEnum):
    GROSS_SPIKE = "gross_spike"
    SPIKE = "spike"
    RUNNING_TOTAL = "running_total"
    ZEROS = "zeros"
    STUCK = "stuck"
    ESTIMATED = "estimated"
    SILENT = "silent"
    NEVER_READ = "never_read"
    METER_CHANGE = "meter_change"
    TAKEN_BACK = "taken_back"

    @property
    def label(self) -> str:
        return RULES[self].label


class Mode(StrEnum):
    OFF = "off"
    WARNS = "warns"
    HOLDS = "holds"


@dataclass(frozen=True)
class Definition:
    """`sentence` says what the rule finds, once it is filled in with its limits."""

    label: str
    sentence: str
    mode: Mode
    limits: Mapping[str, int]


_SPIKE = "A half-hour has over {kwh:,} kWh, and over {times:,} times the usual highest."
RULES = {
    Rule.GROSS_SPIKE: Definition("Gross spike", _SPIKE, Mode.HOLDS, {"kwh": 100, "times": 50}),
    Rule.SPIKE: Definition("Spike", _SPIKE, Mode.WARNS, {"kwh": 20, "times": 10}),
    Rule.RUNNING_TOTAL: Definition(
        "Running total",
        "At least {half_hours} reads of a day only climb, as a meter's register does.",
        Mode.HOLDS,
        {"half_hours": 6},
    ),
    Rule.ZEROS: Definition(
        "Run of zeros", "An import meter point reads zero for {days} days.", Mode.WARNS, {"days": 7}
    ),
    Rule.STUCK: Definition(
        "Stuck value", "Every half-hour has one value for {days} days.", Mode.WARNS, {"days": 7}
    ),
    Rule.ESTIMATED: Definition(
        "Estimated by the source",
        "The source sends only estimates for {days} days.",
        Mode.WARNS,
        {"days": 30},
    ),
    Rule.SILENT: Definition(
        "Estimated for too long",
        "No read has come for {days} days, so Larkspur estimates them.",
        Mode.WARNS,
        {"days": 30},
    ),
    Rule.NEVER_READ: Definition(
        "Never read",
        "A meter point has been in use for {days} days without any read.",
        Mode.WARNS,
        {"days": 7},
    ),
    Rule.METER_CHANGE: Definition(
        "Meter change",
        "A meter point falls silent within {days} days of a new one's first read at its site.",
        Mode.WARNS,
        {"days": 3},
    ),
    Rule.TAKEN_BACK: Definition(
        "Taken back", "A NEM12 file says no data (N) where a read is stored.", Mode.WARNS, {}
    ),
}
LIMIT_RANGES = {"kwh": (1, 10**6), "times": (2, 10**4), "half_hours": (4, 46), "days": (1, 90)}
# A run goes on from day to day, so accepting it also accepts the days that continue it.
RUNS = (Rule.ZEROS, Rule.STUCK, Rule.ESTIMATED)
# These find reads that are missing, so they are looked for after a close and not at intake.
ABSENCES = (Rule.SILENT, Rule.NEVER_READ, Rule.METER_CHANGE)


@dataclass(frozen=True)
class Setting:
    rule: Rule
    mode: Mode
    limits: Mapping[str, int]

    @property
    def is_on(self) -> bool:
        return self.mode != Mode.OFF

    @property
    def sentence(self) -> str:
        return RULES[self.rule].sentence.format(**self.limits)


Settings = Mapping[Rule, Setting]
DEFAULTS = {rule: Setting(rule, each.mode, each.limits) for rule, each in RULES.items()}
Lookup = Callable[[Ints], MeterDays]


@dataclass(frozen=True, eq=False)
class Flagged(Columns):
    """Meter points' days that broke a rule. `half_hours` has a bit for each, the first lowest.

    `total` and `largest` are of the flagged reads, and `usual` is what a spike was compared with.
    """

    key: Ints
    half_hours: Ints
    total: Ints
    largest: Ints
    usual: Ints

    @classmethod
    def of(cls, reads: MeterDays, slots: Flags, usual: Ints | int = 0) -> "Flagged":
        rows = np.flatnonzero(slots.any(axis=1))
        energy, usual = reads.energy[rows] * slots[rows], np.broadcast_to(usual, len(reads))[rows]
        return cls(reads.keys[rows], slots[rows] @ BITS, energy.sum(1), energy.max(1), usual)


def slots_of(half_hours: Ints) -> Flags:
    return np.asarray((half_hours[:, None] & BITS) > 0)


def delivered(reads: MeterDays) -> Flags:
    """Return the half-hours that a source or a person gave, which leaves out our estimates."""
    return np.asarray(reads.quality >= Quality.ESTIMATED_BY_SOURCE)


def apply_rules(
    reads: MeterDays, settings: Settings, stored: Lookup
) -> Iterator[tuple[Rule, Flagged]]:
    """Yield what each rule flags. `stored` is asked for other days only where a day looks odd."""
    if settings[Rule.RUNNING_TOTAL].is_on:
        totals = running_totals(reads, settings[Rule.RUNNING_TOTAL].limits["half_hours"])
        yield Rule.RUNNING_TOTAL, totals
        reads = reads[~np.isin(reads.keys, totals.key)] if len(totals) else reads
    yield from _spikes(reads, [settings[Rule.GROSS_SPIKE], settings[Rule.SPIKE]], stored)
    for rule in RUNS:
        if settings[rule].is_on:
            yield rule, _runs(rule, reads, settings[rule].limits["days"], stored)


def running_totals(reads: MeterDays, fewest_reads: int) -> Flagged:
    """Flag days whose reads never fall, and rise by little compared with where they start."""
    given = delivered(reads)
    falls = (reads.energy[:, 1:] < reads.energy[:, :-1]) & given[:, 1:] & given[:, :-1]
    rows = np.flatnonzero(~falls.any(axis=1))
    reads, given = reads[rows], given[rows]
    energy, count = reads.energy * given, given.sum(axis=1)
    highest_yet = np.maximum.accumulate(energy, axis=1)
    first = energy[np.arange(len(reads)), given.argmax(axis=1)]
    rises = (np.diff(np.maximum(highest_yet, first[:, None]), axis=1) > 0).sum(axis=1)
    # Real use can climb all morning, so part of a day must rise by under 1%, not just under 100%.
    gentle = (highest_yet[:, -1] - first) * np.where(count >= _NEARLY_A_DAY, 1, 100) <= first
    climbs = ((energy == highest_yet) | ~given).all(axis=1) & (rises >= fewest_reads - 1)
    return Flagged.of(reads, given & (climbs & gentle)[:, None])


def _spikes(
    reads: MeterDays, grossest_first: list[Setting], stored: Lookup
) -> Iterator[tuple[Rule, Flagged]]:
    if not (settings := [setting for setting in grossest_first if setting.is_on]):
        return
    least = min(setting.limits["kwh"] for setting in settings) * MICRO_PER_KWH
    times = min(setting.limits["times"] for setting in settings)
    reads = reads[reads.energy.max(axis=1) > least]
    # A large site is over the least kWh every day, so one look at last week clears most of them.
    highest, last_week = _highest(reads), _highest(stored(reads.keys - DAYS_OF_HISTORY))
    reads = reads[highest > times * np.minimum(_own_level(reads), last_week)]
    usual, is_known = _usual_highest(reads, stored)
    energy, taken = reads.energy * delivered(reads), np.zeros(len(reads), bool)
    for setting in settings:
        least = setting.limits["kwh"] * MICRO_PER_KWH
        limit = np.where(is_known, usual * setting.limits["times"], least * _TIMES_WITHOUT_A_LEVEL)
        slots = (energy > np.maximum(limit, least)[:, None]) & ~taken[:, None]
        taken |= slots.any(axis=1)
        yield setting.rule, Flagged.of(reads, slots, usual)


def _highest(reads: MeterDays) -> Ints:
    return np.asarray((reads.energy * delivered(reads)).max(axis=1))


def _own_level(reads: MeterDays) -> Ints:
    return np.asarray(np.sort(reads.energy * delivered(reads), axis=1)[:, -_RANK_OF_LEVEL])


def _usual_highest(reads: MeterDays, stored: Lookup) -> tuple[Ints, Flags]:
    """Return the median of the week before's daily highs, or else the day's own level."""
    earlier = reads.keys[:, None] - np.arange(1, DAYS_OF_HISTORY + 1)
    wanted, place = np.unique(earlier, return_inverse=True)
    highs = np.sort(_highest(stored(wanted))[place].reshape(earlier.shape), axis=1)
    count = (highs > 0).sum(axis=1)
    median = highs[np.arange(len(reads)), DAYS_OF_HISTORY - 1 - count // 2]
    has_history = count >= _FEWEST_DAYS_OF_HISTORY
    has_level = delivered(reads).sum(axis=1) >= _FEWEST_READS_TO_COMPARE
    usual = np.where(has_history, median, _own_level(reads))
    return usual, has_history | has_level


def _run_values(rule: Rule, reads: MeterDays) -> Ints:
    """Return what each day must share with the next to be in the rule's run, or -1 if in none."""
    if rule is Rule.ESTIMATED:
        estimated = (reads.quality == Quality.ESTIMATED_BY_SOURCE).sum(axis=1)
        return np.where(estimated >= _NEARLY_A_DAY, 0, -1)
    value = reads.energy[:, 0]
    rows = np.flatnonzero((value == reads.energy[:, 1]) & ((value == 0) == (rule is Rule.ZEROS)))
    measured = reads.quality[rows] > Quality.ESTIMATED_BY_SOURCE
    same = ((reads.energy[rows] == value[rows, None]) | ~measured).all(axis=1)
    flat = rows[same & (measured.sum(axis=1) >= _NEARLY_A_DAY)]
    values = np.full(len(reads), -1)
    values[flat] = value[flat]
    return values


def _runs(rule: Rule, reads: MeterDays, days: int, stored: Lookup) -> Flagged:
    """Flag every day, near these, that is in a run of at least so many."""
    keys = reads.keys[_run_values(rule, reads) >= 0]
    near = stored(np.unique(keys[:, None] + np.arange(1 - days, days)))
    values = _run_values(rule, near)
    starts = (np.diff(near.keys, prepend=-1) != 1) | (np.diff(values, prepend=-1) != 0)
    run = np.cumsum(starts)
    is_long = (values >= 0) & (np.bincount(run)[run] >= days)
    return Flagged.of(near, delivered(near) & is_long[:, None])


def among(reads: MeterDays, elsewhere: Lookup) -> Lookup:
    """Return a lookup that takes days from these reads, and asks `elsewhere` only for the rest."""

    def look_up(keys: Ints) -> MeterDays:
        if not len(keys):
            return reads[:0]
        place = find(keys, reads.keys)
        found = reads.at(place)
        return found.with_rows(place < 0, elsewhere(keys[place < 0])) if place.min() < 0 else found

    return look_up


def usual_by_half_hour(earlier: MeterDays) -> tuple[Ints, Flags]:
    """Return each half-hour's median over these days of one meter point, and where it has one."""
    given = delivered(earlier)
    count = given.sum(axis=0)
    ranked = np.sort(np.where(given, earlier.energy, np.iinfo(np.int64).max), axis=0)
    median = ranked[np.maximum(count - 1, 0) // 2, np.arange(WIDTH)]
    return np.where(count > 0, median, 0), count > 0

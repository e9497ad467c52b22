"""Resolving reference data for many site-days at once, each under its own horizons. Pure."""

# ruff: noqa: RUF009 - `_zeros` returns a dataclass field

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, Self

import numpy as np

from larkspur.core.engine.columns import Columns, day_keys, distinct, find, ints, pairs, split_keys
from larkspur.core.engine.halfhours import WIDTH, Codes, Flags, Ints
from tariffs.engine.charges import GENERAL, ChargeList

MOST_SERIES = 4
_HORIZON_BITS = 28


def _zeros(*width: int, of: type = np.int64) -> Any:
    """Declare a column of `_Defaulted` that has zeros in every row unless it is given."""
    return field(default=None, metadata={"width": width, "type": of})


@dataclass(frozen=True, eq=False)
class _Defaulted(Columns):
    def __post_init__(self) -> None:
        for column in fields(self):
            if getattr(self, column.name) is None:
                zeros = np.zeros((len(self), *column.metadata["width"]), column.metadata["type"])
                object.__setattr__(self, column.name, zeros)


class Subject(StrEnum):
    CALENDARS = "calendars"
    PLANS = "plans"
    CONTRACTS = "contracts"


@dataclass(frozen=True, eq=False)
class Horizons(Columns):
    """An assertion number per subject, for each site-day."""

    calendars: Ints
    plans: Ints
    contracts: Ints

    @classmethod
    def all_at(cls, number: int, count: int) -> "Horizons":
        return cls(*(np.full(count, number) for _ in Subject))

    def moved_to(self, number: int | Ints, subjects: Iterable[str]) -> "Horizons":
        return replace(self, **{str(name): np.full(len(self), number) for name in subjects})


@dataclass(frozen=True, eq=False)
class Timeline(_Defaulted):
    """History rows. Each is known from one assertion until another, and applies from a day.

    Versions with the same content have the same `meaning`, as a revert and its original do.
    """

    entity: Ints
    first_day: Ints
    held_from: Ints
    held_until: Ints
    version: Ints
    meaning: Ints

    def resolve(self, entity: Ints, day: Ints, horizon: Ints) -> Self:
        """Return the version that applies to each entity, day and horizon, or else zeros."""
        return self.at(self._in_force(entity, day, horizon))

    def _in_force(self, entity: Ints, day: Ints, horizon: Ints) -> Ints:
        """Return the row that applies to each entity, day and horizon, or -1."""
        answers = np.full(len(entity), -1)
        if not len(entity):
            return answers
        earliest, latest = horizon.min(), horizon.max()
        known = np.flatnonzero((self.held_from <= latest) & (earliest < self.held_until))
        known = known[np.argsort(self.first_day[known], kind="stable")]
        asked, place = pairs(entity, self.entity[known])
        row = known.take(place)
        applies = self.first_day.take(row) <= day.take(asked)
        if earliest < latest:
            at = horizon.take(asked)
            applies &= (self.held_from.take(row) <= at) & (at < self.held_until.take(row))
        # Each one's rows come in the order of their first days, and the last one assigned stays.
        answers[asked[applies]] = row[applies]
        return answers

    def changed_between(self, since: Ints, until: Ints) -> bool:
        """Return whether any version came or went after some `since`, up to some `until`."""
        numbers = np.append(self.held_from, self.held_until)
        return len(since) > 0 and bool(((since.min() < numbers) & (numbers <= until.max())).any())

    def changed_by(self, entity: Ints, day: Ints, since: Ints, until: Ints) -> Ints:
        """Return the assertions after `since`, up to `until`, that changed the version in force."""
        if not self.changed_between(since, until):
            return ints()
        asked, row = pairs(entity, self.entity)
        asked, number = np.tile(asked, 2), np.append(self.held_from[row], self.held_until[row])
        within = (since[asked] < number) & (number <= until[asked])
        entity, day, number = entity[asked[within]], day[asked[within]], number[within]
        without, with_it = (self._in_force(entity, day, n) for n in (number - 1, number))
        return distinct(number[without != with_it])

    def by_version(self, versions: Ints) -> Self:
        return self.at(find(versions, self.version))


@dataclass(frozen=True, eq=False)
class Contracts(Timeline):
    plan: Ints
    customer: Ints


@dataclass(frozen=True, eq=False)
class Placements(Timeline):
    node: Ints


@dataclass(frozen=True, eq=False)
class Links(Timeline):
    site: Ints
    exports: Ints
    register: Ints = _zeros()

    def ever_linked(self) -> tuple[Ints, Ints]:
        """Return each pair of a site and a meter point that were ever linked, in that order."""
        linked = distinct((self.site << 32 | self.entity)[self.site > 0])
        return linked >> 32, linked & 0xFFFFFFFF

    def neighbours(self) -> tuple[Ints, Ints]:
        """Return each pair of sites, both ways round, that have had the same meter point."""
        site, meter = self.ever_linked()
        one, other = (site[rows] for rows in pairs(meter, meter))
        return one[one != other], other[one != other]


@dataclass(frozen=True, eq=False)
class Plans(Timeline):
    """Versions of plans' terms. `multipliers` has a column per class, in millionths.

    `series` has the ids of the price series that a version reads, in the order of their codes.
    """

    calendar: Ints
    multipliers: Ints
    has_charges: Ints = _zeros()
    uses_holidays: Flags = _zeros(of=bool)
    series: Ints = _zeros(MOST_SERIES)


@dataclass(frozen=True, eq=False)
class CalendarDays(Timeline):
    """Versions of calendar days. The entity is a calendar and a day, with a class per half-hour."""

    classes: Codes
    holiday: Flags = _zeros(of=bool)


@dataclass(frozen=True, eq=False)
class SeriesDays(Timeline):
    """Versions of a series' days. `prices` has each half-hour's, in hundred-millionths a kWh."""

    prices: Ints = _zeros(WIDTH)

    @classmethod
    def none(cls) -> Self:
        return cls(*(np.zeros(0, np.int64) for _ in fields(Timeline)))


@dataclass(frozen=True, eq=False)
class ResolvedDays(_Defaulted):
    """What site-days resolve to. 0 stands for none; a site without a plan is not supplied."""

    plan: Ints
    customer: Ints
    node: Ints
    calendar: Ints
    contract_version: Ints
    plan_version: Ints
    calendar_version: Ints
    contract_meaning: Ints
    plan_meaning: Ints
    calendar_meaning: Ints
    holiday: Flags = _zeros(of=bool)
    lacks_prices: Flags = _zeros(of=bool)
    series_version: Ints = _zeros(MOST_SERIES)
    series_meaning: Ints = _zeros(MOST_SERIES)

    @property
    def supplied(self) -> Flags:
        return np.asarray(self.plan > 0)


@dataclass(frozen=True, eq=False)
class Members(_Defaulted):
    """The meter points of site-days. `row` is the position of the site-day asked about."""

    row: Ints
    meter: Ints
    exports: Flags
    register: Ints = _zeros()

    @property
    def keys(self) -> Ints:
        return day_keys(self.meter, self.row)


@dataclass(frozen=True)
class Reference:
    """The whole history of some sites' reference data. Site-days are named by `day_keys`."""

    contracts: Contracts
    placements: Placements
    links: Links
    plans: Plans
    calendar_days: CalendarDays
    series_days: SeriesDays = field(default_factory=SeriesDays.none)
    # By plan version, for those that are not in the old form.
    charges: Mapping[int, ChargeList] = field(default_factory=dict)
    registers: Mapping[int, str] = field(default_factory=lambda: {0: GENERAL})

    def terms(self, site_days: Ints, horizons: Horizons) -> ResolvedDays:
        site, day = split_keys(site_days)
        contract = self.contracts.resolve(site, day, horizons.contracts)
        placement = self.placements.resolve(site, day, horizons.contracts)
        plan = self.plans.resolve(contract.plan, day, horizons.plans)
        calendar_day = self.calendar_days.resolve(
            day_keys(plan.calendar, day), day, horizons.calendars
        )
        supplied = contract.plan > 0
        holiday = calendar_day.holiday & plan.uses_holidays
        series_version, series_meaning = self._series(plan.series, day, horizons.plans)
        return ResolvedDays(
            plan=contract.plan,
            customer=contract.customer * supplied,
            node=placement.node * supplied,
            calendar=plan.calendar,
            contract_version=contract.version * supplied,
            plan_version=plan.version,
            calendar_version=calendar_day.version,
            contract_meaning=contract.meaning * supplied,
            plan_meaning=plan.meaning,
            calendar_meaning=2 * calendar_day.meaning + holiday,
            holiday=calendar_day.holiday,
            lacks_prices=((plan.series > 0) & (series_version == 0)).any(axis=1),
            series_version=series_version,
            series_meaning=series_meaning,
        )

    def _series(self, series: Ints, day: Ints, horizon: Ints) -> tuple[Ints, Ints]:
        """Return the version and the meaning of each series that each site-day's plan reads."""
        version, meaning = np.zeros_like(series), np.zeros_like(series)
        if not series.any():
            return version, meaning
        row, place = np.nonzero(series)
        # Many sites ask the same question, and each answer carries a day of prices.
        questions = day_keys(series[row, place], day[row]) << _HORIZON_BITS | horizon[row]
        _, first, asked = np.unique(questions, return_index=True, return_inverse=True)
        found = self.series_days.resolve(
            questions[first] >> _HORIZON_BITS, day[row[first]], horizon[row[first]]
        )
        version[row, place], meaning[row, place] = found.version[asked], found.meaning[asked]
        return version, meaning

    def series_timelines(
        self, site_days: Ints, horizons: Horizons
    ) -> list[tuple[Timeline, Ints, Ints]]:
        """Return the series' timeline, with positions of site-days and the entities they read."""
        site, day = split_keys(site_days)
        plan = self.contracts.resolve(site, day, horizons.contracts).plan
        series = self.plans.resolve(plan, day, horizons.plans).series
        row, place = np.nonzero(series)
        return [(self.series_days, row, day_keys(series[row, place], day[row]))]

    def members(self, site_days: Ints, horizon: Ints) -> Members:
        """Return the site-days' meter points, in order. A site without supply has none."""
        site, day = split_keys(site_days)
        linked_site, linked_meter = self.links.ever_linked()
        row, pair = pairs(site, linked_site)
        meter = linked_meter[pair]
        link = self.links.resolve(meter, day[row], horizon[row])
        supplied = self.contracts.resolve(site, day, horizon).plan > 0
        members = Members(row, meter, link.exports > 0, link.register)
        return members.where((link.site == site[row]) & supplied[row])

    def site_of(self, meter_days: Ints, horizon: Ints) -> Ints:
        """Return the site that each meter point's day counts towards, or 0."""
        meter, day = split_keys(meter_days)
        site = self.links.resolve(meter, day, horizon).site
        return site * (self.contracts.resolve(site, day, horizon).plan > 0)

    def differ(self, site_days: Ints, one: Horizons, other: Horizons, *, by: str) -> Flags:
        """Return which site-days resolve differently, by "version" or by "meaning"."""
        a, b = self.terms(site_days, one), self.terms(site_days, other)
        differs = np.asarray(a.node != b.node)
        for fact in ("contract", "plan", "calendar"):
            differs |= getattr(a, f"{fact}_{by}") != getattr(b, f"{fact}_{by}")
        differs |= (getattr(a, f"series_{by}") != getattr(b, f"series_{by}")).any(axis=1)
        if not np.array_equal(one.contracts, other.contracts):
            ones, others = (self.members(site_days, h.contracts) for h in (one, other))
            differs[split_keys(np.setxor1d(ones.keys, others.keys))[1]] = True
            differs[ones.row[ones.differ_from(others.at(find(ones.keys, others.keys)))]] = True
        return differs

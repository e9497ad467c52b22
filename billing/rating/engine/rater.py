"""The rater, which makes one decision per meter point and day."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from billing.metering.engine.merging import Reads
from larkspur.core.engine.columns import Columns, day_keys, distinct, find, split_keys
from larkspur.core.engine.halfhours import Codes, Flags, Ints
from tariffs.engine.timelines import CalendarDays, Members, Plans, ResolvedDays

# Raise this when the same citations would be rated differently.
RATER_REVISION = 1
NO_OBSTACLE = 0
_VERSION_BITS = 32
_CITATIONS = ("site", "read", "exports", "calendar_version", "contract_version", "plan_version")


class Obstacle(IntEnum):
    """Why a site-day can't be computed. The numbers are stored."""

    NO_PLAN = 1
    NO_CALENDAR = 2
    MIXED_SET = 3
    COUNTED_ELSEWHERE = 4
    TOO_LARGE = 5
    NO_PRICES = 6

    @property
    def cause(self) -> str:
        return (
            "Its plan has no terms for that day",
            "Its calendar has no row for that day",
            "Its decisions cite more than one calendar, plan or contract version",
            "One of its meter points already counts in another site's day",
            "Its load is beyond the 9 GW that a peak can hold",
            "A price series of its plan has no prices for that day",
        )[self - 1]


@dataclass(frozen=True, eq=False)
class Decisions(Columns):
    """Decisions as arrays, in the order of `row`, which is each one's site-day's position.

    `id` is 0 until a decision is stored.
    """

    row: Ints
    id: Ints
    site: Ints
    meter: Ints
    day: Ints
    exports: Flags
    read: Ints
    calendar_version: Ints
    contract_version: Ints
    plan_version: Ints
    rater_revision: Ints
    supersedes: Ints

    @property
    def keys(self) -> Ints:
        return day_keys(self.meter, self.day)


@dataclass(frozen=True, eq=False)
class Rated(Columns):
    """Decisions written out by the half-hour. Multipliers are in millionths."""

    row: Ints
    exports: Flags
    energy: Ints
    quality: Codes
    classes: Codes
    multipliers: Ints
    versions: Ints


def decide(site_days: Ints, terms: ResolvedDays, members: Members, reads: Ints) -> Decisions:
    """Return a new decision for each meter point of these site-days."""
    site, day = split_keys(site_days[members.row])
    return Decisions(
        row=members.row,
        id=np.zeros_like(site),
        site=site,
        meter=members.meter,
        day=day,
        exports=members.exports,
        read=reads,
        calendar_version=terms.calendar_version[members.row],
        contract_version=terms.contract_version[members.row],
        plan_version=terms.plan_version[members.row],
        rater_revision=np.full_like(site, RATER_REVISION),
        supersedes=np.zeros_like(site),
    )


def succeed(decisions: Decisions, standing: Decisions) -> Decisions:
    """Keep a standing decision that cites the same things, and supersede one that doesn't."""
    earlier = standing.at(find(decisions.keys, standing.keys))
    same = decisions.rater_revision == earlier.rater_revision
    for name in _CITATIONS:
        same &= getattr(decisions, name) == getattr(earlier, name)
    supersedes = np.where(same, earlier.supersedes, earlier.id)
    return replace(decisions, id=earlier.id * same, supersedes=supersedes)


def expand(decisions: Decisions, reads: Reads, calendar_days: CalendarDays, plans: Plans) -> Rated:
    """Return decisions written out by the half-hour, from the versions that they cite."""
    classes, multipliers = _by_half_hour(decisions, calendar_days, plans)
    versions = [decisions.calendar_version, decisions.contract_version, decisions.plan_version]
    return Rated(
        row=decisions.row,
        exports=decisions.exports,
        energy=reads.energy,
        quality=reads.quality,
        classes=classes,
        multipliers=multipliers,
        versions=np.column_stack(versions),
    )


def _by_half_hour(
    decisions: Decisions, calendar_days: CalendarDays, plans: Plans
) -> tuple[Codes, Ints]:
    """Return each decision's classes and multipliers. With no calendar, all are off-peak."""
    cited = decisions.plan_version << _VERSION_BITS | decisions.calendar_version
    kinds = distinct(cited)
    classes = calendar_days.by_version(kinds & (1 << _VERSION_BITS) - 1).classes
    by_class = plans.multipliers[find(kinds >> _VERSION_BITS, plans.version)]
    place = np.searchsorted(kinds, cited)
    return classes.take(place, 0), np.take_along_axis(by_class, classes, axis=1).take(place, 0)

"""Working out site-days under given horizons. Live rating, the close and previews all come here."""

from dataclasses import dataclass, field

import numpy as np

from billing.metering.engine import estimates
from billing.metering.engine.merging import Reads
from billing.metering.store import estimation, reads
from billing.rating import rater, rollup
from billing.rating.rater import Decisions, Obstacle
from billing.rating.revisions import BOOKKEEPING, Revisions, SiteDays
from larkspur.core import clock, halfhours
from larkspur.core.columns import day_keys, find, ints
from larkspur.core.halfhours import Flags, Ints
from tariffs.timelines import Horizons, Members, Reference, Terms


@dataclass(frozen=True)
class Task:
    """Site-days as they stand, and what is wanted of each.

    Rows that are not `to_rate` are neighbours that stay as they are, and keep their meter points.
    `reads`, if given, are current reads that the caller already holds. A `dry_run` counts the gaps
    but makes no estimates, so it stores nothing and its figures leave them out.
    """

    standing: SiteDays
    reference: Reference
    horizons: Horizons
    to_rate: Flags
    closed: Flags
    release: int = 0
    reads: Reads | None = None
    dry_run: bool = False


@dataclass(frozen=True)
class Outcome:
    """The next revision of every row, which are worth writing, and what stopped the rest.

    `gaps` counts the half-hours of each row that needed a new estimate.
    """

    site_days: SiteDays
    changed: Flags
    obstacles: Ints
    gaps: Ints = field(default_factory=ints)


def compute(task: Task) -> Outcome:
    """Stores the estimates that closed rows need, and nothing else."""
    before = task.standing.revisions
    terms = task.reference.terms(before.keys, task.horizons)
    members = task.reference.members(before.keys, task.horizons.contracts)
    members = members[task.to_rate[members.row]]
    held = _current_reads(task, day_keys(members.meter, before.day[members.row]))
    has_reads = np.bincount(members.row[held.id > 0], minlength=len(before)) > 0
    due = task.to_rate & terms.supplied & (has_reads | task.closed)
    obstacles = due * np.select(
        [terms.plan_version == 0, terms.calendar_version == 0],
        [Obstacle.NO_PLAN, Obstacle.NO_CALENDAR],
    )
    obstacles = _refuse_counting_twice(task, members[due[members.row]], obstacles)
    sound = (due & (obstacles == 0))[members.row]
    members, held = members[sound], held[sound]
    gaps = _gaps(task, members, held)
    if not task.dry_run:
        held = estimation.fill(held, gaps, task.release)
    after, refused = _roll_up(task, terms, members, held, void=~due)
    obstacles = np.maximum(obstacles, refused)
    changed = task.to_rate & (obstacles == 0) & _worth_a_revision(task.standing, after)
    gap_counts = rollup.per_site_day(np.add, gaps.sum(axis=1), members.row, len(before))
    return Outcome(after, changed, obstacles, gap_counts)


def _current_reads(task: Task, keys: Ints) -> Reads:
    if task.reads is None:
        return reads.current(keys, task.release)
    place = find(keys, task.reads.keys)
    return task.reads.at(place).with_rows(place < 0, reads.current(keys[place < 0], task.release))


def _refuse_counting_twice(task: Task, members: Members, obstacles: Ints) -> Ints:
    """A row may not gain a meter point that another keeps or gains. One refusal can cause more."""
    standing, day = task.standing.decisions, task.standing.revisions.day
    claims = day_keys(members.meter, day[members.row])
    place = find(claims, standing.keys)
    gained = standing.at(place).site != task.standing.revisions.site[members.row]
    while True:
        stays = ~task.to_rate | (obstacles > 0)
        claiming = ~stays[members.row]
        keys, times = np.unique(
            np.concatenate([standing.keys[stays[standing.row]], claims[claiming]]),
            return_counts=True,
        )
        refused = members.row[claiming & gained & np.isin(claims, keys[times > 1])]
        if not len(refused):
            return obstacles
        obstacles = obstacles.copy()
        obstacles[refused] = Obstacle.COUNTED_ELSEWHERE


def _gaps(task: Task, members: Members, held: Reads) -> Flags:
    """Return the half-hours of closed rows that must be estimated."""
    used = halfhours.used_slots(halfhours.counts(held.day, clock.zone()))
    wanted = used & (held.quality == 0) & task.closed[members.row][:, None]
    rows = np.flatnonzero(wanted.any(axis=1))
    horizon = task.horizons.contracts[members.row[rows]]
    keys = held.keys[rows]
    wanted[rows] = estimates.gaps(
        held.quality[rows],
        used[rows],
        first_day=task.reference.site_of(keys - 1, horizon) == 0,
        last_day=task.reference.site_of(keys + 1, horizon) == 0,
    )
    return np.asarray(wanted)


def _roll_up(
    task: Task, terms: Terms, members: Members, held: Reads, *, void: Flags
) -> tuple[SiteDays, Ints]:
    before, read = task.standing.revisions, held.id > 0
    decisions = rater.decide(before.keys, terms, members[read], held.id[read])
    rated = rater.expand(decisions, held[read], task.reference.calendar_days, task.reference.plans)
    figures, obstacles = rollup.roll_up(rated, len(before))
    missing = halfhours.counts(held.day, clock.zone()) - np.count_nonzero(held.quality, axis=1)
    cited = ("node", "plan", "customer", "calendar_version", "contract_version", "plan_version")
    after = Revisions(
        **figures.arrays(),
        **{name: getattr(terms, name) * ~void for name in cited},
        **{f"horizon_{subject}": number for subject, number in task.horizons.arrays().items()},
        id=np.zeros_like(before.id),
        snapshot=np.zeros_like(before.id),
        site=before.site,
        day=before.day,
        number=before.number + 1,
        closed=np.where(void, before.closed, task.closed),
        void=void,
        missing_intervals=rollup.per_site_day(np.add, missing, members.row, len(before))
        * ~task.closed,
    )
    return SiteDays(after, rater.succeed(decisions, task.standing.decisions)), obstacles


def _worth_a_revision(before: SiteDays, after: SiteDays) -> Flags:
    def sizes(decisions: Decisions) -> Ints:
        return np.bincount(decisions.row, minlength=len(before))

    differs = after.revisions.differ_from(before.revisions, ignoring=BOOKKEEPING)
    differs |= sizes(after.decisions) != sizes(before.decisions)
    differs[after.decisions.row[after.decisions.id == 0]] = True
    return np.where(after.revisions.void, before.revisions.exists, differs)

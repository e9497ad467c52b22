"""Working out site-days under given horizons. Live rating, the close and previews all come here."""

import numpy as np

from billing.metering.engine import estimates
from billing.metering.engine.merging import Reads
from billing.metering.engine.meterdays import Quality
from billing.metering.store import estimation, reads
from billing.rating.engine import rater, rollup
from billing.rating.engine.determinants import measured
from billing.rating.engine.rater import NO_OBSTACLE, Decisions, Obstacle
from billing.rating.engine.revisions import BOOKKEEPING, Computed, Revisions, SiteDays, Task
from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.columns import day_keys, distinct, find
from larkspur.core.engine.halfhours import Flags, Ints
from tariffs.engine.timelines import Members, ResolvedDays

_CITED = ("node", "plan", "customer", "calendar_version", "contract_version", "plan_version")


def compute(task: Task) -> Computed:
    """Work out the next revision of each row, storing only the estimates that closed rows need."""
    before = task.standing.revisions
    terms = task.reference.terms(before.keys, task.horizons)

    # `members` has a row for each meter point of each site-day, and `meter_reads` matches it.
    members = task.reference.members(before.keys, task.horizons.contracts)
    members = members.where(task.to_rate[members.row])
    meter_reads = _current_reads(task, day_keys(members.meter, before.day[members.row]))

    # An open day exists once it has a read. A closed one exists even if it has to be estimated.
    has_reads = np.bincount(members.row[meter_reads.id > 0], minlength=len(before)) > 0
    exists = task.to_rate & terms.supplied & (has_reads | task.closed)

    obstacles = np.where(exists, _missing_terms(terms), NO_OBSTACLE)
    obstacles, gives_way = _refuse_counting_twice(
        task, members.where(exists[members.row]), obstacles
    )
    can_be_rated = (exists & (obstacles == NO_OBSTACLE))[members.row]
    members, meter_reads = members.where(can_be_rated), meter_reads.where(can_be_rated)

    gaps = _gaps(task, members, meter_reads)
    if gaps.any() and not task.dry_run:
        meter_reads = estimation.fill(meter_reads, gaps, task.release)

    after, rollup_obstacles = _roll_up(task, terms, members, meter_reads, void=~exists | gives_way)
    obstacles = np.maximum(obstacles, rollup_obstacles)
    changed = gives_way | (
        task.to_rate & (obstacles == NO_OBSTACLE) & _worth_a_revision(task, after)
    )
    return Computed(after, changed, obstacles, _count(gaps, members, len(before)))


def _count(half_hours: Flags, members: Members, site_days: int) -> Ints:
    """Return how many of these half-hours each site-day has."""
    return np.bincount(members.row[_rows_of(half_hours)], minlength=site_days)


def _rows_of(half_hours: Flags) -> Ints:
    return np.flatnonzero(half_hours) // halfhours.WIDTH


def _missing(meter_reads: Reads) -> tuple[Flags, Flags]:
    """Return the half-hours that each day has, and those of them without a read."""
    in_day = halfhours.used_slots(halfhours.counts(meter_reads.day, clock.zone()))
    return in_day, in_day & (meter_reads.quality == int(Quality.MISSING))


def _current_reads(task: Task, keys: Ints) -> Reads:
    """Return the reads of these meter points' days, fetching those that the task doesn't bring."""
    if task.reads is None:
        return reads.current(keys, task.release)
    place = find(keys, task.reads.keys)
    if not (to_fetch := place < 0).any():
        return task.reads[place]
    return task.reads.at(place).with_rows(to_fetch, reads.current(keys[to_fetch], task.release))


def _missing_terms(terms: ResolvedDays) -> Ints:
    """Return the obstacle of each site-day that its plan, calendar or prices don't cover."""
    lacks_calendar = (terms.calendar > 0) & (terms.calendar_version == 0)
    return np.select(
        [terms.plan_version == 0, lacks_calendar, terms.lacks_prices],
        [Obstacle.NO_PLAN, Obstacle.NO_CALENDAR, Obstacle.NO_PRICES],
        default=NO_OBSTACLE,
    )


def _refuse_counting_twice(task: Task, members: Members, obstacles: Ints) -> tuple[Ints, Flags]:
    """Return `obstacles`, adding each row that would gain a meter point which another counts.

    A refused closed row keeps the meter points that it was to give up, which can stop another row
    in turn. So this repeats until no more are refused. An open row gives way instead, or two sites
    that swap meter points would wait for each other: it is void until it can be rated. Those rows
    are returned too.
    """
    before, counted = task.standing.revisions, task.standing.decisions
    claims = day_keys(members.meter, before.day[members.row])
    # `find` gives -1 for a meter point that nothing counts, which picks the 0 at the end.
    is_gained = np.append(counted.site, 0)[find(claims, counted.keys)] != before.site[members.row]
    gives_way = np.zeros(len(before), bool)
    if not is_gained.any():
        return obstacles, gives_way
    is_given_up = np.append(members.row, -1)[find(counted.keys, claims)] != counted.row
    can_give_way = ~before.closed & (np.bincount(counted.row[is_given_up], None, len(before)) > 0)
    while True:
        unchanged = ~task.to_rate | (obstacles != NO_OBSTACLE)
        is_claiming = ~unchanged[members.row]
        kept = counted.keys[(unchanged & ~gives_way)[counted.row]]
        keys, times = np.unique(np.concatenate([kept, claims[is_claiming]]), return_counts=True)
        is_contested = np.isin(claims, keys[times > 1])
        refused = members.row[is_claiming & is_gained & is_contested]
        if not len(refused):
            return obstacles, gives_way
        obstacles = obstacles.copy()
        obstacles[refused] = Obstacle.COUNTED_ELSEWHERE
        gives_way[refused] = can_give_way[refused]


def _gaps(task: Task, members: Members, meter_reads: Reads) -> Flags:
    """Return the half-hours of closed rows that must be estimated."""
    in_day, is_missing = _missing(meter_reads)
    gaps = is_missing & task.closed[members.row][:, None]
    if not len(rows := distinct(_rows_of(gaps))):
        return np.asarray(gaps)
    horizon = task.horizons.contracts[members.row[rows]]
    day_before, day_after = meter_reads.keys[rows] - 1, meter_reads.keys[rows] + 1
    gaps[rows] = estimates.gaps(
        meter_reads.quality[rows],
        in_day[rows],
        first_day=task.reference.site_of(day_before, horizon) == 0,
        last_day=task.reference.site_of(day_after, horizon) == 0,
    )
    return np.asarray(gaps)


def _roll_up(
    task: Task, terms: ResolvedDays, members: Members, meter_reads: Reads, *, void: Flags
) -> tuple[SiteDays, Ints]:
    """Rate the reads and add them up. Return the next revisions, and any obstacles that arose."""
    before, has_read = task.standing.revisions, meter_reads.id > 0
    decisions = rater.decide(before.keys, terms, members.where(has_read), meter_reads.id[has_read])
    calendar_days, plans = task.reference.calendar_days, task.reference.plans
    rated = rater.expand(decisions, meter_reads.where(has_read), calendar_days, plans)
    figures, obstacles = rollup.roll_up(rated, len(before))
    missing = 0 if task.closed.all() else _count(_missing(meter_reads)[1], members, len(before))
    after = Revisions(
        **figures.arrays(),
        **{name: np.where(void, 0, getattr(terms, name)) for name in _CITED},
        **{f"horizon_{subject}": number for subject, number in task.horizons.arrays().items()},
        id=np.zeros_like(before.id),
        snapshot=np.zeros_like(before.id),
        site=before.site,
        day=before.day,
        number=before.number + 1,
        closed=np.where(void, before.closed, task.closed),
        void=void,
        missing_intervals=np.where(task.closed, 0, missing),
    )
    after = measured(SiteDays(after, decisions), rated.energy, task.reference, clock.zone())
    return SiteDays(after, rater.succeed(decisions, task.standing.decisions)), obstacles


def _worth_a_revision(task: Task, after: SiteDays) -> Flags:
    """Return which rows have new figures, decisions or versions. A horizon alone is not enough."""
    before, old, new = task.standing, task.standing.revisions, after.revisions

    def sizes(decisions: Decisions) -> Ints:
        return np.bincount(decisions.row, minlength=len(before))

    differs = new.differ_from(old, ignoring=BOOKKEEPING)
    differs |= sizes(after.decisions) != sizes(before.decisions)
    differs[after.decisions.row[after.decisions.id == 0]] = True
    # Registers and price series are cited by the horizons alone, and may change no figure.
    rows = task.to_rate & ~differs & new.horizons.differ_from(old.horizons)
    if rows.any():
        one, other = old.horizons[rows], new.horizons[rows]
        differs[rows] = task.reference.differ(old.keys[rows], one, other, by="version")
    return np.where(new.void, old.exists, differs)

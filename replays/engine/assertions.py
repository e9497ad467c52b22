"""Working out which assertions a change of horizons applies to some site-days."""

import numpy as np

from billing.rating.engine.revisions import Revisions
from larkspur.core.engine.columns import day_keys, ints
from larkspur.core.engine.halfhours import Ints
from tariffs.engine.timelines import Reference, Subject, Timeline


def assertions_between(earlier: Revisions, later: Revisions, reference: Reference) -> list[int]:
    """Return the assertions about these site-days that `later` knows and `earlier` doesn't."""
    found = [ints()]

    def horizons(subject: Subject) -> tuple[Ints, Ints]:
        return getattr(earlier.horizons, subject), getattr(later.horizons, subject)

    def may_differ(timeline: Timeline, subject: Subject) -> bool:
        since, until = horizons(subject)
        return timeline.changed_between(since[since < until], until[since < until])

    def add(timeline: Timeline, subject: Subject, entity: Ints, rows: Ints) -> None:
        if may_differ(timeline, subject):
            since, until = (side[rows] for side in horizons(subject))
            found.append(timeline.changed_by(entity, later.day[rows], since, until))

    rows = np.flatnonzero(earlier.horizon_contracts < later.horizon_contracts)
    add(reference.contracts, Subject.CONTRACTS, later.site[rows], rows)
    add(reference.placements, Subject.CONTRACTS, later.site[rows], rows)
    every = np.arange(len(later))
    for side in (earlier, later):
        if may_differ(reference.links, Subject.CONTRACTS):
            members = reference.members(side.keys[rows], side.horizon_contracts[rows])
            add(reference.links, Subject.CONTRACTS, members.meter, rows[members.row])
        add(reference.plans, Subject.PLANS, side.plan, every)
        if may_differ(reference.series_days, Subject.PLANS):
            for series_days, priced, series in reference.series_timelines(side.keys, side.horizons):
                add(series_days, Subject.PLANS, series, priced)
    calendars = [reference.plans.by_version(s.plan_version).calendar for s in (earlier, later)]
    moved = np.flatnonzero(calendars[0] != calendars[1])
    for calendar, asked in zip(calendars, (every, moved), strict=True):
        entity = day_keys(calendar[asked], later.day[asked])
        add(reference.calendar_days, Subject.CALENDARS, entity, asked)
    return [int(number) for number in np.unique(np.concatenate(found))]

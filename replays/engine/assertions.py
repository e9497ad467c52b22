"""Working out which assertions a change of horizons applies to some site-days."""

import numpy as np

from billing.rating.engine.revisions import Revisions
from larkspur.core.engine.columns import day_keys, ints
from larkspur.core.engine.halfhours import Ints
from tariffs.engine.timelines import Reference, Subject, Timeline


def assertions_between(earlier: Revisions, later: Revisions, reference: Reference) -> list[int]:
    """Return the assertions about these site-days that `later` knows and `earlier` doesn't."""
    found = [ints()]

    def add(timeline: Timeline, subject: Subject, entity: Ints, rows: Ints) -> None:
        since, until = (getattr(side.horizons, subject)[rows] for side in (earlier, later))
        if (since < until).any():
            found.append(timeline.changed_by(entity, later.day[rows], since, until))

    rows = np.flatnonzero(earlier.horizon_contracts < later.horizon_contracts)
    add(reference.contracts, Subject.CONTRACTS, later.site[rows], rows)
    add(reference.placements, Subject.CONTRACTS, later.site[rows], rows)
    every = np.arange(len(later))
    for side in (earlier, later):
        members = reference.members(side.keys[rows], side.horizon_contracts[rows])
        add(reference.links, Subject.CONTRACTS, members.meter, rows[members.row])
        calendar = reference.plans.by_version(side.plan_version).calendar
        add(reference.plans, Subject.PLANS, side.plan, every)
        for series_days, priced, series in reference.series_timelines(side.keys, side.horizons):
            add(series_days, Subject.PLANS, series, priced)
        add(reference.calendar_days, Subject.CALENDARS, day_keys(calendar, side.day), every)
    return [int(number) for number in np.unique(np.concatenate(found))]

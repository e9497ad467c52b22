"""Which site-days an assertion touches, for a form to show before it saves."""

from dataclasses import dataclass, field
from datetime import date

import numpy as np

from billing.rating import store
from billing.rating.engine.revisions import Revisions
from billing.rating.store import boundaries, stored_days
from larkspur.core.engine.halfhours import Days, Flags, day_of
from tariffs.engine.timelines import Horizons, Reference, Subject
from tariffs.models import Assertion
from tariffs.store import reference as store_reference
from tariffs.store.affected_sites import affected_by

# A form must answer at once, so its report stops after about this many site-days.
MOST_REPORTED = 60_000


@dataclass(frozen=True)
class ChangeImpact:
    """The site-days that an assertion changes. Unless `complete`, the counts are lower bounds."""

    sites: int = 0
    open_site_days: int = 0
    closed_site_days: int = 0
    first_day: date | None = None
    last_day: date | None = None
    boundaries: list[str] = field(default_factory=list)
    complete: bool = True


def report(assertion: Assertion) -> ChangeImpact:
    """Return what an assertion changes, for a form that has made it and will roll it back."""
    reached = affected_by(assertion)
    day_count = len(stored_days(reached.days))
    if not day_count or not len(reached.site_ids):
        return ChangeImpact()
    site_ids = reached.site_ids[: max(MOST_REPORTED // day_count, 1)]
    standing = store.current(store.stored_keys(site_ids, reached.days))
    reference = store_reference.load(site_ids, Days.spanning(standing.day))
    standing = standing[standing.number > 0]
    found = standing[touched(standing, reference, assertion.number, reached.subjects)]
    return ChangeImpact(
        sites=len(np.unique(found.site)),
        open_site_days=int(np.count_nonzero(~found.closed)),
        closed_site_days=int(np.count_nonzero(found.closed)),
        first_day=day_of(found.day.min()) if len(found) else None,
        last_day=day_of(found.day.max()) if len(found) else None,
        boundaries=boundaries.on(found.keys[found.closed])[1].names(),
        complete=len(site_ids) == len(reached.site_ids),
    )


def touched(
    standing: Revisions, reference: Reference, assertion: int, subjects: list[Subject]
) -> Flags:
    """Return which site-days mean something else with an assertion than without it.

    A closed site-day keeps its horizons of record for the subjects that were not asserted.
    """
    rated = standing.horizons.with_rows(~standing.closed, Horizons.all_at(assertion, 1))
    without, with_it = (rated.moved_to(number, subjects) for number in (assertion - 1, assertion))
    return reference.differ(standing.keys, without, with_it, by="meaning")

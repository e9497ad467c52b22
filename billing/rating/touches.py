"""Which site-days an assertion touches, and re-rating those that are open."""

from dataclasses import dataclass, field
from datetime import date

import numpy as np

from billing.rating import boundaries, store, unrated
from billing.rating.desk import Desk
from billing.rating.helddays import held_days
from billing.rating.locks import lock_for_rating
from billing.rating.models import ChangeSet
from billing.rating.revisions import Revisions
from larkspur.core.halfhours import Days, Flags, Ints, day_of
from tariffs import reference as tariffs_reference
from tariffs.models import Assertion
from tariffs.reach import reach
from tariffs.timelines import Horizons, Reference, Subject

# A form must answer at once, so its report stops after about this many site-days.
MOST_REPORTED = 60_000


@dataclass(frozen=True)
class Touches:
    """The site-days that an assertion changes. Unless `complete`, the counts are lower bounds."""

    sites: int = 0
    open_site_days: int = 0
    closed_site_days: int = 0
    first_day: date | None = None
    last_day: date | None = None
    boundaries: list[str] = field(default_factory=list)
    complete: bool = True


def report(assertion: Assertion) -> Touches:
    """Return what an assertion changes, for a form that has made it and will roll it back."""
    reached = reach(assertion)
    day_count = len(held_days(reached.days))
    if not day_count or not len(reached.site_ids):
        return Touches()
    site_ids = reached.site_ids[: max(MOST_REPORTED // day_count, 1)]
    standing = store.current(store.held_keys(site_ids, reached.days))
    reference = tariffs_reference.load(site_ids, Days.spanning(standing.day))
    standing = standing[standing.number > 0]
    found = standing[touched(standing, reference, assertion.number, reached.subjects)]
    return Touches(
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
    """Return which site-days resolve to other versions with an assertion than without it.

    A closed site-day keeps its horizons of record for the subjects that were not asserted.
    """
    rated = standing.horizons.with_rows(~standing.closed, Horizons.all_at(assertion, 1))
    without, with_it = (rated.moved_to(number, subjects) for number in (assertion - 1, assertion))
    return reference.differ(standing.keys, without, with_it, by="version")


def rerate(
    site_ids: Ints, days: Days, cause: ChangeSet.Cause, cause_id: int, reason: str
) -> Desk | None:
    """Bring these sites' open and unrated days up to date, and return all days as they stood.

    The sites are locked before looking, so a close or a delivery in progress is not missed.
    """
    locked = lock_for_rating(site_ids)
    listed = unrated.of_sites(site_ids, days).key
    keys = np.union1d(store.held_keys(site_ids, days), listed)
    if not len(keys):
        return None
    desk = Desk.of(locked, keys)
    before = desk.standing.revisions
    outdated = desk.reference.differ(before.keys, before.horizons, desk.horizons(), by="version")
    wanted = (outdated & (before.number > 0)) | np.isin(before.keys, listed)
    wanted |= np.isin(before.site, desk.reference.links.neighbours()[0])
    if (wanted := wanted & ~before.closed).any():
        desk.rate(wanted, cause, cause_id, reason)
    return desk

"""The close: rate under the latest assertion, estimate what is missing, and fix the horizons."""

from collections.abc import Sequence

import numpy as np
from django.db import transaction

from billing.rating.desk import Desk
from billing.rating.locks import lock_for_rating
from billing.rating.models import ChangeSet
from billing.rating.refusals import DayNotOver
from larkspur.core import activity, clock, jobs
from larkspur.core.columns import every_key
from larkspur.core.halfhours import Days, Ints
from larkspur.core.models import Job, User
from larkspur.core.roles import Role, require_role
from tariffs.models import Site
from tariffs.timelines import Horizons


def require_over(days: Days) -> Days:
    if days.last >= clock.today():
        raise DayNotOver(day=max(days.first, clock.today()))
    return days


@transaction.atomic
def close_days(
    *, days: Days, by: User | None, sites: Sequence[Site] = (), known_at: int | None = None
) -> Job:
    """Close every site's days, or those of `sites`.

    The schedule gives `known_at`, an assertion: a site whose supply on a day was entered after it
    is left open, so that loading its history is not overtaken by estimates.
    """
    require_role(by, Role.ANALYST)
    require_over(days)
    site_ids = sorted(site.pk for site in sites)
    job = jobs.start("rating.close", by=by, days=str(days), sites=site_ids, known_at=known_at)
    activity.log("days.closed", f"started the close of {days}", by=by, subject=job)
    return job


def close_batch(job: Job, site_ids: Ints, days: Days, known_at: int | None) -> dict[str, int]:
    keys = every_key(site_ids, days.numbers())
    desk = Desk.of(lock_for_rating(site_ids), keys)
    before = desk.standing.revisions
    wanted = desk.rows_of(keys) & ~before.closed
    if known_at is not None:
        wanted &= desk.reference.terms(before.keys, Horizons.all_at(known_at, len(before))).supplied
    outcome = desk.rate(wanted, ChangeSet.Cause.CLOSE, job.pk, "The day was closed", close=True)
    after = outcome.site_days.revisions
    closed = after[outcome.changed & after.closed]
    return {
        "closed": len(closed),
        "estimated": int(np.count_nonzero(closed.estimated_intervals)),
        "unrated": int(np.count_nonzero(outcome.obstacles[wanted])),
    }

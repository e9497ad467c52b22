"""The list of site-days that can't be computed. Its rows change only under their sites' locks."""

from dataclasses import dataclass

import numpy as np

from billing.rating.engine.revisions import Computed, Task
from billing.rating.models import UnratedDay
from larkspur.core.engine.columns import Columns, day_keys, find, split_keys
from larkspur.core.engine.halfhours import ALL_DAYS, Days, Flags, Ints
from larkspur.core.store.arrays import copy_in, fetch, number_sql


@dataclass(frozen=True, eq=False)
class Listed(Columns):
    id: Ints
    key: Ints
    wants_close: Flags


def of_sites(site_ids: Ints, days: Days = ALL_DAYS) -> Listed:
    found = fetch(
        """rating_unratedday
           WHERE site_id = ANY(%(sites)s::bigint[]) AND day BETWEEN %(first)s AND %(last)s""",
        {"sites": site_ids, "first": days.first, "last": days.last},
        {"id": "id", "site": "site_id", "day": number_sql("day"), "close": "wants_close::int"},
    )
    return Listed(found["id"], day_keys(found["site"], found["day"]), found["close"] > 0)


def listed(keys: Ints) -> Listed:
    """Return each site-day's row in the list, or zeros if it is not listed."""
    site, day = split_keys(keys)
    found = of_sites(np.unique(site), Days.spanning(day))
    return found.at(find(keys, found.key))


def update(before: Listed, task: Task, outcome: Computed) -> None:
    """Take the site-days that were tried off the list, and list those that met an obstacle."""
    if tried_again := before.id[task.to_rate & (before.id > 0)].tolist():
        UnratedDay.objects.filter(id__in=tried_again).delete()
    stopped = outcome.obstacles > 0
    copy_in(
        UnratedDay,
        site=task.standing.revisions.site[stopped],
        day=task.standing.revisions.day[stopped],
        obstacle=outcome.obstacles[stopped],
        wants_close=task.closed[stopped],
    )

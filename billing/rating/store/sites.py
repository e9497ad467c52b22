"""Sites in bulk: cutting them into batches, and taking their locks."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from larkspur.core.engine.halfhours import Ints
from larkspur.core.jobs import Batch, batches_of
from larkspur.core.store.arrays import execute, fetch
from tariffs.models import Site
from tariffs.queries import horizons
from tariffs.store import reference

SITE_DAYS_PER_BATCH = 5000


def all_sites() -> Ints:
    return np.sort(fetch(Site._meta.db_table, {}, {"id": "id"})["id"])


def sites_per_batch(day_count: int) -> int:
    """Return how many sites fit a batch that is small enough to keep in memory and lock briefly."""
    return max(SITE_DAYS_PER_BATCH // max(day_count, 1), 1)


def site_batches(site_ids: Ints, day_count: int, **args: Any) -> Iterator[Batch]:
    return batches_of(site_ids.tolist(), sites_per_batch(day_count), **args)


def lock_sites(site_ids: Ints) -> None:
    """Lock these sites, all in one call. This is enough for work that changes no site-day."""
    execute(
        f"""SELECT count(*) FROM (
                SELECT FROM {Site._meta.db_table} WHERE id = ANY(%(sites)s::bigint[])
                ORDER BY id FOR NO KEY UPDATE) AS locked""",
        {"sites": site_ids},
    )


@dataclass(frozen=True)
class Locked:
    """Sites that are locked, and the latest assertion as read after locking them."""

    site_ids: Ints
    latest: int


def lock_for_rating(site_ids: Ints) -> Locked:
    """Lock these sites and all that share a meter point with them, so none is counted twice.

    A link asserted meanwhile can add a site out of order. If that deadlocks, the step is retried.
    """
    seen = horizons.latest()
    wanted = reference.with_neighbours(site_ids)
    while True:
        lock_sites(wanted)
        locked = Locked(wanted, horizons.latest())
        if locked.latest == seen:
            return locked
        seen, wanted = locked.latest, reference.with_neighbours(wanted)
        if np.array_equal(wanted, locked.site_ids):
            return locked

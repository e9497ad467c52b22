"""Site locks: the first in the order of locks, and what keeps a site-day's history in one line."""

from dataclasses import dataclass

import numpy as np

from larkspur.core.arrays import execute
from larkspur.core.halfhours import Ints
from tariffs import horizons, reference
from tariffs.models import Site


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
    wanted = reference.with_neighbours(site_ids)
    while True:
        lock_sites(wanted)
        locked = Locked(wanted, horizons.latest())
        wanted = reference.with_neighbours(wanted)
        if np.array_equal(wanted, locked.site_ids):
            return locked

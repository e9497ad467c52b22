"""Cutting work into batches of whole sites, small enough to hold in memory and locks briefly."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from larkspur.core.arrays import fetch
from larkspur.core.halfhours import Ints
from larkspur.core.jobs import Batch, batches_of
from tariffs.models import Site

SITE_DAYS_PER_BATCH = 3000


def all_sites() -> Ints:
    return np.sort(fetch(Site._meta.db_table, {}, {"id": "id"})["id"])


def sites_per_batch(day_count: int) -> int:
    """Return how many sites fit a batch that is small enough to keep in memory and lock briefly."""
    return max(SITE_DAYS_PER_BATCH // max(day_count, 1), 1)


def site_batches(site_ids: Ints, day_count: int, **args: Any) -> Iterator[Batch]:
    return batches_of(site_ids.tolist(), sites_per_batch(day_count), **args)

"""The close: rate under the latest assertion, estimate what is missing, and fix the horizons."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db import transaction

from billing.rating.engine.rater import Obstacle
from billing.rating.engine.revisions import Computed
from billing.rating.models import ChangeSet
from billing.rating.operations.rerate import Workspace
from billing.rating.refusals import DayNotOver
from billing.rating.store.sites import Locked, all_sites, lock_for_rating, sites_per_batch
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.columns import every_key, ints
from larkspur.core.engine.halfhours import Days, Flags, Ints
from larkspur.core.models import Job, User
from larkspur.core.roles import Role, require_role
from tariffs.engine.timelines import Horizons
from tariffs.models import Site
from tariffs.queries import horizons
from tariffs.store import reference

# A form must answer at once, so a preview stops after about this many site-days.
MOST_PREVIEWED = 120_000


def require_over(days: Days) -> Days:
    """Return these days, or refuse them if the last has not ended."""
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
    """Close these days for a batch of sites, and return the counts that the job reports."""
    keys = every_key(site_ids, days.numbers())
    workspace = Workspace.of(lock_for_rating(site_ids), keys)
    before = workspace.standing.revisions
    wanted = workspace.rows_of(keys) & ~before.closed
    if known_at is not None:
        wanted &= workspace.reference.terms(
            before.keys, Horizons.all_at(known_at, len(before))
        ).supplied
    computed = workspace.rate(
        wanted, ChangeSet.Cause.CLOSE, job.pk, "The day was closed", close=True
    )
    return _counts(computed, wanted)


def _counts(computed: Computed, wanted: Flags) -> dict[str, int]:
    after = computed.site_days.revisions
    closed = computed.changed & after.closed
    return {
        "closed": int(np.count_nonzero(closed)),
        "estimated": int(np.count_nonzero((after.estimated_intervals + computed.gaps)[closed])),
        "unrated": int(np.count_nonzero(computed.obstacles[wanted])),
    }


@dataclass(frozen=True)
class ClosePreview:
    """What a close would do now. Its job reports `closed`, `estimated` and `unrated` too."""

    sites: int
    sites_counted: int
    unrated_by_cause: dict[str, int]
    closed: int = 0
    estimated: int = 0
    unrated: int = 0
    without_reads: int = 0
    half_hours_to_estimate: int = 0
    already_closed: int = 0

    @property
    def complete(self) -> bool:
        return self.sites_counted == self.sites


def preview_close(*, days: Days, sites: Sequence[Site] = ()) -> ClosePreview:
    """Work the close out with its own arithmetic, taking no lock and storing nothing."""
    require_over(days)
    site_ids = ints(sorted(site.pk for site in sites)) if sites else all_sites()
    counted = site_ids[: max(MOST_PREVIEWED // len(days), 1)]
    counts, causes, size = Counter[str](), Counter[str](), sites_per_batch(len(days))
    for first in range(0, len(counted), size):
        batch_counts, obstacles = _preview_batch(counted[first : first + size], days)
        counts.update(batch_counts)
        causes.update(Obstacle(number).cause for number in obstacles.tolist())
    return ClosePreview(len(site_ids), len(counted), dict(causes), **counts)


def _preview_batch(site_ids: Ints, days: Days) -> tuple[dict[str, int], Ints]:
    """Return the batch's counts, and the obstacle of each site-day that can't be computed."""
    keys = every_key(site_ids, days.numbers())
    workspace = Workspace.of(Locked(reference.with_neighbours(site_ids), horizons.latest()), keys)
    before, asked = workspace.standing.revisions, workspace.rows_of(keys)
    wanted = asked & ~before.closed
    computed = workspace.dry_run_close(wanted)
    closed = computed.changed & computed.site_days.revisions.closed
    has_reads = np.bincount(computed.site_days.decisions.row, minlength=len(before)) > 0
    counts = _counts(computed, wanted) | {
        "without_reads": int(np.count_nonzero(closed & ~has_reads)),
        "half_hours_to_estimate": int(computed.gaps[closed].sum()),
        "already_closed": int(np.count_nonzero(asked & before.closed & ~before.void)),
    }
    return counts, computed.obstacles[wanted & (computed.obstacles > 0)]

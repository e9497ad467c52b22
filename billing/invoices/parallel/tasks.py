"""The job of a parallel run, which works through all sites in batches."""

from collections.abc import Iterator

from billing.invoices.parallel import operations
from billing.invoices.parallel.models import ParallelRun
from billing.rating.store.sites import all_sites
from larkspur.core.engine.columns import ints
from larkspur.core.jobs import Batch, JobKind, batches_of
from larkspur.core.models import Job

SITES_PER_BATCH = 250


def _plan(job: Job) -> Iterator[Batch]:
    operations.mark_unknown_sites(ParallelRun.objects.get(pk=job.args["run"]))
    return batches_of(all_sites().tolist(), SITES_PER_BATCH)


def _compare(job: Job, site_ids: list[int]) -> None:
    operations.compare_sites(ParallelRun.objects.get(pk=job.args["run"]), ints(site_ids))


RUN = JobKind("parallel.run", "{name}", _plan, _compare)

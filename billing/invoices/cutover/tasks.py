"""The jobs that follow corrections to days that another system billed."""

from billing.invoices.cutover import operations
from larkspur.core.engine.columns import ints
from larkspur.core.jobs import JobKind, batches_of
from larkspur.core.models import Job

SITES_PER_BATCH = 250


def _record(job: Job, site_ids: list[int]) -> dict[str, int]:
    return {"corrections": operations.record(job.args["snapshot"], ints(site_ids))}


FOLLOW = JobKind(
    "cutover.follow",
    "Price corrections to earlier days after snapshot {snapshot}",
    lambda job: batches_of(job.args["sites"], SITES_PER_BATCH),
    _record,
    lambda job: {"corrections": sum(each["corrections"] for each in job.batch_results())},
)
REOPEN = JobKind(
    "cutover.reopen",
    "Follow the rejection of adjustment {adjustment}",
    lambda job: operations.reopen_for(job.args["adjustment"]),
)

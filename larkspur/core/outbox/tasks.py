from collections.abc import Iterator

from larkspur.core import jobs
from larkspur.core.models import Job
from larkspur.core.outbox.operations import sending

BATCH = 500


def _plan(job: Job) -> Iterator[jobs.Batch]:
    mail_ids = job.args["mail_ids"]
    for first in range(0, len(mail_ids), BATCH):
        some = mail_ids[first : first + BATCH]
        yield jobs.Batch({"mail_ids": some}, weight=len(some))


def _send(job: Job, mail_ids: list[int]) -> jobs.Wait | None:
    return sending.send_some(mail_ids)


SEND = jobs.JobKind("outbox.send", "Send email ({count:,})", _plan, _send)

"""Jobs are rows, and PostgreSQL is the queue. A message in Redis only wakes a worker.

A job begins with one step, which may plan batches; workers take those in parallel; a last step
finishes. Each step commits together with the mark that it is done, so a repeat changes nothing.
"""

from larkspur.core.jobs.kinds import Batch, JobKind, Queue, Wait, batches_of
from larkspur.core.jobs.operations import announce, retry, start
from larkspur.core.jobs.runner import current_job_id, drain

__all__ = [
    "Batch",
    "JobKind",
    "Queue",
    "Wait",
    "announce",
    "batches_of",
    "current_job_id",
    "drain",
    "retry",
    "start",
]

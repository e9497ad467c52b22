"""The Celery tasks, but for the schedule's timer. All other work is a kind of job."""

import time

from celery import shared_task

from larkspur.core.events.operations import sending
from larkspur.core.jobs import runner, wakeups

# A worker hands back its slot this often, so that the sweep gets its turn on a busy queue.
SHIFT_SECONDS = 10


@shared_task(ignore_result=True)
def work(queue: str) -> None:
    shift_ends = time.monotonic() + SHIFT_SECONDS
    while runner.take_step(queue):
        if time.monotonic() > shift_ends:
            wakeups.wake(queue)
            return


@shared_task(ignore_result=True)
def sweep() -> None:
    wakeups.sweep()
    sending.start_due()

from celery import shared_task

from larkspur.console.schedule import operations
from larkspur.console.schedule.operations import scheduler
from larkspur.core.jobs import JobKind, Queue

KEEP = JobKind(
    "schedule.keep", "Run the schedule up to {up_to}", scheduler.take_turn, queue=Queue.LIVE
)


@shared_task(ignore_result=True)
def tick() -> None:
    operations.start_what_is_due()

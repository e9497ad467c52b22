"""Telling workers that there are steps to take. Any of these messages may be lost or repeated."""

import logging
from functools import partial

from celery import current_app
from django.db import transaction
from django.db.models import Count
from django.utils import timezone
from kombu.exceptions import OperationalError
from redis import RedisError

from larkspur.core.models import Job, Step

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 16
EXPIRY_SECONDS = 60


def wake_on_commit(queue: str, steps: int = 1, after_seconds: float | None = None) -> None:
    transaction.on_commit(partial(wake, queue, steps, after_seconds))


def wake(queue: str, steps: int = 1, after_seconds: float | None = None) -> None:
    try:
        for _ in range(min(steps, MOST_AT_ONCE)):
            current_app.send_task(
                "larkspur.core.tasks.work",
                args=[str(queue)],
                queue=str(queue),
                countdown=after_seconds,
                expires=EXPIRY_SECONDS,
                retry=False,
            )
    except (OperationalError, RedisError) as error:
        logger.warning("Redis is unreachable; the sweep will wake a worker later: %s", error)


def sweep() -> None:
    due = Step.objects.filter(state=Job.State.QUEUED, available_at__lte=timezone.now())
    for queue, steps in due.values_list("queue").annotate(Count("id")):
        wake(queue, steps)

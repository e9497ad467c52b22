"""Each worker keeps a key alive in Redis for every queue that it is listening to."""

from contextlib import suppress
from functools import cache
from typing import Any

import redis
from celery import bootsteps
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

from larkspur.runtime.services import QUEUES

EVERY_SECONDS = 3
LASTS_SECONDS = 15


class Pulse(bootsteps.StartStopStep):
    """Runs on the consumer's own loop, so a worker that hangs falls silent."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    timer: Any = None

    def start(self, consumer: Any) -> None:
        queues = [queue.name for queue in consumer.task_consumer.queues]
        _beat(queues)
        self.timer = consumer.timer.call_repeatedly(EVERY_SECONDS, _beat, (queues,))

    def stop(self, consumer: Any) -> None:
        if self.timer:
            self.timer.cancel()


def served_queues() -> dict[str, bool]:
    return {queue: bool(client().exists(_key(queue))) for queue in QUEUES}


@cache
def client() -> redis.Redis:
    once_more = Retry(NoBackoff(), 1)  # For a connection that Redis dropped when it restarted.
    return redis.Redis.from_url(
        settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1, retry=once_more
    )


def _beat(queues: list[str]) -> None:
    with suppress(redis.RedisError):
        for queue in queues:
            client().set(_key(queue), 1, ex=LASTS_SECONDS)


def _key(queue: str) -> str:
    return f"larkspur:pulse:{queue}"

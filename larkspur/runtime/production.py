"""`web`, `worker` and `beat`: one process each, for a process manager to run and restart."""

import os
from collections.abc import Sequence
from typing import NoReturn

from larkspur.runtime import services
from larkspur.runtime.errors import CannotRun
from larkspur.runtime.visiting import become

REQUIRED = ("DATABASE_URL", "REDIS_URL", "LARKSPUR_SECRET_KEY")
DEFAULTS = {"LARKSPUR_LOG_FORMAT": "json", "LARKSPUR_LOG_LEVEL": "INFO"}


def web(*, host: str, port: int, processes: int) -> NoReturn:
    _become(services.web_command(f"{host}:{port}", processes))


def worker(*, queues: Sequence[str] | None, concurrency: int) -> NoReturn:
    _become(services.worker_command(queues or services.QUEUES, concurrency))


def beat() -> NoReturn:
    _become(services.beat_command())


def _become(command: Sequence[str]) -> NoReturn:
    if missing := [name for name in REQUIRED if not os.environ.get(name)]:
        raise CannotRun(
            f"Set {' and '.join(missing)} first. "
            "To run everything on this machine with no settings, use `larkspur serve`."
        )
    become(command, DEFAULTS | dict(os.environ))

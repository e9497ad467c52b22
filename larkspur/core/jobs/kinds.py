from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from larkspur.core.models import Job

KINDS: dict[str, "JobKind"] = {}


class Queue(StrEnum):
    """Separate workers serve each, so a large replay never starves deliveries."""

    LIVE = "live"
    BULK = "bulk"


@dataclass(frozen=True)
class Batch:
    """Keyword arguments for the kind's `run`, and the share of progress that they stand for."""

    args: dict[str, Any]
    weight: int = 1


@dataclass(frozen=True)
class Wait:
    """Returned by a step to commit what it did, and be run again after a pause."""

    seconds: float = 0.2


@dataclass(frozen=True)
class JobKind:
    """Declared at the top level of an app's `tasks` module. Each callable runs in a transaction.

    `begin(job)` does the work itself or gives batches. `run(job, **batch.args)` may return JSON,
    which `finish(job)` finds in `job.batch_results()`. What `finish` returns is `job.result`.
    `title` is formatted with the job's arguments. With `refusal_is_final` the job's input can't
    change, so a `Refusal` is its answer: it is no fault, and the job can't be retried.
    """

    name: str
    title: str
    begin: Callable[[Job], Iterable[Batch] | Wait | None]
    run: Callable[..., Any] | None = None
    finish: Callable[[Job], dict[str, Any] | Wait | None] | None = None
    queue: Queue = Queue.BULK
    refusal_is_final: bool = False

    def __post_init__(self) -> None:
        KINDS[self.name] = self


def batches_of(site_ids: Sequence[int], size: int, **args: Any) -> Iterator[Batch]:
    for first in range(0, len(site_ids), size):
        some = [int(site_id) for site_id in site_ids[first : first + size]]
        yield Batch({"site_ids": some, **args}, weight=len(some))

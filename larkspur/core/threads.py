"""Spreading the work on one file over the cores. NumPy and Arrow let other threads run."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import pyarrow as pa

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each thread holds a piece of the file in memory, and the caller could not keep up with more.
MOST_THREADS = 4


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Yield what `map` would, errors included, while threads work on the next few items.

    `work` must not use the database, since a thread would have a connection of its own.
    """
    threads, waiting = min(pa.cpu_count(), MOST_THREADS), deque[Future[Result]]()
    with ThreadPoolExecutor(threads) as pool:
        for future in _submitted(pool, work, items):
            waiting.append(future)
            if len(waiting) > threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _submitted(
    pool: ThreadPoolExecutor, work: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Future[Result]]:
    """Start each item. An error in finding the next one takes its turn after those before it."""
    try:
        for item in items:
            yield pool.submit(work, item)
    except Exception as error:
        failed = Future[Result]()
        failed.set_exception(error)
        yield failed

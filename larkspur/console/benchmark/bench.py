"""Workers to measure with, a stopwatch, and the report."""

import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from larkspur.console.monitoring import worker_heartbeat
from larkspur.core.jobs import wakeups
from larkspur.core.models import Job
from larkspur.runtime import services
from larkspur.runtime.children import Child
from larkspur.runtime.errors import CannotRun
from larkspur.runtime.folder import DataFolder

SWEEP_SECONDS = 5


@dataclass
class Bench:
    folder: Path
    write: Callable[[str], None]
    peak_mb: dict[str, int] = field(default_factory=dict)

    @contextmanager
    def workers(self, count: int) -> Iterator[None]:
        """Start this many workers for each queue, each with a data folder and temporary files of
        its own.
        """
        children = [self._worker(queue, n) for queue in services.QUEUES for n in range(count)]
        worker_heartbeat.client().flushdb()
        try:
            for child in children:
                child.start()
            children[-1].await_ready(lambda: all(worker_heartbeat.served_queues().values()))
            yield
            for child in children:
                self.peak_mb[child.name] = max(self.peak_mb.get(child.name, 0), _peak_mb(child))
        finally:
            for child in children:
                child.kill()

    def _worker(self, queue: str, number: int) -> Child:
        own = DataFolder(self.folder / f"{queue}-{number}")
        places = {"LARKSPUR_DATA_DIR": str(own.path), "TMPDIR": str(own.file("tmp").parent)}
        return services.worker(own, os.environ | places, [queue], concurrency=1)

    def timed(self, start: Callable[[], object]) -> float:
        """Return seconds from starting something until it, and all work that follows from it, is
        done.
        """
        began = time.perf_counter()
        start()
        self.wait()
        return time.perf_counter() - began

    def wait(self, job: Job | None = None) -> None:
        """Wait for this job, or for all."""
        watched = Job.objects.active().filter(pk=job.pk) if job else Job.objects.active()
        began = swept = time.monotonic()
        while watched.exists():
            # Often enough to be right within a per cent, and no more: it takes the workers' cores.
            time.sleep(min(0.02 + (time.monotonic() - began) / 200, 0.5))
            if time.monotonic() > swept + SWEEP_SECONDS:
                wakeups.sweep()
                swept = time.monotonic()
        if failed := Job.objects.filter(state=Job.State.FAILED).first():
            raise CannotRun(f"{failed} failed: {failed.error}")

    def say(self, what: str, *cells: str) -> None:
        self.write(f"{what:<58}" + "".join(f"{cell:>16}" for cell in cells))

    def say_rate(self, what: str, seconds: float, half_hours: int, *more: str) -> None:
        self.say(what, f"{seconds:.2f} s", f"{half_hours / seconds / 1e6:.2f} M/s", *more)

    def say_ratio(self, what: str, ratio: float, *, at_most: float) -> None:
        self.say(what, f"{ratio:.2f} ×", f"{'within' if ratio <= at_most else 'OVER'} {at_most} ×")

    def say_memory(self) -> None:
        for name, megabytes in self.peak_mb.items():
            self.say(f"Peak memory of a {name.removeprefix('worker-')} worker", f"{megabytes} MB")


def _peak_mb(worker: Child) -> int:
    """Return the high-water mark of the process in which it takes steps. Only Linux tells."""
    assert worker.process
    pid = worker.process.pid
    listing = Path(f"/proc/{pid}/task/{pid}/children")
    pool = listing.read_text().split() if listing.exists() else []
    statuses = "".join(Path(f"/proc/{member}/status").read_text() for member in pool)
    return max(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses)), default=0) // 1024

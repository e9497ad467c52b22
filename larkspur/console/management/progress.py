"""Waiting for a job at the command line."""

import time

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from larkspur.core.jobs import wakeups
from larkspur.core.models import Job

_POLL_SECONDS = 0.2
_POLLS_PER_SWEEP = 25


def progress_bar() -> Progress:
    console = Console(stderr=True)
    name = TextColumn("{task.description}", markup=False)
    columns = (name, BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def follow(job: Job) -> Job:
    """Until it ends, with a bar where standard error is a terminal.

    A command that started its own servers has no timer, so it resends lost messages itself.
    """
    with progress_bar() as progress:
        bar, polls = progress.add_task(job.title, total=None), 0
        while job.is_active:
            time.sleep(_POLL_SECONDS)
            if (polls := polls + 1) % _POLLS_PER_SWEEP == 0:
                wakeups.sweep()
            job.refresh_from_db()
            progress.update(bar, completed=job.done, total=job.total)
    return job

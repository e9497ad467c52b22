"""What Larkspur's commands share."""

import argparse
import time
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from larkspur.core.jobs import wakeups
from larkspur.core.models import Job
from larkspur.core.refusals import Refusal
from larkspur.runtime.errors import CannotRun


class Error(CommandError):
    """Django prints the name of the class before the message."""


class LarkspurCommand(BaseCommand):
    """Shows only its own options, and reports a refusal as a sentence and exit status 1."""

    requires_system_checks = ()
    typed_as = ""  # Its name on the command line, where that is not its module's.

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(prog_name, self.typed_as or subcommand, **kwargs)

    def add_base_argument(self, parser: CommandParser, *args: Any, **kwargs: Any) -> None:
        kwargs["help"] = argparse.SUPPRESS
        parser.add_argument(*args, **kwargs)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (Refusal, CannotRun, CommandError) as refusal:
            raise Error(str(refusal), returncode=getattr(refusal, "returncode", 1)) from refusal
        except OperationalError as error:
            raise Error(f"PostgreSQL failed: {error}") from error


_POLL_SECONDS = 0.2
_POLLS_PER_SWEEP = 25


def progress_bar() -> Progress:
    console = Console(stderr=True)
    name = TextColumn("{task.description}", markup=False)
    columns = (name, BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def follow(job: Job) -> Job:
    """Wait until the job ends, with a bar where standard error is a terminal.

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

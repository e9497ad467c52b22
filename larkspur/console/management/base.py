"""What Larkspur's commands share."""

import argparse
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError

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

from argparse import ArgumentTypeError
from datetime import date
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from larkspur.console.management.base import LarkspurCommand
from tariffs import operations
from tariffs.formats.published import read_plan
from tariffs.operations import dry_runs


def day(text: str) -> date:
    return date.fromisoformat(text)


def fraction(text: str) -> Decimal:
    if not 0 <= float(text) < 1:
        raise ArgumentTypeError("give it as a fraction below 1: 0.1 is 10%")
    return Decimal(text)


class Command(LarkspurCommand):
    help = "Create a plan, or give it new charges, from a published CDR or URDB file."
    typed_as = "import-plan"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--code", required=True, help="the plan's code in Larkspur")
        parser.add_argument("--first-day", required=True, type=day, metavar="YYYY-MM-DD")
        parser.add_argument("--tax-rate", required=True, type=fraction, help="0.1 is 10%%")
        parser.add_argument("--reason", help="kept with the change (default: the file's name)")
        parser.add_argument("--dry-run", action="store_true", help="show it, and save nothing")
        parser.add_argument(
            "--accept-partial", action="store_true", help="go on, though part is unsupported"
        )

    def handle(self, *, file: Path, tax_rate: Decimal, dry_run: bool, **options: Any) -> None:
        try:
            with file.open("rb") as stream:
                published = read_plan(stream, tax_rate)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        for heading, sentences in (
            ("Charges", published.sentences),
            ("Unsupported", published.unsupported),
            ("Notes", published.notes),
        ):
            if sentences:
                self.stdout.write("\n  ".join([f"{heading}:", *sentences]))
        chosen = {name: options[name] for name in ("code", "first_day", "accept_partial")}
        reason = options["reason"] or f"Imported from {file.name}"
        save = partial(
            operations.import_plan, published=published, **chosen, by=None, reason=reason
        )
        if dry_run:
            summary = dry_runs.dry_run(save).summary
            self.stdout.write(f"It would {summary}." if summary else "Nothing differs.")
        else:
            assertion = dry_runs.perform(save)
            self.stdout.write(f"Saved as {assertion}." if assertion else "Nothing differs.")

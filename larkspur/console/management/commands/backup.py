from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from larkspur.console.management.base import LarkspurCommand
from larkspur.console.operations import backups
from larkspur.core.accounts.operations import keys


class Command(LarkspurCommand):
    help = "Write the whole installation to one file. Work may go on meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that doesn't exist yet")

    def handle(self, *, file: Path, **options: Any) -> None:
        backups.back_up(file)
        self.stdout.write(f"Wrote {file} ({file.stat().st_size:,} bytes).")
        for needed, what in keys.keys_needed().items():
            self.stdout.write(
                f"Keep the secret key {needed} too. It is not in the file, and opens {what}."
            )

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from larkspur.console.management.base import LarkspurCommand
from larkspur.console.operations import backups


class Command(LarkspurCommand):
    help = "Write the whole installation to one file. Work may go on meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that doesn't exist yet")

    def handle(self, *, file: Path, **options: Any) -> None:
        backups.back_up(file)
        self.stdout.write(f"Wrote {file} ({file.stat().st_size:,} bytes).")

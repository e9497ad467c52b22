from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandParser

from larkspur.console.management.base import LarkspurCommand
from larkspur.console.operations import backups


class Command(LarkspurCommand):
    help = "Load a backup into an empty installation, and update its tables to this release."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `larkspur backup` wrote")

    def handle(self, *, file: Path, **options: Any) -> None:
        backups.restore(file)
        call_command("install", quiet=True, stderr=self.stderr)
        self.stdout.write(f"Restored {file}. Check it with: larkspur verify")

from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from billing.metering import operations
from billing.metering.models import Source
from billing.metering.refusals import SourceExists
from larkspur.console.management import importing
from larkspur.console.management.base import LarkspurCommand, progress_bar
from larkspur.core.engine.wording import counted
from larkspur.core.refusals import Refusal


class Command(LarkspurCommand):
    help = "Deliver files of reads, and print their counts and each site's kWh and peak."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "files", nargs="+", type=Path, metavar="FILE", help="NEM12, CSV, xlsx or JSON"
        )
        parser.add_argument(
            "--register", action="store_true", help="create unknown sites, on a starter plan"
        )
        parser.add_argument(
            "--source",
            default="import",
            metavar="CODE",
            help="whose settings apply; it is added if it is new (default: %(default)s)",
        )
        parser.add_argument(
            "--meter-point", default="", metavar="CODE", help="for a table that names none"
        )

    def handle(
        self, *, files: list[Path], register: bool, source: str, meter_point: str = "", **_: Any
    ) -> None:
        with suppress(SourceExists):
            operations.add_source(code=source, by=None)
        sender = Source.objects.get(code=source)
        if failures := sum(not self._import(path, sender, register, meter_point) for path in files):
            raise CommandError(f"{counted(failures, 'file')} could not be imported.")

    def _import(self, path: Path, source: Source, register: bool, meter_point: str) -> bool:
        try:
            with progress_bar() as progress:
                lines = list(
                    importing.take(
                        path, source, register=register, progress=progress, meter_point=meter_point
                    )
                )
        except (Refusal, CommandError, OSError) as error:
            self.stderr.write(f"{path}: {getattr(error, 'strerror', None) or error}")
            return False
        self.stdout.write("\n".join(lines))
        return True

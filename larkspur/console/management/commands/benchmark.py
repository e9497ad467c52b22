from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.db import connection

from larkspur.console.benchmark import (
    charges,
    comparison,
    growth,
    replay,
    retail,
    validation,
    verification,
)
from larkspur.console.benchmark.bench import Bench
from larkspur.console.benchmark.population import Population
from larkspur.console.management.base import LarkspurCommand
from larkspur.core import migrating
from larkspur.core.installation import install

# For each: its usual number of sites, and what it measures.
SCENARIOS = {
    "replay": (3000, "a month delivered, closed and restated, beside other engines"),
    "tenfold": (30_000, "the same at ten times the size, alone"),
    "tenfold-peers": (30_000, "the same again, beside Flink and DuckDB"),
    "charges": (3000, "a month restated under the old form, and under ten charges"),
    "validation": (3000, "a month delivered with every rule on, and with none"),
    "verify": (500, "the memory to verify a site with that many meter points, each in a file"),
    "comparison": (1000, "a year under ten plans, beside NREL-PySAM"),
    "history": (3000, "a day with a week behind it, and with a year"),
    "day": (500_000, "one day of a million meter points"),
    "month": (100_000, "bills, notices, a publication and pages"),
    "demo": (1206, "pages on the demo's data"),
}
ALONE: dict[str, Callable[..., None]] = {
    "tenfold": replay.alone,
    "verify": verification.run,
    "history": growth.history,
    "day": growth.one_large_day,
    "month": retail.month,
    "demo": retail.demo,
}
WITH_PEERS: dict[str, Callable[..., None]] = {
    "replay": replay.run,
    "tenfold-peers": replay.alone,
    "comparison": comparison.run,
}
REPEATED = {"charges": charges.run, "validation": validation.run}
NEM12_ZONE = "Australia/Brisbane"  # Where a day of the file is a tariff day.


class Command(LarkspurCommand):
    help = "Measure Larkspur through its real workers, on throw-away data."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "scenario",
            nargs="?",
            choices=SCENARIOS,
            default="replay",
            help="; ".join(f"{name}: {what}" for name, (_, what) in SCENARIOS.items()),
        )
        parser.add_argument("--sites", type=int, metavar="N", help="each of two meter points")
        parser.add_argument("--runs", type=int, default=3, metavar="N", help="to take a median of")
        parser.add_argument("--no-peers", action="store_true", help="measure Larkspur alone")

    def handle(self, scenario: str, sites: int | None, runs: int, **options: Any) -> None:
        population = Population(SCENARIOS[scenario][0] if sites is None else sites)
        if population.size < 10 or runs < 1:
            raise CommandError("Give at least 10 sites and 1 run.")
        if connection.introspection.table_names():
            raise CommandError(
                "The benchmark makes a database of its own: run `larkspur benchmark`."
            )
        with migrating.quickly():
            call_command("migrate", verbosity=0)
        install(sandbox=True, time_zone="UTC" if scenario == "demo" else NEM12_ZONE)
        with TemporaryDirectory(prefix="larkspur-benchmark-") as folder:
            bench = Bench(Path(folder), self.stdout.write)
            if scenario in WITH_PEERS:
                WITH_PEERS[scenario](
                    bench, population, runs=runs, with_peers=not options["no_peers"]
                )
            elif scenario in REPEATED:
                REPEATED[scenario](bench, population, runs=runs)
            else:
                ALONE[scenario](bench, population)

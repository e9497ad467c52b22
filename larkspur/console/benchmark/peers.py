"""Running the same job in Flink SQL, DuckDB and plain SQL, and reading back their answers."""

import csv
import json
import shutil
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from statistics import median
from typing import Any

from django.db import connection

from billing.rating import queries
from larkspur.console.benchmark import engines
from larkspur.console.benchmark.population import Population
from larkspur.core.engine.halfhours import Days
from larkspur.core.engine.units import kw, kwh
from larkspur.runtime import services
from larkspur.runtime.errors import CannotRun
from tariffs.engine.time_of_use import RateClass
from tariffs.store import reference

Answers = dict[tuple[str, int], tuple[Decimal, ...]]
VENV = services.SOURCE_ROOT / ".venv-peers"


@dataclass(frozen=True)
class Result:
    seconds: float
    answers: Answers


def larkspurs_answers(days: Days) -> Answers:
    found = queries.site_days(snapshot=queries.latest_snapshot(), days=days)
    by_class = [f"import_{rate_class.slug}" for rate_class in RateClass]
    rows = found.values_list("site__code", "day", "peak_pico_kw", *by_class)
    return {
        (site, (day - days.first).days): (*map(kwh, energy), kw(peak))
        for site, day, peak, *energy in rows.iterator()
    }


def lay_out(population: Population, days: Days, folder: Path) -> None:
    """Write the reads, and the calendar as it is now known, with its multipliers."""
    (folder / "reads").mkdir(parents=True)
    population.for_peers(days, folder / "reads")
    held = reference.load_calendar_days(days)
    classes = dict(zip(held.first_day.tolist(), held.classes[:, :48].tolist(), strict=True))
    multipliers = reference.load_plans().multipliers[0].tolist()
    with (folder / "calendar.csv").open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(
            (number, slot, rate_class, f"{Decimal(multipliers[rate_class]).scaleb(-6):.2f}")
            for number, day in enumerate(sorted(classes))
            for slot, rate_class in enumerate(classes[day])
        )


def in_postgres(folder: Path) -> Result:
    """Loading the table, a row per half-hour, is not timed."""
    with connection.cursor() as cursor:
        for table, columns, paths in (
            ("reads_in", engines.READS, (folder / "reads").iterdir()),
            ("calendar", engines.CALENDAR, [folder / "calendar.csv"]),
        ):
            cursor.execute(f"CREATE UNLOGGED TABLE {table} ({columns})")
            with cursor.copy(f"COPY {table} FROM STDIN (FORMAT csv)") as copy:
                for path in paths:
                    with path.open("rb") as file:
                        shutil.copyfileobj(file, copy)
            cursor.execute(f"VACUUM ANALYZE {table}")
        began = time.perf_counter()
        cursor.execute(f"CREATE TABLE site_days AS {engines.SITE_DAYS}")
        seconds = time.perf_counter() - began
        cursor.execute("SELECT * FROM site_days")
        answers = _answers(cursor.fetchall())
        cursor.execute("DROP TABLE reads_in, calendar, site_days")
    return Result(seconds, answers)


def in_engine(engine: str, folder: Path, runs: int) -> Result:
    """Return the median of so many runs, after one to warm up."""
    command = [python(), "-P", engines.__file__, engine, str(folder), str(runs + 1)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise CannotRun(f"{engine} failed. Flink needs Java 11 or later.\n{done.stderr[-2000:]}")
    parts = [path for path in (folder / engine).iterdir() if not path.name.startswith(".")]
    rows = (row for path in parts for row in csv.reader(path.read_text().splitlines()))
    return Result(median(json.loads(done.stdout.splitlines()[-1])[1:]), _answers(rows))


def _answers(rows: Iterable[Sequence[Any]]) -> Answers:
    return {(site, int(day)): tuple(map(Decimal, figures)) for site, day, *figures in rows}


def python() -> str:
    """Flink needs an older Arrow than Larkspur, so the peers get a virtualenv of their own."""
    if not services.IN_CHECKOUT:
        raise CannotRun("The peers are installed only in a checkout. Add --no-peers.")
    program, stamp = str(VENV / "bin" / "python"), VENV / "installed"
    project = tomllib.loads((services.SOURCE_ROOT / "pyproject.toml").read_text())
    packages = project["dependency-groups"]["benchmark"]
    if not stamp.exists() or stamp.read_text().splitlines() != packages:
        print(f"Installing {', '.join(packages)} into {VENV} (once).", file=sys.stderr)
        install = [program, "-m", "pip", "install", "--quiet", *packages]
        for command in ([sys.executable, "-m", "venv", str(VENV)], install):
            if subprocess.run(command, stdout=sys.stderr).returncode:
                raise CannotRun("The peers could not be installed: see above, or add --no-peers.")
        stamp.write_text("\n".join(packages))
    return program

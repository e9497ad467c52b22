"""Sites' year under ten plans, beside NREL-PySAM, which must give the same bills."""

import io
import json
import subprocess
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from billing.invoices.comparisons.models import ComparedSite, Comparison
from billing.invoices.comparisons.operations import start_comparison
from larkspur.console.benchmark import comparison_peer, peers, steps
from larkspur.console.benchmark.bench import Bench
from larkspur.console.benchmark.population import Population
from larkspur.core.engine.halfhours import Days
from larkspur.runtime.errors import CannotRun
from tariffs import operations as tariffs
from tariffs.formats.published import read_plan

Rate = dict[str, Any]

# SAM's year always begins on a Monday and has 365 days.
YEAR = Days(date(2018, 1, 1), date(2018, 12, 31))
CORES = 2
# Larkspur rounds each line of a month's bill to the cent, and SAM rounds nothing.
_MOST_LINES_A_MONTH = 8
_ROUNDING = 12 * _MOST_LINES_A_MONTH * 0.005


def _priced(kind: str, prices: list[Any], period: Callable[[int, int, bool], int]) -> Rate:
    """`period` takes a month and an hour, each from 0, and whether it is a weekday."""
    schedules = {
        f"{kind}{name}schedule": [
            [int(period(month, hour, name == "weekday")) for hour in range(24)]
            for month in range(12)
        ]
        for name in ("weekday", "weekend")
    }
    structure = [each if isinstance(each, list) else [{"rate": each}] for each in prices]
    return {f"{kind}ratestructure": structure, **schedules}


def _always(month: int, hour: int, is_weekday: bool) -> int:
    return 0


def _evenings(month: int, hour: int, is_weekday: bool) -> int:
    return is_weekday and 15 <= hour < 21


def _three_times(month: int, hour: int, is_weekday: bool) -> int:
    return (7 <= hour < 22) + _evenings(month, hour, is_weekday)


def _summer(month: int, hour: int, is_weekday: bool) -> int:
    return month in (0, 1, 11)


def _summer_evenings(month: int, hour: int, is_weekday: bool) -> int:
    return 2 * _summer(month, hour, is_weekday) + _evenings(month, hour, is_weekday)


def _steps(limit: int, first: float, then: float) -> list[dict[str, float]]:
    return [{"max": limit, "rate": first}, {"rate": then}]


_FLAT_DEMAND = {"flatdemandstructure": [[{"rate": 9.5}]], "flatdemandmonths": [0] * 12}
RATES = [
    {"fixedchargefirstmeter": 28.5, "fixedchargeunits": "$/month", **rate}
    for rate in (
        _priced("energy", [0.2713], _always),
        _priced("energy", [0.2519], _always) | {"mincharge": 1150, "minchargeunits": "$/month"},
        _priced("energy", [0.2135, 0.4385], _evenings),
        _priced("energy", [0.1672, 0.2594, 0.4611], _three_times),
        _priced("energy", [0.2011, 0.3577, 0.2203, 0.5231], _summer_evenings),
        _priced("energy", [_steps(3000, 0.2841, 0.2402)], _always),
        _priced("energy", [_steps(2000, 0.23, 0.27), _steps(2000, 0.26, 0.33)], _summer),
        _priced("energy", [0.2208], _always) | _FLAT_DEMAND,
        _priced("energy", [0.1811, 0.3123], _evenings) | _priced("demand", [0, 14.2], _evenings),
        _priced("energy", [0.1402, 0.2113, 0.3307], _three_times)
        | _priced("demand", [0, 11.8], _evenings)
        | _FLAT_DEMAND,
    )
]
PLANS = [f"RATE-{number:02}" for number in range(1, len(RATES) + 1)]


def run(bench: Bench, population: Population, *, runs: int = 3, with_peers: bool = True) -> None:
    half_hours = population.half_hours(YEAR)
    bench.write(f"{population.size:,} sites for a year: {half_hours:,} half-hours\n")
    with bench.workers(CORES):
        steps.set_up(bench, population, YEAR)
        add_plans()
        steps.deliver(bench, population.nem12(YEAR, bench.folder), half_hours)
        steps.close(bench, YEAR)
        seconds = median(bench.timed(compare) for _ in range(runs))
    bench.say(f"Comparison under {len(PLANS)} plans, from stored reads", f"{seconds:.1f} s")
    if with_peers:
        theirs, totals = in_sam(population, bench.folder, peers.python())
        bench.say(
            "NREL-PySAM, from reads in memory", f"{theirs:.1f} s", f"{theirs / seconds:.1f} ×"
        )
        bench.say("Largest difference in a year's bills", f"{largest_difference(totals):.2f}")


def add_plans() -> None:
    for code, rate in zip(PLANS, RATES, strict=True):
        plan = read_plan(io.BytesIO(json.dumps(rate).encode()), Decimal("0.1"))
        tariffs.set_plan(
            code=code, first_day=YEAR.first, charges=plan.charges, by=None, reason=steps.REASON
        )


def compare() -> Comparison:
    return start_comparison(plans=PLANS, days=YEAR, by=None)


def in_sam(population: Population, folder: Path, python: str) -> tuple[float, list[list[float]]]:
    """Return the seconds that SAM took on both cores, and each site's total under each rate."""
    by_site = [wh.sum(axis=1).reshape(len(wh), -1) for _, wh in population.reads(YEAR)]
    np.save(folder / "reads.npy", np.concatenate(by_site).astype(np.int32))
    (folder / "rates.json").write_text(json.dumps(RATES))
    command = [python, "-P", comparison_peer.__file__, str(folder), str(CORES)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise CannotRun(f"NREL-PySAM failed.\n{done.stderr[-2000:]}")
    answer = json.loads(done.stdout)
    return answer["seconds"], answer["totals"]


def largest_difference(totals: list[list[float]]) -> float:
    """Compare the latest comparison with SAM's totals, and refuse more than rounding explains."""
    rows = ComparedSite.objects.filter(comparison=Comparison.objects.latest("id"))
    ours = rows.order_by("site__code", "plan").values_list("subtotal", flat=True)
    differences = np.abs(np.array(ours, float).reshape(-1, len(PLANS)) - totals).max(axis=0)
    if not (differences <= _ROUNDING).all():
        by_plan = dict(zip(PLANS, differences.round(2).tolist(), strict=True))
        raise CannotRun(f"The bills differ from NREL-PySAM's, by up to {by_plan}.")
    return float(differences.max())

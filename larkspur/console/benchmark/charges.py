"""A month restated under terms in the old form, and under a plan of ten charges."""

from typing import Any

from larkspur.console.benchmark import steps
from larkspur.console.benchmark.bench import Bench
from larkspur.console.benchmark.population import Population
from larkspur.console.benchmark.replay import JULY, median_preview
from tariffs import operations as tariffs
from tariffs.operations import starter

MOST_RATIO = 1.5
_WEEKDAYS, _WEEKEND = [1, 2, 3, 4, 5], [6, 7]


def _charge(key: str, kind: str, **options: Any) -> dict[str, Any]:
    return {"key": key, "name": key, "kind": kind, "price": "0.2", "tax_rate": "0.1", **options}


def _window(weekdays: list[int], start: str, end: str) -> dict[str, Any]:
    return {"windows": [{"weekdays": weekdays, "start": start, "end": end}]}


TEN_CHARGES = [
    _charge("night", "energy", when=_window(_WEEKDAYS, "22:00", "07:00")),
    _charge("morning", "energy", when=_window(_WEEKDAYS, "07:00", "14:00")),
    _charge("evening", "energy", when=_window(_WEEKDAYS, "14:00", "22:00")),
    _charge("weekend", "energy", when=_window(_WEEKEND, "00:00", "24:00")),
    _charge("critical", "energy", when={"classes": ["CRITICAL_PEAK"]}),
    _charge("water", "energy", register="controlled_1"),
    _charge("solar", "export"),
    _charge("demand", "demand", when=_window(_WEEKDAYS, "14:00", "20:00")),
    _charge("capacity", "demand", weighted=True),
    _charge("supply", "fixed", per="day"),
]


def run(bench: Bench, population: Population, *, runs: int) -> None:
    half_hours = population.half_hours(JULY)
    bench.write(f"{population.size:,} sites for 30 days: {half_hours:,} half-hours\n")
    with bench.workers(2):
        steps.set_up(bench, population, JULY)
        steps.deliver(bench, population.nem12(JULY, bench.folder), half_hours)
        steps.close(bench, JULY)
        steps.make_evenings_critical(bench, JULY)
        old_form = median_preview(bench, population, runs)
        tariffs.set_plan(
            code=tariffs.starter_plan(JULY),
            calendar=starter.CALENDAR,
            first_day=JULY.first,
            charges=TEN_CHARGES,
            by=None,
            reason=steps.REASON,
        )
        bench.wait()
        ten_charges = median_preview(bench, population, runs)
    bench.say_rate("RESTATE preview, old form", old_form, half_hours)
    bench.say_rate("RESTATE preview, ten charges", ten_charges, half_hours)
    bench.say_ratio("Ten charges against the old form", ten_charges / old_form, at_most=MOST_RATIO)

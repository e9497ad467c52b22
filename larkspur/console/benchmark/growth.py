"""Whether a day costs more with a longer history behind it, or with a million meter points."""

from datetime import date, timedelta
from statistics import median

from larkspur.console.benchmark import steps
from larkspur.console.benchmark.bench import Bench
from larkspur.console.benchmark.population import Population
from larkspur.core.engine.halfhours import Days

FIRST_DAY = date(2025, 1, 1)
DAYS_TIMED = 5


def _days(after: int, count: int) -> Days:
    return Days(FIRST_DAY + timedelta(after), FIRST_DAY + timedelta(after + count - 1))


def _deliver_and_close(bench: Bench, population: Population, days: Days) -> tuple[float, float]:
    files = population.nem12(days, bench.folder)
    return steps.deliver(bench, files, population.half_hours(days)), steps.close(bench, days)


def history(bench: Bench, population: Population) -> None:
    bench.write(f"{population.size:,} sites: a day's intake and close, median of {DAYS_TIMED}\n")
    seconds, held = {}, 0
    with bench.workers(2):
        steps.set_up(bench, population, _days(0, 365 + DAYS_TIMED))
        for behind in (7, 365):
            for first in range(held, behind, 60):
                _deliver_and_close(bench, population, _days(first, min(60, behind - first)))
            held = behind + DAYS_TIMED
            days = [_days(number, 1) for number in range(behind, held)]
            seconds[behind] = median(sum(_deliver_and_close(bench, population, d)) for d in days)
            bench.say(f"With {behind} days of history", f"{seconds[behind]:.2f} s")
    bench.say("A year against a week", f"{seconds[365] / seconds[7]:.2f} ×")


def one_large_day(bench: Bench, population: Population) -> None:
    day = _days(0, 1)
    half_hours = population.half_hours(day)
    bench.write(f"One day of {half_hours // 48:,} meter points\n")
    with bench.workers(2):
        added = bench.timed(lambda: steps.set_up(bench, population, day))
        bench.say("Adding the sites", f"{added:.0f} s")
        intake, close = _deliver_and_close(bench, population, day)
    bench.say_rate("NEM12 upload to published site-days", intake, half_hours)
    bench.say_rate("Close", close, half_hours)
    bench.say_rate("Delivered, rated and closed", intake + close, half_hours)
    bench.say_memory()

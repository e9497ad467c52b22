"""What validation adds to intake: the same reads delivered with every rule on, and with none."""

from datetime import date, timedelta
from statistics import median

from billing.metering.validation.engine import RULES, Mode
from billing.metering.validation.operations.actions import set_rule
from larkspur.console.benchmark import steps
from larkspur.console.benchmark.bench import Bench
from larkspur.console.benchmark.population import Population
from larkspur.core.engine.halfhours import Days

FIRST_DAY = date(2026, 1, 1)
MOST_RATIO = 1.15


def _month(number: int) -> Days:
    first = FIRST_DAY + timedelta(30 * number)
    return Days(first, first + timedelta(29))


def run(bench: Bench, population: Population, *, runs: int) -> None:
    half_hours = population.half_hours(_month(0))
    bench.write(f"{population.size:,} sites for 30 days: {half_hours:,} half-hours\n")
    # The first delivery only warms the workers up.
    turns = [True, *[False, True] * runs]
    seconds: dict[bool, list[float]] = {True: [], False: []}
    with bench.workers(2):
        steps.set_up(bench, population, Days(FIRST_DAY, _month(len(turns) - 1).last))
        for number, validated in enumerate(turns):
            for rule, usual in RULES.items():
                set_rule(rule=rule, mode=usual.mode if validated else Mode.OFF, by=None)
            bench.wait()
            files = population.nem12(_month(number), bench.folder)
            seconds[validated].append(steps.deliver(bench, files, half_hours))
    without, with_it = median(seconds[False]), median(seconds[True][1:])
    bench.say_rate("NEM12 upload to published site-days, every rule off", without, half_hours)
    bench.say_rate("The same with every rule on", with_it, half_hours)
    bench.say_ratio("Validation on against off", with_it / without, at_most=MOST_RATIO)

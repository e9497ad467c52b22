"""A month of reads delivered, closed and restated, beside other engines."""

import time
from datetime import date
from statistics import median

from billing.rating import queries
from larkspur.console.benchmark import peers, steps
from larkspur.console.benchmark.bench import Bench
from larkspur.console.benchmark.population import Population
from larkspur.core.engine.halfhours import Days
from larkspur.runtime.errors import CannotRun

# Both begin on a Wednesday, so the same reads give the same figures.
APRIL = Days(date(2026, 4, 1), date(2026, 4, 30))
JULY = Days(date(2026, 7, 1), date(2026, 7, 30))
QUIET_DAY = steps.one_day(date(2026, 5, 1))
NEM12 = "NEM12 upload to published site-days"
CLOSE = "Close: stored reads to published site-days"
PREVIEW = "RESTATE preview, verified"
FLINK = "Flink SQL"


def run(bench: Bench, population: Population, *, runs: int, with_peers: bool) -> None:
    half_hours = population.half_hours(JULY)
    bench.write(f"{population.size:,} sites for 30 days: {half_hours:,} half-hours\n")
    with bench.workers(2):
        seconds = _take_in(bench, population)
        seconds["Calendar edit to its draft"] = steps.make_evenings_critical(bench, JULY)
        seconds[PREVIEW] = median_preview(bench, population, runs)
        waited = _deliver_during_a_preview(bench)
    with bench.workers(1):
        on_one = seconds[f"{PREVIEW}, on one worker"] = median_preview(bench, population, runs)
        _restate(bench, population)
    seconds |= _peers(bench, population, runs) if with_peers else {}
    _say_rates(bench, seconds, half_hours)
    bench.say("Two workers against one", f"{on_one / seconds[PREVIEW]:.2f} ×")
    bench.say("A small delivery while a preview runs", f"{waited:.2f} s")
    bench.say_memory()


def alone(bench: Bench, population: Population, *, runs: int = 1, with_peers: bool = False) -> None:
    """Run the main steps, to see how they grow with the number of sites."""
    half_hours = population.half_hours(JULY)
    bench.write(f"{population.size:,} sites for 30 days: {half_hours:,} half-hours\n")
    with bench.workers(2):
        steps.set_up(bench, population, JULY)
        files = population.nem12(JULY, bench.folder)
        seconds = {NEM12: steps.deliver(bench, files, half_hours), CLOSE: steps.close(bench, JULY)}
        bench.say("Bytes stored per half-hour", f"{steps.bytes_stored() / half_hours:.1f}")
        steps.make_evenings_critical(bench, JULY)
        seconds[PREVIEW] = _restate(bench, population)
    seconds |= _peers(bench, population, runs, in_postgres=False) if with_peers else {}
    _say_rates(bench, seconds, half_hours)
    bench.say_memory()


def _restate(bench: Bench, population: Population) -> float:
    """Publish the restatement, and return the seconds that its preview took."""
    seconds, manifest = steps.preview(bench, population, JULY)
    steps.sign(manifest, "analyst")
    bench.timed(lambda: steps.sign(manifest, "billing_lead"))
    return seconds


def _say_rates(bench: Bench, seconds: dict[str, float], half_hours: int) -> None:
    for what, taken in seconds.items():
        ratio = [f"{seconds[FLINK] / taken:.2f} × Flink"] if FLINK in seconds else []
        bench.say_rate(what, taken, half_hours, *ratio)


def _take_in(bench: Bench, population: Population) -> dict[str, float]:
    half_hours = population.half_hours(JULY)
    steps.set_up(bench, population, Days(APRIL.first, JULY.last))
    nem12 = steps.deliver(bench, population.nem12(JULY, bench.folder), half_hours)
    delivered = steps.bytes_stored()
    close = steps.close(bench, JULY)
    for when, stored in (("delivered", delivered), ("and closed", steps.bytes_stored())):
        bench.say(f"Bytes stored per half-hour, {when}", f"{stored / half_hours:.1f}")
    plain = steps.deliver(bench, population.plain_csv(APRIL, bench.folder), half_hours)
    require_agreement("The plain CSV", peers.larkspurs_answers(APRIL))
    return {NEM12: nem12, "Plain CSV upload to published site-days": plain, CLOSE: close}


def median_preview(bench: Bench, population: Population, runs: int) -> float:
    seconds = []
    for _ in range(runs):
        taken, manifest = steps.preview(bench, population, JULY)
        steps.cancel(bench, manifest)
        seconds.append(taken)
    return median(seconds)


def _deliver_during_a_preview(bench: Bench) -> float:
    (path,) = Population(10).nem12(QUIET_DAY, bench.folder)
    manifest = steps.start_restate(JULY)
    began = time.perf_counter()
    bench.wait(steps.send(path).job)
    seconds = time.perf_counter() - began
    steps.cancel(bench, manifest)
    return seconds


def _peers(
    bench: Bench, population: Population, runs: int, in_postgres: bool = True
) -> dict[str, float]:
    folder = bench.folder / "peers"
    peers.lay_out(population, JULY, folder)
    results = {
        FLINK: peers.in_engine("flink", folder, runs),
        "DuckDB": peers.in_engine("duckdb", folder, runs),
    }
    if in_postgres:
        results["SQL in PostgreSQL, a row per half-hour"] = peers.in_postgres(folder)
    for name, result in results.items():
        require_agreement(name, result.answers)
    bench.write(f"All engines agree on {len(result.answers):,} site-days.")
    return {name: result.seconds for name, result in results.items()}


def require_agreement(name: str, answers: peers.Answers) -> None:
    ours = peers.larkspurs_answers(JULY)
    if differing := sorted(key for key in ours | answers if ours.get(key) != answers.get(key)):
        first = differing[0]
        raise CannotRun(
            f"{name} differs on {len(differing):,} site-days at snapshot "
            f"{queries.latest_snapshot()}. {first}: {answers.get(first)}, not {ours.get(first)}."
        )

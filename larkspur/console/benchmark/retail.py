"""A retailer's month at full size: the readers, a publication, and the pages over it all."""

import time
from datetime import date

from billing.invoices.models import Invoice
from billing.invoices.operations.actions import start_bill_run
from billing.market.operations import start_submission_run
from billing.notices.models import Notice
from billing.notices.operations import start_eligibility_run
from larkspur.console.benchmark import pages, steps
from larkspur.console.benchmark.bench import Bench
from larkspur.console.benchmark.population import Population
from larkspur.console.demo import incident, queries
from larkspur.console.demo.population import SITES
from larkspur.core import clock
from larkspur.core.engine.halfhours import Days, day_end
from replays.models import Manifest
from replays.operations.manifests import compare_modes

JUNE = Days(date(2026, 6, 1), date(2026, 6, 30))
FLEX_DAY = steps.one_day(date(2026, 6, 8))


def month(bench: Bench, population: Population) -> None:
    half_hours = population.half_hours(JUNE)
    bench.write(f"{population.size:,} sites for a month: {half_hours:,} half-hours\n")
    with bench.workers(2):
        steps.set_up(bench, population, JUNE)
        intake = steps.deliver(bench, population.nem12(JUNE, bench.folder), half_hours)
        bench.say_rate("NEM12 upload to published site-days", intake, half_hours)
        bench.say_rate("Close", steps.close(bench, JUNE), half_hours)
        _read(bench)
        manifest = _preview(bench, population)
    bench.say_memory()
    pages.measure(bench)
    steps.sign(manifest, "analyst")
    began = time.perf_counter()
    steps.sign(manifest, "billing_lead")
    bench.say("Publication, with every site locked", f"{time.perf_counter() - began:.2f} s")


def _read(bench: Bench) -> None:
    seconds = bench.timed(lambda: start_submission_run(days=FLEX_DAY, by=None))
    bench.say("A day's market submission", f"{seconds:.1f} s")
    seconds = bench.timed(lambda: start_bill_run(month=JUNE.first, by=None))
    bench.say(f"Bill run: {Invoice.objects.count():,} invoices, emailed", f"{seconds:.1f} s")
    clock.move(day_end(date(2026, 7, 20), clock.zone()), by=None)
    seconds = bench.timed(lambda: start_eligibility_run(by=None))
    bench.say(f"Eligibility run: {Notice.objects.count():,} notices, emailed", f"{seconds:.1f} s")


def _preview(bench: Bench, population: Population) -> Manifest:
    steps.make_evenings_critical(bench, FLEX_DAY)
    seconds, manifest = steps.preview(bench, population, FLEX_DAY)
    crossed = " and ".join(manifest.signable.boundaries)
    bench.say(f"Preview of a day past {crossed}", f"{seconds:.1f} s")
    return manifest


def demo(bench: Bench, population: Population) -> None:
    """Play the incident to the morning of its decision, with both endings previewed."""
    with bench.workers(2):
        incident.Incident(bench.wait, min(population.size, SITES)).play()
        played = queries.demo()
        assert played
        compare_modes(
            knowledge_horizon=played.current_horizon,
            first_day=incident.OUTAGE.first,
            last_day=incident.OUTAGE.last,
            deliveries=[played.backlog.pk],
            reason=steps.REASON,
            by=None,
        )
        bench.wait()
    pages.measure(bench)

"""What the scenarios have Larkspur do, through the operations that pages and routes call."""

from collections.abc import Sequence
from datetime import date
from itertools import islice
from pathlib import Path

from django.db import connection

from billing.metering import operations as metering
from billing.metering.models import Delivery, Source
from billing.rating.operations import closing
from larkspur.console.benchmark.bench import Bench
from larkspur.console.benchmark.population import Population
from larkspur.core import clock
from larkspur.core.engine.halfhours import Days, day_end
from larkspur.core.models import User
from larkspur.runtime.errors import CannotRun
from replays.models import Manifest
from replays.operations import manifests, signing
from tariffs import operations as tariffs
from tariffs.engine.time_of_use import RateClass
from tariffs.operations import starter
from tariffs.queries import horizons

REASON = "Benchmark"
_SITES_AT_ONCE = 50_000


def set_up(bench: Bench, population: Population, days: Days) -> None:
    """Add the sites, supplied on these days, and move the clock to the end of the last."""
    clock.move(day_end(days.last, clock.zone()), by=None)
    metering.add_source(code="benchmark", by=None)
    sites = population.sites(tariffs.starter_plan(days), days.first)
    while some := list(islice(sites, _SITES_AT_ONCE)):
        tariffs.add_sites(sites=some, by=None, reason=REASON)
    bench.wait()


def send(path: Path) -> Delivery:
    with path.open("rb") as file:
        return metering.deliver(source=Source.objects.get(), file=file, by=None)


def deliver(bench: Bench, paths: Sequence[Path], half_hours: int) -> float:
    sent: list[Delivery] = []
    seconds = bench.timed(lambda: sent.extend(send(path) for path in paths))
    taken = list(Delivery.objects.filter(pk__in=[delivery.pk for delivery in sent]))
    if sum(delivery.applied for delivery in taken) != half_hours:
        raise CannotRun(f"Not all was applied: {[(d.counts, d.error) for d in taken]}")
    for path in paths:
        path.unlink()
    return seconds


def close(bench: Bench, days: Days) -> float:
    return bench.timed(lambda: closing.close_days(days=days, by=None))


def make_evenings_critical(bench: Bench, days: Days) -> float:
    evening = tariffs.Band(
        frozenset(range(1, 8)), tariffs.Span.parse("17:00", "20:00"), RateClass.CRITICAL_PEAK
    )
    return bench.timed(
        lambda: tariffs.set_pattern(
            calendar=starter.CALENDAR,
            days=days,
            default_class=RateClass.OFF_PEAK,
            bands=[*starter.BANDS, evening],
            by=None,
            reason=REASON,
        )
    )


def start_restate(days: Days) -> Manifest:
    return manifests.write_manifest(
        mode=Manifest.Mode.RESTATE,
        knowledge_horizon=horizons.latest(),
        first_day=days.first,
        last_day=days.last,
        reason=REASON,
        by=None,
    )


def preview(bench: Bench, population: Population, days: Days) -> tuple[float, Manifest]:
    seconds = bench.timed(lambda: start_restate(days))
    manifest = Manifest.objects.latest("id")
    if not manifest.preview or manifest.preview.changed_site_days != population.size * len(days):
        raise CannotRun(f"{manifest} did not change every site-day. {manifest.state_detail}")
    return seconds, manifest


def cancel(bench: Bench, manifest: Manifest) -> None:
    """Clear its rows away too, so that no later run pays for that."""
    bench.timed(lambda: manifests.cancel_manifest(manifest=manifest, reason=REASON, by=None))
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE rating_revision, rating_decision")


def sign(manifest: Manifest, role: str) -> None:
    signing.sign_manifest(
        manifest=manifest,
        role=role,
        digest=manifest.signable.digest,
        boundaries=manifest.signable.boundaries,
        by=User.objects.get_or_create(username=role, defaults={"roles": [role]})[0],
        via="token",
    )


def bytes_stored() -> int:
    """Return the size of every table of reads and figures, with its indexes, but not the kept
    files.
    """
    with connection.cursor() as cursor:
        cursor.execute("VACUUM metering_stagedreads")
        cursor.execute(
            """SELECT sum(pg_total_relation_size(oid)) FROM pg_class
               WHERE relkind = 'r' AND relname ~ '^(metering|rating)_'
                 AND relname <> 'metering_filechunk'"""
        )
        return int(cursor.fetchone()[0])


def one_day(day: date) -> Days:
    return Days(day, day)

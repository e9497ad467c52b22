"""Delivering files from the command line, and saying what came of each."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from time import sleep

from django.conf import settings
from django.core.management.base import CommandError
from django.db.models import Q
from rich.progress import Progress

from billing.metering import operations
from billing.metering import queries as metering
from billing.metering.formats import UnreadableFile
from billing.metering.models import Delivery, Source
from billing.metering.operations.registration import STARTER_PLAN
from billing.metering.validation.queries import open_on_days_of
from billing.rating import queries
from billing.rating.queries import totals
from billing.rating.tasks import TAKE_UP
from larkspur.core import jobs
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import Days
from larkspur.core.engine.wording import counted
from larkspur.core.models import Job
from larkspur.core.web import formats
from tariffs.models import Site

_POLL_SECONDS = 0.1
_REJECTIONS_SHOWN = 5
_SITE_DAYS_AT_ONCE = 20_000


def take(
    path: Path, source: Source, *, register: bool, progress: Progress, meter_point: str = ""
) -> Iterator[str]:
    """Deliver a file, wait for its figures, and return the lines that report them."""
    last_job = Job.objects.order_by("id").values_list("id", flat=True).last() or 0
    last_delivery = Delivery.objects.order_by("id").values_list("id", flat=True).last() or 0
    plan = STARTER_PLAN if register else ""
    with path.open("rb") as file:
        delivery = operations.deliver(
            source=source,
            file=file,
            file_name=path.name,
            register_plan=plan,
            meter_point=meter_point,
            by=None,
        )
    if delivery.state == Delivery.State.REFUSED:
        delivery = operations.read_again(delivery=delivery, by=None)
    elif delivery.job and delivery.job.state == Job.State.FAILED:
        jobs.retry(delivery.job, by=None)
    is_repeat = delivery.pk <= last_delivery and delivery.state == Delivery.State.PROCESSED
    _wait(delivery, last_job, progress)
    _require_read(delivery)
    if register and not delivery.register_plan:
        operations.register_sites(delivery=delivery, plan=plan, by=None)
        _wait(delivery, last_job, progress)
    yield f"{path.name}: {delivery}{', which was imported before' if is_repeat else ''}"
    yield from (f"  {line}" for line in _counts(delivery))
    if delivery.first_day and delivery.last_day:
        days = Days(delivery.first_day, delivery.last_day)
        yield from (f"  {line}" for line in _figures(metering.site_ids(delivery), days))


def _wait(delivery: Delivery, last_job: int, progress: Progress) -> None:
    """Wait for its intake, and for the rating that registering its sites sets off."""
    follow_ups = Q(
        id__gt=last_job, kind__in=[TAKE_UP.name, *settings.SUBSCRIBERS["assertion_made"]]
    )
    ours = Job.objects.filter(Q(pk=delivery.job_id) | follow_ups).order_by("id")
    bar = progress.add_task(delivery.file_name, total=None)
    while job := ours.active().first():
        progress.update(bar, completed=job.done, total=job.total if job.total > 1 else None)
        sleep(_POLL_SECONDS)
    progress.remove_task(bar)
    if failed := ours.filter(state=Job.State.FAILED).first():
        raise CommandError(f"Job {failed.pk} failed: {failed.error}")
    delivery.refresh_from_db()


def _require_read(delivery: Delivery) -> None:
    if delivery.state == Delivery.State.REFUSED:
        settle = f" Settle it on the page {delivery.get_absolute_url()} of `larkspur serve`."
        can_settle = UnreadableFile.setting_for(delivery.error_code)
        raise CommandError(delivery.error + (settle if can_settle else ""))


def _counts(delivery: Delivery) -> Iterator[str]:
    order = ("applied", "parked", "duplicate", "unmatched", "rejected", "outranked")
    counts = ", ".join(f"{delivery.counts[name]} {name}" for name in order)
    yield f"Half-hours: {counts}"
    if delivery.import_kwh is not None:
        imported, exported = (
            f"{total.normalize():f}" for total in delivery.kwh.values() if total is not None
        )
        yield f"In the file: {imported} kWh of import, {exported} kWh of export"
    yield from (f"Note: {note}" for note in delivery.notes)
    if delivery.ignored_columns:
        yield f"Not used: {', '.join(delivery.ignored_columns)}"
    for rejection in delivery.rejections.order_by("id")[:_REJECTIONS_SHOWN]:
        yield f"Rejected, line {rejection.line}: {rejection.cause}"
    if delivery.rejected > _REJECTIONS_SHOWN:
        yield f"The page {delivery.get_absolute_url()} lists more of the rejected."
    if unmatched := metering.waiting_now(delivery)["unmatched"]:
        advice = "" if delivery.register_plan else " Add their sites, or run this with --register."
        yield f"Waiting for a site: {counted(unmatched, 'half-hour')}.{advice}"
    for finding in open_on_days_of(delivery)[:_REJECTIONS_SHOWN]:
        where = f"{finding.meter_point}, {finding.days}{' (on hold)' * finding.holds}"
        yield f"{finding.rule_label} at {where}: {finding.detail} See {finding.get_absolute_url()}"


def _figures(site_ids: Sequence[int], days: Days) -> Iterator[str]:
    snapshot, size = queries.latest_snapshot(), max(_SITE_DAYS_AT_ONCE // len(days), 1)
    for first in range(0, len(site_ids), size):
        some = site_ids[first : first + size]
        sites = Site.objects.in_bulk(some)
        for found in totals.of_sites(ints(some), days, snapshot=snapshot):
            yield from _site(sites[found.site_id], found)
        unrated = queries.unrated_days().filter(site__in=some, day__range=(days.first, days.last))
        if example := unrated.first():
            how_many, cause = counted(unrated.count(), "site-day"), example.get_obstacle_display()
            yield f"{how_many} can't be computed, such as {example.site} on {example.day}. {cause}."


def _site(site: Site, found: totals.Totals) -> Iterator[str]:
    incomplete = f" ({found.incomplete_days} incomplete)" if found.incomplete_days else ""
    when = f" on {formats.instant(found.peak_at)}" if found.peak_at else ""
    yield f"Site {site}, {found.days}{incomplete}"
    yield f"  Imported {found.import_kwh:f} kWh, exported {found.export_kwh:f} kWh"
    yield "  " + ", ".join(f"{each.label} {kwh:f}" for each, kwh in found.kwh_by_class) + " kWh"
    yield f"  Coincident peak {found.peak_kw:f} kW{when}"
    if len(found.kwh_by_meter_point) > 1:
        yield from (f"  {p} ({p.direction}): {kwh:f} kWh" for p, kwh in found.kwh_by_meter_point)

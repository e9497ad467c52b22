"""The jobs that take in deliveries, offer waiting reads again, and close days."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from billing.metering.models import OUTCOMES, Delivery
from billing.metering.operations import corrections, staging
from billing.metering.store import files, waiting
from billing.metering.validation.operations import checking
from billing.rating.engine.rater import Obstacle
from billing.rating.models import ChangeSet, Revision, Snapshot, UnratedDay
from billing.rating.operations import closing, intake, rerate
from billing.rating.store.sites import all_sites, lock_sites, site_batches
from larkspur.core import jobs
from larkspur.core.engine.columns import every_key, ints
from larkspur.core.engine.halfhours import Days, Ints
from larkspur.core.jobs import Batch, JobKind, Queue
from larkspur.core.models import Job
from tariffs.engine.timelines import Subject
from tariffs.models import Assertion, Link
from tariffs.store import reference
from tariffs.store.affected_sites import affected_by


def _delivery(delivery_id: int) -> Delivery:
    return Delivery.objects.select_related("source").get(pk=delivery_id)


def _totals(job: Job) -> dict[str, Any]:
    return dict(sum(map(Counter, job.batch_results()), Counter()))


def _read_file(job: Job) -> list[Batch]:
    delivery = _delivery(job.args["delivery"])
    is_file = delivery.kind == Delivery.Kind.FILE
    sizes = staging.stage(delivery) if is_file else corrections.stage(delivery)
    return [Batch({"batch": batch}, weight=half_hours) for batch, half_hours in sizes.items()]


def _take_in(job: Job, batch: int) -> dict[str, int]:
    delivery = _delivery(job.args["delivery"])
    return intake.take_in(delivery, files.unstage(delivery, batch))


def _count(job: Job) -> dict[str, Any] | None:
    delivery = _delivery(job.args["delivery"])
    if delivery.state != Delivery.State.RECEIVED or delivery.job_id != job.pk:
        return None
    totals = _totals(job)
    for outcome in OUTCOMES:
        setattr(delivery, outcome, getattr(delivery, outcome) + totals.get(outcome, 0))
    delivery.state = Delivery.State.PROCESSED
    delivery.save()
    corrections.retire_first_reading(delivery)
    if delivery.unmatched or delivery.parked:
        # An assertion made while the file was being taken in could not see these reads.
        jobs.start(TAKE_UP, by=None, delivery=delivery.pk)
    if delivery.parked:
        jobs.announce("reads_releasable", delivery=delivery.pk)
    return delivery.counts


INTAKE = JobKind(
    "rating.intake", "Take in delivery {delivery}", _read_file, _take_in, _count, Queue.LIVE
)


def _sites_to_look_at(job: Job) -> Ints:
    """Return the sites whose meter points an assertion or a manifest may have moved.

    A job that names neither looks at every site with parked reads.
    """
    if "assertion" in job.args:
        reached = affected_by(Assertion.objects.get(number=job.args["assertion"]))
        return reached.site_ids if Subject.CONTRACTS in reached.subjects else ints()
    if "snapshot" not in job.args:
        return waiting.parked_sites()
    change_set = Snapshot.objects.get(number=job.args["snapshot"]).change_set
    if change_set.cause != ChangeSet.Cause.MANIFEST:
        return ints()
    revised = Revision.objects.filter(change_set=change_set)
    return ints(revised.values_list("site", flat=True).distinct())


def _find_waiting(job: Job) -> Iterator[Batch]:
    if "delivery" in job.args:
        found = waiting.meters_without_a_site(delivery=job.args["delivery"])
    else:
        found = waiting.meters_without_a_site(sites=_sites_to_look_at(job))
    for delivery in np.unique(found["delivery"]).tolist():
        meters, days = (found[name][found["delivery"] == delivery] for name in ("meter", "days"))
        batch = staging.batch_numbers(reference.latest_sites(meters), days)
        for number in np.unique(batch):
            some = meters[batch == number].tolist()
            yield Batch({"delivery": delivery, "meters": some}, weight=len(some))


def _take_up(job: Job, delivery: int, meters: list[int]) -> None:
    intake.take_up(_delivery(delivery), ints(meters))


TAKE_UP = JobKind(
    "rating.take_up", "Take up unmatched reads", _find_waiting, _take_up, queue=Queue.LIVE
)


def _plan_close(job: Job) -> Iterator[Batch]:
    site_ids: Ints = ints(job.args["sites"]) if job.args["sites"] else all_sites()
    return site_batches(site_ids, len(Days.parse(job.args["days"])))


def _close(job: Job, site_ids: list[int]) -> dict[str, int]:
    days = Days.parse(job.args["days"])
    return closing.close_batch(job, ints(site_ids), days, job.args["known_at"])


def _finish_close(job: Job) -> dict[str, Any]:
    totals = _totals(job)
    if totals.get("closed"):
        jobs.start("validation.survey", by=None, day=Days.parse(job.args["days"]).last)
    return totals


CLOSE = JobKind("rating.close", "Close {days}", _plan_close, _close, _finish_close)


def _plan_validation(job: Job) -> Iterator[Batch]:
    return site_batches(all_sites(), len(Days.parse(job.args["days"])))


def _validate(job: Job, site_ids: list[int]) -> None:
    lock_sites(ints(site_ids))
    meters = ints(Link.objects.filter(site__in=site_ids).values_list("meter_point", flat=True))
    checking.check_stored(every_key(meters, Days.parse(job.args["days"]).numbers()))


VALIDATE = JobKind("validation.check", "Check the reads of {days}", _plan_validation, _validate)


def _find_blocked(job: Job) -> Iterator[Batch]:
    blocked = UnratedDay.objects.filter(obstacle=Obstacle.COUNTED_ELSEWHERE).order_by("site", "day")
    by_site: dict[int, list[Any]] = {}
    for site, day in blocked.values_list("site", "day"):
        by_site.setdefault(site, []).append(day)
    for site, days in by_site.items():
        yield Batch({"site": site, "days": str(Days(days[0], days[-1]))})


def _retry_blocked(job: Job, site: int, days: str) -> None:
    freed_by = Snapshot.objects.get(number=job.args["snapshot"]).change_set
    cause = ChangeSet.Cause(freed_by.cause)
    rerate.rerate_open_days(
        ints([site]), Days.parse(days), cause, freed_by.cause_id, freed_by.reason
    )


RETRY_BLOCKED = JobKind(
    "rating.retry_blocked",
    "Rate the site-days that waited for a meter point",
    _find_blocked,
    _retry_blocked,
)

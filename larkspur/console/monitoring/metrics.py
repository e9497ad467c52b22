"""Prometheus metrics. All are read from PostgreSQL, so every web process gives the same answer."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Count, Min, Sum
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily

from billing.metering.queries import parked_reads
from larkspur.console.queries import deadlines
from larkspur.console.schedule.queries import seconds_behind
from larkspur.core.jobs import Queue
from larkspur.core.models import Job, Step

LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True)
class Gauge:
    """`read` gives one number or, if there is a `label`, a number for each of its values."""

    name: str
    meaning: str
    read: Callable[[], float | Mapping[str, float]]
    label: str = ""

    def measure(self) -> GaugeMetricFamily:
        name, reading = f"larkspur_{self.name}", self.read()
        if not isinstance(reading, Mapping):
            return GaugeMetricFamily(name, self.meaning, value=reading)
        family = GaugeMetricFamily(name, self.meaning, labels=[self.label])
        for key, value in reading.items():
            family.add_metric([key], value)
        return family


def queue_ages() -> dict[str, float]:
    now = timezone.now()
    due = Step.objects.filter(state=Job.State.QUEUED, available_at__lte=now)
    oldest = dict(due.values_list("queue").annotate(Min("available_at")))
    return {queue: (now - oldest.get(queue, now)).total_seconds() for queue in Queue}


def queue_lengths() -> dict[str, float]:
    queued = Step.objects.filter(state=Job.State.QUEUED)
    counts = dict(queued.values_list("queue").annotate(Count("id")))
    return {queue: counts.get(queue, 0) for queue in Queue}


def active_jobs() -> int:
    return Job.objects.active().count()


def failed_jobs() -> int:
    return Job.objects.to_retry().count()


def parked_half_hours() -> int:
    return int(parked_reads().aggregate(total=Sum("half_hours", default=0))["total"])


def days_to_deadlines() -> dict[str, float]:
    return {deadline.kind: deadline.days_left for deadline in deadlines.coming([])}


def work_at_risk() -> dict[str, float]:
    coming = deadlines.coming(deadlines.undecided_work())
    return {deadline.kind: len(deadline.work) for deadline in coming}


GAUGES = [
    Gauge("queue_age_seconds", "How long the oldest step has been due.", queue_ages, "queue"),
    Gauge("queue_steps", "Steps of jobs that are waiting or running.", queue_lengths, "queue"),
    Gauge("active_jobs", "Jobs that are queued or running.", active_jobs),
    Gauge("failed_jobs", "Jobs that have stopped and wait to be retried.", failed_jobs),
    Gauge("schedule_behind_seconds", "How long the next run has been due.", seconds_behind),
    Gauge("parked_half_hours", "Half-hours of reads that are parked.", parked_half_hours),
    Gauge("deadline_days", "Days until the next of each deadline.", days_to_deadlines, "deadline"),
    Gauge("deadline_work", "Undecided work that would miss it.", work_at_risk, "deadline"),
]


class Gauges:
    def collect(self) -> Iterator[GaugeMetricFamily]:
        return (gauge.measure() for gauge in GAUGES)


def view(request: HttpRequest) -> HttpResponse:
    if not _may_read(request):
        advice = "Send the value of LARKSPUR_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(advice, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(Gauges()), CONTENT_TYPE_LATEST)


def _may_read(request: HttpRequest) -> bool:
    """Without a token, only an installation that has no public address shows its metrics."""
    if token := settings.LARKSPUR_METRICS_TOKEN:
        return constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}")
    is_private = urlsplit(settings.LARKSPUR_URL).hostname in LOOPBACK
    return is_private and request.META["REMOTE_ADDR"] in LOOPBACK

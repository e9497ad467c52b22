"""The job that keeps the schedule: it starts one run, waits for all that follows, and goes on.

Each step holds the installation's row, and commits a run with its job, so none starts twice.
"""

from datetime import datetime

from django.conf import settings
from django.db.models import F, Q
from django.utils import timezone

from larkspur.console.schedule import queries
from larkspur.console.schedule.models import Run
from larkspur.console.schedule.operations import duties
from larkspur.console.schedule.refusals import ScheduleStopped
from larkspur.core import clock
from larkspur.core.jobs import Wait
from larkspur.core.models import Installation, Job

SHORTEST_PAUSE_SECONDS = 0.05
LONGEST_PAUSE_SECONDS = 2.0


def lock() -> Installation:
    return Installation.objects.select_for_update(no_key=True).get()


def take_turn(job: Job) -> Wait | None:
    """In a sandbox the job has `until`, and takes the clock there by way of each due time."""
    lock()
    until = datetime.fromisoformat(job.args["until"]) if "until" in job.args else None
    is_paused = queries.pause() is not None
    if is_paused and not until:
        return None
    if busy_since := _busy_since(job):
        waited = (timezone.now() - busy_since).total_seconds()
        return Wait(min(max(waited / 20, SHORTEST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS))
    if failed := queries.failed_run():
        if until:
            raise ScheduleStopped(run=failed)
        return None
    for due in () if is_paused else queries.due_by(until or clock.now()):
        _bring_clock_to(due.at)
        started = duties.START[due.duty](due)
        Run.objects.create(
            day=due.day,
            duty=due.duty,
            due_at=due.at,
            days_behind=due.days_behind,
            started_at=clock.now(),
            job=started,
        )
        Job.objects.filter(pk=job.pk, done__lt=F("total")).update(done=F("done") + 1)
        if started:
            return Wait(SHORTEST_PAUSE_SECONDS)
    if until:
        _bring_clock_to(until)
    return None


def _bring_clock_to(instant: datetime) -> None:
    if clock.is_sandbox() and instant > clock.now():
        clock.move(instant, by=None)


def _busy_since(keeper: Job) -> datetime | None:
    """Return when the oldest job that has to end first was started.

    A sandbox's clock must not move under any work. Production is never idle, so there it is the
    last run, and the deliveries, assertions and publications that were being followed as it ended.
    """
    active = Job.objects.active().exclude(kind=keeper.kind)
    if not clock.is_sandbox():
        last = queries.RUNS.exclude(job=None).first()
        ended = last.job.finished_at if last and last.job else None
        follow_ups = Q(
            kind__in=[kind for kinds in settings.SUBSCRIBERS.values() for kind in kinds],
            created_at__lte=max(keeper.created_at, ended or keeper.created_at),
        )
        active = active.filter(follow_ups | Q(pk=last.job_id) if last else follow_ups)
    return active.order_by("id").values_list("created_at", flat=True).first()

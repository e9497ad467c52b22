"""Going live, pausing, moving a sandbox's clock, and starting the runs that are due."""

from datetime import date, datetime
from typing import Any

from django.db import transaction

from larkspur.console.schedule import queries, refusals
from larkspur.console.schedule.engine import Due
from larkspur.console.schedule.forecast import Forecast, forecast
from larkspur.console.schedule.models import Pause, Run
from larkspur.console.schedule.operations import scheduler
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.halfhours import LONGEST_RANGE_DAYS, require_day
from larkspur.core.models import Job, User
from larkspur.core.refusals import TooManyDays, require_reason
from larkspur.core.roles import Role, require_role
from larkspur.core.web import formats


@transaction.atomic
def set_go_live(*, go_live: date | None, by: User | None) -> None:
    """Set the go-live day. After the first run it can only be moved later, during a pause."""
    require_role(by, Role.ADMIN)
    installation = scheduler.lock()
    if go_live == installation.go_live:
        return
    _require_changeable(go_live)
    installation.go_live = go_live and require_day(go_live, "go_live")
    installation.go_live_set_at = clock.now()
    installation.save(update_fields=["go_live", "go_live_set_at"])
    text = f"set the go-live day to {go_live}" if go_live else "took away the go-live day"
    activity.log("schedule.go_live", text, by=by)


def _require_changeable(go_live: date | None) -> None:
    if (present := queries.go_live()) and go_live != present and Run.objects.exists():
        is_later = go_live is not None and go_live > present
        if not (is_later and queries.pause()):
            raise refusals.AlreadyLive(day=present)


def preview_go_live(
    *, go_live: date | None, bills_from: date | None, by: User | None
) -> Forecast | None:
    """Return what going live would do, or refuse as it would. Without a day, nothing runs."""
    require_role(by, Role.ADMIN)
    _require_changeable(go_live)
    if go_live is None:
        return None
    first_to_bill = bills_from and require_day(bills_from, "bills_from")
    return forecast(require_day(go_live, "go_live"), first_to_bill)


@transaction.atomic
def cut_over(*, go_live: date | None, bills_from: date | None, by: User | None) -> None:
    """Set both days together, so that no run sees one without the other."""
    set_go_live(go_live=go_live, by=by)
    set_bills_from(bills_from=bills_from, by=by)


@transaction.atomic
def pause(*, reason: str, by: User | None) -> Pause:
    """Start no more runs until the schedule is resumed. One that has started goes on to its end."""
    require_role(by, Role.ADMIN)
    reason = require_reason(reason)
    scheduler.lock()
    if in_force := queries.pause():
        raise refusals.AlreadyPaused(reason=in_force.reason)
    activity.log("schedule.paused", f"paused the schedule: {reason}", by=by)
    return Pause.objects.create(reason=reason, paused_by=by, paused_at=clock.now())


def preview_resume(*, by: User | None) -> Forecast | None:
    """Return what resuming would catch up, or refuse as it would."""
    require_role(by, Role.ADMIN)
    if not queries.pause():
        raise refusals.NotPaused
    return preview_go_live(go_live=queries.go_live(), bills_from=queries.bills_from(), by=by)


@transaction.atomic
def resume(*, by: User | None) -> None:
    """End the pause. The schedule then catches up what it missed, in order."""
    require_role(by, Role.ADMIN)
    scheduler.lock()
    if not Pause.objects.filter(resumed_at=None).update(resumed_at=clock.now()):
        raise refusals.NotPaused
    activity.log("schedule.resumed", "resumed the schedule", by=by)


@transaction.atomic
def set_bills_from(*, bills_from: date | None, by: User | None) -> None:
    """Say that days before this one were billed elsewhere, at sites without a day of their own."""
    require_role(by, Role.ADMIN)
    installation = scheduler.lock()
    if bills_from == installation.bills_from:
        return
    installation.bills_from = bills_from and require_day(bills_from, "bills_from")
    installation.save(update_fields=["bills_from"])
    jobs.announce("bills_from_changed", by=by)
    text = f"set the first day to bill to {bills_from}" if bills_from else "chose to bill every day"
    activity.log("schedule.bills_from", text, by=by)


@transaction.atomic
def move_clock(*, now: datetime, by: User | None, run_schedule: bool = False) -> Job | None:
    """Return the job that runs what falls due on the way, if that is asked for and there is any."""
    count = len(due_on_the_way(now=now, by=by, run_schedule=run_schedule))
    # The job only takes the clock forward, and a first move may go back.
    clock.move(min(now, clock.now()) if count else now, by=by)
    text = f"moved the clock to {formats.instant(now)}{', running the schedule' if count else ''}"
    activity.log("clock.moved", text, by=by)
    return _start_keeper(now, count, by, until=now.isoformat()) if count else None


@transaction.atomic
def due_on_the_way(*, now: datetime, by: User | None, run_schedule: bool) -> list[Due]:
    """Return what a move would run, or why it is refused."""
    clock.require_movable(now, by=by)
    if moving := queries.keeper():
        raise refusals.ClockIsMoving(job=moving.pk)
    if not run_schedule or queries.pause() or not (first := next(queries.due_by(now), None)):
        return []
    if failed := queries.failed_run():
        raise refusals.ScheduleStopped(run=failed)
    if (days := (now - first.at).days) > LONGEST_RANGE_DAYS:
        raise TooManyDays(count=days, limit=LONGEST_RANGE_DAYS, field="now")
    return list(queries.due_by(now))


@transaction.atomic
def start_what_is_due() -> Job | None:
    """Start the scheduler if a run is due.

    In a sandbox nothing runs unless a move of the clock asks for it.
    """
    if clock.is_sandbox():
        return None
    scheduler.lock()
    if queries.keeper() or queries.stopped_by() or queries.pause():
        return None
    now = clock.now()
    count = sum(1 for _ in queries.due_by(now))
    return _start_keeper(now, count, None) if count else None


def _start_keeper(up_to: datetime, count: int, by: User | None, **args: Any) -> Job:
    job = jobs.start("schedule.keep", by=by, up_to=formats.instant(up_to), **args)
    job.total = count
    job.save(update_fields=["total"])
    return job


@transaction.atomic
def pass_over_failed_run(*, reason: str, by: User | None) -> Run:
    """Let the schedule go on. The run's job stays failed, and can still be retried."""
    require_role(by, Role.ADMIN)
    scheduler.lock()
    if not (run := queries.failed_run()):
        raise refusals.NoFailedRun
    run.passed_over_because = require_reason(reason)
    run.save(update_fields=["passed_over_because"])
    text = f"passed over the failed run “{run}”: {run.passed_over_because}"
    activity.log("schedule.passed_over", text, by=by, subject=run.job)
    return run

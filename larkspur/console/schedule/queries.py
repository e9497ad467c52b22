"""Where the schedule stands, and what comes next."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import takewhile

from django.conf import settings
from django.db.models import Max

from billing.invoices.queries.periods import any_site_has_a_cycle
from billing.metering.engine.source_days import MARKET_TIME
from billing.metering.models import Source
from billing.metering.queries import sources_of_nem12
from larkspur.console.schedule.engine import Due, Duty, Timetable
from larkspur.console.schedule.models import Pause, Run
from larkspur.core import clock
from larkspur.core.engine.duedates import DeadlineKind
from larkspur.core.engine.halfhours import ONE_DAY, Days, day_end
from larkspur.core.models import Installation, Job

RUNS = Run.objects.select_related("job").order_by("-id")
_KEEPERS = Job.objects.filter(kind="schedule.keep")
MARKET_WINDOW = "market_window"
# Every duty that applies at all comes round within this time.
_LONGEST_ROUND = timedelta(days=62)


@dataclass(frozen=True)
class Upcoming:
    """`kind` is a `Duty`, or `MARKET_WINDOW`."""

    at: datetime
    kind: str
    title: str


def go_live() -> date | None:
    return Installation.objects.get().go_live


def bills_from() -> date | None:
    return Installation.objects.get().bills_from


def pause() -> Pause | None:
    """Return the pause that is in force, if there is one."""
    return Pause.objects.select_related("paused_by").filter(resumed_at=None).first()


def days_skipped_by(later_go_live: date) -> Days | None:
    """Return the days that the schedule would never close if its go-live day became this one."""
    if not (now_live := go_live()) or not RUNS.exists():
        return None
    last = RUNS.filter(duty=Duty.CLOSE).first()
    first = max(now_live, last.due.day_to_close + ONE_DAY) if last else now_live
    return Days(first, later_go_live - ONE_DAY) or None


def timetable(first_day: date) -> Timetable:
    longest = Source.objects.aggregate(hours=Max("allowed_lateness_hours"))["hours"]
    hours = Source().allowed_lateness_hours if longest is None else longest
    own_days = tuple(
        (MARKET_TIME, timedelta(seconds=int(source.allowed_lateness_hours * 3600)))
        for source in sources_of_nem12()
    )
    lateness = timedelta(seconds=int(hours * 3600))
    return Timetable(
        first_day, settings.TERMS, clock.zone(), lateness, own_days, any_site_has_a_cycle()
    )


def remaining() -> Iterator[Due]:
    """Return all that has not been started, in order. Nothing without a go-live day."""
    first_day, last = go_live(), RUNS.first()
    return timetable(first_day).after(last.due if last else None) if first_day else iter(())


def due_by(instant: datetime) -> Iterator[Due]:
    return takewhile(lambda due: due.at <= instant, remaining())


def upcoming(now: datetime) -> list[Upcoming]:
    """Return the next of each duty, overdue or not, and the market window's next close."""
    firsts: dict[Duty, Due] = {}
    for due in remaining():
        firsts.setdefault(due.duty, due)
        if due.day > next(iter(firsts.values())).day + _LONGEST_ROUND:
            break
    duties = [Upcoming(due.at, due.duty.value, due.title) for due in firsts.values()]
    return sorted([*duties, _next_window(now)], key=lambda each: each.at)


def _next_window(now: datetime) -> Upcoming:
    today = now.astimezone(clock.zone()).date()
    window = DeadlineKind.MARKET_WINDOW
    on = settings.TERMS.next_deadline(window, today)
    title = f"The market's window for {settings.TERMS.period_named(window, on)} closes"
    return Upcoming(day_end(on, clock.zone()), MARKET_WINDOW, title)


def keeper() -> Job | None:
    """Return the job that is now working through what is due."""
    return _KEEPERS.filter(state__in=Job.ACTIVE).first()


def failed_run() -> Run | None:
    """Return the run at which the schedule has stopped."""
    last = RUNS.first()
    return last if last and last.state == Job.State.FAILED else None


def stopped_by() -> Job | None:
    """Return the failed job that holds the schedule up: a run's, or the scheduler's own."""
    if run := failed_run():
        return run.job
    failed = _KEEPERS.filter(state=Job.State.FAILED).order_by("id").last()
    is_overtaken = failed and _KEEPERS.filter(id__gt=failed.pk).exists()
    return None if is_overtaken else failed


def seconds_behind() -> float:
    now = clock.now()
    return next(((now - due.at).total_seconds() for due in due_by(now)), 0)

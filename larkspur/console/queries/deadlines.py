"""The bill run, the market window and the eligibility run, beside the work that would miss them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.urls import reverse

from billing.metering.queries import parked_waiting
from billing.rating.models import Undecided, UnratedDay
from larkspur.console.schedule import queries as schedule
from larkspur.console.schedule.engine import Duty
from larkspur.core import clock
from larkspur.core.engine.duedates import NEAR_DAYS, DeadlineKind, add_months
from larkspur.core.engine.wording import counted
from larkspur.core.web import formats
from replays.models import Manifest
from replays.queries import MANIFESTS

BILL, WINDOW, ELIGIBILITY = KINDS = (
    Duty.BILL.value,
    schedule.MARKET_WINDOW,
    Duty.ELIGIBILITY.value,
)
_RULES = dict(zip(KINDS, DeadlineKind, strict=True))
COSTS = {name: f"A change after it can cost {kind.cost}." for name, kind in _RULES.items()}


@dataclass(frozen=True)
class Work:
    """Something undecided, that may yet change the figures of these days."""

    title: str
    url: str
    days: Iterable[date]


@dataclass(frozen=True)
class Deadline:
    """For a market window, `on` is its last day."""

    kind: str
    on: date
    title: str
    days_left: int
    is_past: bool
    work: list[Work]

    @property
    def cost(self) -> str:
        return COSTS[self.kind]

    @property
    def is_pressing(self) -> bool:
        return bool(self.work) and 0 <= self.days_left <= NEAR_DAYS

    @property
    def when(self) -> str:
        if self.days_left < 0:
            return "missed" if self.is_past else "overdue"
        return {0: "today", 1: "tomorrow"}.get(self.days_left, f"in {self.days_left} days")


def undecided_work(parked: Sequence[Any] | None = None) -> list[Work]:
    """Return the work that awaits a decision. A caller that has `parked_waiting()` passes it."""
    deliveries = parked_waiting() if parked is None else parked
    covering = MANIFESTS.filter(Exists(Undecided.objects.filter(manifest=OuterRef("pk"))))
    return [*map(_of_delivery, deliveries), *map(_of_manifest, covering.reverse()), *_unrated()]


def coming(work: Sequence[Work]) -> list[Deadline]:
    """Return the next of each kind.

    Without a go-live day no run is due, and there is only the window.
    """
    found = []
    for each in schedule.upcoming(clock.now()):
        if each.kind in KINDS:
            last_moment = each.at - timedelta(seconds=each.kind == WINDOW)
            on = last_moment.astimezone(clock.zone()).date()
            if settings.TERMS.is_daily(_RULES[each.kind]):
                today = clock.today()
                on = min((last for last in _windows(work) if last >= today), default=today)
            found.append(_deadline(each.kind, on, work))
    return sorted(found, key=lambda each: each.on)


def _windows(work: Sequence[Work]) -> set[date]:
    """Return the last days of this work's windows.

    Where a window closes every day, these are the ones worth showing.
    """
    return {settings.TERMS.market_window_last_day(day) for each in work for day in each.days}


def _previous(deadline: Deadline, work: Sequence[Work]) -> date:
    if not settings.TERMS.is_daily(_RULES[deadline.kind]):
        return add_months(deadline.on, -1)
    today = clock.today()
    return max((on for on in _windows(work) if on < today), default=today - timedelta(days=1))


def missed(next_ones: Sequence[Deadline], work: Sequence[Work]) -> list[Deadline]:
    """Return the last bill run and the last window, where work is too late for them."""
    go_live = schedule.go_live()
    before = [(each.kind, _previous(each, work)) for each in next_ones]
    passed = [
        _deadline(kind, on, work, is_past=True)
        for kind, on in before
        if kind != ELIGIBILITY
        and go_live
        and go_live <= settings.TERMS.days_covered(_RULES[kind], on).last
    ]
    return [each for each in passed if each.work]


def timeline(work: Sequence[Work]) -> list[Deadline]:
    next_ones = coming(work)
    return [*missed(next_ones, work), *next_ones]


def _deadline(kind: str, on: date, work: Sequence[Work], is_past: bool = False) -> Deadline:
    bound = settings.TERMS.days_covered(_RULES[kind], on)
    period = settings.TERMS.period_named(_RULES[kind], on, month="%B")
    title = {
        BILL: f"Bill run for {period}",
        WINDOW: f"Market window for {period} closes",
        ELIGIBILITY: "Eligibility run",
    }[kind]
    behind = [each for each in work if any(day in bound for day in each.days)]
    return Deadline(kind, on, title, (on - clock.today()).days, is_past, behind)


def _of_delivery(delivery: Any) -> Work:
    title = f"Parked reads of {delivery}"
    if not hasattr(delivery, "sign_off"):
        title += ", not signed off"
    return Work(title, delivery.get_absolute_url(), delivery.parked_days)


def _of_manifest(manifest: Manifest) -> Work:
    title = f"Manifest {manifest.pk}, {manifest.mode}: {formats.words(manifest.state).lower()}"
    return Work(title, manifest.get_absolute_url(), manifest.days)


def _unrated() -> Iterator[Work]:
    if days := list(UnratedDay.objects.values_list("day", flat=True).distinct()):
        title = f"Site-days that can't be computed, on {counted(len(days), 'day')}"
        yield Work(title, reverse("unrated"), days)

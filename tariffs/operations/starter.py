"""A plan to rate a first file on, before anyone has entered a real one."""

from decimal import Decimal

from larkspur.core.engine.halfhours import EARLIEST_DAY, Days
from tariffs.engine.time_of_use import (
    NO_EXCEPTIONS,
    WEEKDAYS,
    Band,
    RateClass,
    Span,
    regular_classes,
)
from tariffs.models import Assertion, Calendar, Contract, PlanTerms
from tariffs.operations.asserting import asserting
from tariffs.operations.calendars import calendar_named, put_days, stored_days
from tariffs.operations.plans import by_class, put_terms
from tariffs.store.changes import Change

CALENDAR = "STARTER"
FLEX = "STARTER-FLEX"
DEMAND = "STARTER-DEMAND"
BANDS = (
    Band(WEEKDAYS, Span.parse("07:00", "11:00"), RateClass.PEAK),
    Band(WEEKDAYS, Span.parse("11:00", "22:00"), RateClass.SHOULDER),
)


def starter_plan(days: Days) -> str:
    """Give the starter plan's code, after growing its calendar to cover these days."""
    reason = "Sites registered from a file need a plan, and a calendar for the file's days."
    with asserting(None, reason, f"made the starter plan cover {days}") as change:
        calendar = calendar_named(CALENDAR)
        _add_days(change, calendar, days)
        _ensure_plan(change, DEMAND, calendar, "0.14 0.20 0.30 0.60", demand_price="14")
        _ensure_plan(change, FLEX, calendar, "0.18 0.26 0.38 0.75", demand_price="0")
    return FLEX


def grow_starter_calendar(days: Days) -> Assertion | None:
    """Add to the starter calendar those of these days that it lacks, if any site relies on it."""
    calendar = Calendar.objects.filter(code=CALENDAR).first()
    if calendar is None or all(map(stored_days(calendar, days).get, days)):
        return None
    if not Contract.objects.filter(plan__terms__calendar=calendar).exists():
        return None
    reason = "Reads arrived for days that the starter calendar did not have."
    with asserting(None, reason, f"made the starter calendar cover {days}") as change:
        _add_days(change, calendar, days)
    return change.assertion


def _add_days(change: Change, calendar: Calendar, days: Days) -> None:
    stored = stored_days(calendar, days)
    rows = {
        day: (regular_classes(day.isoweekday(), RateClass.OFF_PEAK, BANDS), NO_EXCEPTIONS)
        for day in days
        if day not in stored
    }
    put_days(change, calendar, rows)


def _ensure_plan(
    change: Change, code: str, calendar: Calendar, prices: str, demand_price: str
) -> None:
    if PlanTerms.objects.filter(plan__code=code).exists():
        return
    figures = {
        **by_class("multiplier", _in_class_order("1.01 1.02 1.06 1.09")),
        **by_class("price", _in_class_order(prices)),
        "demand_price": Decimal(demand_price),
        "daily_charge": Decimal("1.10"),
        "export_price": Decimal("0.05"),
        "tax_rate": Decimal("0.1"),
        "threshold_kw": Decimal(25) if code == FLEX else None,
    }
    put_terms(change, code, EARLIEST_DAY, calendar, DEMAND if code == FLEX else None, figures)


def _in_class_order(figures: str) -> dict[RateClass, Decimal]:
    return dict(zip(RateClass, map(Decimal, figures.split()), strict=True))

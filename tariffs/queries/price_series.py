"""Reads of price series, as they are known now or were known at a horizon."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django.db.models import Count, Max, Min, Q, QuerySet

from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.halfhours import HALF_HOUR, Days
from tariffs.engine import prices
from tariffs.engine.plan_terms import from_text
from tariffs.models import Plan, PlanTerms, PriceSeries, PriceSheet, SeriesDay
from tariffs.queries.effective import as_known


@dataclass(frozen=True)
class HalfHourPrice:
    interval_start: datetime
    price: Decimal | None


def all_series() -> QuerySet[Any]:
    return PriceSeries.objects.annotate(
        first_day=Min("days__day"),
        last_day=Max("days__day"),
        day_count=Count("days"),
        incomplete_days=Count("days", filter=Q(days__prices__contains=prices.MISSING)),
    ).order_by("code")


def days_of(series: PriceSeries, days: Days, horizon: int) -> QuerySet[Any]:
    which = Q(series_id=series.pk, day__range=(days.first, days.last))
    return as_known(SeriesDay, horizon, which).order_by("day")


def half_hours(version: Any) -> list[HalfHourPrice]:
    """Return a day's prices per kWh, each with the local time at which it starts."""
    zone = clock.zone()
    start = halfhours.day_start(version.day, zone)
    return [
        HalfHourPrice(
            datetime.fromtimestamp(start.timestamp() + index * HALF_HOUR.seconds, zone), price
        )
        for index, price in enumerate(prices.per_kwh(version.prices))
    ]


def prices_by_day(
    series: PriceSeries, days: Days, horizon: int
) -> dict[date, list[Decimal | None]]:
    return {row.day: prices.per_kwh(row.prices) for row in days_of(series, days, horizon)}


def sheet_rows(series: PriceSeries, days: Days, horizon: int) -> list[tuple[Any, ...]]:
    """Return a sheet that can be edited and loaded again."""
    known = (each for row in days_of(series, days, horizon) for each in half_hours(row))
    rows = [(e.interval_start.isoformat(), e.price) for e in known if e.price is not None]
    return [("interval_start", "price"), *rows]


def sheets() -> QuerySet[PriceSheet]:
    return PriceSheet.objects.defer("content").select_related("received_by").order_by("-id")


def plans_reading(series: PriceSeries) -> list[Plan]:
    terms = PlanTerms.objects.filter(charges__contains='"series"').select_related("plan")
    plans = {each.plan for each in terms if series.code in from_text(each.charges or "").series}
    return sorted(plans, key=str)

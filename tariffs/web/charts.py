"""The heat map of a calendar year, and the charts of a price series."""

from collections.abc import Callable, Mapping
from datetime import date
from decimal import Decimal
from statistics import mean
from typing import Any

from larkspur.core import clock
from larkspur.core.engine.halfhours import Days, wall_slots, wall_time
from larkspur.core.web.charts import Chart, Series
from tariffs.engine.time_of_use import ALL_DAY, runs
from tariffs.queries.day_strips import Strip

DAY_WIDTH, SLOT_HEIGHT = 3, 4


def year_map(year: list[Strip]) -> dict[str, Any]:
    """Return the blocks of a year's heat map. Days run across, and the time of day runs down."""
    blocks = [
        {
            "x": days.start * DAY_WIDTH,
            "width": len(days) * DAY_WIDTH,
            "y": stretch.span.start * SLOT_HEIGHT,
            "height": len(stretch.span) * SLOT_HEIGHT,
            "name": stretch.rate_class.name,
        }
        for days, stretches in runs([strip.stretches for strip in year])
        for stretch in stretches
    ]
    months = [
        {"x": days.start * DAY_WIDTH, "width": len(days) * DAY_WIDTH, "first": first}
        for days, first in runs([strip.day.replace(day=1) for strip in year])
    ]
    return {
        "blocks": blocks,
        "months": months,
        "marks": [
            (place * DAY_WIDTH, strip) for place, strip in enumerate(year) if strip.exceptions
        ],
        "times": [(slot * SLOT_HEIGHT, wall_time(slot)) for slot in range(0, ALL_DAY.end + 1, 12)],
        "missing": sum(strip.version is None for strip in year),
    }


PricesByHorizon = Mapping[int, Mapping[date, list[Decimal | None]]]


def daily_prices(days: Days, known: PricesByHorizon, links: list[str]) -> Chart:
    """Chart each day's mean price: with its range, or beside the mean at another horizon."""

    def line(label: str, horizon: int, measure: Callable[[list[Decimal]], Decimal]) -> Series:
        by_day = ([p for p in known[horizon].get(day, ()) if p is not None] for day in days)
        return Series(label, [round(measure(each), 5) if each else None for each in by_day], "line")

    if len(known) > 1:
        lines = [line(f"Mean, after assertion {horizon}", horizon, mean) for horizon in known]
    else:
        measures: dict[str, Any] = {"Mean": mean, "Highest": max, "Lowest": min}
        lines = [line(label, max(known), measure) for label, measure in measures.items()]
    labels = [f"{day.day} {day:%b}" for day in days]
    return Chart(
        "Prices by day", f"{clock.currency()}/kWh", labels, lines, links=links, x_title="Day"
    )


def half_hourly_prices(day: date, known: PricesByHorizon) -> Chart:
    labels = [wall_time(slot) for slot in wall_slots(day, clock.zone())]
    lines = [
        Series(f"After assertion {horizon}" if len(known) > 1 else "Price", prices[day], "line")
        for horizon, prices in known.items()
        if day in prices
    ]
    return Chart("Prices by half-hour", f"{clock.currency()}/kWh", labels, lines)

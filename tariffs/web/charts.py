"""The heat map of a calendar year."""

from typing import Any

from larkspur.core.engine.halfhours import wall_time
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

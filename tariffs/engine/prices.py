"""A day of a price series, as it is stored: whole hundred-millionths of the currency for a kWh.

A sheet may end within a day, so a day can lack some prices until another sheet gives them.
"""

from collections.abc import Mapping
from decimal import Decimal

from larkspur.core.engine.units import plain
from tariffs.engine.charges.charge import SERIES_PLACES

MISSING = "?"


def per_kwh(stored: str) -> list[Decimal | None]:
    """Return the price of each of the day's half-hours, or `None` where there is none yet."""
    return [
        None if price == MISSING else plain(Decimal(price).scaleb(-SERIES_PLACES))
        for price in stored.split()
    ]


def merged(stored: str | None, given: Mapping[int, int], half_hours: int) -> str:
    """Return a day with the prices that are given by index, and the stored ones elsewhere."""
    prices = stored.split() if stored else [MISSING] * half_hours
    return " ".join(str(given.get(index, price)) for index, price in enumerate(prices))

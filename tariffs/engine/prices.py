"""A day of a price series, as it is stored: whole hundred-millionths of the currency for a kWh."""

from collections.abc import Iterable
from decimal import Decimal

from larkspur.core.engine.units import plain
from tariffs.engine.charges.charge import SERIES_PLACES


def per_kwh(stored: str) -> list[Decimal]:
    """Return the price of each of the day's half-hours."""
    return [plain(Decimal(price).scaleb(-SERIES_PLACES)) for price in stored.split()]


def as_stored(prices: Iterable[int]) -> str:
    return " ".join(map(str, prices))

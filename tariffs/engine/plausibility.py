"""Warnings about charges that are valid, but were probably typed in the wrong unit."""

from decimal import Decimal

from tariffs.engine.charges import ChargeList
from tariffs.engine.charges.energy import MeteredEnergy

UNLIKELY_PRICE_PER_KWH = 5
_UNLIKELY_TAX_RATE = Decimal("0.01")


def doubts(charges: ChargeList) -> list[str]:
    """Name each price that looks like cents, and each tax that looks like a fraction of itself."""
    found = []
    for charge in charges:
        if isinstance(charge, MeteredEnergy):
            prices = [charge.price or 0, *(step.price for step in charge.steps)]
            if max(prices) > UNLIKELY_PRICE_PER_KWH:
                found.append(f"{charge.name} is very high for a kWh. 45 cents is entered as 0.45.")
        if 0 < charge.tax_rate < _UNLIKELY_TAX_RATE:
            found.append(f"The tax on {charge.name} is under 1%. Check that this is meant.")
    return found

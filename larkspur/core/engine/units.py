"""Exact conversions between the integers that are stored and the decimals that people read."""

from decimal import ROUND_HALF_UP, Decimal
from typing import SupportsInt

MICRO = 10**6


def kwh(energy_micro_kwh: SupportsInt) -> Decimal:
    return plain(Decimal(int(energy_micro_kwh)).scaleb(-6))


def kw(power_pico_kw: SupportsInt) -> Decimal:
    """Millionths of a kWh times millionths of a multiplier leave a peak with twelve places."""
    return plain(Decimal(int(power_pico_kw)).scaleb(-12))


def pico_kw(power_kw: Decimal) -> int:
    return int(power_kw.scaleb(12))


def rounded(value: Decimal, places: int) -> Decimal:
    """Round half up. Adding 0 drops the sign that a small negative figure would keep, as -0.00."""
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP) + 0


def to_cents(amount: Decimal) -> Decimal:
    return rounded(amount, 2)


def plain(value: Decimal) -> Decimal:
    """Return the same number without trailing zeros.

    Print it with `:f`, which never uses an exponent.
    """
    return Decimal(f"{value.normalize():zf}")

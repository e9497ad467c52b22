"""How far apart two bills for the same period are, and the likeliest reason."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from billing.invoices.engine.bills import Line
from larkspur.core.engine.halfhours import ONE_DAY, Days
from larkspur.core.engine.wording import counted

CENT = Decimal("0.01")
# The largest difference in each band of size. One more band has all that are larger.
SIZE_LIMITS = tuple(map(Decimal, ("0.05", "1", "10", "100")))


class Cause(StrEnum):
    ROUNDING = "rounding"
    DAYS = "days"
    ENERGY = "energy"
    TAX = "tax"
    ONE_CHARGE = "one_charge"
    ESTIMATES = "estimates"
    PRICES = "prices"
    UNKNOWN = "unknown"


CAUSE_LABELS = {
    Cause.ROUNDING: "Rounding",
    Cause.DAYS: "Different days",
    Cause.ENERGY: "Different kWh",
    Cause.TAX: "Tax alone",
    Cause.ONE_CHARGE: "One whole charge",
    Cause.ESTIMATES: "Estimated reads",
    Cause.PRICES: "Same kWh, different prices",
    Cause.UNKNOWN: "Not known",
}


@dataclass(frozen=True)
class OldBill:
    """What the old system billed. It need not have given its tax or kWh."""

    total: Decimal
    tax: Decimal | None = None
    kwh: Decimal | None = None


@dataclass(frozen=True)
class NewBill:
    """What Larkspur would bill. `days_left_out` of the period had no supply or no customer."""

    total: Decimal
    tax: Decimal
    kwh: Decimal
    lines: Sequence[Line]
    estimated_intervals: int = 0
    days_left_out: int = 0


def left_out(billed: Sequence[Days], periods: Sequence[Days]) -> list[Days]:
    """Return the gaps between a site's old invoices, and its periods before or after them all.

    `billed` is in order of first day.
    """
    if not billed:
        return list(periods)
    gaps, until = [], billed[0].last
    for days in billed[1:]:
        if days.first > until + ONE_DAY:
            gaps.append(Days(until + ONE_DAY, days.first - ONE_DAY))
        until = max(until, days.last)
    return gaps + [each for each in periods if each.last < billed[0].first or each.first > until]


def size_band(difference: Decimal) -> int:
    """Return a difference's band, counted from 0 for the smallest."""
    return sum(abs(difference) > limit for limit in SIZE_LIMITS)


def likeliest_cause(old: OldBill, new: NewBill) -> tuple[Cause, str]:
    """Return why two totals probably differ, with a sentence. It is a lead, and no proof."""
    difference = new.total - old.total
    if new.days_left_out:
        left_out = counted(new.days_left_out, "day")
        return Cause.DAYS, f"Larkspur has no supply or no customer on {left_out}."
    if old.kwh is not None and not _same_energy(old.kwh, new.kwh):
        return Cause.ENERGY, _energy_apart(old.kwh, new, difference)
    if abs(difference) <= CENT * (len(new.lines) + 1) / 2:
        return Cause.ROUNDING, "It is within half a cent for each line and the tax."
    if old.tax is not None and new.tax - old.tax == difference:
        return Cause.TAX, "The charges before tax agree."
    if new.tax and new.tax == difference:
        return Cause.TAX, "The old total equals Larkspur's before tax. Does the sheet leave it out?"
    for line in new.lines:
        if abs(line.amount * (1 + (line.tax_rate or 0)) - difference) <= CENT:
            return Cause.ONE_CHARGE, f"It equals “{line.description}” with its tax."
    if old.kwh is not None:
        return Cause.PRICES, "The kWh agree, so check the prices, the times of use and any fees."
    if new.estimated_intervals:
        return Cause.ESTIMATES, _estimates(new)
    return Cause.UNKNOWN, "Add the old system's kWh and tax to the sheet to narrow it down."


def _energy_apart(old_kwh: Decimal, new: NewBill, difference: Decimal) -> str:
    apart = f"{abs(new.kwh - old_kwh):,.3f}".rstrip("0").rstrip(".")
    sentence = f"Larkspur has {apart} kWh {'more' if new.kwh > old_kwh else 'less'}."
    if (new.kwh - old_kwh) * difference < 0:
        sentence += " Its total differs the other way, so check the prices too."
    return f"{sentence} {_estimates(new)}" if new.estimated_intervals else sentence


def _estimates(new: NewBill) -> str:
    return f"Larkspur's bill has {counted(new.estimated_intervals, 'estimated half-hour')}."


def _same_energy(old: Decimal, new: Decimal) -> bool:
    """Say whether the kWh agree to as many decimal places as the old system gave."""
    places = max(-int(old.normalize().as_tuple().exponent), 0)
    return abs(new - old) <= Decimal("0.5").scaleb(-places)

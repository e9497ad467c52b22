"""A bill and its lines, whether it is still due or has been issued."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal, localcontext
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

from larkspur.core.engine.halfhours import Days
from larkspur.core.engine.units import to_cents
from tariffs.engine.time_of_use import RateClass

ZERO = Decimal("0.00")


class Charge(StrEnum):
    ENERGY = "energy"
    DAILY = "daily"
    EXPORT = "export"
    DEMAND = "demand"
    FIXED = "fixed"
    PERCENTAGE = "percentage"
    MINIMUM = "minimum"
    WRITE_OFF = "write_off"
    ADJUSTMENT = "adjustment"


NOT_OF_THE_PLAN = (Charge.WRITE_OFF, Charge.ADJUSTMENT)
# An amount times its tax rate can have more digits than Decimal keeps by default.
_DIGITS = 60
_UNITS = {Charge.ENERGY: "kWh", Charge.DAILY: "days", Charge.EXPORT: "kWh", Charge.DEMAND: "kW"}
_NAMES = {
    Charge.DAILY: "Daily charge",
    Charge.EXPORT: "Export credit",
    Charge.DEMAND: "Demand",
    Charge.WRITE_OFF: "Written off: too old to bill",
}
_READERS: dict[str, Any] = {
    "kind": Charge,
    "rate_class": RateClass,
    **dict.fromkeys(("first_day", "last_day", "peak_day"), date.fromisoformat),
    **dict.fromkeys(("amount", "quantity", "price", "tax_rate"), Decimal),
}


@dataclass(frozen=True)
class Line:
    """One charge on a bill, before tax.

    A demand line's peak is half-hour `peak_index` of `peak_day`. The fields from `key` on are
    those of a plan that lists its charges; lines under terms in the old form have none of them.
    """

    kind: Charge
    first_day: date
    last_day: date
    amount: Decimal
    quantity: Decimal | None = None
    price: Decimal | None = None
    tax_rate: Decimal | None = None
    plan: str | None = None
    plan_version: int | None = None
    rate_class: RateClass | None = None
    peak_day: date | None = None
    peak_index: int | None = None
    key: str | None = None
    step: int | None = None
    series: str | None = None
    quantity_unit: str | None = None
    price_per: str | None = None
    # These two are words, which a later release may put differently.
    name: str | None = field(default=None, compare=False)
    working: str | None = field(default=None, compare=False)
    adjustment: int | None = None

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(**{k: _READERS[k](v) if k in _READERS else v for k, v in stored.items()})

    def as_json(self) -> dict[str, Any]:
        given = ((name, value) for name, value in vars(self).items() if value is not None)
        return {name: value if isinstance(value, int) else str(value) for name, value in given}

    @property
    def days(self) -> Days:
        return Days(self.first_day, self.last_day)

    @property
    def unit(self) -> str:
        return self.quantity_unit or _UNITS.get(self.kind, "")

    @property
    def charge_key(self) -> str:
        """Return the key of its charge, which old-form terms take from the class or the kind."""
        return self.key or (str(self.kind) if self.rate_class is None else self.rate_class.slug)

    @property
    def description(self) -> str:
        if self.name:
            return f"{self.name}, step {self.step}" if self.step else self.name
        return _NAMES[self.kind] if self.rate_class is None else f"{self.rate_class.label} energy"

    @property
    def substance(self) -> tuple[object, ...]:
        """Return what the customer was told, without the versions and half-hour behind it."""
        figures = (self.quantity, self.price, self.tax_rate, self.amount)
        return (self.charge_key, self.step, self.first_day, self.last_day, self.plan, *figures)

    def reversed(self) -> Self:
        quantity = None if self.quantity is None else -self.quantity
        return replace(self, quantity=quantity, amount=-self.amount)


def tax_on(lines: Iterable[Line]) -> Decimal:
    """Return the tax on these lines, rounded once. Adding zero turns -0.00 into 0.00."""
    with localcontext(prec=_DIGITS):
        return to_cents(sum((line.amount * (line.tax_rate or 0) for line in lines), ZERO)) + ZERO


@dataclass(frozen=True)
class Bill:
    """The charges for one customer's month at one site. `written_off` includes its tax.

    `covers` has the days of each price period. It is empty if the daily charges already say so.
    `energy` has the millionths of a kWh imported under each plan, which several lines may price.
    """

    lines: tuple[Line, ...] = ()
    tax: Decimal = ZERO
    estimated_intervals: int = 0
    written_off: Decimal = ZERO
    covers: tuple[Days, ...] = ()
    energy: tuple[tuple[str, int], ...] = field(default=(), compare=False)

    @cached_property
    def subtotal(self) -> Decimal:
        return sum((line.amount for line in self.lines), ZERO)

    @property
    def total(self) -> Decimal:
        return self.subtotal + self.tax

    @property
    def charges(self) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if line.kind not in NOT_OF_THE_PLAN)

    @property
    def adjustments(self) -> tuple[Line, ...]:
        """Return the fees and credits entered by hand. Each line names its `adjustment`."""
        return tuple(line for line in self.lines if line.kind == Charge.ADJUSTMENT)

    def with_adjustments(self, lines: Sequence[Line]) -> "Bill":
        """Return this bill with these adjustments in place of its own, taxed as one sum."""
        if not lines and not self.adjustments:
            return self
        others = tuple(line for line in self.lines if line.kind != Charge.ADJUSTMENT)
        before, after = (tax_on([*self.charges, *some]) for some in (self.adjustments, lines))
        return replace(self, lines=(*others, *lines), tax=self.tax - before + after)

    def without_adjustments(self) -> "Bill":
        return self.with_adjustments(())

    @cached_property
    def stretches(self) -> list[Days]:
        """Return the days of each price period, in order."""
        return list(self.covers) or [line.days for line in self.lines if line.kind == Charge.DAILY]

    @property
    def by_price_period(self) -> list[tuple[Days, list[tuple[int, Line]]]]:
        """Return each price period that has charges, with them and their positions from 1."""
        numbered = list(enumerate(self.charges, 1))
        periods = (
            (days, [(n, line) for n, line in numbered if days.first <= line.first_day <= days.last])
            for days in self.stretches
        )
        return [(days, lines) for days, lines in periods if lines]

    @property
    def days(self) -> set[date]:
        return {day for stretch in self.stretches for day in stretch}

    def differs_from(self, other: "Bill") -> bool:
        """Say whether the days, the quantities, the prices or the number of estimates differ."""
        mine, theirs = ([line.substance for line in bill.charges] for bill in (self, other))
        estimates = self.estimated_intervals != other.estimated_intervals
        return mine != theirs or estimates or self.stretches != other.stretches

    def before_write_off(self) -> "Bill":
        """Return the plan's charges alone, with their tax."""
        gross = replace(self, lines=self.charges, tax=ZERO, written_off=ZERO)
        total = self.without_adjustments().total + self.written_off
        return replace(gross, tax=total - gross.subtotal)

    def reversed(self) -> "Bill":
        lines = tuple(line.reversed() for line in self.lines)
        energy = tuple((plan, -micro_kwh) for plan, micro_kwh in self.energy)
        return replace(
            self, lines=lines, tax=-self.tax, written_off=-self.written_off, energy=energy
        )


NOTHING = Bill()

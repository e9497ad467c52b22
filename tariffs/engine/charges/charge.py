"""What every kind of charge is given, and what it gives back."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Self
from zoneinfo import ZoneInfo

import numpy as np

from larkspur.core.engine.halfhours import WIDTH, Codes, Days, Flags, Ints
from larkspur.core.engine.units import plain
from tariffs.engine.charges.values import PRICE_PLACES, Identifier, TaxRate, Text, Value
from tariffs.engine.charges.when import When

GENERAL = "general"
SERIES_PLACES = 8


class Channel(NamedTuple):
    """A site's meter points that have one register and one direction."""

    register: str
    exports: bool


@dataclass(frozen=True, eq=False)
class Load:
    """The half-hours of some site-days. Each array has a row for each of them.

    `energy` is in millionths of a kWh, `multipliers` in millionths, and each of `series` in
    hundred-millionths of the currency for a kWh. `registers` says which site-days have each one.
    `priced` is filled in by `ChargeList`: the channels that have a charge of their own.
    """

    zone: ZoneInfo
    day: Ints
    holiday: Flags
    classes: Codes
    energy: Mapping[Channel, Ints]
    registers: Mapping[str, Flags] = field(default_factory=dict)
    multipliers: Ints | None = None
    series: Mapping[str, Ints] = field(default_factory=dict)
    priced: frozenset[Channel] = frozenset()

    def during(self, when: When) -> Flags:
        return when.half_hours(self.day, self.holiday, self.classes, self.zone)

    def of(self, channel: Channel) -> Ints:
        """Return a channel's energy. One that the plan doesn't price counts as general."""
        if channel.register != GENERAL:
            return self._sum([channel] if channel in self.energy else [])
        others = (one for one in self.energy if one == channel or one not in self.priced)
        return self._sum([one for one in others if one.exports == channel.exports])

    @cached_property
    def all_import(self) -> Ints:
        return self._sum([channel for channel in self.energy if not channel.exports])

    def _sum(self, channels: list[Channel]) -> Ints:
        if not channels:
            return np.zeros((len(self.day), WIDTH), np.int64)
        return sum((self.energy[one] for one in channels[1:]), self.energy[channels[0]])


class Usage(NamedTuple):
    """A charge over consecutive days of one plan version, with each day's determinants."""

    charge: Any
    days: Days
    determinants: Mapping[str, Sequence[int]]


class Context(NamedTuple):
    """What a charge may look at beside its own days.

    `period` is that charge under each version in the billing period, its own included. `earlier`
    is the same before the period. `amounts` has, for each of `period`, other charges' so far.
    """

    period: Sequence[Usage]
    earlier: Sequence[Usage]
    amounts: Sequence[Mapping[str, Decimal]]

    def amounts_beside(self, usage: Usage) -> Mapping[str, Decimal]:
        return self.amounts[[one.days for one in self.period].index(usage.days)]


class ChargeLine(NamedTuple):
    """A line of a bill. `exact_amount` is `quantity` times `price` times `periods`, unrounded.

    An export's amount has the opposite sign. A step counts from 1. `working` is a sentence for
    a quantity that is not a plain sum.
    """

    charge: "Charge"
    days: Days
    exact_quantity: Fraction
    unit: str
    price: Decimal
    exact_amount: Fraction
    periods: Fraction = Fraction(1)
    step: int | None = None
    peak_day: date | None = None
    peak_index: int | None = None
    working: str = ""

    @property
    def amount(self) -> Decimal:
        return decimal(self.exact_amount, 2)

    @property
    def quantity(self) -> Decimal:
        """The quantity as a decimal: exact to twelve places, or else rounded to six."""
        ends = 10**12 % self.exact_quantity.denominator == 0
        return plain(decimal(self.exact_quantity, 12 if ends else 6))


class Share(NamedTuple):
    """The part of a line that falls to one day, or to one half-hour of it, unrounded."""

    day: date
    quantity: Fraction
    amount: Fraction
    half_hour: int | None = None
    price: Decimal | None = None


class Charge(Value):
    """One entry of a plan. Its `key` names it from one version to the next."""

    key: Identifier
    name: Text
    kind: str
    tax_rate: TaxRate

    @property
    def determinant_names(self) -> tuple[str, ...]:
        """What `measure` gives. Site-days store them in this order, so it must never change."""
        return ()

    def measure(self, load: Load) -> list[Ints]:
        """Return each determinant, with a value for each site-day."""
        return []

    def lines(self, usage: Usage, context: Context) -> Iterator[ChargeLine]:
        raise NotImplementedError

    def by_day(self, line: ChargeLine, usage: Usage) -> list[Share]:
        """Return the days that a line was made from. Their amounts add up to its exact amount."""
        return []

    def by_half_hour(self, day: Share, load: Load) -> list[Share]:
        """Return the half-hours behind one of `by_day`'s shares. `load` holds that day alone."""
        return []

    def in_words(self, names: Mapping[str, str]) -> str:
        """Say what it charges and when. `names` has the name of each charge of the plan."""
        raise NotImplementedError

    def raised(self, factor: Decimal) -> Self:
        """Return this charge after a general price rise."""
        return self


def decimal(value: Fraction, places: int) -> Decimal:
    """Round half away from zero, exactly."""
    numerator, denominator = value.as_integer_ratio()
    scaled = (2 * abs(numerator) * 10**places + denominator) // (2 * denominator)
    return Decimal(f"{-scaled if numerator < 0 else scaled}e-{places}")


def product(*factors: Fraction | Decimal | int) -> Fraction:
    """Multiply exactly. This makes one fraction, where `*` would make one for each factor."""
    numerator = denominator = 1
    for factor in factors:
        above, below = factor.as_integer_ratio()
        numerator, denominator = numerator * above, denominator * below
    return Fraction(numerator, denominator)


def times(price: Decimal, factor: Decimal) -> Decimal:
    return plain(decimal(Fraction(price) * Fraction(factor), PRICE_PLACES))

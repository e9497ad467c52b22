"""Charges for energy imported, and credits for energy exported."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Literal, Self

import numpy as np
from pydantic import model_validator

from larkspur.core.engine.halfhours import Ints
from larkspur.core.engine.units import MICRO, plain
from tariffs.engine.charges.charge import (
    GENERAL,
    SERIES_PLACES,
    Channel,
    ChargeLine,
    Context,
    Load,
    Share,
    Usage,
    decimal,
    product,
)
from tariffs.engine.charges.steps import SteppedCharge, bounds, fill, filled_in_words, short
from tariffs.engine.charges.values import BadOption, Exact, Register, Text, figure
from tariffs.engine.charges.when import ALWAYS, When, periods_in

_LIMIT_UNITS = {
    "each_day": "kWh each day",
    "day": "kWh a day on average",
    "month": "kWh a month",
    "quarter": "kWh a quarter",
    "year": "kWh a year",
    "kw": "kWh a month for each kW of the peak",
}


class MeteredEnergy(SteppedCharge):
    """Steps start again `each_day`, or have limits per period that are scaled to the days billed.

    With `steps_on` as `all_import`, the site's whole import fills them and is shared pro rata.
    """

    EXPORTS: ClassVar[bool]

    register_name: Register = GENERAL
    when: When = ALWAYS
    series: Text | None = None
    factor: Exact = Decimal(1)
    steps_per: Literal["each_day", "day", "month", "quarter", "year", "kw"] | None = None
    steps_on: Literal["own", "all_import"] = "own"

    @model_validator(mode="after")
    def _has_one_kind_of_price(self) -> Self:
        if [self.price is not None, bool(self.steps), bool(self.series)].count(True) != 1:
            raise BadOption("price", "Give one of a price, steps or a price series.")
        if self.steps and not self.steps_per:
            raise BadOption("steps_per", "Say what period the steps' limits are for.")
        if not self.steps and (self.steps_per or self.steps_on != "own"):
            raise BadOption("steps", "Give the steps, or leave out how they are measured.")
        if self.factor != 1 and not self.series:
            raise BadOption("factor", "A factor multiplies a price series, and there is none.")
        if self.EXPORTS and (self.steps_on != "own" or self.steps_per == "kw"):
            raise BadOption("steps_on", "An export's steps are measured on the export.")
        return self

    @property
    def channel(self) -> Channel:
        return Channel(self.register_name, self.EXPORTS)

    @property
    def sign(self) -> int:
        return -1 if self.EXPORTS else 1

    @cached_property
    def determinant_names(self) -> tuple[str, ...]:
        names = ["micro_kwh"]
        if self.series:
            # Energy times price can pass 64 bits, so whole kWh and the rest are valued apart.
            names += ["value_of_whole_kwh", "value_of_micro_kwh"]
        if self.steps_on == "all_import":
            names += ["all_import_micro_kwh"]
        if self.steps_per == "kw":
            names += ["highest_micro_kwh"]
        return tuple(names)

    def measure(self, load: Load) -> list[Ints]:
        energy, counts = load.of(self.channel), load.during(self.when)
        found = [np.einsum("ij,ij->i", energy, counts)]
        if self.series:
            prices = load.series[self.series] * counts
            found += [np.einsum("ij,ij->i", part, prices) for part in np.divmod(energy, MICRO)]
        if self.steps_on == "all_import":
            found += [load.all_import.sum(axis=1)]
        if self.steps_per == "kw":
            found += [load.all_import.max(axis=1)]
        return found

    def lines(self, usage: Usage, context: Context) -> Iterator[ChargeLine]:
        if self._shares_its_steps:
            yield from self._lines_of_shared_steps(usage, context.period)
        elif not (energy := Fraction(sum(usage.determinants["micro_kwh"]), MICRO)):
            return
        elif self.price is not None:
            yield self._line(usage, energy, self.price)
        elif self.series:
            value = sum(self._series_values(usage), Fraction())
            average = plain(decimal(value / energy, SERIES_PLACES))
            working = f"Each half-hour has its own price, from {self.series}. This is the average."
            amount = self.sign * value
            yield ChargeLine(self, usage.days, energy, "kWh", average, amount, working=working)
        else:
            yield from self._lines_of_daily_steps(usage)

    @property
    def _shares_its_steps(self) -> bool:
        return self.steps_per not in (None, "each_day")

    def _line(
        self, usage: Usage, energy: Fraction, price: Decimal, step: int | None = None, why: str = ""
    ) -> ChargeLine:
        amount = product(energy, price, self.sign)
        return ChargeLine(self, usage.days, energy, "kWh", price, amount, step=step, working=why)

    def _series_values(self, usage: Usage) -> list[Fraction]:
        whole, rest = (usage.determinants[f"value_of_{part}_kwh"] for part in ("whole", "micro"))
        scale = Fraction(self.factor) / (MICRO * 10**SERIES_PLACES)
        return [(one * MICRO + other) * scale for one, other in zip(whole, rest, strict=True)]

    def _filling(self, usage: Usage) -> Sequence[int]:
        """Return each day's energy that fills the steps."""
        return usage.determinants.get("all_import_micro_kwh") or usage.determinants["micro_kwh"]

    def _in_daily_step(self, usage: Usage, step: int) -> list[Fraction]:
        lower, upper = list(bounds(self.steps, Fraction(MICRO)))[step - 1]
        days = zip(usage.determinants["micro_kwh"], self._filling(usage), strict=True)
        return [
            fill(Fraction(total), lower, upper) * Fraction(own, total * MICRO or 1)
            for own, total in days
        ]

    def _lines_of_daily_steps(self, usage: Usage) -> Iterator[ChargeLine]:
        for number, step in enumerate(self.steps, 1):
            if energy := sum(self._in_daily_step(usage, number), Fraction()):
                why = "The steps start again each day."
                yield self._line(usage, energy, step.price, number, why)

    def _lines_of_shared_steps(self, usage: Usage, period: Sequence[Usage]) -> Iterator[ChargeLine]:
        """A change of price doesn't restart the steps: each version takes its days' share."""
        days = self.when.days_in_season(usage.days)
        own = total = day_count = highest = 0
        for one in (one for one in period if one.charge._shares_its_steps):
            rows = one.charge.when.rows_in_season(one.days)
            filling, peaks = self._filling(one), one.determinants.get("highest_micro_kwh", ())
            own += sum(one.determinants["micro_kwh"])
            total += sum(map(filling.__getitem__, rows))
            highest = max([highest, *map(peaks.__getitem__, rows if peaks else ())])
            day_count += len(rows)
        if not own or not days:
            return
        scale = periods_in(days, "month" if self.steps_per == "kw" else self.steps_per)
        if self.steps_per == "kw":
            scale *= Fraction(2 * highest, MICRO)
        filled = Fraction(total * len(days), MICRO * day_count)
        for number, (lower, upper) in enumerate(bounds(self.steps, scale), 1):
            if energy := fill(filled, lower, upper):
                why = filled_in_words(filled, lower, upper, "kWh")
                if own != total:
                    energy *= Fraction(own, total)
                    why += f" This charge has {short(Fraction(100 * own, total))}% of all import."
                if len(days) != day_count:
                    why += f" These prices cover {len(days)} of the period's {day_count} days."
                yield self._line(usage, energy, self.steps[number - 1].price, number, why)

    def by_day(self, line: ChargeLine, usage: Usage) -> list[Share]:
        weights: Sequence[int | Fraction] = usage.determinants["micro_kwh"]
        if line.step and self.steps_per == "each_day":
            weights = self._in_daily_step(usage, line.step)
        elif not any(weights):
            return []  # These days bear their share of steps that other days filled.
        scale = line.exact_quantity / sum(weights)
        energies = [weight * scale for weight in weights]
        values = [energy * Fraction(line.price) for energy in energies]
        values = self._series_values(usage) if self.series else values
        days = zip(usage.days, energies, values, strict=True)
        return [Share(day, kwh, self.sign * value) for day, kwh, value in days if kwh]

    def by_half_hour(self, day: Share, load: Load) -> list[Share]:
        [counts], [energy] = load.during(self.when), load.of(self.channel)
        indexes = np.flatnonzero(counts).tolist()
        weights = energy[counts].tolist()
        shares = []
        for index, weight in zip(indexes, weights, strict=True):
            kwh, price = day.quantity * weight / sum(weights), self.sign * day.amount / day.quantity
            if self.series:
                published = int(load.series[self.series][0, index])
                price = Fraction(published, 10**SERIES_PLACES) * Fraction(self.factor)
            shown = plain(decimal(price, 20))
            shares.append(Share(day.day, kwh, self.sign * kwh * price, index, shown))
        return shares

    def in_words(self, names: Mapping[str, str]) -> str:
        unit = "a kWh exported" if self.EXPORTS else "a kWh"
        if self.series:
            factor = "" if self.factor == 1 else f" times {figure(self.factor)}"
            words = f"each half-hour's {self.series} price{factor} {unit.replace('a ', 'per ')}"
        else:
            words = self.prices_in_words(unit, _LIMIT_UNITS.get(self.steps_per or "", ""))
        parts = [
            f"a credit of {words}" if self.EXPORTS else words,
            "with the steps filled by all import" if self.steps_on == "all_import" else "",
            "" if self.register_name == GENERAL else f"on the register {self.register_name}",
            str(self.when),
        ]
        return ", ".join(filter(None, parts))


class Energy(MeteredEnergy):
    EXPORTS = False

    kind: Literal["energy"]


class Export(MeteredEnergy):
    """A credit. A negative price makes it a charge."""

    EXPORTS = True

    kind: Literal["export"]

    def raised(self, factor: Decimal) -> Self:
        """What the retailer pays for export is no part of a rise in its prices."""
        return self

"""Charges for each day, month or year of supply."""

from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Literal, Self

import numpy as np
from pydantic import model_validator

from larkspur.core.engine.halfhours import Days, Ints
from tariffs.engine.charges.charge import (
    GENERAL,
    Charge,
    ChargeLine,
    Context,
    Load,
    Share,
    Usage,
    times,
)
from tariffs.engine.charges.values import BadOption, Exact, Register, money
from tariffs.engine.charges.when import ALWAYS, Period, When, periods_in


class Fixed(Charge):
    """A part of a month or year is charged pro rata by days.

    With a register other than `general`, it applies only on the days that the site has it.
    """

    kind: Literal["fixed"]
    per: Literal["day", "month", "year"]
    price: Exact
    register_name: Register = GENERAL
    when: When = ALWAYS

    @model_validator(mode="after")
    def _goes_by_whole_days(self) -> Self:
        if self.when.windows or self.when.needs_calendar:
            raise BadOption("when", "A fixed charge may have seasons, but no times or classes.")
        return self

    @property
    def determinant_names(self) -> tuple[str, ...]:
        return () if self.register_name == GENERAL else ("has_register",)

    def measure(self, load: Load) -> list[Ints]:
        if self.register_name == GENERAL:
            return []
        has_it = load.registers.get(self.register_name, np.zeros(len(load.day), bool))
        return [has_it.astype(np.int64)]

    def _days(self, usage: Usage) -> tuple[date, ...]:
        days = self.when.days_in_season(usage.days)
        if has_register := usage.determinants.get("has_register"):
            return tuple(day for day in days if has_register[(day - usage.days.first).days])
        return days

    def lines(self, usage: Usage, context: Context) -> Iterator[ChargeLine]:
        if days := self._days(usage):
            span, count, amount, working = _charged(days, self.per, self.price)
            yield ChargeLine(self, span, count, f"{self.per}s", self.price, amount, working=working)

    def by_day(self, line: ChargeLine, usage: Usage) -> list[Share]:
        counts = {day: periods_in((day,), self.per) for day in self._days(usage)}
        return [Share(day, count, count * Fraction(self.price)) for day, count in counts.items()]

    def in_words(self, names: Mapping[str, str]) -> str:
        parts = [
            f"{money(self.price)} a {self.per}",
            "" if self.register_name == GENERAL else f"with the register {self.register_name}",
            str(self.when),
        ]
        return ", ".join(filter(None, parts))

    def raised(self, factor: Decimal) -> Self:
        return self.model_copy(update={"price": times(self.price, factor)})


@lru_cache(maxsize=4096)
def _charged(
    days: tuple[date, ...], per: Period, price: Decimal
) -> tuple[Days, Fraction, Fraction, str]:
    """Return a line's days, quantity, amount and working, which many sites have in common."""
    count = periods_in(days, per)
    working = "" if count.denominator == 1 else f"It is pro rata for {len(days)} days."
    return Days(days[0], days[-1]), count, count * Fraction(price), working

"""Charges that are worked out from other charges' amounts: percentages and minimums."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field

from larkspur.core.engine.wording import listed
from tariffs.engine.charges.charge import (
    Charge,
    ChargeLine,
    Context,
    Usage,
    decimal,
    product,
    times,
)
from tariffs.engine.charges.values import Exact, Identifier, Positive, figure, money
from tariffs.engine.charges.when import ALWAYS, periods_in


class Derived(Charge):
    """`of` has the keys of other charges. Their amounts count as billed, so rounded."""

    of: Annotated[tuple[Identifier, ...], Field(min_length=1, max_length=100)]

    def base(self, amounts: Mapping[str, Decimal]) -> Fraction:
        return Fraction(sum(amounts.get(key, 0) for key in set(self.of)))

    def _others(self, names: Mapping[str, str]) -> str:
        if {*self.of, self.key} == names.keys():
            return "all other charges"
        return listed(list(dict.fromkeys(names[key] for key in self.of)), len(self.of))


class Percentage(Derived):
    """A negative `percent` is a discount: -15 takes 15% off."""

    kind: Literal["percentage"]
    percent: Annotated[Exact, Field(ge=-100, le=1000)]

    def lines(self, usage: Usage, context: Context) -> Iterator[ChargeLine]:
        if base := self.base(context.amounts_beside(usage)):
            rate = self.percent.scaleb(-2)
            working = f"It is {figure(abs(self.percent))}% of {decimal(base, 2):,}."
            amount = product(base, rate)
            yield ChargeLine(self, usage.days, base, "", rate, amount, working=working)

    def in_words(self, names: Mapping[str, str]) -> str:
        way = "off" if self.percent < 0 else "on top of"
        return f"{figure(abs(self.percent))}% {way} {self._others(names)}"


class Minimum(Derived):
    """Tops the named charges up to a floor, taken over the whole billing period."""

    kind: Literal["minimum"]
    per: Literal["day", "month"]
    price: Positive

    def lines(self, usage: Usage, context: Context) -> Iterator[ChargeLine]:
        """A change of price doesn't restart it, so its one line goes with the last version."""
        if usage.days != context.period[-1].days:
            return
        floor = billed = Fraction()
        for one, amounts in zip(context.period, context.amounts, strict=True):
            floor += product(
                one.charge.price, periods_in(ALWAYS.days_in_season(one.days), one.charge.per)
            )
            billed += one.charge.base(amounts)
        if (lacking := decimal(floor - billed, 2)) > 0:
            working = f"The minimum is {decimal(floor, 2):,}, against {decimal(billed, 2):,}."
            amount = Fraction(lacking)
            yield ChargeLine(self, usage.days, Fraction(1), "", lacking, amount, working=working)

    def in_words(self, names: Mapping[str, str]) -> str:
        return f"tops {self._others(names)} up to {money(self.price)} a {self.per}"

    def raised(self, factor: Decimal) -> Self:
        return self.model_copy(update={"price": times(self.price, factor)})

"""Prices that change as a quantity passes limits."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Self

from pydantic import AfterValidator, Field

from tariffs.engine.charges.charge import Charge, decimal, product, times
from tariffs.engine.charges.values import Exact, Positive, Value, figure, money

MOST_STEPS = 20
_NONE = Fraction()


class Step(Value):
    """`up_to` is a running limit. The last step has none."""

    up_to: Positive | None = None
    price: Exact


def _in_order(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    limits = [step.up_to for step in steps if step.up_to is not None]
    if len(steps) == 1:
        raise ValueError("Give two steps or more, or one price.")
    if steps and (steps[-1].up_to is not None or len(limits) != len(steps) - 1):
        raise ValueError("Give every step a limit but the last, so that all use has a price.")
    if any(lower >= upper for lower, upper in pairwise(limits)):
        raise ValueError("Each step's limit must be above the one before.")
    return steps


class SteppedCharge(Charge):
    """A charge whose price may be one figure, or steps."""

    price: Exact | None = None
    steps: Annotated[tuple[Step, ...], Field(max_length=MOST_STEPS), AfterValidator(_in_order)] = ()

    def raised(self, factor: Decimal) -> Self:
        steps = (
            step.model_copy(update={"price": times(step.price, factor)}) for step in self.steps
        )
        price = None if self.price is None else times(self.price, factor)
        return self.model_copy(update={"price": price, "steps": tuple(steps)})

    def prices_in_words(self, unit: str, limit_unit: str) -> str:
        if self.price is not None:
            return f"{money(self.price)} {unit}"
        limited = (
            f"{money(step.price)} {unit} up to {figure(step.up_to)} {limit_unit}"
            for step in self.steps
            if step.up_to
        )
        return f"{', '.join(limited)}, then {money(self.steps[-1].price)}"


def bounds(steps: Sequence[Step], scale: Fraction) -> Iterator[tuple[Fraction, Fraction | None]]:
    """Yield where each step begins and ends, once its limits are scaled."""
    lower = _NONE
    for step in steps:
        upper = None if step.up_to is None else product(step.up_to, scale)
        yield lower, upper
        lower = upper or lower


def fill(quantity: Fraction, lower: Fraction, upper: Fraction | None) -> Fraction:
    """Return how much of a quantity lies in one step."""
    top = quantity if upper is None else min(quantity, upper)
    return max(top - lower if lower else top, _NONE)


def filled_in_words(total: Fraction, lower: Fraction, upper: Fraction | None, unit: str) -> str:
    where = f"above {short(lower)}" if upper is None else f"from {short(lower)} to {short(upper)}"
    return f"Of {short(total)} {unit}, this step takes what lies {where} {unit}."


def short(quantity: Fraction) -> str:
    return figure(decimal(quantity, 3))

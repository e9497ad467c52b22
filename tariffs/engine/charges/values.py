"""The validated values that charges are made of."""

import re
from decimal import Decimal
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    StringConstraints,
    WithJsonSchema,
)

from larkspur.core.engine.halfhours import WALL_SLOTS, wall_time
from larkspur.core.engine.units import plain

PRICE_PLACES = 12


class Value(BaseModel):
    """A misspelt option would change bills if it were passed over, so it is refused."""

    model_config = ConfigDict(frozen=True, extra="forbid", serialize_by_alias=True)


class BadOption(ValueError):
    """An option that is wrong in the light of the others."""

    def __init__(self, option: str, message: str) -> None:
        super().__init__(message)
        self.option = option


def _slot(text: Any) -> int:
    match = re.fullmatch(r"([0-9]{1,2}):(00|30)", text) if isinstance(text, str) else None
    if not match or (slot := int(match[1]) * 2 + (match[2] == "30")) > WALL_SLOTS:
        raise ValueError("Write the start of a half-hour, like 07:00, 17:30 or 24:00.")
    return slot


def _identifier(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,39}", text):
        raise ValueError("Use up to 40 letters, digits, hyphens and underscores, like off_peak.")
    return text


def _printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError("Use one line of ordinary text.")
    return text


def _tax_rate(rate: Decimal) -> Decimal:
    if not 0 <= rate < 1:
        raise ValueError("Give the tax rate as a fraction below 1: 0.1 is 10%.")
    return rate


Exact = Annotated[
    Decimal,
    Field(gt=-(10**9), lt=10**9, decimal_places=PRICE_PLACES),
    AfterValidator(plain),
    PlainSerializer(lambda value: f"{value:f}"),
    WithJsonSchema({"type": "string", "format": "decimal"}),
]
Positive = Annotated[Exact, Field(gt=0)]
TaxRate = Annotated[Exact, AfterValidator(_tax_rate)]
Identifier = Annotated[str, AfterValidator(_identifier)]
# Every abstract class has an attribute called `register`, so the field needs another name.
Register = Annotated[Identifier, Field(alias="register")]
Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=100),
    AfterValidator(_printable),
]
TimeOfDay = Annotated[
    int,
    BeforeValidator(_slot),
    PlainSerializer(wall_time),
    WithJsonSchema({"type": "string", "example": "17:30"}),
]


def figure(value: Decimal) -> str:
    """Write an exact number for people, without trailing zeros."""
    return f"{plain(value):,f}"


def money(value: Decimal) -> str:
    """Write a price with all its decimals, and at least two."""
    return f"{value:,.2f}" if value == round(value, 2) else figure(value)

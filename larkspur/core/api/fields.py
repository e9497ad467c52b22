"""The API's kinds of value: exact decimals, days, times of day and instants with an offset."""

import re
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from larkspur.core import clock
from larkspur.core.engine import units
from larkspur.core.engine.halfhours import ALL_DAYS, wall_time

DECIMAL = r"^-?[0-9]{1,18}(\.[0-9]{1,18})?$"
_WITH_EXPONENT = r"-?[0-9]{1,18}(\.[0-9]{1,18})?[eE][+-]?[0-9]{1,2}"
MONTH = r"^[0-9]{4}-(0[1-9]|1[0-2])$"
TIME_OF_DAY = r"^(([01][0-9]|2[0-3]):[03]0|24:00)$"


class _Text(serializers.Field[Any, Any, Any, Any]):
    """A value written as a string that matches `pattern`."""

    pattern: str
    advice: str

    def to_internal_value(self, data: Any) -> Any:
        try:
            if isinstance(data, str) and re.fullmatch(self.pattern, data):
                return self.parse(data)
        except ValueError:
            pass
        raise serializers.ValidationError(self.advice)

    def parse(self, text: str) -> Any:
        raise NotImplementedError


@extend_schema_field({"type": "string", "format": "decimal", "pattern": DECIMAL})
class ExactField(_Text):
    """A decimal. One with more than `places` places is refused, never rounded."""

    pattern = DECIMAL
    advice = 'Send a decimal as a string, such as "18.02".'

    def __init__(
        self,
        *,
        places: int = 6,
        min_value: Decimal | int | None = None,
        max_value: Decimal | int | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.places, self.least, self.most = places, min_value, max_value

    def to_internal_value(self, data: Any) -> Any:
        # The JSON parser reads numbers as decimals, so these are still exact.
        text = str(data) if isinstance(data, int | Decimal) else data
        if isinstance(text, str) and re.fullmatch(_WITH_EXPONENT, text):
            text = f"{Decimal(text):f}"
        return super().to_internal_value(text)

    def parse(self, text: str) -> Decimal:
        value = Decimal(text)
        if len(text.partition(".")[2].rstrip("0")) > self.places:
            raise serializers.ValidationError(f"Use at most {self.places} decimal places.")
        if self.least is not None and value < self.least:
            raise serializers.ValidationError(f"The least allowed is {self.least}.")
        if self.most is not None and value > self.most:
            raise serializers.ValidationError(f"The most allowed is {self.most}.")
        return value

    def to_representation(self, value: Any) -> str:
        return f"{units.plain(Decimal(value)):f}"


class MoneyField(ExactField):
    """Written with at least two places."""

    def to_representation(self, value: Any) -> str:
        whole, _, fraction = super().to_representation(value).partition(".")
        return f"{whole}.{fraction:0<2}"


class KwhField(ExactField):
    """Answers in kWh from millionths of a kWh."""

    def to_representation(self, value: Any) -> str:
        return f"{units.kwh(value):f}"


class KwField(ExactField):
    """Answers in kW from a peak with twelve places."""

    def to_representation(self, value: Any) -> str:
        return f"{units.kw(value):f}"


@extend_schema_field({"type": "string", "format": "date"})
class DayField(_Text):
    pattern = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
    advice = "Send a day such as 2026-06-08."

    def parse(self, text: str) -> date:
        return _held(date.fromisoformat(text))

    def to_representation(self, value: date) -> str:
        return str(value)


@extend_schema_field({"type": "string", "pattern": MONTH, "example": "2026-06"})
class MonthField(_Text):
    """Stands for the month's first day."""

    pattern = MONTH
    advice = "Send a month such as 2026-06."

    def parse(self, text: str) -> date:
        return _held(date.fromisoformat(f"{text}-01"))

    def to_representation(self, value: date) -> str:
        return f"{value:%Y-%m}"


@extend_schema_field({"type": "string", "pattern": TIME_OF_DAY, "example": "17:30"})
class TimeOfDayField(_Text):
    """Stands for a place on the wall clock, from 0 (00:00) to 48 (24:00)."""

    pattern = TIME_OF_DAY
    advice = "Send a time on the hour or half-hour, from 00:00 to 24:00."

    def parse(self, text: str) -> int:
        return int(text[:2]) * 2 + int(text[3:]) // 30

    def to_representation(self, value: int) -> str:
        return wall_time(value)


@extend_schema_field({"type": "string", "format": "date-time"})
class InstantField(_Text):
    """Answers in the installation's zone."""

    pattern = r"[0-9-]{10}[Tt ][0-9:.]{5,18}([Zz]|[+ -][0-9]{2}(:?[0-9]{2})?)"
    advice = "Send an instant with its offset, such as 2026-06-08T17:30:00+10:00."

    def parse(self, text: str) -> datetime:
        # An offset's plus sign arrives as a space when a query string isn't escaped.
        instant = datetime.fromisoformat(text[:11].upper() + text[11:].upper().replace(" ", "+"))
        _held(instant.date())
        return instant

    def to_representation(self, value: datetime) -> str:
        return value.astimezone(clock.zone()).isoformat()


class ReasonField(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=2000, **kwargs)


class UserField(serializers.CharField):
    """Answers with a user's name, or null for Larkspur itself."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(read_only=True, allow_null=True, **kwargs)


def _held(day: date) -> date:
    if day not in ALL_DAYS:
        raise serializers.ValidationError(f"Send a day from {ALL_DAYS}.")
    return day

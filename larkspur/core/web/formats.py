"""Figures, instants and roles as people read them. Nothing here rounds unless it is asked to."""

from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal

from larkspur.core import clock
from larkspur.core.engine.halfhours import Days
from larkspur.core.engine.units import plain, rounded
from larkspur.core.engine.wording import written_day
from larkspur.core.roles import Role

NOTHING = "—"
Figure = Decimal | int | str | None


def number(value: Figure, places: int | None = None) -> str:
    if value is None or value == "":
        return NOTHING
    if places is None:
        return f"{plain(Decimal(value)):,f}"
    return f"{rounded(Decimal(value), places):,f}"


def kwh(value: Figure, places: int | None = None) -> str:
    return _with_unit(number(value, places), "kWh")


def kw(value: Figure, places: int | None = None) -> str:
    return _with_unit(number(value, places), "kW")


def money(value: Figure) -> str:
    """Return the amount with two places, or more where a price has them."""
    if isinstance(value, Decimal) and (amount := f"{value:z,f}")[-3:-2] == ".":
        return _with_unit(amount, clock.currency())  # A bill run writes a million such amounts.
    whole, _, fraction = number(value).partition(".")
    if whole == NOTHING:
        return NOTHING
    return _with_unit(f"{whole}.{fraction:0<2}", clock.currency())


def day(value: date | None) -> str:
    return written_day(value) if value else NOTHING


def weekday(value: date | None) -> str:
    return f"{value:%a} {day(value)}" if value else NOTHING


def month(value: date | None) -> str:
    return f"{value:%B %Y}" if value else NOTHING


def days(span: Days) -> str:
    return day(span.first) if len(span) == 1 else f"{day(span.first)} to {day(span.last)}"


def instant(value: datetime | None) -> str:
    if not value:
        return NOTHING
    return f"{day(value.astimezone(clock.zone()))}, {time_of_day(value)}"


def time_of_day(value: datetime | None) -> str:
    return f"{value.astimezone(clock.zone()):%H:%M %Z}" if value else NOTHING


def words(code: object) -> str:
    return str(code).replace("OFF_PEAK", "off-peak").replace("_", " ").capitalize()


def role_names(roles: Iterable[str]) -> str:
    return ", ".join(str(Role(role).label) for role in roles)


def _with_unit(figure: str, unit: str) -> str:
    return figure if figure == NOTHING else f"{figure}\N{NO-BREAK SPACE}{unit}"

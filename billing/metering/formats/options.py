"""What a source's settings and a delivery's arrival tell the reader."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from larkspur.core.tables import TableOptions
from larkspur.core.tables.headers import simplified
from larkspur.core.tables.options import DAY_FIRST, MONTH_FIRST

HALF_HOUR_SECONDS = 1800
DAY_SECONDS = 86_400
INTERVAL_MINUTES = (1, 2, 3, 5, 6, 10, 15, 30)


class Unit(NamedTuple):
    """Times ten to the power of `shift`, a value is in kWh or, if it is a power, in kW."""

    shift: int
    is_power: bool = False


UNITS = {"kWh": Unit(0), "Wh": Unit(-3), "MWh": Unit(3), "kW": Unit(0, True), "W": Unit(-3, True)}
_UNITS_IN_LOWER_CASE = {name.lower(): unit for name, unit in UNITS.items()}


def unit_named(name: str) -> Unit | None:
    return _UNITS_IN_LOWER_CASE.get(name.lower())


@dataclass(frozen=True)
class Layout:
    """How a person said to read the tables that have exactly these `headers`.

    `columns` maps a name in `MAPPABLE_COLUMNS` to a header, or to a place such as "#3". `values`
    says, for the direction and the quality, what each of the column's values means.
    """

    headers: Sequence[str] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    ignored: Sequence[str] = ()
    unit: str = ""
    net_values: bool = False

    def fits(self, headers: Sequence[str]) -> bool:
        """Return whether these are its headers, in whatever case and spacing."""
        own, other = ("|".join(map(simplified, row)).rstrip("|") for row in (self.headers, headers))
        return own == other


@dataclass(frozen=True)
class ReadOptions:
    """`zone` defines local days, and `source_zone` is that of stamps without an offset.

    A half-hour that starts at or after `now` is in the future. An empty setting leaves the matter
    to the file. `columns` maps a name in `MAPPABLE_COLUMNS` to the file's header, for tables
    that none of the `layouts` fits. `meter_point` is for a table that names none.
    """

    zone: ZoneInfo
    source_zone: tzinfo
    now: datetime
    encoding: str = "utf-8"
    date_order: str = ""
    decimal_mark: str = ""
    stamps: str = ""
    unit: str = ""
    interval_minutes: int | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    layouts: Sequence[Layout] = ()
    net_values: bool = False
    meter_point: str = ""

    @property
    def for_table(self) -> TableOptions:
        return TableOptions(
            self.source_zone, self.encoding, self.date_order, self.decimal_mark, self.columns
        )


DATE_ORDERS = [(DAY_FIRST, "Day first: 31/01/2026"), (MONTH_FIRST, "Month first: 01/31/2026")]
DECIMAL_MARKS = [(".", "A point: 1,234.5"), (",", "A comma: 1.234,5")]
STAMPS = [("start", "The start of their interval"), ("end", "The end of their interval")]
UNIT_NAMES = [(name, f"Average {name}" if unit.is_power else name) for name, unit in UNITS.items()]
LENGTHS = [(minutes, f"{minutes} min") for minutes in INTERVAL_MINUTES]
LONGEST_ALLOWANCE_HOURS = 87_600


_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+])(0?\d|1[0-4])(?::?([03]0|[14]5))?", re.ASCII)


def fixed_zone(name: str) -> timezone | None:
    """Return the zone for an offset typed like UTC+10 or +09:30, or None for any other name."""
    if not (match := _OFFSET.fullmatch(name.lower().replace("\N{MINUS SIGN}", "-"))):
        return None
    offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
    return timezone(-offset if match[1] == "-" else offset)

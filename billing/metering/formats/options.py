"""What a source's settings and a delivery's arrival tell the reader."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from larkspur.core.tables import TableOptions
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
class ReadOptions:
    """`zone` defines local days, and `source_zone` is that of stamps without an offset.

    A half-hour that starts at or after `now` is in the future. An empty setting leaves the matter
    to the file. `columns` maps a name in `MAPPABLE_COLUMNS` to the file's header.
    """

    zone: ZoneInfo
    source_zone: ZoneInfo
    now: datetime
    encoding: str = "utf-8"
    date_order: str = ""
    decimal_mark: str = ""
    stamps: str = ""
    unit: str = ""
    interval_minutes: int | None = None
    columns: Mapping[str, str] = field(default_factory=dict)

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

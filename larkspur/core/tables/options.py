"""The settings that settle what a file leaves open."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, tzinfo

DAY_FIRST = "day_first"
MONTH_FIRST = "month_first"


@dataclass(frozen=True)
class TableOptions:
    """An empty `date_order` or `decimal_mark` leaves it to the file's own values.

    `zone` is that of stamps without an offset. `columns` maps a column's name to the file's header.
    """

    zone: tzinfo = UTC
    encoding: str = "utf-8"
    date_order: str = ""
    decimal_mark: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)

"""The tables of the lists, and a plan's terms side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from larkspur.core.models.users import name_of
from larkspur.core.web import formats, tables
from tariffs.engine.plan_figures import FIGURES, Unit


def _page_of(name: str) -> object:
    return lambda value: reverse(name, args=[value]) if value else None


class AssertionTable(tables.Table):
    number = tables.Column(linkify=True)
    asserted_at = tables.InstantColumn("When")
    author = tables.Column("Who", empty_values=(), order_by="author__username")
    summary = tables.TextColumn("What")
    reason = tables.TextColumn("Why")

    def render_author(self, record: object) -> str:
        return name_of(record.author)  # type: ignore[attr-defined]


class CalendarTable(tables.Table):
    code = tables.Column(linkify=True)
    first_day = tables.DayColumn("First day")
    last_day = tables.DayColumn("Last day")
    day_count = tables.NumberColumn("Days covered")


class PlanTable(tables.Table):
    code = tables.Column(linkify=True)
    first_day = tables.DayColumn("Today's terms began")
    calendar = tables.Column(linkify=_page_of("calendar"))
    threshold_kw = tables.NumberColumn("Threshold, kW")
    moves_to = tables.Column("Sites above it move to", linkify=_page_of("plan"))


class SiteTable(tables.Table):
    code = tables.Column("Site", linkify=True)
    customer = tables.Column(linkify=_page_of("customer"))
    customer_name = tables.TextColumn("Name")
    plan = tables.Column(linkify=_page_of("plan"))
    node = tables.Column()
    meter_point_count = tables.NumberColumn("Meter points")


class CustomerTable(tables.Table):
    code = tables.Column(linkify=True)
    name = tables.TextColumn()
    email = tables.Column()
    address = tables.TextColumn()


class OccupancyTable(tables.Table):
    site = tables.Column(linkify=True, orderable=False)
    plan = tables.Column(linkify=True, orderable=False)
    first_day = tables.DayColumn("From", orderable=False)
    last_day = tables.DayColumn("Until", orderable=False)


_SHOWN: dict[Unit, Callable[[Any], str]] = {
    Unit.MONEY: formats.money,
    Unit.FRACTION: lambda rate: f"{formats.number(rate * 100)}%",
    Unit.FACTOR: formats.number,
    Unit.KW: formats.kw,
}
_ROWS: list[tuple[str, str, Callable[[Any], Any]]] = [
    ("Calendar", "calendar", lambda calendar: calendar),
    *(
        (f"{each.label}, per {each.per}" if each.per else each.label, name, _SHOWN[each.unit])
        for name, each in FIGURES.items()
    ),
    ("Sites above it move to", "moves_to", lambda plan: plan or formats.NOTHING),
]


@dataclass(frozen=True)
class Cell:
    value: Any
    changed: bool


def term_sheet(versions: Sequence[Any]) -> dict[str, Any]:
    """Return a plan's terms as a table, newest first, marking each figure that changed."""
    rows = []
    for label, name, show in _ROWS:
        values = [show(getattr(version, name)) for version in versions]
        cells = [
            Cell(new, new != old) for old, new in zip(values[:1] + values, values, strict=False)
        ]
        rows.append((label, cells[::-1]))
    return {"versions": versions[::-1], "rows": rows}

"""The tables of the lists, and a plan's terms side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from larkspur.core import clock
from larkspur.core.models.users import name_of
from larkspur.core.web import formats, tables
from tariffs.engine.plan_figures import FIGURES, Unit
from tariffs.engine.plan_terms import OLD_FORM_COLUMNS, charges_of
from tariffs.models import Contract, Placement
from tariffs.queries import sorted_by_fact


def _sorting_by(model: type[Contract | Placement], column: str) -> Callable[..., tuple[Any, bool]]:
    def order(table: tables.Table, queryset: Any, is_descending: bool) -> tuple[Any, bool]:
        return sorted_by_fact(queryset, clock.today(), model, column, down=is_descending), True

    return order


def _page_of(name: str) -> object:
    return lambda value: reverse(name, args=[value]) if value else None


class AssertionTable(tables.Table):
    number = tables.Column(linkify=True)
    asserted_at = tables.InstantColumn("When")
    author = tables.Column("Who", empty_values=(), order_by="author__username")
    summary = tables.SentenceColumn("What")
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
    name = tables.TextColumn("Name for customers")
    on_offer = tables.Column("On offer")
    first_day = tables.DayColumn("Today's terms began")
    calendar = tables.Column(linkify=_page_of("calendar"))
    threshold_kw = tables.NumberColumn("Threshold, kW")
    moves_to = tables.Column("Sites above it move to", linkify=_page_of("plan"))

    def render_on_offer(self, value: bool) -> str:
        return "Yes" if value else "No"


class PriceSeriesTable(CalendarTable):
    incomplete_days = tables.NumberColumn("Days that lack prices")


class SiteTable(tables.Table):
    code = tables.Column("Site", linkify=True)
    customer = tables.Column(linkify=_page_of("customer"))
    customer_name = tables.TextColumn("Name")
    plan = tables.Column(linkify=_page_of("plan"))
    node = tables.Column()
    meter_point_count = tables.NumberColumn("Meter points")

    order_customer = _sorting_by(Contract, "customer__code")
    order_customer_name = _sorting_by(Contract, "customer__name")
    order_plan = _sorting_by(Contract, "plan__code")
    order_node = _sorting_by(Placement, "node__code")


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
_SHOWN_IF_SET = ("name", "on_offer", "export_tax_rate")
_ROWS: list[tuple[str, str, Callable[[Any], Any]]] = [
    ("Name for customers", "name", str),
    ("On offer", "on_offer", lambda on_offer: "Yes" if on_offer else "No"),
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
    """Return a plan's terms as a table, newest first, marking whatever changed."""
    by_charge = any(version.charges for version in versions)
    rows = _charge_rows(versions) if by_charge else []
    for label, name, show in _ROWS:
        values = [getattr(version, name) for version in versions]
        is_unused = all(value is False or value in (None, "") for value in values) or (
            name.startswith("multiplier") and set(values) == {1}
        )
        is_priced = name in (*OLD_FORM_COLUMNS, "export_tax_rate")
        if (by_charge and is_priced) or (is_unused and (by_charge or name in _SHOWN_IF_SET)):
            continue
        rows.append(
            (label, [formats.NOTHING if value in (None, "") else show(value) for value in values])
        )
    return {
        "versions": versions[::-1],
        "rows": [(label, _cells(values)[::-1]) for label, values in rows],
        "by_charge": by_charge,
    }


def _charge_rows(versions: Sequence[Any]) -> list[tuple[str, list[Any]]]:
    """Return a row for each charge of any version, under its latest name, with its tax."""
    lists = [charges_of(version) for version in versions]
    names = {charge.key: charge.name for charges in lists for charge in charges}
    words = [
        {
            key: f"{sentence}. Tax {_SHOWN[Unit.FRACTION](charges[key].tax_rate)}"
            for key, sentence in charges.in_words().items()
        }
        for charges in lists
    ]
    keys = dict.fromkeys(charge.key for charges in reversed(lists) for charge in charges)
    return [(names[key], [each.get(key, formats.NOTHING) for each in words]) for key in keys]


def _cells(values: list[Any]) -> list[Cell]:
    return [Cell(new, new != old) for old, new in zip(values[:1] + values, values, strict=False)]

"""A plan's stored terms as a list of charges, and as values that later terms can carry along."""

import json
from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from larkspur.core.engine.units import plain
from tariffs.engine.charges import BadCharges, ChargeList
from tariffs.engine.steps import Content, Field, Steps, Values
from tariffs.engine.time_of_use import RateClass

ENERGY_COLUMNS = tuple(f"price_{rate_class.slug}" for rate_class in RateClass)
# Terms have either these or `charges`.
OLD_FORM_COLUMNS = (*ENERGY_COLUMNS, "demand_price", "daily_charge", "export_price", "tax_rate")
# These change no bill, so versions that differ only in them have the same meaning.
LABEL_COLUMNS = ("name", "on_offer")
_ORDER = "charges"


def charges_of(terms: Any) -> ChargeList:
    """Return the charges of any version of a plan: its own, or those that its figures stand for."""
    if terms.charges is not None:
        return from_text(terms.charges)
    return old_form(
        energy=tuple(getattr(terms, column) for column in ENERGY_COLUMNS),
        daily=terms.daily_charge,
        export=terms.export_price,
        demand=terms.demand_price,
        tax_rate=terms.tax_rate,
        export_tax_rate=terms.export_tax_rate,
    )


@lru_cache(maxsize=4096)
def old_form(
    *,
    energy: tuple[Decimal, ...],
    daily: Decimal,
    export: Decimal,
    demand: Decimal,
    tax_rate: Decimal,
    export_tax_rate: Decimal | None = None,
) -> ChargeList:
    """Return the seven charges of a plan with a price for each class, in the order of its lines."""

    def charge(key: str, name: str, kind: str, price: Decimal, **options: Any) -> dict[str, Any]:
        return {
            "key": key,
            "name": name,
            "kind": kind,
            "price": price,
            "tax_rate": 0,
        } | options

    export_tax = tax_rate if export_tax_rate is None else export_tax_rate
    peak_times = {"classes": [RateClass.PEAK.name, RateClass.CRITICAL_PEAK.name]}
    coincident = {"when": peak_times, "weighted": True, "restarts_with_prices": True}
    untaxed = ChargeList.parse(
        [
            *(
                charge(c.slug, f"{c.label} energy", "energy", price, when={"classes": [c.name]})
                for c, price in zip(RateClass, energy, strict=True)
            ),
            charge("daily", "Daily charge", "fixed", daily, per="day"),
            charge("export", "Export credit", "export", export),
            charge("demand", "Demand", "demand", demand, **coincident),
        ]
    )
    # The rates were checked when the terms were saved, and are taken as they stand.
    rates = (plain(export_tax if one.kind == "export" else tax_rate) for one in untaxed)
    pairs = zip(untaxed, rates, strict=True)
    return ChargeList(tuple(one.model_copy(update={"tax_rate": rate}) for one, rate in pairs))


def as_text(charges: ChargeList) -> str:
    """Return charges as they are stored. Equal lists give equal text."""
    return json.dumps(charges.as_json(), sort_keys=True, ensure_ascii=False)


@lru_cache(maxsize=4096)
def from_text(text: str) -> ChargeList:
    return ChargeList.parse(json.loads(text))


def uses_holidays(charges: ChargeList) -> bool:
    return any(c.when.holidays_as_weekends for c in charges if hasattr(c, "when"))


def calendar_is_needed(charges: ChargeList, threshold_kw: Decimal | None) -> bool:
    """Say whether terms need a calendar. A threshold does, as it is on the peak classes."""
    return charges.needs_calendar or threshold_kw is not None


class PlanSteps(Steps):
    """A plan's terms by first day. Each option of each charge, such as `peak/price`, is a field."""

    ABSENT = None

    def values_of(self, row: Content) -> dict[Field, Any]:
        values: dict[Field, Any] = dict(zip(self.columns, row, strict=True))
        charges = json.loads(values.pop("charges") or "[]")
        values[_ORDER] = [charge["key"] for charge in charges] or None
        for charge in charges:
            values |= {f"{charge['key']}/{option}": value for option, value in charge.items()}
        return {field: value for field, value in values.items() if value is not None}

    def values_after(self, earlier: Values, row: Content) -> dict[Field, Any]:
        return dict.fromkeys(earlier) | self.values_of(row)

    def row_of(self, values: Values) -> Content | None:
        """Return terms with these values, or `None` if together they make no plan."""
        terms = {column: values.get(column) for column in self.columns} | {"charges": None}
        figures = [terms[column] for column in OLD_FORM_COLUMNS if terms[column] is not None]
        if charges := _charges_in(values):
            try:
                parsed = ChargeList.parse(charges)
            except BadCharges:
                return None
            terms["charges"] = as_text(parsed)
            needs_calendar = calendar_is_needed(parsed, terms["threshold_kw"])
            is_whole = not figures and terms["export_tax_rate"] is None
        else:
            needs_calendar, is_whole = True, len(figures) == len(OLD_FORM_COLUMNS)
        if not is_whole or (needs_calendar and terms["calendar_id"] is None):
            return None
        return tuple(terms.values())

    def is_whole(self, values: Values) -> bool:
        has_multipliers = all(f"multiplier_{c.slug}" in values for c in RateClass)
        return (
            has_multipliers
            and {"name", "on_offer"} <= values.keys()
            and self.row_of(values) is not None
        )

    def field_named(self, name: str) -> Field:
        return name

    def name_of(self, field: Field) -> str:
        return str(field)


def _charges_in(values: Mapping[Field, Any]) -> list[dict[str, Any]]:
    """Gather the options by charge. Those of a charge that has been removed are left out."""
    by_key: dict[str, dict[str, Any]] = defaultdict(dict, {k: {} for k in values.get(_ORDER) or ()})
    for field, value in values.items():
        key, _, option = str(field).partition("/")
        if option and value is not None:
            by_key[key][option] = value
    return [charge for charge in by_key.values() if "key" in charge]

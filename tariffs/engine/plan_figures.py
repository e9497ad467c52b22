"""The figures of a plan's terms, listed once for forms, tables, history and checks. Pure."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum

from tariffs.engine.time_of_use import RateClass


class Unit(Enum):
    MONEY = "money"
    FRACTION = "fraction"
    FACTOR = "factor"
    KW = "kW"


@dataclass(frozen=True)
class PlanFigure:
    """One column of a plan's terms. A price is an amount of money `per` something."""

    column: str
    label: str
    unit: Unit
    per: str = ""
    may_be_negative: bool = False
    required: bool = True

    def error_in(self, value: Decimal) -> str:
        """Return why this value is out of range, or nothing if it is allowed."""
        if self.unit is Unit.FRACTION and value >= 1:
            return f"{value:f} would mean {value * 100:,f}%. For {value:f}%, enter {value / 100:f}."
        if self.unit in (Unit.FACTOR, Unit.KW) and value <= 0:
            return "It must be above 0."
        return "It can't be negative." if value < 0 and not self.may_be_negative else ""


# Energy and export prices may be negative, as they are in some markets.
FIGURES = {
    figure.column: figure
    for figure in (
        *(
            PlanFigure(
                f"price_{c.slug}", f"{c.label} price", Unit.MONEY, "kWh", may_be_negative=True
            )
            for c in RateClass
        ),
        PlanFigure("demand_price", "Demand price", Unit.MONEY, "kW a month"),
        PlanFigure("daily_charge", "Daily charge", Unit.MONEY, "day"),
        PlanFigure("export_price", "Export price", Unit.MONEY, "kWh", may_be_negative=True),
        PlanFigure("tax_rate", "Tax rate", Unit.FRACTION),
        PlanFigure(
            "export_tax_rate", "Tax rate on the export credit", Unit.FRACTION, required=False
        ),
        *(
            PlanFigure(f"multiplier_{c.slug}", f"{c.label} multiplier", Unit.FACTOR)
            for c in RateClass
        ),
        PlanFigure("threshold_kw", "Threshold", Unit.KW, required=False),
    )
}

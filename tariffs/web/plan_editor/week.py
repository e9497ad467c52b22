"""A week of a plan, laid out with the price of each half-hour."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from zoneinfo import ZoneInfo

import numpy as np

from larkspur.core.engine import halfhours
from larkspur.core.engine.halfhours import WALL_SLOTS, Codes, Days, Flags
from tariffs.engine.charges import GENERAL, ChargeList
from tariffs.engine.charges.demand import Demand
from tariffs.engine.charges.energy import MeteredEnergy
from tariffs.engine.charges.values import money
from tariffs.engine.time_of_use import Span, runs

_TONES = ("good", "info", "warning", "bad")


@dataclass(frozen=True)
class Block:
    """Neighbouring half-hours under the same charges."""

    span: Span
    charges: Sequence[MeteredEnergy | Demand]
    tone: str

    @property
    def text(self) -> str:
        """The sum of the prices, with a step's first, and the name of any price series."""
        series = [name for one in self.charges if (name := getattr(one, "series", ""))]
        fixed = [money(_price(self.charges))] if len(series) < len(self.charges) else []
        steps = "…" if any(one.steps for one in self.charges) else ""
        return " + ".join([*series, *fixed]) + steps

    def __str__(self) -> str:
        names = " + ".join(charge.name for charge in self.charges)
        return f"{self.span}: {names}, {self.text}" if names else f"{self.span}: no price"


Week = dict[date, list[Block]]


def weeks(
    charges: ChargeList, days: Days, zone: ZoneInfo, holiday: Flags, classes: Codes
) -> dict[str, Week]:
    """Return a week for each thing that is metered, by its heading."""
    groups: dict[str, list[MeteredEnergy | Demand]] = defaultdict(list)
    for charge in charges:
        if isinstance(charge, MeteredEnergy | Demand):
            what = {"energy": "Import, a kWh", "export": "Export, a kWh"}.get(
                charge.kind, "Demand, a kW"
            )
            where = "" if charge.register_name == GENERAL else f", on {charge.register_name}"
            groups[what + where].append(charge)
    return {name: _week(group, days, zone, holiday, classes) for name, group in groups.items()}


def _week(
    charges: list[MeteredEnergy | Demand],
    days: Days,
    zone: ZoneInfo,
    holiday: Flags,
    classes: Codes,
) -> Week:
    counts = np.stack(
        [one.when.half_hours(days.numbers(), holiday, classes, zone) for one in charges]
    )
    laid_out = {}
    for row, day in enumerate(days):
        in_slot: list[list[MeteredEnergy | Demand]] = [[] for _ in range(WALL_SLOTS)]
        for index, slot in enumerate(halfhours.wall_slots(day, zone)):
            in_slot[slot] = [charges[at] for at in np.flatnonzero(counts[:, row, index])]
        laid_out[day] = list(runs(in_slot))
    prices = sorted({_price(some) for day in laid_out.values() for _, some in day if some})
    tones = {price: _TONES[rank * len(_TONES) // len(prices)] for rank, price in enumerate(prices)}
    return {
        day: [
            Block(span, some, tones[_price(some)] if some else "neutral") for span, some in blocks
        ]
        for day, blocks in laid_out.items()
    }


def _price(charges: Sequence[MeteredEnergy | Demand]) -> Decimal:
    firsts = (one.steps[0].price if one.steps else one.price or Decimal() for one in charges)
    return sum(firsts, Decimal())

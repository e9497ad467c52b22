from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from django.conf import settings

from billing.market.engine import positions
from billing.market.models import Entry, SiteDifference
from billing.market.queries.runs import Run
from billing.market.web.tables import filtered
from larkspur.core import clock
from larkspur.core.engine.halfhours import wall_slots, wall_time
from larkspur.core.engine.units import kwh, plain
from larkspur.core.web.charts import Chart, Level, Series

MOST_BARS = 24
ALL_OF_IT = Decimal(100)


def alarm_percent() -> Decimal:
    return plain(settings.TERMS.variance_alarm * 100)


def half_hours(entry: Entry, label: str) -> Chart:
    return Chart(
        title=f"{label} by half-hour",
        unit="kWh",
        labels=[f"{start:%H:%M}" for start in entry.half_hour_starts()],
        series=[Series(label, [kwh(energy) for energy in entry.half_hours])],
    )


def runs(day: date, taken: Sequence[Run]) -> Chart:
    """Chart what each run changed, leaving out those that changed nothing."""
    changes = {run.name: run.change_by_half_hour() for run in taken}
    return Chart(
        title="What each run changed, by half-hour",
        unit="kWh",
        labels=[wall_time(slot) for slot in wall_slots(day, clock.zone())],
        series=[
            Series(name, [kwh(energy) for energy in change], kind="line")
            for name, change in changes.items()
            if any(change)
        ],
    )


def nodes(rows: Iterable[tuple[str, int, int]], kept: Mapping[str, Any]) -> Chart:
    """Chart each node's worst day, from rows of node, unreconciled and settled energy."""
    worst: dict[str, Decimal] = {}
    for node, unreconciled, settled in rows:
        percent = positions.percent(unreconciled, settled)
        worst[node] = max(
            worst.get(node, Decimal(0)), ALL_OF_IT if percent is None else abs(percent)
        )
    shown = sorted(worst, key=lambda node: (-worst[node], node))[:MOST_BARS]
    return Chart(
        title="Each node's largest variance on one day",
        unit="%",
        labels=shown,
        series=[Series("Largest variance", [round(worst[node], 3) for node in shown])],
        levels=[Level(alarm_percent(), f"Alarm, {alarm_percent():f}%")],
        links=[filtered("reconciliation-sites", **kept, node=node) for node in shown],
        x_title="Node",
    )


def sites(largest: Sequence[SiteDifference]) -> Chart:
    one_day = len({each.day for each in largest}) == 1
    return Chart(
        title="The sites that differ most",
        unit="kWh",
        labels=[str(e.site) if one_day else f"{e.site}, {e.day.day} {e.day:%b}" for e in largest],
        series=[
            Series("Gross difference", [kwh(each.gross_micro_kwh) for each in largest]),
            Series("Changed class", [kwh(each.reclassed_micro_kwh) for each in largest]),
        ],
        links=[each.get_absolute_url() for each in largest],
        x_title="Site",
    )

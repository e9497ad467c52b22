from datetime import date
from decimal import Decimal
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from larkspur.core.engine import units
from larkspur.core.web import formats, markup, tables


def filtered(name: str, **query: Any) -> str:
    return f"{reverse(name)}?{urlencode(query)}"


def day_url(value: date) -> str:
    return reverse("market-day", args=[value])


def _sites_url(record: Any) -> str:
    return filtered("reconciliation-sites", node=record.node.code, day=record.day)


def _energy(heading: str, **options: Any) -> tables.NumberColumn:
    return tables.NumberColumn(heading, convert=units.kwh, **options)


class VarianceColumn(tables.NumberColumn):
    def __init__(self) -> None:
        super().__init__("Variance, %", empty_values=(), orderable=False)

    def render(self, value: Decimal | None) -> str:
        return "None settled" if value is None else formats.number(value, 2)

    def value(self, value: Decimal | None) -> str:
        return "" if value is None else f"{units.plain(value):f}"


class DayTable(tables.Table):
    day = tables.DayColumn(linkify=True)
    state = tables.StateColumn("Window", order_by="window_closes")
    window_closes = tables.InstantColumn("Closes")
    next_run = tables.Column(
        "Next run",
        accessor="next_run__0",
        orderable=False,
        linkify=lambda record: reverse("market-day-runs", args=[record.day]),
    )
    nodes = tables.NumberColumn()
    revisions = tables.NumberColumn()
    unsent = tables.NumberColumn("Not sent")
    without_receipt = tables.NumberColumn("Awaiting a receipt")
    lines = tables.NumberColumn("Unreconciled lines")


class PositionTable(tables.Table):
    day = tables.DayColumn(linkify=day_url)
    node = tables.Column(
        "Node", accessor="node__code", linkify=lambda record: record.get_absolute_url()
    )


class SubmissionTable(PositionTable):
    revision = tables.NumberColumn()
    net_micro_kwh = _energy("Net kWh", linkify=True)
    sites = tables.NumberColumn()
    snapshot_id = tables.NumberColumn("Snapshot")
    made_at = tables.InstantColumn("Made")
    receipt = tables.Column("Receipt", accessor="receipt__reference")
    sent_at = tables.InstantColumn("Marked as sent", orderable=False)


class NeverSentTable(PositionTable):
    revision = tables.NumberColumn("Last revision made")
    net_micro_kwh = _energy("Made, kWh", linkify=True)
    sent_revision = tables.NumberColumn("Last revision sent")
    sent_micro_kwh = _energy("Sent, kWh")
    unsent_micro_kwh = _energy("Never sent, kWh")


class LineTable(PositionTable):
    net_micro_kwh = _energy("Net kWh", linkify=True)
    off_peak = _energy("Off-peak", accessor="by_class__0")
    shoulder = _energy("Shoulder", accessor="by_class__1")
    peak = _energy("Peak", accessor="by_class__2")
    critical_peak = _energy("Critical peak", accessor="by_class__3")
    changed_sites = tables.NumberColumn("Sites", linkify=_sites_url)
    cause = tables.Column(linkify=lambda value: value.get_absolute_url(), order_by="snapshot")
    made_at = tables.InstantColumn("Entered")


class OmissionTable(tables.Table):
    day = tables.DayColumn(linkify=day_url)
    node = tables.Column("Node", accessor="node__code")
    site = tables.Column(linkify=True, order_by="site__code")


class ReconciliationTable(tables.Table):
    day = tables.DayColumn(linkify=day_url)
    node = tables.Column("Node", accessor="node__code", linkify=_sites_url)
    settled_micro_kwh = _energy(
        "Settled kWh",
        linkify=lambda record: filtered("submissions", node=record.node.code, day=record.day),
    )
    unreconciled_micro_kwh = _energy(
        "Unreconciled kWh",
        linkify=lambda record: filtered(
            "unreconciled-lines", node=record.node.code, day=record.day
        ),
    )
    current_micro_kwh = _energy("Current kWh")
    variance_percent = VarianceColumn()
    flagged = tables.Column("Alarm")
    differing_sites = tables.NumberColumn("Sites that differ", linkify=_sites_url)
    never_sent = tables.Column("Settled revision")

    def render_never_sent(self, value: bool) -> str:
        return markup.badge("never sent", "bad") if value else self.default

    def value_never_sent(self, value: bool) -> str:
        return "Never sent" if value else ""

    def render_flagged(self, value: bool) -> str:
        return markup.badge("flagged" if value else "within")


class DifferingSiteTable(tables.Table):
    site = tables.Column(linkify=True, order_by="site__code")
    day = tables.DayColumn(linkify=True)
    node = tables.Column("Node", accessor="node__code")
    settled_micro_kwh = _energy("Settled kWh")
    net_micro_kwh = _energy("Net difference")
    variance_percent = VarianceColumn()
    gross_micro_kwh = _energy("Gross difference")
    reclassed_micro_kwh = _energy("Changed class")

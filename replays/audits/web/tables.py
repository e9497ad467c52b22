"""The columns and filters of the lists of audits and their results."""

from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.urls import reverse

from larkspur.core.engine import units
from larkspur.core.web import filters, markup, tables
from replays.audits.models import AuditedDay, AuditedNode, AuditedSite, Side, Verdict
from replays.audits.operations import DEPENDS_ON_THE_CHOICE

_TONES = {Verdict.MIXED: "bad", Verdict.RERATED: "warning", Verdict.NEITHER: "warning"}


class AuditFilters(filters.FilterSet):
    q = filters.SearchFilter("file_name", "plan__code")


class AuditTable(tables.Table):
    id = tables.Column("Audit", linkify=True)
    file_name = tables.Column("File", linkify=True)
    plan = tables.Column(linkify=True, order_by="plan__code")
    state = tables.StateColumn("State", accessor="job__state")
    sites = tables.NumberColumn("Sites", accessor="summary__sites")
    mixed = tables.NumberColumn("Mixed sites", accessor="summary__mixed_sites")
    started_by = tables.UserColumn("started_by")
    started_at = tables.InstantColumn("Started")


class _PlaceFilters(filters.FilterSet):
    q = filters.SearchFilter("site")
    site = filters.CharFilter(lookup_expr="iexact", label="Exact site")
    node = filters.CharFilter(lookup_expr="iexact", label="Node")


class DayFilters(_PlaceFilters):
    finding = filters.ChoiceFilter(label="Verdict", choices=Verdict.choices)
    day = filters.DayFilter(label="Day")


class SiteFilters(_PlaceFilters):
    side = filters.ChoiceFilter(label="Side of the threshold", choices=Side.choices)
    depends = filters.YesNoFilter(label="Depends on the choice", method="by_dependence")

    def by_dependence(self, found: QuerySet[Any], name: str, depends: bool) -> QuerySet[Any]:
        return (found.filter if depends else found.exclude)(DEPENDS_ON_THE_CHOICE)


def _peak(label: str) -> tables.NumberColumn:
    return tables.NumberColumn(f"{label} kW", convert=units.kw)


class _PeakTime(tables.InstantColumn):
    def __init__(self, label: str, way: str) -> None:
        super().__init__(f"{label} at", accessor=f"{way}_at", order_by=f"{way}_index")

    def render(self, value: datetime) -> str:
        return f"{value:%H:%M}"


class DayTable(tables.Table):
    site = tables.Column(attrs={"cell": {"class": "text-nowrap"}})
    day = tables.DayColumn()
    node = tables.Column()
    finding = tables.Column("Verdict")
    meter_points = tables.NumberColumn("Meter points")
    reproduced_pico_kw = _peak("Reproduced")
    reproduced_at = _PeakTime("Reproduced", "reproduced")
    as_rated_pico_kw = _peak("As exported")
    as_rated_at = _PeakTime("As exported", "as_rated")
    restated_pico_kw = _peak("Restated")
    restated_at = _PeakTime("Restated", "restated")

    def render_finding(self, value: str, record: AuditedDay) -> str:
        return markup.badge(value, _TONES.get(Verdict(record.finding), "neutral"))


def _days_of(record: AuditedSite) -> str:
    return f"{reverse('audit-days', args=[record.audit_id])}?{urlencode({'site': record.site})}"


def _sites_of(record: AuditedNode) -> str:
    return f"{reverse('audit-sites', args=[record.audit_id])}?{urlencode({'node': record.node})}"


class SiteTable(tables.Table):
    site = tables.Column(linkify=_days_of, attrs={"cell": {"class": "text-nowrap"}})
    node = tables.Column()
    side = tables.Column("Side of the threshold")
    reproduced_pico_kw = _peak("Reproduced")
    as_rated_pico_kw = _peak("As exported")
    restated_pico_kw = _peak("Restated")
    mixed_days = tables.NumberColumn("Mixed days")
    rerated_days = tables.NumberColumn("Re-rated days")


def _weighted(label: str) -> tables.NumberColumn:
    return tables.NumberColumn(f"{label} kWh", convert=units.plain, places=1)


class NodeTable(tables.Table):
    node = tables.Column(linkify=_sites_of, default="No node")
    sites = tables.NumberColumn()
    dependent_sites = tables.NumberColumn("Depend on the choice")
    reproduced_weighted_kwh = _weighted("Reproduced")
    as_rated_weighted_kwh = _weighted("As exported")
    restated_weighted_kwh = _weighted("Restated")
    variance_percent = tables.NumberColumn("Variance %", places=2, orderable=False)

from typing import Any

from django.urls import reverse
from django.utils.html import format_html_join

from billing.rating.models import Revision
from larkspur.core.web import markup, tables


def _day_url(record: Any) -> str:
    return reverse("site-day", args=[record.site.code, record.day])


class SiteDayTable(tables.Table):
    day = tables.DayColumn(linkify=_day_url, order_by=("day", "site_id"))
    site = tables.Column(linkify=True, order_by="site__code")
    state = tables.Column(accessor="states", orderable=False)
    off_peak = tables.NumberColumn(
        "Off-peak", "kwh_by_class__OFF_PEAK", order_by="import_off_peak", places=3
    )
    shoulder = tables.NumberColumn(
        "Shoulder", "kwh_by_class__SHOULDER", order_by="import_shoulder", places=3
    )
    peak = tables.NumberColumn("Peak", "kwh_by_class__PEAK", order_by="import_peak", places=3)
    critical_peak = tables.NumberColumn(
        "Critical", "kwh_by_class__CRITICAL_PEAK", order_by="import_critical_peak", places=3
    )
    import_kwh = tables.NumberColumn("Import, kWh", places=3)
    export_kwh = tables.NumberColumn("Export, kWh", places=3)
    peak_kw = tables.NumberColumn("Peak, kW", order_by="peak_pico_kw", places=3)
    number = tables.NumberColumn("Revision")

    def render_state(self, record: Revision) -> str:
        return format_html_join(" ", "{}", ((markup.badge(state),) for state in record.states))


class WideSiteDayTable(SiteDayTable):
    """Every site's whole history can be sorted quickly by nothing but the day."""

    day = tables.DayColumn(linkify=_day_url, orderable=True, order_by=("day", "site_id"))

    class Meta:
        orderable = False


class UnratedTable(tables.Table):
    site = tables.Column(linkify=True, order_by="site__code")
    day = tables.DayColumn(linkify=_day_url)
    obstacle = tables.Column("Cause")
    wants_close = tables.Column("Once fixed")

    def render_wants_close(self, value: bool) -> str:
        return "It is rated and closed" if value else "It is rated"

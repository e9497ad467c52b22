from datetime import date
from decimal import Decimal
from typing import Any

from django.urls import reverse
from django.utils.html import format_html_join

from larkspur.core.engine import units
from larkspur.core.web import formats, markup, tables
from replays.models import Manifest
from replays.templatetags.manifests import signed
from tariffs.engine.time_of_use import RateClass


class ChangeColumn(tables.NumberColumn):
    def render(self, value: Any) -> str:
        return markup.figure(self.convert(value), signed=True)


class FigureColumn(tables.NumberColumn):
    """Shows a figure that is already in kWh or kW, to three places at most."""

    def render(self, value: Any) -> str:
        return markup.figure(self.convert(value))


class MoneyChangeColumn(tables.MoneyColumn):
    def render(self, value: Any) -> str:
        return signed(super().render(value))


class ManifestTable(tables.Table):
    id = tables.Column("Manifest", linkify=True)
    state = tables.StateColumn()
    mode = tables.Column()
    first_day = tables.Column("Days")
    reason = tables.SentenceColumn("Reason", accessor="description", orderable=False)
    changed = tables.NumberColumn(
        "Site-days changed",
        accessor="finished_preview__changed_site_days",
        order_by="preview__changed_site_days",
    )
    money = MoneyChangeColumn(
        "Invoices",
        accessor="finished_preview__invoice_difference",
        order_by="preview__invoice_difference",
    )
    crosses = tables.Column(accessor="finished_preview__boundaries", orderable=False)
    author = tables.UserColumn("author")

    def render_id(self, value: int) -> str:
        return f"Manifest\N{NO-BREAK SPACE}{value}"

    def value_id(self, value: int) -> int:
        return value

    def render_first_day(self, record: Manifest) -> str:
        ends = dict.fromkeys(map(formats.day, (record.days.first, record.days.last)))
        return format_html_join(" to ", '<span class="text-nowrap">{}</span>', zip(ends))

    def value_first_day(self, record: Manifest) -> str:
        return str(record.days)

    def value_reason(self, record: Manifest) -> str:
        return record.reason

    def render_crosses(self, value: list[str]) -> str:
        return ", ".join(value) or "None"


def _half_hours_url(record: Any) -> str:
    return reverse(
        "manifest-site-day", args=[record.change_set.cause_id, record.site.code, record.day]
    )


class DifferenceTable(tables.Table):
    site = tables.Column(
        linkify=True, order_by="site__code", attrs={"td": {"class": "text-nowrap"}}
    )
    day = tables.DayColumn(linkify=_half_hours_url)
    peak_before = FigureColumn("Peak before, kW", accessor="before__peak_kw")
    peak_after = FigureColumn("After, kW", accessor="after__peak_kw", order_by="peak_pico_kw")
    peak_change = ChangeColumn("Change, kW", accessor="peak_change_kw", order_by="peak_change")
    import_before = FigureColumn("Import before, kWh", accessor="before__import_kwh")
    import_after = FigureColumn("After, kWh", accessor="after__import_kwh")
    import_change = ChangeColumn(
        "Change, kWh", accessor="import_change_kwh", order_by="import_change"
    )
    changes = tables.Column("What changes", orderable=False)

    def render_changes(self, value: list[str]) -> str:
        return ", ".join(value).capitalize()


class _SiteTable(tables.Table):
    site = tables.Column(
        linkify=True, order_by="site__code", attrs={"td": {"class": "text-nowrap"}}
    )


def _fact(column: Any, label: str, name: str, **options: Any) -> Any:
    """Return a column for a stored fact, unsorted by default because its figures are text."""
    return column(label, accessor=f"facts__{name}", **{"orderable": False} | options)


class InvoiceTable(_SiteTable):
    number = _fact(
        tables.Column, "Invoice", "number", linkify=lambda value: reverse("invoice", args=[value])
    )
    month = _fact(tables.Column, "Month", "month", orderable=None)
    total_before = _fact(tables.MoneyColumn, "Total before", "total_before")
    total_after = _fact(tables.MoneyColumn, "Total after", "total_after")
    difference = MoneyChangeColumn(convert=units.to_cents)
    written_off = _fact(tables.MoneyColumn, "Written off", "written_off")

    def render_month(self, value: str) -> str:
        return f"{date.fromisoformat(value):%b %Y}"

    def value_month(self, value: str) -> str:
        return f"{date.fromisoformat(value):%Y-%m}"


def _class_change(rate_class: RateClass) -> Any:
    name = f"net_micro_kwh_by_class__{rate_class.value}"
    return _fact(ChangeColumn, rate_class.label, name, convert=units.kwh)


class PositionTable(tables.Table):
    node = tables.Column(order_by="node__code")
    day = _fact(
        tables.Column,
        "Day",
        "day",
        orderable=None,
        linkify=lambda value: reverse("market-day", args=[value]),
    )
    settled = _fact(tables.Column, "Becomes", "settled", orderable=None)
    sites = _fact(tables.NumberColumn, "Sites", "sites", orderable=None)
    difference = ChangeColumn("Net, kWh", convert=units.plain)
    off_peak = _class_change(RateClass.OFF_PEAK)
    shoulder = _class_change(RateClass.SHOULDER)
    peak = _class_change(RateClass.PEAK)
    critical_peak = _class_change(RateClass.CRITICAL_PEAK)

    def render_day(self, value: str) -> str:
        return formats.day(date.fromisoformat(value)).replace(" ", "\N{NO-BREAK SPACE}")

    def value_day(self, value: str) -> str:
        return value

    def render_settled(self, value: bool) -> str:
        return markup.badge("unreconciled") if value else markup.badge("a revision", "info")


class CrossingTable(_SiteTable):
    goes = tables.Column("Goes", accessor="difference")
    threshold_kw = _fact(FigureColumn, "Threshold, kW", "threshold_kw")
    peak_before_kw = _fact(FigureColumn, "Twelve-month peak before, kW", "peak_before_kw")
    peak_after_kw = _fact(FigureColumn, "After, kW", "peak_after_kw")

    def render_goes(self, value: Decimal) -> str:
        return markup.badge("above", "warning") if value > 0 else markup.badge("below", "info")


class NoticeTable(_SiteTable):
    notice = _fact(
        tables.Column, "Notice", "notice", linkify=lambda value: reverse("notice", args=[value])
    )
    loses_ground = _fact(tables.Column, "Effect", "loses_ground", orderable=None)

    def render_loses_ground(self, value: bool) -> str:
        if value:
            return markup.badge("no longer above the threshold: to be retracted", "bad")
        return markup.badge("still stands")


class MeterPointTable(tables.Table):
    code = tables.Column("Meter point")
    direction = tables.Column()


class VerificationTable(tables.Table):
    id = tables.Column("Verification", linkify=lambda value: reverse("verification", args=[value]))
    verdict = tables.Column("Result", accessor="state", orderable=False)
    revisions = tables.NumberColumn("Revisions", accessor="result__revisions", orderable=False)
    count = tables.NumberColumn("Differences", accessor="result__count", orderable=False)
    started_by = tables.UserColumn("started_by")
    created_at = tables.InstantColumn("Started")

    def render_verdict(self, record: Any) -> str:
        if "count" not in record.result:
            return markup.badge(record.state)
        return (
            markup.badge("differs", "bad") if record.result["count"] else markup.badge("verified")
        )

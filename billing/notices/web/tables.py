from typing import Any

from django.utils.html import format_html, format_html_join

from billing.notices.models import Finding, NoticeError
from larkspur.core.engine.units import kw
from larkspur.core.models.users import name_of
from larkspur.core.web import markup, tables

_TONES = {"notice": "info", "held": "warning"}


class _CitationTable(tables.Table):
    site = tables.Column(
        linkify=True, order_by="site__code", attrs={"td": {"class": "text-nowrap"}}
    )
    peak_pico_kw = tables.NumberColumn(
        "Peak, kW", convert=kw, linkify=lambda record: record.peak_url
    )
    threshold_pico_kw = tables.NumberColumn("Threshold, kW", convert=kw)
    peak_at = tables.InstantColumn("Half-hour")


class NoticeTable(_CitationTable):
    id = tables.Column("Notice", linkify=True)
    customer = tables.TextColumn(linkify=True, order_by="customer__name")
    state = tables.StateColumn()
    channel = tables.Column("By", "channel_label")
    effective_on = tables.DayColumn("Takes effect")

    class Meta:
        sequence = ("id", "site", "customer", "state", "...")
        exclude = ("threshold_pico_kw",)


class FindingTable(_CitationTable):
    outcome = tables.Column()
    hold_reasons = tables.Column("On hold because")
    notice = tables.Column(linkify=True)

    def render_outcome(self, record: Finding) -> str:
        return markup.badge(record.get_outcome_display(), _TONES.get(record.outcome))

    def render_hold_reasons(self, record: Finding) -> str:
        if not record.holds:
            return self.default
        link = ' <a href="/manifests/{0}/">Manifest {0}</a>'
        manifests = format_html_join("", link, ((pk,) for pk in record.manifests))
        return format_html("{}{}", " ".join(record.hold_reasons), manifests)


class RunTable(tables.Table):
    id = tables.Column("Run", linkify=True)
    run_day = tables.DayColumn("Day")
    state = tables.StateColumn(accessor="job__state", verbose_name="State")
    sites_checked = tables.NumberColumn()
    notice_count = tables.NumberColumn("Notices")
    held_count = tables.NumberColumn("On hold")
    started_by = tables.UserColumn("started_by")

    def render_id(self, record: Any) -> str:
        return str(record)


class RetractionTable(tables.Table):
    id = tables.Column("Retraction", linkify=True)
    state = tables.StateColumn()
    notice_count = tables.NumberColumn("Notices")
    reason = tables.TextColumn(orderable=False)
    requested_by = tables.UserColumn("requested_by")
    created_at = tables.InstantColumn("Requested")

    def render_id(self, record: Any) -> str:
        return str(record)

    def render_state(self, record: Any) -> str:
        return markup.badge(record.state)


class ErrorTable(tables.Table):
    """The hidden columns are for the regulator's export."""

    id = tables.Column("Entry")
    entered_on = tables.DayColumn("Entered")
    notice = tables.Column(linkify=True)
    site = tables.Column("Site", "notice__site", linkify=True, order_by="notice__site__code")
    customer_code = tables.Column("Customer code", "notice__customer__code", visible=False)
    customer = tables.TextColumn("Customer", "notice__customer__name")
    plan = tables.Column("From plan", "notice__plan__code", visible=False)
    moves_to = tables.Column("To plan", "notice__moves_to__code", visible=False)
    peak = tables.NumberColumn("Cited peak, kW", "notice__peak_kw", visible=False)
    threshold = tables.NumberColumn("Threshold, kW", "notice__threshold_kw", visible=False)
    peak_at = tables.InstantColumn("Cited half-hour", "notice__peak_at", visible=False)
    sent_at = tables.InstantColumn("Notice sent", "notice__sent_at", visible=False)
    effective_on = tables.DayColumn("Effective on", "notice__effective_on", visible=False)
    took_effect = tables.Column("Had taken effect")
    retraction = tables.Column(linkify=True)
    reason = tables.Column("Reason", "retraction__reason", visible=False)
    signers = tables.Column("Signed by", visible=False)
    channel = tables.Column("Notified by", "channel_label")
    told_at = tables.InstantColumn("Customer notified")

    def render_took_effect(self, record: NoticeError) -> str:
        return "Yes" if record.took_effect else "No"

    def value_signers(self, value: list[Any]) -> str:
        return ", ".join(name_of(signature.signer) for signature in value)

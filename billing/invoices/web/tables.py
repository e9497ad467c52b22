from datetime import date
from decimal import Decimal

from django.utils.html import format_html_join
from django_tables2 import TemplateColumn

from billing.invoices.models import BillRun, Invoice
from larkspur.core.web import markup, tables


class MonthColumn(tables.DayColumn):
    def render(self, value: date) -> str:
        return f"{value:%b %Y}"

    def value(self, value: date) -> str:
        return f"{value:%Y-%m}"


class _OfAccount(tables.Table):
    site = tables.Column(linkify=True, order_by="site__code")
    customer = tables.TextColumn(linkify=True, orderable=False)


class InvoiceTable(tables.Table):
    number = tables.Column(linkify=True)
    site = tables.Column(linkify=True, order_by="site__code")
    recipient_name = tables.TextColumn("Customer", orderable=False)
    month = MonthColumn(order_by=("month", "number"))
    issued_at = tables.InstantColumn("Issued", order_by="number")
    states = tables.Column("State", orderable=False)
    subtotal = tables.MoneyColumn("Before tax", orderable=False)
    tax = tables.MoneyColumn(orderable=False)
    total = tables.MoneyColumn()
    # These are only in the CSV.
    kind = tables.Column(visible=False)
    customer_code = tables.Column("Customer code", "customer__code", visible=False)
    replaces_id = tables.Column("Replaces", visible=False)
    due_on = tables.DayColumn("Due", visible=False)

    def value_kind(self, record: Invoice) -> str:
        return record.kind

    def render_number(self, record: Invoice) -> str:
        return str(record).replace(" ", "\N{NO-BREAK SPACE}")

    def value_number(self, value: int) -> int:
        return value

    def render_states(self, value: list[str]) -> str:
        return format_html_join(" ", "{}", ([markup.badge(state)] for state in value))

    def value_states(self, value: list[str]) -> str:
        return ", ".join(value)


class WaitingTable(_OfAccount):
    month = MonthColumn()
    reason = tables.Column("Waits because")
    detail = tables.TextColumn(orderable=False, linkify=lambda record: record.remedy_url)
    since = tables.InstantColumn()


class UnbilledTable(_OfAccount):
    first_day = tables.DayColumn(linkify=lambda record: record.site_days_url)
    last_day = tables.DayColumn()
    day_count = tables.NumberColumn("Days", orderable=False)


class EntryTable(_OfAccount):
    total = tables.MoneyColumn("Would be billed")
    estimated = tables.Column()
    waits_for = tables.TextColumn("Would wait because", orderable=False)

    def render_estimated(self, value: bool) -> str:
        return "Yes" if value else "No"


class HoldTable(tables.Table):
    site = tables.Column(linkify=True, order_by="site__code")
    reason = tables.TextColumn(orderable=False)
    placed_by = tables.Column(orderable=False)
    placed_at = tables.InstantColumn("Placed")
    released_at = tables.InstantColumn("Released")
    release = TemplateColumn(
        template_name="invoices/_release.html",
        verbose_name="Action",
        orderable=False,
        exclude_from_export=True,
    )


class StatementTable(tables.Table):
    id = tables.Column("Statement", linkify=True)
    customer = tables.TextColumn(linkify=True, orderable=False)
    issued_at = tables.InstantColumn("Issued")
    numbers = tables.NumberColumn(
        "Documents", convert=lambda all_: Decimal(len(all_)), orderable=False
    )
    total = tables.MoneyColumn()


class RunTable(tables.Table):
    id = tables.Column("Run", linkify=True)
    month = MonthColumn()
    state = tables.StateColumn(accessor="job__state")
    started_at = tables.InstantColumn("Started")
    invoices = tables.NumberColumn()
    estimated = tables.NumberColumn()
    waiting = tables.NumberColumn()
    total = tables.MoneyColumn()

    def render_id(self, record: BillRun) -> str:
        part = " (some sites)" if record.sites or record.through else ""
        return f"{'Dry run' if record.dry_run else 'Bill run'} {record.pk}{part}"

"""Invoices, runs and holds for pages, routes and the console."""

from typing import Any

from django.db.models import Count, Model, QuerySet

from billing.invoices.mailing import KIND
from billing.invoices.models import BillRun, DryRunEntry, Hold, Invoice, WaitingInvoice
from larkspur.core.outbox.models import Mail
from tariffs.models import Customer, Site
from tariffs.operations.rows import named


def by_code(sent: dict[str, Any]) -> dict[str, Any]:
    """What a form or a call sent, with its site and any customer looked up."""
    models: dict[str, type[Model]] = {"site": Site, "customer": Customer}
    codes = {name: sent[name] for name in models if name in sent}
    return sent | {
        name: named(models[name], code) if code else None for name, code in codes.items()
    }


def invoices() -> QuerySet[Invoice]:
    """Newest first, credit notes included. Each says whether it has been `credited`."""
    return Invoice.objects.with_credited().select_related("site", "customer").order_by("-number")


def waiting() -> QuerySet[WaitingInvoice]:
    return WaitingInvoice.objects.select_related("site", "customer").order_by("month", "id")


def waiting_by_reason() -> dict[str, int]:
    return dict(WaitingInvoice.objects.values_list("reason").annotate(Count("id")))


def holds() -> QuerySet[Hold]:
    return Hold.objects.select_related("site", "placed_by", "released_by").order_by("-id")


def active_holds() -> QuerySet[Hold]:
    return holds().filter(released_at=None)


def runs() -> QuerySet[BillRun]:
    return BillRun.objects.select_related("job", "started_by").order_by("-id")


def dry_run_entries() -> QuerySet[DryRunEntry]:
    return DryRunEntry.objects.select_related("site", "customer").order_by("id")


def mails(document: Invoice) -> QuerySet[Mail]:
    return Mail.objects.filter(kind=KIND.name, about_id=document.number).order_by("id")


def successors(invoice: Invoice) -> QuerySet[Invoice]:
    """Its credit note, and whatever replaces it."""
    return invoices().filter(replaces=invoice).reverse()

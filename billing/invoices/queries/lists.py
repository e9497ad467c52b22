"""Invoices, runs and holds for pages, routes and the console."""

from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
from django.db.models import Count, F, Max, Min, Model, QuerySet, Sum

from billing.invoices.documents import emails
from billing.invoices.models import (
    BillRun,
    DryRunEntry,
    Hold,
    Invoice,
    UnbilledDays,
    WaitingInvoice,
)
from billing.invoices.queries.ledger import keys_of
from billing.rating import store
from larkspur.core.engine.halfhours import Days
from larkspur.core.outbox.models import Mail
from tariffs.models import Customer, Site
from tariffs.store.rows import named


def by_code(sent: dict[str, Any]) -> dict[str, Any]:
    """Return what a form or a call sent, with its site and customer codes looked up."""
    models: dict[str, type[Model]] = {"site": Site, "customer": Customer}
    codes = {name: sent[name] for name in models if name in sent}
    return sent | {
        name: named(models[name], code) if code else None for name, code in codes.items()
    }


def invoices() -> QuerySet[Invoice]:
    """Return invoices and credit notes, newest first. Each says whether it is `credited`."""
    return Invoice.objects.with_credited().select_related("site", "customer").order_by("-number")


def waiting() -> QuerySet[WaitingInvoice]:
    return WaitingInvoice.objects.select_related("site", "customer").order_by("month", "id")


def waiting_by_reason() -> dict[str, int]:
    return dict(WaitingInvoice.objects.values_list("reason").annotate(Count("id")))


def unbilled(*, site: Site | None = None, month: date | None = None) -> QuerySet[UnbilledDays]:
    """Return the supplied days that no invoice covers, in months whose bills have been run."""
    rows = UnbilledDays.objects.select_related("site", "customer").order_by("first_day", "id")
    rows = rows.filter(site=site) if site else rows
    return rows.filter(month=month.replace(day=1)) if month else rows


@dataclass(frozen=True)
class UnbilledTotals:
    site_days: int
    sites: int
    days: Days


def unbilled_totals(rows: QuerySet[UnbilledDays]) -> UnbilledTotals | None:
    found = rows.aggregate(
        rows=Count("id"),
        sites=Count("site", distinct=True),
        lengths=Sum(F("last_day") - F("first_day")),
        first=Min("first_day"),
        last=Max("last_day"),
    )
    if not found["rows"]:
        return None
    site_days = found["lengths"].days + found["rows"]
    return UnbilledTotals(site_days, found["sites"], Days(found["first"], found["last"]))


def days_lacking_reads(rows: QuerySet[UnbilledDays]) -> int:
    """Count the open days among these that a close would have to estimate, wholly or in part."""
    keys = [keys_of(row.site_id, set(row.days)) for row in rows]
    days = store.current(np.concatenate(keys))
    return int(np.count_nonzero(~days.closed & (~days.exists | (days.missing_intervals > 0))))


def holds() -> QuerySet[Hold]:
    return Hold.objects.select_related("site", "placed_by", "released_by").order_by("-id")


def active_holds() -> QuerySet[Hold]:
    return holds().filter(released_at=None)


def runs() -> QuerySet[BillRun]:
    return BillRun.objects.select_related("job", "started_by").order_by("-id")


def dry_run_entries() -> QuerySet[DryRunEntry]:
    return DryRunEntry.objects.select_related("site", "customer").order_by("id")


def mails(document: Invoice) -> QuerySet[Mail]:
    return emails.of(document)


def successors(invoice: Invoice) -> QuerySet[Invoice]:
    """Return the invoice's credit note, and whatever replaces it."""
    return invoices().filter(replaces=invoice).reverse()

"""Which sites' months a change to closed days brings up to date."""

from collections.abc import Iterator
from datetime import date

import numpy as np
from django.conf import settings
from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import QuerySet

from billing.invoices import store
from billing.invoices.models import BillRun, Invoice, WaitingInvoice
from larkspur.core import clock
from larkspur.core.columns import ints
from larkspur.core.halfhours import Ints


def months_reached(site: Ints, day: Ints, on: date | None = None) -> Iterator[tuple[date, Ints]]:
    """Those that have an invoice, and those that their month's run had nothing to bill for.

    `on` is the day of the change's publication, by default today.
    """
    for month, changed in by_month(site, day):
        reached = store.sites_listed(Invoice, changed, month)
        if _bills_latecomers(month, on or clock.today()):
            # What waits already is left to the daily try.
            unlisted = np.setdiff1d(changed, store.sites_listed(WaitingInvoice, changed, month))
            reached = np.union1d(reached, unlisted)
        if len(reached):
            yield month, reached


def by_month(site: Ints, day: Ints) -> Iterator[tuple[date, Ints]]:
    months = day.astype("datetime64[D]").astype("datetime64[M]")
    for each in np.unique(months):
        yield each.item(), np.unique(site[months == each])


def waiting_by_month(rows: QuerySet[WaitingInvoice]) -> dict[date, Ints]:
    found = rows.order_by("month").values_list("month").annotate(sites=ArrayAgg("site"))
    return {month: np.unique(ints(sites)) for month, sites in found}


def months_run() -> list[date]:
    runs = BillRun.objects.filter(dry_run=False).order_by("month")
    return list(runs.values_list("month", flat=True).distinct())


def _bills_latecomers(month: date, on: date) -> bool:
    """Past the back-billing limit, a site's first invoice takes a person's run."""
    was_run = BillRun.objects.filter(month=month, dry_run=False).exists()
    return was_run and month >= settings.TERMS.oldest_back_billable_day(on)

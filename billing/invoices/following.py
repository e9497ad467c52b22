"""Which sites' months a change to closed days brings up to date."""

from collections.abc import Iterator
from datetime import date

import numpy as np
from django.conf import settings

from billing.invoices.models import BillRun, Invoice, WaitingInvoice
from larkspur.core import clock
from larkspur.core.arrays import fetch
from larkspur.core.halfhours import Ints


def months_reached(site: Ints, day: Ints) -> Iterator[tuple[date, Ints]]:
    """Those that have an invoice, and those that their month's run had nothing to bill for."""
    months = day.astype("datetime64[D]").astype("datetime64[M]")
    for each in np.unique(months):
        month, changed = each.item(), np.unique(site[months == each])
        reached = _listed(Invoice, changed, month)
        if _bills_latecomers(month):
            # What waits already is left to the daily try.
            unlisted = np.setdiff1d(changed, _listed(WaitingInvoice, changed, month))
            reached = np.union1d(reached, unlisted)
        if len(reached):
            yield month, reached


def _bills_latecomers(month: date) -> bool:
    """Past the back-billing limit, a site's first invoice takes a person's run."""
    was_run = BillRun.objects.filter(month=month, dry_run=False).exists()
    return was_run and month >= settings.TERMS.oldest_back_billable_day(clock.today())


def _listed(model: type[Invoice | WaitingInvoice], site_ids: Ints, month: date) -> Ints:
    table = model._meta.db_table
    source = f"{table} WHERE site_id = ANY(%(sites)s::bigint[]) AND month = %(month)s"
    found = fetch(source, {"sites": site_ids, "month": month}, {"site": "site_id"})
    return np.unique(found["site"])

"""What a change would do to issued invoices."""

from collections.abc import Iterator
from datetime import date

import numpy as np

from billing.invoices.bills import NOTHING, ZERO
from billing.invoices.ledger import Adjustment, Books, Ledger
from billing.invoices.models import Invoice
from billing.rating.changes import Change, Effect, Impact, InvoiceDifference
from larkspur.core.arrays import fetch
from larkspur.core.halfhours import Ints


def impact(change: Change) -> Impact:
    crossed, effects = False, list[Effect]()
    for month, site_ids in _invoiced_months(change):
        books = Books(site_ids, month)
        if adjustments := _caused_by(change, books):
            crossed |= any(adjustment.standing for adjustment in adjustments)
            effects += _differences(adjustments, books)
    return Impact(crossed, effects)


def _invoiced_months(change: Change) -> Iterator[tuple[date, Ints]]:
    months = change.after.day.astype("datetime64[D]").astype("datetime64[M]")
    for month in np.unique(months):
        sites = np.unique(change.after.site[months == month])
        source = "invoices_invoice WHERE site_id = ANY(%(sites)s::bigint[]) AND month = %(month)s"
        found = fetch(source, {"sites": sites, "month": month.item()}, {"site": "site_id"})
        if len(found["site"]):
            yield month.item(), np.unique(found["site"])


def _caused_by(change: Change, books: Books) -> list[Adjustment]:
    """A correction that is owed already, and that the change leaves alone, is not its doing."""
    after = Ledger(books, change.base, change.change_set)
    if not (adjustments := after.adjustments()):
        return []
    before = Ledger(books, change.base).due
    return [
        adjustment
        for adjustment in adjustments
        if after.due.get(adjustment.account, NOTHING).differs_from(
            before.get(adjustment.account, NOTHING)
        )
    ]


def _differences(adjustments: list[Adjustment], books: Books) -> Iterator[InvoiceDifference]:
    """A customer's first invoice counts with the one whose days it takes, or the site's last."""
    by_invoice: dict[Invoice, list[Adjustment]] = {}
    for adjustment in adjustments:
        earlier = adjustment.replaces or books.of_site[adjustment.account.site][-1]
        by_invoice.setdefault(earlier, []).append(adjustment)
    for invoice, same in by_invoice.items():
        yield InvoiceDifference(
            site=invoice.site_id,
            number=str(invoice.number),
            month=books.month,
            total_before=sum((a.standing.total for a in same if a.standing), ZERO),
            total_after=sum((a.bill.total for a in same), ZERO),
            written_off=sum((a.bill.written_off for a in same), ZERO),
        )

"""What a change would do to issued invoices."""

from collections.abc import Iterator

from billing.invoices.bills import NOTHING, ZERO
from billing.invoices.following import months_reached
from billing.invoices.ledger import Adjustment, Books, Ledger
from billing.invoices.models import Invoice
from billing.rating.changes import Change, Effect, Impact, InvoiceDifference


def impact(change: Change) -> Impact:
    crossed, effects = False, list[Effect]()
    for month, site_ids in months_reached(change.after.site, change.after.day):
        books = Books(site_ids, month)
        if adjustments := _caused_by(change, books):
            crossed |= any(adjustment.standing for adjustment in adjustments)
            effects += _differences(adjustments, books)
    return Impact(crossed, effects)


def _caused_by(change: Change, books: Books) -> list[Adjustment]:
    """A correction that is owed already, and that the change leaves alone, is not its doing."""
    after = Ledger(books, change.base, change.change_set)
    if not (adjustments := after.adjustments()):
        return []
    before = Ledger(books, change.base)
    owed = before.adjustments() if any(each.bill.written_off for each in adjustments) else []
    written_off = {each.account: each.bill.written_off for each in owed}

    def is_changed(adjustment: Adjustment) -> bool:
        account, amount = adjustment.account, adjustment.bill.written_off
        due = after.due.get(account, NOTHING)
        repriced = due.differs_from(before.due.get(account, NOTHING))
        return repriced or written_off.get(account, amount) != amount

    return list(filter(is_changed, adjustments))


def _differences(adjustments: list[Adjustment], books: Books) -> Iterator[InvoiceDifference]:
    """A customer's first invoice counts with the one whose days it takes, or the site's last."""
    by_invoice: dict[tuple[int, Invoice | None], list[Adjustment]] = {}
    for adjustment in adjustments:
        site = adjustment.account.site
        earlier = adjustment.replaces or next(reversed(books.of_site[site]), None)
        by_invoice.setdefault((site, earlier), []).append(adjustment)
    for (site, invoice), same in by_invoice.items():
        yield InvoiceDifference(
            site=site,
            number=str(invoice.number) if invoice else "",
            month=books.month,
            total_before=sum((a.standing.total for a in same if a.standing), ZERO),
            total_after=sum((a.bill.total for a in same), ZERO),
            written_off=sum((a.bill.written_off for a in same), ZERO),
        )

"""The list of supplied days that a month's bill run has left behind."""

from collections.abc import Iterable, Iterator
from datetime import date

import numpy as np

from billing.invoices.ledger import Books, Ledger
from billing.invoices.models import UnbilledDays, WaitingInvoice
from billing.invoices.pricing import Account
from billing.rating import queries
from billing.rating.locks import lock_sites
from larkspur.core.halfhours import ONE_DAY, Days, Ints


def survey(site_ids: Ints, month: date) -> None:
    """Bring the list up to date for these sites, and issue nothing.

    A customer whose days are all closed, and who waits for a hold or a manifest, is left to the
    list of waiting invoices.
    """
    lock_sites(site_ids)
    ledger = Ledger(Books(site_ids, month), queries.latest_snapshot())
    unclosed = WaitingInvoice.Reason.UNCLOSED
    stopped = {account for account, row in ledger.books.waiting.items() if row.reason != unclosed}
    closed = ledger.as_closed(ledger.site_days)
    replace(ledger, {*ledger.unclosed, *(closed.keys() - stopped)})


def replace(ledger: Ledger, accounts: Iterable[Account]) -> None:
    """List these customers' unbilled days, in place of all that the ledger's sites had listed."""
    books = ledger.books
    if books.was_run:
        UnbilledDays.objects.filter(site__in=books.site_ids.tolist(), month=books.month).delete()
        UnbilledDays.objects.bulk_create(_rows(ledger, sorted(accounts)))


def _rows(ledger: Ledger, accounts: list[Account]) -> Iterator[UnbilledDays]:
    of_their_sites = np.isin(ledger.site_days.site, [account.site for account in accounts])
    closed = ledger.as_closed(ledger.site_days[of_their_sites])
    for account in accounts:
        supplied = {*closed.get(account, ()), *ledger.unclosed.get(account, ())}
        standing = ledger.books.standing.get(account)
        for days in _runs(supplied - standing.bill.days if standing else supplied):
            yield UnbilledDays(
                site_id=account.site,
                customer_id=account.customer,
                month=ledger.books.month,
                first_day=days.first,
                last_day=days.last,
            )


def _runs(days: set[date]) -> Iterator[Days]:
    firsts = sorted(day for day in days if day - ONE_DAY not in days)
    lasts = sorted(day for day in days if day + ONE_DAY not in days)
    return map(Days, firsts, lasts)

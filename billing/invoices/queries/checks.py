"""What `larkspur verify` checks about invoices. Each check yields a sentence per difference."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

import numpy as np

from billing.invoices.adjustments.queries import billed_once_as_entered
from billing.invoices.engine import pricing
from billing.invoices.engine.bills import NOTHING, ZERO
from billing.invoices.models import Invoice, UnbilledDays
from billing.invoices.operations.issuing import COUNTER
from billing.invoices.queries.ledger import Books, Ledger, as_issued
from billing.invoices.store import missing_numbers
from billing.rating import queries
from billing.rating.models import Boundary
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import Days, Ints
from larkspur.core.models import Job


def numbers_have_no_gap() -> Iterator[str]:
    for first, last in missing_numbers(COUNTER):
        which = f"number {first} is" if first == last else f"numbers {first} to {last} are"
        yield f"Invoice {which} missing."


def billed_as_figures_give(site_ids: Ints) -> Iterator[str]:
    """Check these sites' documents against their site-days. The caller has locked the sites."""
    by_month = defaultdict(set)
    for_supply = Invoice.objects.filter(site__in=site_ids.tolist(), adjustments_only=False)
    for month, site in for_supply.values_list("month", "site"):
        by_month[month].add(site)
    for month, sites in sorted(by_month.items()):
        books = Books(ints(sorted(sites)), month)
        yield from _documents(books)
        yield from _net_amounts(books)
        yield from _boundaries(books)
    yield from billed_once_as_entered(site_ids)


def _documents(books: Books) -> Iterator[str]:
    """Check that each invoice is what its snapshot gives, and each credit note its reverse."""
    documents = {d.number: d for of_site in books.of_site.values() for d in of_site}
    by_snapshot = defaultdict(list)
    for document in documents.values():
        if document.bill.total != document.total:
            yield f"{_named(document)} does not add up to its total."
        if not document.is_credit_note:
            by_snapshot[document.snapshot].append(document)
        elif (credited := documents.get(document.replaces_id or 0)) is None:
            yield f"{_named(document)} credits an invoice that is missing."
        elif credited.bill.reversed() != document.bill:
            yield f"{_named(document)} does not credit invoice {credited.number} in full."
    for snapshot, invoices in by_snapshot.items():
        bills = pricing.price(*as_issued(invoices))
        for invoice in invoices:
            if bills.get(invoice.account) != invoice.bill.before_write_off():
                yield f"{_named(invoice)} is not what snapshot {snapshot} gives."


def _net_amounts(books: Books) -> Iterator[str]:
    """Check each account's net total, unless its rebill is waiting or about to be issued.

    Days that are listed as unbilled are left out.
    """
    ledger = Ledger(books, queries.latest_snapshot())
    following = Job.objects.active().filter(kind="invoices.follow")
    pending = ints(job.args["snapshot"] for job in following)
    read = (ledger.site_days, ledger.earlier)
    excused = {
        site for rows in read for site in rows.site[np.isin(rows.snapshot, pending)].tolist()
    }
    listed = UnbilledDays.objects.filter(site__in=books.site_ids.tolist(), month=books.month)
    with_unbilled_days = set(listed.values_list("site", "customer"))
    for account, latest in books.latest.items():
        if account in books.waiting or account.site in excused:
            continue
        own = (d for d in books.of_site[account.site] if d.account == account)
        billed = sum(map(_for_supply, own), ZERO)
        due = ledger.due.get(account, NOTHING).total
        if account in with_unbilled_days:
            standing = books.standing.get(account)
            due = ledger.price(account, standing.bill.days).total if standing else ZERO
        if billed != due:
            apart = ", apart from adjustments" if latest.bill.adjustments else ""
            yield (
                f"{latest.site} was billed {billed} net for {books.month:%B %Y} "
                f"(customer {latest.customer.code}){apart}, but its figures give {due}."
            )


def _for_supply(document: Invoice) -> Decimal:
    """Return its stored total, without its adjustments and before any write-off."""
    total: Decimal = document.total
    return total - document.bill.total + document.bill.before_write_off().total


def _boundaries(books: Books) -> Iterator[str]:
    numbers = [str(invoice.number) for invoice in books.standing.values()]
    standing = Boundary.objects.filter(kind="INVOICE", reference__in=numbers, lifted=False)
    bound = {(b.reference, b.site_id, Days(b.first_day, b.last_day)) for b in standing}
    for invoice in books.standing.values():
        needed = {(str(invoice.number), invoice.site_id, days) for days in invoice.bill.stretches}
        if not needed <= bound:
            yield f"{_named(invoice)} has no boundary on some of its days."


def _named(document: Invoice) -> str:
    return f"{document}, of {document.site} for {document.month:%B %Y},"

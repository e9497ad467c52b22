"""Brings some sites' month up to date. Every invoice and credit note is issued here."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from billing.invoices import store
from billing.invoices.adjustments.operations import billing as adjustments
from billing.invoices.documents import pdf
from billing.invoices.engine.bills import ZERO, Bill
from billing.invoices.engine.pricing import Account
from billing.invoices.models import BillRun, DryRunEntry, Invoice, WaitingInvoice
from billing.invoices.operations import waiting
from billing.invoices.queries.ledger import Books, Ledger, PendingBill, Versions, ratchet_window
from billing.invoices.review.operations.screening import Screening
from billing.rating import queries
from billing.rating.models import Boundary
from billing.rating.store import boundaries
from billing.rating.store.sites import lock_sites
from larkspur.core import clock, jobs
from larkspur.core.documents import archive
from larkspur.core.documents.models import Retailer
from larkspur.core.engine.halfhours import Days, Ints
from larkspur.core.events import store as events
from larkspur.core.events.models import Event
from larkspur.core.models import Counter
from tariffs.models import Customer, Site

COUNTER = "invoice"


@dataclass(frozen=True)
class Billed:
    """The documents that billing a month issued, and the invoices that it left waiting."""

    documents: list[Invoice]
    waiting: list[WaitingInvoice]

    def totals(self) -> dict[str, Any]:
        invoices = [document for document in self.documents if not document.is_credit_note]
        return {
            "invoices": len(invoices),
            "credit_notes": len(self.documents) - len(invoices),
            "estimated": sum(invoice.estimated for invoice in invoices),
            "waiting": len(self.waiting),
            "total": sum((document.total for document in self.documents), ZERO),
        }


def bill_month(
    site_ids: Ints, month: date, *, run: BillRun | None = None, leavers: Iterable[Account] = ()
) -> Billed:
    """Issue what these sites owe for a month, less what was billed, and list what has to wait.

    The snapshot is pinned after locking, so no publication comes between it and the commit.
    """
    lock_sites(site_ids)
    books = Books(site_ids, month)
    books.leavers.update(leavers)
    ledger = Ledger(books, queries.latest_snapshot())
    outcome, screening = _work_out(ledger)
    waiting.relist_waiting(books, outcome.waiting)
    waiting.relist_unbilled(ledger, ledger.unclosed)
    if outcome.documents:
        _issue(outcome.documents, run, ledger)
    screening.record(outcome.documents, run)
    return outcome


def issue_adjustments(account: Account, bill: Bill) -> Invoice:
    """Issue an invoice that has adjustments and no days of supply. The site must be locked."""
    month, days = clock.today().replace(day=1), [line.first_day for line in bill.lines]
    of_account = {"site": account.site, "customer": account.customer, "month": month}
    invoice = _document(
        account,
        bill,
        Days(min(days), max(days)),
        kind=Invoice.Kind.INVOICE,
        month=month,
        version=Invoice.objects.filter(**of_account, adjustments_only=True).count() + 1,
        final=False,
        adjustments_only=True,
        snapshot=queries.latest_snapshot(),
    )
    _issue([invoice])
    return invoice


def dry_run(site_ids: Ints, run: BillRun) -> Billed:
    """Record what a bill run would do for these sites, and issue nothing."""
    books = Books(site_ids, run.month)
    books.was_run = True
    outcome, screening = _work_out(Ledger(books, queries.latest_snapshot()))
    screening.record_dry_run(run)
    entries: dict[Account, DryRunEntry] = {}
    for document in outcome.documents:
        entry = entries.setdefault(document.account, DryRunEntry(total=ZERO))
        entry.total, entry.estimated = entry.total + document.total, document.estimated
    for row in outcome.waiting:
        account = Account(row.site_id, row.customer_id)
        entry = entries.setdefault(account, DryRunEntry(estimated=False))
        entry.waits_for = f"{row.get_reason_display()}: {row.detail}"
    for account, entry in entries.items():
        entry.run, (entry.site_id, entry.customer_id) = run, account
    DryRunEntry.objects.bulk_create(entries.values())
    return outcome


def _work_out(ledger: Ledger) -> tuple[Billed, Screening]:
    pending_bills, stopped = ledger.pending_bills(), waiting.stopped_sites(ledger)
    free = [each for each in pending_bills if not waiting.must_wait(ledger, each.account, stopped)]
    free = adjustments.add_those_due(free, ledger.books)
    screening = Screening(free, ledger)
    going = (each for each in free if not screening.holds(each.account))
    documents = [document for pending in going for document in _documents(pending, ledger)]
    documents.sort(key=lambda document: (document.site_id, not document.is_credit_note))
    waits = waiting.listed(ledger, (each.account for each in pending_bills), stopped)
    return Billed(documents, waits + screening.waiting()), screening


def _documents(pending: PendingBill, ledger: Ledger) -> Iterator[Invoice]:
    account, standing, books = pending.account, pending.standing, ledger.books
    period = books.period[account.site]
    shared = {
        "month": books.month,
        "period": "" if period == Days.month_of(books.month) else str(period),
        "snapshot": ledger.snapshot,
    }
    if standing:
        yield _document(
            account,
            standing.bill.reversed(),
            standing.days,
            kind=Invoice.Kind.CREDIT_NOTE,
            version=standing.version,
            final=standing.final,
            replaces=standing,
            **shared,
        )
    if stretches := pending.bill.stretches:
        latest = books.latest.get(account)
        yield _document(
            account,
            pending.bill,
            Days(stretches[0].first, stretches[-1].last),
            kind=Invoice.Kind.INVOICE,
            version=latest.version + 1 if latest else 1,
            final=books.leaves_after(account, stretches[-1].last),
            replaces=pending.replaces,
            **shared,
        )


def _document(account: Account, bill: Bill, days: Days, **particulars: Any) -> Invoice:
    made = Invoice(
        site_id=account.site,
        customer_id=account.customer,
        first_day=days.first,
        last_day=days.last,
        lines=[line.as_json() for line in bill.lines],
        covers=list(map(str, bill.covers)) or None,
        estimated_intervals=bill.estimated_intervals,
        energy=dict(bill.energy) or None,
        subtotal=bill.subtotal,
        tax=bill.tax,
        total=bill.total,
        written_off=bill.written_off,
        **particulars,
    )
    made.bill = bill
    return made


def _issue(
    documents: list[Invoice], run: BillRun | None = None, ledger: Ledger | None = None
) -> None:
    """Number, store and freeze the documents, and start their emails.

    Every run queues for the counter, so whatever needs no number is done before taking it.
    """
    _address(documents)
    due_on = clock.today() + timedelta(Retailer.current().payment_days)
    for document in documents:
        document.due_on = None if document.is_credit_note else due_on
    bodies = pdf.bodies(documents, ledger.site_days if ledger else None)
    credited = (str(document.replaces_id) for document in documents if document.is_credit_note)
    boundaries.lift(Boundary.Kind.INVOICE, credited)
    last = Counter.advance(COUNTER, len(documents))
    # Read after the wait for the counter, so that no document falls in a month closed meanwhile.
    now = clock.now()
    first = last - len(documents) + 1
    for number, document in enumerate(documents, first):
        document.number, document.run, document.issued_at = number, run, now
    store.insert(Invoice, documents)
    adjustments.record(documents)
    archive.freeze(pdf.KIND, pdf.contents(documents, bodies))
    _set_boundaries(documents, ledger.prices if ledger else {})
    events.record_mixed(map(_event, documents))
    stated = {document.customer_id for document in documents}.intersection(
        (run and run.statement_customers) or ()
    )
    if any(each.recipient_email and each.customer_id not in stated for each in documents):
        jobs.start("invoices.mail", by=None, first=first, last=last, stated=sorted(stated))


def _event(document: Invoice) -> tuple[Event.Type, dict[str, Any]]:
    kind = Event.Type.CREDIT_NOTE_ISSUED if document.is_credit_note else Event.Type.INVOICE_ISSUED
    return kind, {
        "number": document.number,
        "site": document.site.code,
        "customer": document.customer.code,
        "month": f"{document.month:%Y-%m}",
        "first_day": document.first_day,
        "last_day": document.last_day,
        "tax": document.tax,
        "total": document.total,
        "replaces": document.replaces_id,
    }


def _address(documents: list[Invoice]) -> None:
    customers = Customer.objects.in_bulk({document.customer_id for document in documents})
    sites = Site.objects.in_bulk({document.site_id for document in documents})
    for document in documents:
        customer = customers[document.customer_id]
        document.site, document.customer = sites[document.site_id], customer
        document.recipient_name, document.recipient_email = customer.name, customer.email
        document.recipient_address = customer.address


def _days_relied_on(invoice: Invoice, versions: Versions) -> Iterator[Days]:
    """Yield the invoice's own days, and the earlier ones that a ratchet read."""
    yield from invoice.bill.stretches
    cited = (versions[line.plan_version or 0] for line in invoice.bill.charges)
    if months := max((version.charges.ratchet_months for version in cited), default=0):
        yield ratchet_window(invoice.first_day, months)


def _set_boundaries(documents: list[Invoice], versions: Versions) -> None:
    covered = (
        Boundary(
            kind=Boundary.Kind.INVOICE,
            site_id=invoice.site_id,
            first_day=days.first,
            last_day=days.last,
            reference=str(invoice.number),
        )
        for invoice in documents
        if not invoice.is_credit_note
        for days in _days_relied_on(invoice, versions)
    )
    store.insert(Boundary, covered)

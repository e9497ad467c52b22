"""Putting adjustments on invoices as they are issued. The caller has locked the sites."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from billing.invoices.adjustments.models import BilledAdjustment
from billing.invoices.adjustments.queries import lines_due
from billing.invoices.models import Invoice
from billing.invoices.queries.ledger import Books, PendingBill
from larkspur.core import clock


def add_those_due(pending_bills: Sequence[PendingBill], books: Books) -> list[PendingBill]:
    """Return these bills with the adjustments that have fallen due by their last days.

    A correction gains none, so that it stays the amount that was signed. A final bill takes all
    that are due by today.
    """

    def until(pending: PendingBill) -> date:
        last_day = pending.bill.stretches[-1].last
        is_final = books.leaves_after(pending.account, last_day)
        return max(last_day, clock.today()) if is_final else last_day

    due = lines_due(
        {p.account: until(p) for p in pending_bills if p.bill.stretches and not p.replaces}
    )
    return [
        replace(each, bill=each.bill.with_adjustments(due.pop(each.account)))
        if each.account in due
        else each
        for each in pending_bills
    ]


def record(issued: Sequence[Invoice]) -> None:
    BilledAdjustment.objects.bulk_create(
        BilledAdjustment(adjustment_id=line.adjustment or 0, day=line.first_day, invoice=invoice)
        for invoice in issued
        if not invoice.is_credit_note
        for line in invoice.bill.adjustments
    )

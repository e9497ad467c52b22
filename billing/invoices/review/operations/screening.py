"""Checking bills on their way to being issued. A rebill is not checked, since it was signed for."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from billing.invoices import store
from billing.invoices.engine.pricing import Account
from billing.invoices.models import BillRun, Invoice, WaitingInvoice
from billing.invoices.queries.ledger import Ledger, PendingBill
from billing.invoices.review import queries
from billing.invoices.review.engine import Figures, Rule, objection
from billing.invoices.review.models import InvoiceCheck, InvoiceReview
from larkspur.core import clock

Mode, State = InvoiceCheck.Mode, InvoiceReview.State
_HALF_HOURS_A_DAY = 48


def _figure(review: InvoiceReview) -> tuple[object, ...]:
    return review.site_id, review.customer_id, review.first_day, review.last_day, review.total


class Screening:
    """What the checks find on some bills. It stores nothing until it is recorded."""

    def __init__(self, pending_bills: Sequence[PendingBill], ledger: Ledger) -> None:
        self.ledger, books = ledger, ledger.books
        self.checks = [check for check in queries.checks() if check.mode != Mode.OFF]
        unissued = InvoiceReview.objects.filter(
            site__in=books.site_ids.tolist(), month=books.month, invoice=None
        )
        self.earlier = {_figure(each): each for each in unissued.exclude(state=State.DRY_RUN)}
        first_bills = [each for each in pending_bills if not each.replaces]
        usual = queries.usual_daily_cost({each.account.site for each in first_bills}, books.month)
        found = ((each, self._review(each, usual.get(each.account.site))) for each in first_bills)
        self.reviews = {each.account: review for each, review in found if review}

    def holds(self, account: Account) -> bool:
        return account in self.reviews and self.reviews[account].state == State.ON_HOLD

    def _review(self, pending: PendingBill, daily_cost: Decimal | None) -> InvoiceReview | None:
        bill, days = pending.bill, sum(map(len, pending.bill.stretches))
        figures = Figures(
            total=bill.total,
            charges=bill.without_adjustments().total,
            usual=None if daily_cost is None else daily_cost * days,
            estimated_percent=self._estimated_percent(pending, days),
        )
        said = ((check, objection(Rule(check.rule), check.limit, figures)) for check in self.checks)
        objections = [(check, text) for check, text in said if text]
        before = self._same_as_before(pending)
        if before and before.state == State.RELEASED:
            return before
        if not objections:
            return None
        review = before or InvoiceReview(
            site_id=pending.account.site,
            customer_id=pending.account.customer,
            month=self.ledger.books.month,
            first_day=bill.stretches[0].first,
            last_day=bill.stretches[-1].last,
            total=bill.total,
            found_at=clock.now(),
        )
        review.objections = {check.rule: text for check, text in objections}
        is_held = any(check.mode == Mode.HOLD for check, _ in objections)
        review.state = State.ON_HOLD if is_held else State.WARNED
        review.lines = [line.as_json() for line in bill.lines] if is_held else []
        return review

    def _same_as_before(self, pending: PendingBill) -> InvoiceReview | None:
        """Return the review of exactly this figure, for a release holds for no other."""
        stretches = pending.bill.stretches
        figure = (*pending.account, stretches[0].first, stretches[-1].last, pending.bill.total)
        return self.earlier.get(figure)

    def _estimated_percent(self, pending: PendingBill, days: int) -> Decimal:
        """A day with several meter points counts as wholly estimated once one of them is."""
        if not pending.bill.estimated_intervals:
            return Decimal(0)
        estimated = self.ledger.rows(pending.account.site, pending.bill.days).estimated_intervals
        half_hours = int(np.minimum(estimated, _HALF_HOURS_A_DAY).sum())
        return Decimal(100 * half_hours) / (days * _HALF_HOURS_A_DAY)

    def waiting(self) -> list[WaitingInvoice]:
        books = self.ledger.books
        return [
            WaitingInvoice(
                site_id=account.site,
                customer_id=account.customer,
                month=books.month,
                final=account in books.leavers,
                reason=WaitingInvoice.Reason.REVIEW,
                detail=review.found,
                since=books.waiting[account].since if account in books.waiting else clock.now(),
            )
            for account, review in self.reviews.items()
            if self.holds(account)
        ]

    def record(self, issued: Sequence[Invoice], run: BillRun | None) -> None:
        """Store the reviews, and drop each hold whose figure is no longer the one that is due."""
        current = {review.pk for review in self.reviews.values()}
        held = {review.pk for review in self.earlier.values() if review.state == State.ON_HOLD}
        if lapsed := held - current:
            InvoiceReview.objects.filter(pk__in=lapsed).delete()
        invoices = {each.account: each for each in issued if not each.is_credit_note}
        for account, review in self.reviews.items():
            review.invoice, review.run = invoices.get(account), review.run or run
        self._save()

    def record_dry_run(self, run: BillRun) -> None:
        for review in self.reviews.values():
            review.pk, review.state, review.run = None, State.DRY_RUN, run
        self._save()

    def _save(self) -> None:
        reviews = self.reviews.values()
        stored = [review for review in reviews if review.pk]
        if new := [review for review in reviews if not review.pk]:
            store.insert(InvoiceReview, new)
        InvoiceReview.objects.bulk_update(
            stored, ["lines", "objections", "state", "invoice", "run"]
        )

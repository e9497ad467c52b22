"""Choosing who gets statements, and issuing them when a bill run ends."""

from itertools import groupby

from django.db import transaction

from billing.invoices.documents import emails, statements
from billing.invoices.engine.bills import ZERO
from billing.invoices.models import BillRun, Invoice, Statement, StatementCustomer
from larkspur.core import activity, clock
from larkspur.core.documents import archive
from larkspur.core.models import User
from larkspur.core.outbox.operations import queue
from larkspur.core.roles import Role, require_role
from tariffs.models import Customer


@transaction.atomic
def choose_statements(*, customer: Customer, wanted: bool, by: User | None) -> Customer:
    """Say whether a customer gets statements, from the next bill run on."""
    require_role(by, Role.BILLING_OPS)
    if wanted:
        changed = StatementCustomer.objects.get_or_create(customer=customer)[1]
    else:
        changed = StatementCustomer.objects.filter(customer=customer).delete()[0] > 0
    if changed:
        text = f"chose {'one statement' if wanted else 'separate invoices'} for {customer}"
        activity.log("invoices.statements", text, by=by, subject=customer)
    return customer


def issue_statements(run: BillRun) -> None:
    """Send what a run kept back for statements. A lone invoice needs none, and goes by itself."""
    kept_back = Invoice.objects.filter(run=run, customer__in=run.statement_customers or ())
    in_order = kept_back.select_related("site", "customer").order_by("customer", "number")
    for customer, group in groupby(in_order, lambda document: document.customer):
        covered = list(group)
        if sum(not document.is_credit_note for document in covered) > 1:
            _issue(run, customer, covered)
        else:
            carried = emails.credit_notes_sent_with([document.number for document in covered])
            alone = sorted(set(covered) - set(carried), key=lambda document: document.number)
            queue(emails.compose(each, customer.email) for each in alone if customer.email)


def _issue(run: BillRun, customer: Customer, covered: list[Invoice]) -> None:
    statement = Statement.objects.create(
        customer=customer,
        run=run,
        numbers=[document.number for document in covered],
        total=sum((document.total for document in covered), ZERO),
        issued_at=clock.now(),
    )
    archive.freeze(statements.KIND, {statement.pk: statements.words(statement, covered)})
    if customer.email:
        queue(statements.compose(statement))

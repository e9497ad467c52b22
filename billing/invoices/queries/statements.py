"""Statements for pages and routes."""

from collections.abc import Iterable

from django.db.models import QuerySet

from billing.invoices.documents.statements import KIND
from billing.invoices.models import Invoice, Statement
from larkspur.core.outbox.models import Mail


def statements() -> QuerySet[Statement]:
    return Statement.objects.select_related("customer").order_by("-id")


def emails_of(statement_ids: Iterable[int]) -> QuerySet[Mail]:
    return Mail.objects.filter(kind=KIND, about_id__in=statement_ids).order_by("id")


def emails_carrying(document: Invoice) -> QuerySet[Mail]:
    """Return the emails of the statement that covers a document, if one does."""
    of_customer = Statement.objects.filter(customer=document.customer_id)
    covering = of_customer.filter(numbers__contains=[document.number])
    return emails_of(list(covering.values_list("pk", flat=True)))

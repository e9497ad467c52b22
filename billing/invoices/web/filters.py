"""One set of filters for each list's page, CSV and route."""

from typing import Any

from django.db.models import Q, QuerySet

from billing.invoices.models import Invoice, WaitingInvoice
from billing.invoices.operations import posting
from larkspur.core.web import filters


def _unless_null(records: QuerySet[Any], name: str, wanted: bool) -> QuerySet[Any]:
    return records.filter(**{f"{name}__isnull": not wanted})


def _unless_zero(records: QuerySet[Any], name: str, wanted: bool) -> QuerySet[Any]:
    return records.filter(Q(**{f"{name}__gt": 0}) if wanted else Q(**{name: 0}))


def _standing(documents: QuerySet[Any], name: str, wanted: bool) -> QuerySet[Any]:
    stands = Q(kind=Invoice.Kind.INVOICE, credited=False)
    return documents.filter(stands if wanted else ~stands)


class OfAccount(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site code")
    customer = filters.CodeFilter("customer__code", label="Customer code")


class InvoiceFilters(OfAccount):
    q = filters.SearchFilter("recipient_name", "customer__name", label="Customer name")
    issued_from = filters.SinceFilter("issued_at", label="Issued from")
    issued_until = filters.UntilFilter("issued_at", label="Issued until")
    month = filters.MonthFilter(label="Month")
    kind = filters.ChoiceFilter(choices=Invoice.Kind.choices, label="Kind")
    estimated = filters.YesNoFilter("estimated_intervals", method=_unless_zero, label="Estimated")
    standing = filters.YesNoFilter(method=_standing, label="Still stands")
    by_post = filters.YesNoFilter(method="filter_by_post", label="To be posted")
    run = filters.IntegerFilter("run_id", label="Bill run")

    def filter_by_post(self, documents: QuerySet[Any], name: str, wanted: bool) -> QuerySet[Any]:
        waiting = posting.to_post().values("number")
        return (documents.filter if wanted else documents.exclude)(number__in=waiting)


class WaitingFilters(OfAccount):
    month = filters.MonthFilter(label="Month")
    reason = filters.ChoiceFilter(choices=WaitingInvoice.Reason.choices, label="Reason")


class UnbilledFilters(OfAccount):
    month = filters.MonthFilter(label="Month")


class EntryFilters(OfAccount):
    ready = filters.YesNoFilter("total", method=_unless_null, label="Would be issued")
    estimated = filters.YesNoFilter(label="Estimated")


class HoldFilters(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site code")
    released = filters.YesNoFilter("released_at", method=_unless_null, label="Released")


class StatementFilters(filters.FilterSet):
    customer = filters.CodeFilter("customer__code", label="Customer code")
    run = filters.IntegerFilter("run_id", label="Bill run")


class RunFilters(filters.FilterSet):
    month = filters.MonthFilter(label="Month")
    dry_run = filters.YesNoFilter(label="Dry run")

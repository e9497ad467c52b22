"""Reads about the days that another system billed."""

from datetime import date, timedelta

from django.db.models import DateField, Max, QuerySet, Value
from django.db.models.functions import Coalesce

from billing.invoices.books.models import EarlierBillsFrom
from billing.invoices.cutover.models import EarlierCorrection
from billing.invoices.models import Invoice
from billing.invoices.queries import lists
from larkspur.core import clock
from larkspur.core.models import Installation
from tariffs.models import Site

# An invoice stands whatever `bills_from` becomes, so an overlap is news only for a while.
OVERLAP_IS_NEWS_FOR = timedelta(days=31)


def corrections() -> QuerySet[EarlierCorrection]:
    related = ("site", "customer", "snapshot__change_set", "decided_by")
    return EarlierCorrection.objects.select_related(*related).order_by("-id")


def undecided() -> QuerySet[EarlierCorrection]:
    return corrections().filter(state=EarlierCorrection.State.OPEN)


def any_billed_elsewhere(day: date) -> bool:
    """Say whether another system billed this day, for any site."""
    systems = (Installation.objects, Site.objects)
    return any(each.filter(bills_from__gt=day).exists() for each in systems)


def billed_by_both() -> QuerySet[Invoice]:
    """Return the standing invoices with days that a recent change of `bills_from` gave away."""
    changes = EarlierBillsFrom.objects.filter(changed_at__gte=clock.now() - OVERLAP_IS_NEWS_FOR)
    if (latest := changes.aggregate(at=Max("changed_at"))["at"]) is None:
        return Invoice.objects.none()
    general = Value(Installation.objects.get().bills_from, DateField())
    found = lists.invoices().filter(
        kind=Invoice.Kind.INVOICE,
        adjustments_only=False,
        issued_at__lte=latest,
        first_day__lt=Coalesce("site__bills_from", general),
    )
    if not changes.filter(site=None).exists():
        found = found.filter(site__in=changes.values("site"))
    return found.filter(credited=False)  # type: ignore[misc]

"""Reads of the corrections to days that another system billed."""

from django.db.models import QuerySet

from billing.invoices.cutover.models import EarlierCorrection


def corrections() -> QuerySet[EarlierCorrection]:
    related = ("site", "customer", "snapshot__change_set", "decided_by")
    return EarlierCorrection.objects.select_related(*related).order_by("-id")


def undecided() -> QuerySet[EarlierCorrection]:
    return corrections().filter(state=EarlierCorrection.State.OPEN)

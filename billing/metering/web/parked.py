from functools import cached_property
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet, Sum

from billing.metering import operations, queries
from billing.metering.models import Delivery, WaitingRead
from billing.metering.web.filters import ParkedDeliveryFilters, ParkedReadFilters
from billing.metering.web.tables import ParkedDeliveryTable, ParkedReadTable
from larkspur.core.refusals import NotFound
from larkspur.core.roles import Role
from larkspur.core.web.actions import ReasonPage
from larkspur.core.web.lists import ListPage, selected_ids

_PARKED = ("Parked reads", "parked")


class ParkedDeliveries(ListPage):
    title = "Parked reads"
    intro = (
        "Reads that came for closed days. They count in nothing until their delivery is signed "
        "off and a manifest releases them."
    )
    queryset = queries.deliveries_with_parked_reads()
    table_class, filterset_class = ParkedDeliveryTable, ParkedDeliveryFilters
    empty = "No reads are parked."

    def enrich(self, records: list[Any]) -> None:
        queries.describe_parked(records)


class ParkedReads(ListPage):
    title = "Parked reads by meter point and day"
    parent = _PARKED
    queryset = queries.parked_reads()
    table_class, filterset_class = ParkedReadTable, ParkedReadFilters
    bulk_actions = ["parked-reject"]
    empty = "No reads are parked."


class RejectParked(ReasonPage):
    """All of the delivery that the URL names, or else the reads that were ticked."""

    template_name = "metering/reject.html"
    title = "Reject parked reads"
    roles = [Role.ANALYST]
    parent = _PARKED
    queryset = Delivery.objects.all()
    button = "Reject for good"
    danger = True
    done = "Parked half-hours rejected: {result:,}."

    @cached_property
    def ids(self) -> list[int] | None:
        return None if self.object else selected_ids(self.request)

    @cached_property
    def chosen(self) -> QuerySet[WaitingRead]:
        which = {"delivery": self.object} if self.object else {"id__in": self.ids}
        if not (found := queries.parked_reads().filter(**which)).exists():
            raise NotFound(what="parked read among those chosen")
        return found

    def facts(self) -> dict[str, Any]:
        return self.chosen.aggregate(total=Sum("half_hours"), sites=Count("site", distinct=True))

    @transaction.atomic
    def perform(self, data: dict[str, Any]) -> int:
        deliveries = Delivery.objects.filter(pk__in=self.chosen.values("delivery")).order_by("id")
        return sum(
            operations.reject_parked(delivery=delivery, ids=self.ids, by=self.user, **data)
            for delivery in deliveries
        )

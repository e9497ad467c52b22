from typing import Any

from rest_framework import serializers

from billing.metering import operations, queries
from billing.metering.models import Delivery, WaitingRead
from billing.metering.web.filters import ParkedDeliveryFilters, ParkedReadFilters
from larkspur.core.api.fields import DayField, ExactField
from larkspur.core.api.routes import ListRoute, Reason, Route, Serializer, route
from larkspur.core.roles import Role


class ParkedRead(Serializer):
    id = serializers.IntegerField()
    delivery = serializers.IntegerField(source="delivery_id")
    site = serializers.CharField()
    meter_point = serializers.CharField()
    day = DayField()
    half_hours = serializers.IntegerField()
    kwh = ExactField()
    why = serializers.SerializerMethodField(help_text="`late`, `boundary` or `not_on_record`.")

    def get_why(self, read: Any) -> str:
        return WaitingRead.Why(read.why).name.lower()


class ParkedDeadline(Serializer):
    name = serializers.CharField()
    on = DayField()
    days_left = serializers.IntegerField(help_text="Below zero once it has passed.")
    cost = serializers.CharField(help_text="Of releasing the reads after it.")


class ParkedDelivery(Serializer):
    delivery = serializers.IntegerField(source="pk")
    source = serializers.CharField()  # type: ignore[assignment]
    signed_off = serializers.BooleanField(source="is_signed_off")
    half_hours = serializers.IntegerField(source="parked_half_hours")
    sites = serializers.IntegerField(source="parked_sites")
    days = serializers.ListField(child=DayField(), source="parked_days")
    deadlines = ParkedDeadline(many=True)


class ParkedRejection(Reason):
    reads = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1),
        default=None,
        max_length=10_000,
        help_text="Ids from `parked-reads/`. Without it, all of the delivery's.",
    )


class RejectedHalfHours(Serializer):
    half_hours = serializers.IntegerField()


class ParkedDeliveries(ListRoute):
    """Deliveries that have parked reads, oldest first, with the runs that would miss them."""

    queryset = queries.deliveries_with_parked_reads()
    serializer_class, filterset_class = ParkedDelivery, ParkedDeliveryFilters

    def enrich(self, records: list[Any]) -> None:
        queries.describe_parked(records)


class ParkedReads(ListRoute):
    """A row for each delivery, meter point and day that waits for a manifest."""

    queryset = queries.parked_reads()
    serializer_class, filterset_class = ParkedRead, ParkedReadFilters


class RejectParked(Route):
    """Rejects parked reads for good. The file is kept."""

    roles = [Role.ANALYST]
    queryset = Delivery.objects.all()

    @route(takes=ParkedRejection, answers=RejectedHalfHours)
    def post(self, data: dict[str, Any], pk: int) -> dict[str, int]:
        half_hours = operations.reject_parked(
            delivery=self.object, ids=data["reads"], reason=data["reason"], by=self.user
        )
        return {"half_hours": half_hours}

"""The routes that withdraw reads, enter substitutes, and read stored files again.

Each correction answers with a delivery's `id`. Open days change at once, and closed ones are parked
under that id until a manifest names it.
"""

from datetime import UTC
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from billing.metering import queries
from billing.metering.api.deliveries import DeliverySerializer
from billing.metering.models import Delivery, WaitingRead
from billing.metering.operations import corrections
from billing.metering.refusals import BadSubstitute
from larkspur.core.api.fields import DayField, ExactField, InstantField
from larkspur.core.api.routes import ListRoute, Made, Reason, Route, Serializer, route, started
from larkspur.core.engine.halfhours import Days
from larkspur.core.roles import Role
from tariffs.models import MeterPoint

MOST_HALF_HOURS = 20_000


class _OfMeterPoint(Reason):
    meter_point = serializers.SlugRelatedField(
        slug_field="code",
        queryset=MeterPoint.objects.all(),
        error_messages={"does_not_exist": "There is no meter point called {value}."},
    )


class NewWithdrawal(_OfMeterPoint):
    first_day = DayField()
    last_day = DayField()
    interval_starts = serializers.ListField(
        child=InstantField(),
        required=False,
        max_length=MOST_HALF_HOURS,
        help_text="Only these half-hours of those days.",
    )


class SubstituteRead(Serializer):
    interval_start = InstantField()
    kwh = ExactField(places=6)


class NewSubstitutes(_OfMeterPoint):
    reads = serializers.ListField(child=SubstituteRead(), max_length=MOST_HALF_HOURS)


class OutrankedRead(Serializer):
    meter_point = serializers.CharField()
    day = DayField()
    half_hours = serializers.IntegerField()
    kwh = ExactField()


class DeliveriesReadAgain(Serializer):
    deliveries = serializers.ListField(child=serializers.IntegerField(), help_text="The new ones.")


class _Correction(Route):
    roles = [Role.ANALYST]
    queryset = Delivery.objects.all()


class WithdrawDelivery(_Correction):
    """Take back all that a delivery brought. A manifest for its closed days may name either id."""

    @route(takes=Reason, answers=Made)
    def post(self, data: dict[str, Any], pk: int) -> Any:
        made = corrections.withdraw_delivery(delivery=self.object, **data, by=self.user)
        return started(made.job, made)


class RereadDelivery(_Correction):
    """Read a processed file again under its source's present settings, in place of this reading."""

    @route(answers=Made)
    def post(self, pk: int) -> Any:
        made = corrections.read_again_in_place(delivery=self.object, by=self.user)
        return started(made.job, made)


class Withdrawals(_Correction):
    """Take back a meter point's reads. They fall back to their earlier values, or are estimated."""

    @route(takes=NewWithdrawal, answers=Made)
    def post(self, data: dict[str, Any]) -> Any:
        made = corrections.withdraw_reads(
            meter_point=data["meter_point"],
            days=Days.checked(data["first_day"], data["last_day"]),
            only=data.get("interval_starts"),
            reason=data["reason"],
            by=self.user,
        )
        return started(made.job, made)


class Substitutes(_Correction):
    """Enter final substitutes for some half-hours of a meter point."""

    @route(takes=NewSubstitutes, answers=Made)
    def post(self, data: dict[str, Any]) -> Any:
        reads = {read["interval_start"].astimezone(UTC): read["kwh"] for read in data["reads"]}
        if len(reads) < len(data["reads"]):
            raise BadSubstitute(cause="A half-hour is given twice", field="reads")
        data["reads"] = reads
        made = corrections.enter_substitutes(**data, by=self.user)
        return started(made.job, made)


class OutrankedReads(ListRoute):
    """List a delivery's reads that differ from the stored ones and lost, by meter point and day."""

    queryset = WaitingRead.objects.none()
    serializer_class = OutrankedRead

    def get_queryset(self) -> Any:
        if getattr(self, "swagger_fake_view", False):
            return self.queryset
        return queries.outranked(get_object_or_404(Delivery, **self.kwargs))


class OutdatedDeliveries(ListRoute):
    """List the files that an earlier release read, and that would now count differently."""

    queryset = queries.deliveries_as_they_stand().filter(pk__in=queries.outdated_deliveries())
    serializer_class = DeliverySerializer


class RereadOutdated(_Correction):
    """Read again every file that would now count differently."""

    @route(answers=DeliveriesReadAgain, status=202)
    def post(self) -> Any:
        return {"deliveries": [each.pk for each in corrections.read_outdated_again(by=self.user)]}


class KeepOutdated(_Correction):
    """Keep those files as they were read, and stop listing them."""

    @route(takes=Reason)
    def post(self, data: dict[str, Any]) -> None:
        corrections.keep_outdated(**data, by=self.user)

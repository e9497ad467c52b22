from decimal import Decimal
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from billing.metering import operations, queries
from billing.metering.formats import options
from billing.metering.models import Presence, Source
from billing.metering.store.evidence import Delays
from billing.metering.web.filters import SourceFilters
from larkspur.core.api.fields import DayField, ExactField
from larkspur.core.api.routes import DetailRoute, ListRoute, Route, Serializer, route
from larkspur.core.roles import Role


def _allowance() -> ExactField:
    longest = options.LONGEST_ALLOWANCE_HOURS
    return ExactField(places=2, min_value=0, max_value=longest, required=False)


def _one_of(options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField(options, required=False, allow_blank=True)


class LayoutFields(Serializer):
    columns = serializers.DictField(
        child=serializers.CharField(max_length=200),
        required=False,
        help_text="From a column's name to the file's header for it, or to its place, as `#3`.",
    )
    values = serializers.DictField(
        child=serializers.DictField(child=serializers.CharField(max_length=32)),
        required=False,
        help_text="For `direction` and `quality`, from each of the file's values to its meaning.",
    )
    ignored = serializers.ListField(
        child=serializers.CharField(max_length=200),
        required=False,
        help_text="Headers of columns to pass over, whatever they say.",
    )
    unit = _one_of(options.UNIT_NAMES)
    net_values = serializers.BooleanField(required=False, help_text="Negative values are export.")


class SavedLayout(LayoutFields):
    headers = serializers.ListField(child=serializers.CharField())


class SourceSettings(Serializer):
    """A blank setting leaves the matter to the file."""

    allowed_lateness_hours = _allowance()
    time_zone = serializers.CharField(
        max_length=64,
        required=False,
        help_text="For stamps without an offset: `Europe/London`, or `UTC+10`.",
    )
    encoding = serializers.CharField(max_length=32, required=False)
    date_order = _one_of(options.DATE_ORDERS)
    decimal_mark = _one_of(options.DECIMAL_MARKS)
    stamps = _one_of(options.STAMPS)
    unit = _one_of(options.UNIT_NAMES)
    interval_minutes = serializers.ChoiceField(options.LENGTHS, required=False, allow_null=True)
    columns = serializers.DictField(
        child=serializers.CharField(max_length=200),
        required=False,
        help_text="From a column's name to the file's header for it.",
    )
    net_values = serializers.BooleanField(required=False, help_text="Negative values are export.")


class SourceSerializer(SourceSettings):
    code = serializers.CharField(max_length=64)
    layouts = SavedLayout(many=True, read_only=True, help_text="Its mappings, by their headers.")


class SourceChanges(SourceSettings):
    forget_layouts = serializers.BooleanField(required=False, help_text="Drops its mappings.")


class Allowance(Serializer):
    allowed_lateness_hours = _allowance()


class SourceDelays(Serializer):
    half_hours = serializers.IntegerField(help_text="Those measured; duplicates are left out.")
    delay_hours = serializers.DictField(
        child=ExactField(allow_null=True),
        help_text="Within which 50% (`p50`), 95% (`p95`), 99% (`p99`) and all (`worst`) came.",
    )
    allowed_lateness_hours = ExactField()
    late_half_hours = serializers.IntegerField(help_text="Under that allowance.")


class SilentMeterPoint(Serializer):
    meter_point = serializers.CharField()
    site = serializers.CharField()
    last_day = DayField()


class Sources(ListRoute):
    """Where reads come from, and how each one's files are read."""

    roles = [Role.ANALYST]
    queryset = Source.objects.order_by("code")
    serializer_class, filterset_class = SourceSerializer, SourceFilters

    @route(takes=SourceSerializer, answers=SourceSerializer, status=201)
    def post(self, data: dict[str, Any]) -> Source:
        return operations.add_source(**data, by=self.user)


class OneSource(DetailRoute):
    """New settings apply to deliveries that arrive, or are read again, from now on."""

    roles = [Role.ANALYST]
    queryset = Source.objects.all()
    serializer_class = SourceSerializer

    @route(takes=SourceChanges, answers=SourceSerializer)
    def patch(self, data: dict[str, Any], code: str) -> Source:
        return operations.change_source(source=self.object, by=self.user, **data)


class DelaysOfSource(Route):
    """How long after their day's end its reads came, and how many an allowance makes late."""

    queryset = Source.objects.all()

    @route(takes=Allowance, answers=SourceDelays)
    def get(self, data: dict[str, Decimal], code: str) -> dict[str, Any]:
        delays = Delays.of(self.object)
        allowance = data.get("allowed_lateness_hours", self.object.allowed_lateness_hours)
        return {
            "half_hours": delays.total,
            "delay_hours": delays.percentiles,
            "allowed_lateness_hours": allowance,
            "late_half_hours": delays.late(allowance),
        }


class SilentMeterPoints(ListRoute):
    """Meter points in use whose reads from this source are overdue, longest first."""

    queryset = Presence.objects.none()
    serializer_class = SilentMeterPoint

    def get_queryset(self) -> Any:
        return queries.silent(get_object_or_404(Source, code=self.kwargs["code"]))

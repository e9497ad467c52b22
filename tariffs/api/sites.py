"""The routes that list, show and add sites."""

from datetime import date
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from larkspur.core import clock
from larkspur.core.api.fields import DayField
from larkspur.core.api.routes import ListRoute, Reason, Route, Serializer, route
from larkspur.core.roles import Role
from larkspur.core.web.downloads import csv_download
from tariffs import operations, queries
from tariffs.api.base import (
    AssertedSerializer,
    Asserting,
    AssertingRoute,
    AssertingUpload,
    AtHorizon,
)
from tariffs.api.customers import CustomerSerializer
from tariffs.engine.charges import GENERAL
from tariffs.engine.cycles import CYCLE_MONTHS, NewCycle
from tariffs.engine.new_sites import NewContract, NewMeterPoint, NewSite
from tariffs.formats import site_sheets
from tariffs.formats.uploads import with_options
from tariffs.models import MeterPoint, Site
from tariffs.queries import horizons
from tariffs.web.filters import SiteFilters


class MeterPointSerializer(Serializer):
    code = serializers.CharField()
    direction = serializers.ChoiceField(MeterPoint.Direction.choices)
    register = serializers.CharField(
        default=GENERAL, help_text="Such as `controlled_1`. Answers leave out `general`."
    )

    def validate(self, attrs: dict[str, Any]) -> Any:
        return NewMeterPoint(**attrs)

    def to_representation(self, instance: Any) -> Any:
        """A meter point that was sent without a register comes back as it was sent."""
        shown = super().to_representation(instance)
        if shown["register"] == GENERAL:
            del shown["register"]
        return shown


@extend_schema_field({"oneOf": [{"type": "string", "format": "date"}, {"type": "integer"}]})
class StartsOnField(DayField):
    """Takes a date, or a day of the month."""

    def to_internal_value(self, value: Any) -> Any:
        text = str(value)
        is_day_of_month = text.isdecimal() and len(text) <= len("31")
        return int(text) if is_day_of_month else super().to_internal_value(value)


class _Cycle(Serializer):
    months = serializers.ChoiceField(CYCLE_MONTHS)
    starts_on = StartsOnField(help_text="The first day of any one period, or a day of the month.")


class BillingCycleSerializer(_Cycle):
    def validate(self, attrs: dict[str, Any]) -> Any:
        return NewCycle(**attrs)


class NewBillingCycle(_Cycle, Asserting):
    first_day = DayField()


class EarlierContract(Serializer):
    plan = serializers.CharField()
    first_day = DayField()
    customer = CustomerSerializer(required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> Any:
        return NewContract(**attrs)


class _SiteDetails(Serializer):
    address = serializers.CharField(required=False, allow_blank=True, help_text="Of supply.")
    bills_from = DayField(
        required=False, allow_null=True, help_text="Earlier days were billed elsewhere."
    )


class SiteChange(_SiteDetails, Reason):
    pass


class SiteToAdd(_SiteDetails):
    code = serializers.CharField()
    node = serializers.CharField()
    customer = CustomerSerializer(required=False, allow_null=True)
    plan = serializers.CharField()
    first_day = DayField()
    meter_points = MeterPointSerializer(many=True)
    billing_cycle = BillingCycleSerializer(required=False, allow_null=True)
    earlier_contracts = serializers.ListField(
        child=EarlierContract(), source="other_contracts", required=False, max_length=100
    )

    def validate(self, attrs: dict[str, Any]) -> Any:
        return NewSite(**attrs)


class SitesToAdd(Asserting):
    sites = serializers.ListField(child=SiteToAdd(), min_length=1, max_length=site_sheets.MOST_ROWS)


class SiteSerializer(_SiteDetails):
    code = serializers.CharField()
    plan = serializers.CharField(allow_null=True)
    customer = serializers.CharField(allow_null=True)
    node = serializers.CharField(allow_null=True)
    meter_point_count = serializers.IntegerField()


class OnDay(AtHorizon):
    day = DayField(required=False, help_text="Today, if left out.")


class SiteOnDaySerializer(_SiteDetails):
    code = serializers.CharField()
    day = DayField()
    horizon = serializers.IntegerField()
    plan = serializers.CharField(allow_null=True, help_text="Null while it is not supplied.")
    customer = CustomerSerializer(allow_null=True)
    node = serializers.CharField(allow_null=True)
    meter_points = MeterPointSerializer(many=True)
    billing_cycle = BillingCycleSerializer(allow_null=True, help_text="Null: the calendar month.")


class Sites(ListRoute):
    """List sites, as they stand today."""

    queryset = Site.objects.none()
    serializer_class, filterset_class = SiteSerializer, SiteFilters

    def get_queryset(self) -> Any:
        return queries.sites(clock.today())


class OneSite(Route):
    """Show a site on one day, as it was known at a horizon."""

    roles = [Role.BILLING_OPS]
    queryset = Site.objects.all()

    @route(takes=OnDay, answers=SiteOnDaySerializer)
    def get(self, data: dict[str, Any], code: str) -> Any:
        day, horizon = data.get("day") or clock.today(), horizons.resolve_or_latest(data["horizon"])
        return _on_day(self.object, day, horizon)

    @route(takes=SiteChange, answers=SiteOnDaySerializer)
    def patch(self, data: dict[str, Any], code: str) -> Any:
        """Change a site's supply address, or the first day that Larkspur bills."""
        site = operations.update_site(site=self.object.code, **data, by=self.user)
        return _on_day(site, clock.today(), horizons.latest())


def _on_day(site: Site, day: date, horizon: int) -> dict[str, Any]:
    details = {"code": site.code, "address": site.address, "bills_from": site.bills_from}
    return details | {"day": day, "horizon": horizon} | vars(queries.site_on(site, day, horizon))


class SiteBillingCycle(AssertingRoute):
    """Bill a site on another cycle from a day on."""

    roles = [Role.BILLING_OPS]
    queryset = Site.objects.all()

    @route(takes=NewBillingCycle, answers=AssertedSerializer)
    def post(self, data: dict[str, Any], code: str) -> Any:
        return self.act(operations.set_billing_cycle, data, site=self.object.code)


class BulkSites(AssertingRoute):
    """Add sites with their customers and meter points, all or nothing."""

    roles = [Role.BILLING_OPS]

    @route(takes=SitesToAdd, answers=AssertedSerializer)
    def post(self, data: dict[str, Any]) -> Any:
        return self.act(operations.add_sites, data)


class SiteSheet(AssertingRoute):
    roles = [Role.BILLING_OPS]

    @route(answers="text/csv")
    def get(self) -> Any:
        """Download the template of a sheet of sites."""
        return csv_download(site_sheets.TEMPLATE, "sites.csv")

    @route(takes=AssertingUpload, answers=AssertedSerializer)
    def post(self, data: dict[str, Any]) -> Any:
        """Add the sites of a sheet, all or nothing. `errors` is by line."""
        return self.act(operations.load_sites, with_options(data))

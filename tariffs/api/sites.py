"""The routes that list, show and add sites."""

from typing import Any

from rest_framework import serializers

from larkspur.core import clock
from larkspur.core.api.fields import DayField
from larkspur.core.api.routes import ListRoute, Route, Serializer, route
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
from tariffs.engine.new_sites import NewMeterPoint, NewSite
from tariffs.formats import site_sheets
from tariffs.formats.uploads import with_options
from tariffs.models import MeterPoint, Site
from tariffs.queries import horizons
from tariffs.web.filters import SiteFilters


class MeterPointSerializer(Serializer):
    code = serializers.CharField()
    direction = serializers.ChoiceField(MeterPoint.Direction.choices)
    register = serializers.CharField(default=GENERAL, help_text="Such as `controlled_1`.")

    def validate(self, attrs: dict[str, Any]) -> Any:
        return NewMeterPoint(**attrs)


class SiteToAdd(Serializer):
    code = serializers.CharField()
    node = serializers.CharField()
    customer = CustomerSerializer(required=False, allow_null=True)
    plan = serializers.CharField()
    first_day = DayField()
    meter_points = MeterPointSerializer(many=True)

    def validate(self, attrs: dict[str, Any]) -> Any:
        return NewSite(**attrs)


class SitesToAdd(Asserting):
    sites = serializers.ListField(child=SiteToAdd(), min_length=1, max_length=site_sheets.MOST_ROWS)


class SiteSerializer(Serializer):
    code = serializers.CharField()
    plan = serializers.CharField(allow_null=True)
    customer = serializers.CharField(allow_null=True)
    node = serializers.CharField(allow_null=True)
    meter_point_count = serializers.IntegerField()


class OnDay(AtHorizon):
    day = DayField(required=False, help_text="Today, if left out.")


class SiteOnDaySerializer(Serializer):
    code = serializers.CharField()
    day = DayField()
    horizon = serializers.IntegerField()
    plan = serializers.CharField(allow_null=True, help_text="Null while it is not supplied.")
    customer = CustomerSerializer(allow_null=True)
    node = serializers.CharField(allow_null=True)
    meter_points = MeterPointSerializer(many=True)


class Sites(ListRoute):
    """List sites, as they stand today."""

    queryset = Site.objects.none()
    serializer_class, filterset_class = SiteSerializer, SiteFilters

    def get_queryset(self) -> Any:
        return queries.sites(clock.today())


class OneSite(Route):
    """Show a site on one day, as it was known at a horizon."""

    queryset = Site.objects.all()

    @route(takes=OnDay, answers=SiteOnDaySerializer)
    def get(self, data: dict[str, Any], code: str) -> Any:
        day, horizon = data.get("day") or clock.today(), horizons.resolve_or_latest(data["horizon"])
        facts = vars(queries.site_on(self.object, day, horizon))
        return {"code": code, "day": day, "horizon": horizon, **facts}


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

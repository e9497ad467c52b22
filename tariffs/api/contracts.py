"""What changes at a site over time: its contract, its meter points and its node."""

from typing import Any

from rest_framework import serializers

from larkspur.core.api.fields import DayField
from larkspur.core.api.routes import ListRoute, Serializer, route
from larkspur.core.roles import Role
from tariffs import operations
from tariffs.api.base import AssertedSerializer, Asserting, AssertingRoute, Redating
from tariffs.api.customers import CustomerSerializer
from tariffs.models import Contract, Link, MeterPoint, Placement, Site
from tariffs.queries import effective
from tariffs.web.filters import ContractFilters, LinkFilters, PlacementFilters


class _Stretch(Serializer):
    first_day = DayField()
    last_day = DayField(allow_null=True)
    assertion = serializers.IntegerField(source="assertion_id")


class ContractSerializer(_Stretch):
    site = serializers.CharField()
    plan = serializers.CharField(allow_null=True, help_text="Null once supply has ended.")
    customer = CustomerSerializer(allow_null=True)


class LinkSerializer(_Stretch):
    meter_point = serializers.CharField()
    direction = serializers.CharField(source="meter_point.direction")
    site = serializers.CharField(allow_null=True, help_text="Null while it is out of use.")
    register = serializers.CharField(source="register_name")


class PlacementSerializer(_Stretch):
    site = serializers.CharField()
    node = serializers.CharField()


class NewContract(Redating):
    site = serializers.CharField()
    plan = serializers.CharField()
    first_day = DayField()
    customer = CustomerSerializer(required=False)
    starts_supply = serializers.BooleanField(
        default=False, help_text="Supply, and its first meter points, began on this earlier day."
    )


class Arrival(Redating):
    customer = CustomerSerializer()
    first_day = DayField()
    plan = serializers.CharField(required=False, allow_null=True)


class Departure(Redating):
    last_day = DayField()


class MeterPointToAdd(Asserting):
    meter_point = serializers.CharField()
    direction = serializers.ChoiceField(MeterPoint.Direction.choices)
    first_day = DayField()
    register = serializers.CharField(required=False)


class RightDirection(Asserting):
    meter_point = serializers.CharField()
    direction = serializers.ChoiceField(MeterPoint.Direction.choices)


class NewLink(Redating):
    meter_point = serializers.CharField()
    site = serializers.CharField(allow_null=True)
    first_day = DayField()
    register = serializers.CharField(required=False, help_text="If left out, it stays.")


class NewPlacement(Redating):
    site = serializers.CharField()
    node = serializers.CharField()
    first_day = DayField()


class _SiteChange(AssertingRoute):
    roles = [Role.BILLING_OPS]
    queryset: Any = Site.objects.all()


class Contracts(ListRoute, _SiteChange):
    """List contracts, by site and first day."""

    queryset = effective.timelines(Contract).select_related("site", "plan", "customer")
    serializer_class, filterset_class = ContractSerializer, ContractFilters

    @route(takes=NewContract, answers=AssertedSerializer)
    def post(self, data: dict[str, Any]) -> Any:
        """Put a site on a plan. Without a `customer` it keeps its own."""
        return self.act(operations.set_contract, data)


class Links(ListRoute, _SiteChange):
    """List which site each meter point counts towards, by meter point and first day."""

    queryset = effective.timelines(Link).select_related("meter_point", "site", "register")
    serializer_class, filterset_class = LinkSerializer, LinkFilters

    @route(takes=NewLink, answers=AssertedSerializer)
    def post(self, data: dict[str, Any]) -> Any:
        """Relink a meter point. A null site takes it out of use."""
        return self.act(operations.relink, data)


class Placements(ListRoute, _SiteChange):
    """List each site's market node, by site and first day."""

    queryset = effective.timelines(Placement).select_related("site", "node")
    serializer_class, filterset_class = PlacementSerializer, PlacementFilters

    @route(takes=NewPlacement, answers=AssertedSerializer)
    def post(self, data: dict[str, Any]) -> Any:
        """Move a site to another market node."""
        return self.act(operations.set_node, data)


class MoveIn(_SiteChange):
    """Move a customer in. Whoever was there leaves the day before."""

    @route(takes=Arrival, answers=AssertedSerializer)
    def post(self, data: dict[str, Any], code: str) -> Any:
        return self.act(operations.move_in, data, site=self.object.code)


class MoveOut(_SiteChange):
    """Move the customer out. The site stays supplied."""

    @route(takes=Departure, answers=AssertedSerializer)
    def post(self, data: dict[str, Any], code: str) -> Any:
        return self.act(operations.move_out, data, site=self.object.code)


class EndSupply(_SiteChange):
    """End supply. The site has no site-days after the last day."""

    @route(takes=Departure, answers=AssertedSerializer)
    def post(self, data: dict[str, Any], code: str) -> Any:
        return self.act(operations.end_supply, data, site=self.object.code)


class SiteMeterPoints(_SiteChange):
    """Add a new meter point to a site."""

    @route(takes=MeterPointToAdd, answers=AssertedSerializer)
    def post(self, data: dict[str, Any], code: str) -> Any:
        return self.act(operations.add_meter_point, data, site=self.object.code)


class DirectionCorrections(_SiteChange):
    """Correct the direction of a meter point, on all its days."""

    @route(takes=RightDirection, answers=AssertedSerializer)
    def post(self, data: dict[str, Any]) -> Any:
        return self.act(operations.correct_direction, data)

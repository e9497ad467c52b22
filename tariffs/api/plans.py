"""The routes of plans and their terms."""

from typing import Any

from rest_framework import serializers

from larkspur.core import clock
from larkspur.core.api.fields import DayField, ExactField
from larkspur.core.api.routes import ListRoute, Route, Serializer, route
from larkspur.core.roles import Role
from tariffs import operations, queries
from tariffs.api.base import AssertedSerializer, AssertingRoute, AtHorizon, Redating
from tariffs.engine.time_of_use import RateClass
from tariffs.models import Plan
from tariffs.queries import horizons
from tariffs.web.filters import CodeFilters


class _ByClass(Serializer):
    """Takes and gives a figure for each class, from the columns that begin with `prefix`."""

    prefix: str
    limits: dict[str, Any]

    def get_fields(self) -> dict[str, Any]:
        return {
            c.name: ExactField(source=f"{self.prefix}_{c.slug}", **self.limits) for c in RateClass
        }

    def get_attribute(self, instance: Any) -> Any:
        return instance

    def to_internal_value(self, data: Any) -> Any:
        figures = super().to_internal_value(data)
        return {c: figures[f"{self.prefix}_{c.slug}"] for c in RateClass}


class Multipliers(_ByClass):
    prefix, limits = "multiplier", {"places": 6, "min_value": 0, "max_value": 99}


class EnergyPrices(_ByClass):
    prefix, limits = "price", {"places": 8, "min_value": -999_999, "max_value": 999_999}


class _Figures(Serializer):
    first_day = DayField()
    calendar = serializers.CharField()
    multipliers = Multipliers()
    energy_prices = EnergyPrices(help_text="For each kWh, before tax.")
    demand_price = ExactField(places=8, help_text="For each kW of coincident peak, a month.")
    daily_charge = ExactField(places=8)
    export_price = ExactField(places=8)
    tax_rate = ExactField(help_text="0.1 is 10%.")
    threshold_kw = ExactField(allow_null=True, default=None)
    moves_to = serializers.CharField(allow_null=True, default=None)


class NewPlanTerms(_Figures, Redating):
    code = serializers.CharField()
    carry_forward = serializers.BooleanField(
        default=False, help_text="Also change later terms that only carried the old figures along."
    )


class PlanVersionSerializer(_Figures):
    version = serializers.IntegerField(source="history_id")
    assertion = serializers.IntegerField(source="assertion_id")


class PlanSerializer(Serializer):
    code = serializers.CharField()
    first_day = DayField(allow_null=True, help_text="Of the terms in force today.")
    calendar = serializers.CharField(allow_null=True)
    threshold_kw = ExactField(allow_null=True)
    moves_to = serializers.CharField(allow_null=True)


class PlanInFullSerializer(Serializer):
    code = serializers.CharField()
    horizon = serializers.IntegerField()
    terms = PlanVersionSerializer(many=True)


class Plans(ListRoute, AssertingRoute):
    """List plans, as they stand today."""

    roles = [Role.TARIFF]
    queryset = Plan.objects.none()
    serializer_class, filterset_class = PlanSerializer, CodeFilters

    def get_queryset(self) -> Any:
        return queries.plans(clock.today())

    @route(takes=NewPlanTerms, answers=AssertedSerializer)
    def post(self, data: dict[str, Any]) -> Any:
        """Create a plan, or give a known one new terms from a day on."""
        return self.act(operations.set_plan, data)


class OnePlan(Route):
    """Show all of a plan's terms, as they were known at a horizon."""

    queryset = Plan.objects.all()

    @route(takes=AtHorizon, answers=PlanInFullSerializer)
    def get(self, data: dict[str, Any], code: str) -> Any:
        horizon = horizons.resolve_or_latest(data["horizon"])
        return {"code": code, "horizon": horizon, "terms": queries.plan_terms(self.object, horizon)}

"""The routes of plans and their terms."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from larkspur.core import clock
from larkspur.core.api.fields import DayField, ExactField
from larkspur.core.api.routes import ListRoute, Route, Serializer, route
from larkspur.core.roles import Role
from tariffs import operations, queries
from tariffs.api.base import AssertedSerializer, Asserting, AssertingRoute, AtHorizon, Redating
from tariffs.engine.charges import ChargeList
from tariffs.engine.plan_terms import from_text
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
        return instance if getattr(instance, f"{self.prefix}_peak") is not None else None

    def to_internal_value(self, data: Any) -> Any:
        figures = super().to_internal_value(data)
        return {c: figures[f"{self.prefix}_{c.slug}"] for c in RateClass}


class Multipliers(_ByClass):
    prefix, limits = "multiplier", {"places": 6, "min_value": 0, "max_value": 99}


class EnergyPrices(_ByClass):
    prefix, limits = "price", {"places": 8, "min_value": -999_999, "max_value": 999_999}


@extend_schema_field({"type": "array", "items": {"type": "object"}})
class ChargesField(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> ChargeList:
        return ChargeList.parse(data)

    def to_representation(self, value: str) -> list[dict[str, Any]]:
        return from_text(value).as_json()


_OLD_FORM = (
    "calendar",
    "multipliers",
    "energy_prices",
    "demand_price",
    "daily_charge",
    "export_price",
    "tax_rate",
)
_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


class _Figures(Serializer):
    """Terms have either `charges`, or a calendar, multipliers, the prices and a tax rate."""

    first_day = DayField()
    name = serializers.CharField(required=False, allow_blank=True, help_text="For customers.")
    on_offer = serializers.BooleanField(allow_null=True, default=None)
    charges = ChargesField(help_text="Null for terms in the old form.", **_OPTIONAL)
    calendar = serializers.CharField(**_OPTIONAL)
    multipliers = Multipliers(**_OPTIONAL)
    energy_prices = EnergyPrices(help_text="For each kWh, before tax.", **_OPTIONAL)
    demand_price = ExactField(
        places=8, help_text="For each kW of coincident peak, a month.", **_OPTIONAL
    )
    daily_charge = ExactField(places=8, **_OPTIONAL)
    export_price = ExactField(places=8, **_OPTIONAL)
    tax_rate = ExactField(help_text="0.1 is 10%.", **_OPTIONAL)
    export_tax_rate = ExactField(help_text="If null, the same as `tax_rate`.", **_OPTIONAL)
    threshold_kw = ExactField(allow_null=True, default=None)
    moves_to = serializers.CharField(allow_null=True, default=None)


class NewPlanTerms(_Figures, Redating):
    code = serializers.CharField()
    carry_forward = serializers.BooleanField(
        default=False, help_text="Also change later terms that only carried the old figures along."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        missing = [name for name in _OLD_FORM if attrs.get(name) is None]
        if missing and attrs.get("charges") is None:
            raise serializers.ValidationError(dict.fromkeys(missing, "This field is required."))
        return attrs


class PriceRise(Asserting):
    plans = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=1000)
    percent = ExactField(places=4, min_value=-100, help_text="5 is a rise of 5%.")
    first_day = DayField()


class PlanVersionSerializer(_Figures):
    version = serializers.IntegerField(source="history_id")
    assertion = serializers.IntegerField(source="assertion_id")

    def get_fields(self) -> dict[str, Any]:
        """An answer has every field. Those of the old form are null in terms made of charges."""
        fields = super().get_fields()
        for name in _OLD_FORM:
            fields[name].required = True
        return fields


class PlanSerializer(Serializer):
    code = serializers.CharField()
    name = serializers.CharField(allow_null=True)
    on_offer = serializers.BooleanField(allow_null=True)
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


class PriceRises(AssertingRoute):
    """Raise the prices of many plans by a percentage, from one day, in one assertion."""

    roles = [Role.TARIFF]

    @route(takes=PriceRise, answers=AssertedSerializer)
    def post(self, data: dict[str, Any]) -> Any:
        return self.act(operations.raise_prices, data)

from typing import Any

from rest_framework import serializers

from billing.invoices.comparisons import operations, queries
from billing.invoices.comparisons.models import UNSAVED
from billing.invoices.comparisons.web.lists import SiteFilters
from larkspur.core.api.fields import DayField, InstantField, MoneyField, UserField
from larkspur.core.api.routes import DetailRoute, ListRoute, Made, Route, Serializer, route, started
from larkspur.core.engine.halfhours import Days
from tariffs.api.plans import Multipliers
from tariffs.engine.charges import ChargeList
from tariffs.models import Site


def _codes(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(max_length=64), **options)


class NewPlanComparison(Serializer):
    plans = _codes(default=list, max_length=operations.MOST_PLANS)
    first_day = DayField()
    last_day = DayField()
    sites = _codes(default=list, max_length=operations.MOST_NAMED_SITES)
    on_plan = serializers.CharField(
        required=False, max_length=64, help_text="Only days rated under this plan count."
    )
    charges = serializers.ListField(
        child=serializers.DictField(),
        required=False,
        help_text=f"Terms that are not saved, as `plans/` takes them. They show as `{UNSAVED}`.",
    )
    calendar = serializers.CharField(required=False, max_length=64, help_text="For `charges`.")
    multipliers = Multipliers(required=False)


class ComparedPlanSerializer(Serializer):
    plan = serializers.CharField()
    sites = serializers.IntegerField(help_text="Those that could be priced.")
    unpriced_sites = serializers.IntegerField()
    paying_more = serializers.IntegerField()
    paying_less = serializers.IntegerField()
    cheapest_for = serializers.IntegerField()
    revenue = MoneyField(help_text="Before tax.")
    current_revenue = MoneyField()
    revenue_change = MoneyField()


class ComparisonSerializer(Serializer):
    id = serializers.IntegerField()
    plans = _codes()
    first_day = DayField()
    last_day = DayField()
    on_plan = serializers.CharField(allow_null=True)
    snapshot = serializers.IntegerField()
    horizon = serializers.IntegerField()
    job = serializers.IntegerField(source="job_id")
    state = serializers.CharField(source="job.state", help_text="That of its job.")
    started_by = UserField()
    started_at = InstantField()
    summary = ComparedPlanSerializer(many=True, allow_null=True)


class ComparedSiteSerializer(Serializer):
    site = serializers.CharField()
    plan = serializers.CharField()
    total = MoneyField(allow_null=True, help_text="With tax. Null if any day couldn't be priced.")
    current_total = MoneyField()
    change = MoneyField(allow_null=True)
    current_plan = serializers.CharField()
    cheapest_plan = serializers.CharField()
    days = serializers.IntegerField()
    unpriced_days = serializers.IntegerField()


class AlternativeSerializer(Serializer):
    plan = serializers.CharField()
    name = serializers.CharField()
    total = MoneyField(allow_null=True)
    change = MoneyField(allow_null=True)


class AlternativesSerializer(Serializer):
    first_day = DayField(source="days.first", allow_null=True)
    last_day = DayField(source="days.last", allow_null=True)
    current_plan = serializers.CharField(allow_null=True)
    current_total = MoneyField(allow_null=True)
    plans = AlternativeSerializer(many=True)


class Comparisons(ListRoute):
    """List the comparisons of plans, newest first."""

    roles = operations.MAY_COMPARE
    queryset = queries.COMPARISONS
    serializer_class = ComparisonSerializer

    @route(takes=NewPlanComparison, answers=Made)
    def post(self, data: dict[str, Any]) -> Any:
        """Price sites' closed days under other plans. This changes nothing."""
        days = Days.checked(data.pop("first_day"), data.pop("last_day"))
        terms = {name: data.pop(name) for name in ("calendar", "multipliers") if name in data}
        if "charges" in data:
            charges = ChargeList.parse(data.pop("charges"))
            data["unsaved"] = queries.as_stored(
                charges, terms.get("calendar"), terms.get("multipliers")
            )
        else:
            self.ignore(terms)
        comparison = operations.start_comparison(**data, days=days, by=self.user)
        return started(comparison.job, comparison)


class ComparisonDetail(DetailRoute):
    """Show what was compared and, once its job is done, each plan's totals."""

    queryset = queries.COMPARISONS
    serializer_class = ComparisonSerializer


class ComparedSites(ListRoute):
    """List each site under each plan. It answers 409 until the comparison's job is done."""

    queryset = queries.SITES
    serializer_class, filterset_class = ComparedSiteSerializer, SiteFilters

    def get_queryset(self) -> Any:
        return queries.sites_of(self.kwargs["pk"]) if self.kwargs else super().get_queryset()


class OtherPlans(Route):
    """Show what a site's last year of closed days would have cost on other plans, with tax."""

    queryset = Site.objects.all()

    @route(answers=AlternativesSerializer)
    def get(self, code: str) -> Any:
        return queries.alternatives(self.object) or {"plans": []}

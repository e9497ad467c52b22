from collections.abc import Sequence
from typing import Any

from django import forms
from django.core import signing
from django.urls import reverse
from django.utils.http import urlencode

from billing.invoices.comparisons import operations, queries
from billing.invoices.comparisons.engine import BANDS
from billing.invoices.comparisons.web import lists
from larkspur.core import clock
from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.halfhours import ONE_DAY, Days
from larkspur.core.web.actions import FormPage
from larkspur.core.web.charts import Chart, Series
from larkspur.core.web.forms import DayField
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Link, Page
from tariffs import queries as tariffs
from tariffs.models import Plan, Site
from tariffs.web.forms.base import CodeChoiceField
from tariffs.web.forms.sites import CodesField

COMPARISONS = ("Plan comparisons", "plan-comparisons")
SALT = "unsaved terms"


def _plan_choices() -> list[tuple[str, str]]:
    return list(tariffs.plans(clock.today()).order_by("code").values_list("code", "code"))


class ComparisonForm(forms.Form):
    plans = forms.MultipleChoiceField(
        label="Price them on",
        choices=_plan_choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    first_day = DayField()
    last_day = DayField(help_text="Only closed days are priced.")
    on_plan = CodeChoiceField(Plan, label="Only the sites on", blank="Any plan", required=False)
    sites = CodesField(label="Only these sites", required=False, help_text="One code on each line.")
    unsaved = forms.CharField(widget=forms.HiddenInput, required=False)

    def clean_unsaved(self) -> dict[str, Any] | None:
        """The editor's terms were checked on their way here, and signed."""
        signed = self.cleaned_data["unsaved"]
        try:
            return signing.loads(signed, salt=SALT) if signed else None
        except signing.BadSignature:
            raise forms.ValidationError("Start again from the plan editor.") from None


class ComparisonList(ListPage):
    title = "Plan comparisons"
    intro = "What sites would have paid on other plans. A comparison changes nothing."
    queryset = queries.COMPARISONS
    table_class = lists.ComparisonTable
    actions = ["plan-comparison-add"]
    empty = "Close some days, then compare plans on them."


class StartComparison(FormPage):
    title = "Compare plans"
    intro = "Each plan prices the sites' own half-hours, as invoices would. Nothing is changed."
    template_name = "comparisons/start.html"
    roles = operations.MAY_COMPARE
    parent = COMPARISONS
    form_class = ComparisonForm
    button = "Compare"

    def get_initial(self) -> dict[str, Any]:
        month = clock.today().replace(day=1)
        year = {"first_day": add_months(month, -12), "last_day": month - ONE_DAY}
        return year | super().get_initial()

    def perform(self, data: dict[str, Any]) -> Any:
        days = Days.checked(data.pop("first_day"), data.pop("last_day"))
        return operations.start_comparison(**data, days=days, by=self.user)


class ComparisonPage(Page):
    title = "Comparison {object.pk}"
    template_name = "comparisons/comparison.html"
    parent = COMPARISONS
    queryset = queries.COMPARISONS

    def facts(self) -> dict[str, Any]:
        comparison = self.object
        if comparison.summary is None:
            return {}
        by_plan = {each["plan"]: each for each in comparison.summary}
        shown = by_plan.get(self.request.GET.get("plan"), comparison.summary[0])
        movers = queries.largest_movers(comparison, shown["plan"])
        unneeded = ("plan", "days", "unpriced_days")
        return {
            "shown": shown,
            "drawn": self._histogram(shown["plan"]),
            "movers": lists.SiteTable(movers, orderable=False, exclude=unneeded),
        }

    def _histogram(self, plan: str) -> Chart:
        counts = queries.histogram(self.object, plan)
        sites = reverse("plan-comparison-sites", args=[self.object.pk])
        no_more = [count if band <= 0 else None for band, count in counts.items()]
        more = [count if band > 0 else None for band, count in counts.items()]
        return Chart(
            f"Who would pay more and less on {plan}",
            "sites",
            labels=list(BANDS.values()),
            series=[Series("No more", no_more), Series("More", more, tone="bad")],
            links=[
                f"{sites}?{urlencode({'plan': str(plan), 'band': str(band)})}" for band in BANDS
            ],
            x_title="Would pay",
        )


class SiteList(ListPage):
    title = "Sites of comparison {pk}"
    intro = "What each site paid, and would pay on each plan, with tax."
    table_class, filterset_class = lists.SiteTable, lists.SiteFilters
    empty = "None of the sites has a closed day among these."

    def get_queryset(self) -> Any:
        return queries.sites_of(self.kwargs["pk"])

    def get_breadcrumbs(self) -> Sequence[Link]:
        number = self.kwargs["pk"]
        own = (f"Comparison {number}", reverse("plan-comparison", args=[number]))
        return [(COMPARISONS[0], reverse(COMPARISONS[1])), own]


class OtherPlans(Page):
    title = "{object} on other plans"
    template_name = "comparisons/other_plans.html"
    queryset = Site.objects.all()

    def get_breadcrumbs(self) -> Sequence[Link]:
        return [("Sites", reverse("sites")), (str(self.object), self.object.get_absolute_url())]

    def facts(self) -> dict[str, Any]:
        return {"found": queries.alternatives(self.object)}

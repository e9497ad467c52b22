"""The pages of plans."""

from datetime import date
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from larkspur.core import clock
from larkspur.core.engine.halfhours import ONE_DAY, Days
from larkspur.core.roles import Role
from larkspur.core.web.lists import ListPage
from tariffs import operations, queries
from tariffs.models import Assertion, Plan, PlanTerms
from tariffs.queries import effective, history
from tariffs.web.filters import CodeFilters
from tariffs.web.forms.plans import NewPlanForm, PriceRiseForm, TermsForm, initial_terms
from tariffs.web.tables import PlanTable, term_sheet
from tariffs.web.views.base import AssertingPage, HorizonPage


class PlanList(ListPage):
    title = "Plans"
    intro = "A plan has the prices that a site pays, by time of use."
    table_class, filterset_class = PlanTable, CodeFilters
    actions = ["plan-build", "plan-import", "plan-add", "plans-raise"]
    empty = "Build a plan from charges, or import a published one."

    def get_queryset(self) -> Any:
        return queries.plans(clock.today())


class PlanPage(HorizonPage):
    title = "Plan {object}"
    template_name = "tariffs/plan.html"
    parent = ("Plans", "plans")
    queryset = Plan.objects.all()

    def facts(self) -> dict[str, Any]:
        sides = [(each, queries.plan_terms(self.object, each.number)) for each in self.horizons]
        to_change = queries.terms_on(self.object, day_to_change(self.object))
        return super().facts() | {
            "currency": clock.currency(),
            "has_charges": to_change is not None and to_change.charges is not None,
            "sheets": [(horizon, term_sheet(list(terms))) for horizon, terms in sides],
            "entries": history.entries({PlanTerms: Q(plan_id=self.object.pk)}),
        }


def day_to_change(plan: Plan) -> date:
    """Return the usual day for new terms: next month's first, unless other terms come before it."""
    today = clock.today()
    next_month = Days.month_of(today).last + ONE_DAY
    coming = plan.terms.filter(first_day__gt=today, first_day__lte=next_month)
    has_begun = effective.begun_by(plan.terms.all(), today).exists()
    return today if has_begun and coming.exists() else next_month


class SetTerms(AssertingPage):
    """The form of a plan with a price for each class. One with charges opens in the editor."""

    title = "Change prices or terms"
    template_name = "tariffs/terms_form.html"
    roles = [Role.TARIFF]
    parent = ("Plans", "plans")
    queryset = Plan.objects.all()
    form_class: Any = TermsForm
    operation = operations.set_plan
    refilled = False

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if self.object:
            terms = queries.terms_on(self.object, self.defaults()["first_day"])
            if terms and terms.charges is not None:
                return redirect(reverse("plan-charges", args=[self.object.code], query=request.GET))
        return super().get(request, *args, **kwargs)

    def defaults(self) -> dict[str, Any]:
        """Open with the figures of the link's day, or else of a day that has today's terms."""
        day = TermsForm(self.request.GET).typed("first_day") or day_to_change(self.object)
        terms = queries.terms_on(self.object, day)
        return {"first_day": day, "figures_of": day, **(initial_terms(terms) if terms else {})}

    def get_form(self, **kwargs: Any) -> Any:
        """Refill the figures that weren't touched when the day is moved into other terms."""
        form: Any = super().get_form(**kwargs)
        days = [form.typed("figures_of"), form.typed("first_day")]
        if self.object and all(days):
            shown, wanted = (queries.terms_on(self.object, day) for day in days)
            self.refilled = bool(shown and wanted) and form.refill(shown, wanted)
        return form

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        self.code = self.object.code if self.object else data["code"]
        return data | {"code": self.code, "carry_forward": True}

    def page_after(self, assertion: Assertion) -> str:
        return reverse("plan", args=[self.code])


class AddPlan(SetTerms):
    title = "Add a plan by rate class"
    form_class = NewPlanForm

    def defaults(self) -> dict[str, Any]:
        return {"first_day": clock.today().replace(month=1, day=1)}


class RaisePrices(AssertingPage):
    title = "Raise prices"
    intro = "Usage, demand, fixed and minimum charges rise. Export prices and price series stay."
    roles = [Role.TARIFF]
    parent = ("Plans", "plans")
    form_class = PriceRiseForm
    operation = operations.raise_prices

    def defaults(self) -> dict[str, Any]:
        return {"first_day": Days.month_of(clock.today()).last + ONE_DAY}

    def page_after(self, assertion: Assertion) -> str:
        return assertion.get_absolute_url()

"""The pages that give a plan its charges: the editor, and the import of a published file."""

from datetime import date, timedelta
from typing import Any

import numpy as np
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from larkspur.core import clock
from larkspur.core.engine.halfhours import WALL_SLOTS, WIDTH, Days, wall_time
from larkspur.core.engine.units import plain
from larkspur.core.roles import Role
from larkspur.core.web.forms import DayField
from tariffs import operations, queries
from tariffs.engine.charges.starting_points import STARTING_POINTS
from tariffs.engine.plan_terms import charges_of
from tariffs.engine.plausibility import doubts
from tariffs.engine.time_of_use import RateClass
from tariffs.formats.published import read_plan
from tariffs.models import Assertion, Calendar, Plan, PriceSeries
from tariffs.operations.plan_imports import PartlyUnsupported
from tariffs.queries import horizons
from tariffs.web.plan_editor import draft, week
from tariffs.web.plan_editor.fields import as_typed
from tariffs.web.plan_editor.forms import (
    ChargesForm,
    ImportForm,
    NewPlanChargesForm,
    posted_charges,
)
from tariffs.web.views.base import AssertingPage
from tariffs.web.views.plans import day_to_change


class _PlanChange(AssertingPage):
    roles = [Role.TARIFF]
    parent = ("Plans", "plans")
    code = ""

    def page_after(self, assertion: Assertion) -> str:
        return reverse("plan", args=[self.code])


class EditCharges(_PlanChange):
    """Besides previewing and saving, a POST may edit the list, or ask for the week beside it."""

    title = "Edit the charges"
    template_name = "tariffs/plan_editor.html"
    queryset = Plan.objects.all()
    form_class: Any = ChargesForm
    operation = operations.set_plan

    def defaults(self) -> dict[str, Any]:
        day = _typed_day(self.request.GET.get("first_day")) or day_to_change(self.object)
        return {"first_day": day, "figures_of": day, **_as_initial(self.object, day)}

    def get_form(self, **kwargs: Any) -> Any:
        series = list(PriceSeries.objects.order_by("code").values_list("code", flat=True))
        if "data" not in kwargs and "initial" not in kwargs:
            initial = self.get_initial()
            kwargs = {"charges": initial.pop("charges", []), "initial": initial}
        return self.form_class(series=series, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.POST.get("show") == "week":
            return render(request, "tariffs/_week.html", self._week())
        if action := request.POST.get("edit"):
            charges = posted_charges(request.POST)
            draft.edit(charges, action)
            return self.show(self.get_form(charges=charges, initial=request.POST.dict()))
        return self._refilled() or super().post(request, *args, **kwargs)

    def _refilled(self) -> HttpResponse | None:
        """If the date was moved into other terms, what wasn't edited comes to show those."""
        typed = self.request.POST.dict()
        days = [_typed_day(typed.get(name)) for name in ("figures_of", "first_day")]
        if not (self.object and days[0] and days[1]):
            return None
        shown, wanted = (_as_initial(self.object, day) for day in days if day)
        form = self.get_form(data=self.request.POST)
        if shown == wanted or not form.is_valid():
            return None
        charges, on_offer = form.cleaned_data["charges"], form.cleaned_data["on_offer"]
        edited = typed | {"charges": as_typed(charges.as_json()), "on_offer": on_offer}
        merged = draft.merged(edited, shown, wanted) | {"figures_of": days[1]}
        form = self.get_form(charges=merged.pop("charges"), initial=merged)
        return self.show(form, refilled=True)

    def _week(self) -> dict[str, Any]:
        form = self.get_form(data=self.request.POST)
        form.is_valid()
        if not (charges := form.cleaned_data.get("charges")):
            return {"fault": "Complete the charges to see the week. Preview shows what is missing."}
        day = _typed_day(self.request.POST.get("week_of")) or clock.today()
        monday = day - timedelta(days=day.weekday())
        days, calendar = Days(monday, monday + timedelta(days=6)), form.cleaned_data.get("calendar")
        holiday, classes = np.zeros(len(days), bool), np.zeros((len(days), WIDTH), np.uint8)
        for one in Calendar.objects.filter(code=calendar):
            for version in queries.calendar_days(one, days, horizons.latest()):
                row, in_order = (version.day - monday).days, queries.day_classes(version)
                holiday[row], classes[row, : len(in_order)] = bool(version.holiday), in_order
        return {
            "weeks": week.weeks(charges, days, clock.zone(), holiday, classes),
            "warnings": [*charges.warnings(), *doubts(charges)],
            "ticks": [wall_time(slot) for slot in range(0, WALL_SLOTS, 12)],
        }

    def facts(self) -> dict[str, Any]:
        posted = self.request.POST
        return {
            "currency": clock.currency(),
            "kinds": draft.KINDS,
            "week_of": _typed_day(posted.get("week_of")) or clock.today(),
            "sample_site": posted.get("sample_site", ""),
        }

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        self.code = self.object.code if self.object else data["code"]
        del data["figures_of"]
        return data | {"code": self.code, "carry_forward": True}


class BuildPlan(EditCharges):
    """`?start=` names a starting point, and `?copy=` a plan."""

    title = "Build a plan"
    form_class = NewPlanChargesForm

    def defaults(self) -> dict[str, Any]:
        today, asked = clock.today(), self.request.GET
        if "copy" in asked:
            initial = _as_initial(get_object_or_404(Plan, code=asked["copy"]), today)
        else:
            name, charges = STARTING_POINTS.get(
                asked.get("start", ""), STARTING_POINTS["single-rate"]
            )
            initial = {"name": name, "charges": as_typed(charges)}
        return initial | {"first_day": today.replace(month=1, day=1)}

    def facts(self) -> dict[str, Any]:
        starting_points = [(slug, name) for slug, (name, _) in STARTING_POINTS.items()]
        return super().facts() | {"starting_points": starting_points}


class ImportPlan(_PlanChange):
    title = "Import a plan"
    intro = (
        "From a published file: Australia's Consumer Data Right, or the US Utility Rate Database."
    )
    consequences_template = "tariffs/_import_preview.html"
    form_class = ImportForm
    operation = operations.import_plan

    def defaults(self) -> dict[str, Any]:
        return {"first_day": clock.today()}

    def consequences(self, data: dict[str, Any]) -> dict[str, Any]:
        """The preview shows a partly unsupported plan too, so that its user can decide."""
        facts = super().consequences(data | {"accept_partial": True})
        return facts | {"published": self.published}

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        self.code, self.published = data["code"], read_plan(data.pop("file"), data.pop("tax_rate"))
        if self.published.charges and self.published.unsupported and not data["accept_partial"]:
            raise PartlyUnsupported(
                left_out=" ".join(self.published.unsupported), field="accept_partial"
            )
        return data | {"published": self.published}


def _typed_day(text: str | None) -> date | None:
    try:
        day: date | None = DayField(required=False).clean(text)
    except ValidationError:
        return None
    return day


def _as_initial(plan: Plan, day: date) -> dict[str, Any]:
    """Return a plan's terms of a day as they would be typed into the editor."""
    if not (terms := queries.terms_on(plan, day)):
        return {}
    names = ["threshold_kw", *(f"multiplier_{rate_class.slug}" for rate_class in RateClass)]
    figures = {name: getattr(terms, name) for name in names}
    return {
        **{name: f"{plain(value):f}" for name, value in figures.items() if value is not None},
        "name": terms.name,
        "on_offer": terms.on_offer,
        "calendar": terms.calendar and terms.calendar.code,
        "moves_to": terms.moves_to and terms.moves_to.code,
        "charges": as_typed(charges_of(terms).as_json()),
    }

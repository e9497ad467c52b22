"""What the plan editor asks about terms that are not saved: a sample bill, and a comparison."""

from typing import Any

from django.core import signing
from django.http import HttpRequest, HttpResponse

from billing.invoices.comparisons import queries
from billing.invoices.comparisons.models import UNSAVED
from billing.invoices.comparisons.web.views import SALT, StartComparison
from larkspur.core.refusals import Refusal
from larkspur.core.web.filters import stored_codes
from larkspur.core.web.pages import Page
from tariffs.models import PriceSeries, Site
from tariffs.web.plan_editor.forms import ChargesForm


class _FromTheEditor(Page):
    """The plan editor posts its whole form here, however much of it is filled in."""

    def edited_terms(self) -> dict[str, Any] | None:
        """Return the terms as a comparison stores them, unless a charge is at fault."""
        series = list(PriceSeries.objects.values_list("code", flat=True))
        form = ChargesForm(data=self.request.POST, series=series)
        form.is_valid()
        data = form.cleaned_data
        if "charges" not in data:
            return None
        return queries.as_stored(data["charges"], data.get("calendar"), data.get("multipliers"))


class CompareUnsaved(_FromTheEditor, StartComparison):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "unsaved" in request.POST:
            return super().post(request, *args, **kwargs)
        if not (terms := self.edited_terms()):
            return self.show(self.get_form(), has_faulty_charges=True)
        signed = signing.dumps(terms, salt=SALT, compress=True)
        return self.show(self.form_class(initial=self.get_initial() | {"unsaved": signed}))


class SampleBill(_FromTheEditor):
    template_name = "comparisons/_sample_bill.html"

    def facts(self) -> dict[str, Any]:
        return {"advice": "Choose a site, to see what its last month would have cost."}

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            return self.render_to_response(self._sample())
        except Refusal as refusal:
            return self.render_to_response({"advice": refusal.detail})

    def _sample(self) -> dict[str, Any]:
        if not (typed := self.request.POST.get("sample_site", "").strip().replace("\0", "")):
            return self.facts()
        codes = stored_codes(Site.objects.all(), typed)
        if not (site := Site.objects.filter(code__in=codes).first()):
            return {"advice": f"There is no site {typed}."}
        if not (terms := self.edited_terms()):
            return {"advice": "The bill appears once every charge is complete."}
        if not (days := queries.sample_month(site)):
            return {"advice": f"{site} has no closed days yet."}
        usage = queries.usage_of(site, days, queries.unsaved_terms(terms))
        if not (cost := usage.under(UNSAVED).get(site.pk)) or cost.unpriced_days:
            return {"advice": "The calendar or a price series lacks some of this site's days."}
        return {
            "days": days,
            "cost": cost,
            "tax": sum(bill.tax for bill in cost.bills),
            "current": usage.as_rated()[site.pk],
            "current_plan": usage.current_plans()[site.pk],
        }

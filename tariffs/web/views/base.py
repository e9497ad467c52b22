"""The base pages for changing reference data and for looking back at it."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from larkspur.core.engine.wording import listed
from larkspur.core.web.actions import FormPage
from larkspur.core.web.pages import Page
from tariffs import refusals
from tariffs.engine import remarks
from tariffs.models import Assertion
from tariffs.operations import dry_runs
from tariffs.queries import horizons
from tariffs.refusals import NotSupplied
from tariffs.web.forms.base import HorizonsForm


class AssertingPage(FormPage):
    """A form that shows what it will affect, and never overwrites what its user hasn't seen."""

    template_name = "tariffs/form_page.html"
    consequences_template = "tariffs/_consequences.html"
    operation: Callable[..., Assertion | None]
    overtaken = False

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        """Return the operation's arguments, from the form's data."""
        return data

    def defaults(self) -> dict[str, Any]:
        return {}

    def get_initial(self) -> dict[str, Any]:
        # Read first, so that the defaults are never older than what the form claims to have seen.
        seen = horizons.latest()
        return self.defaults() | super().get_initial() | {"seen": seen}

    def consequences(self, data: dict[str, Any]) -> dict[str, Any]:
        with remarks.collecting() as heard:
            try:
                rehearsal = self.run(dry_runs.dry_run, data)
            except NotSupplied:
                if not heard.offers:
                    raise
                rehearsal = dry_runs.DryRun()  # Supply ended earlier, and that can be moved.
        return {"rehearsal": rehearsal, "remarks": heard}

    def perform(self, data: dict[str, Any]) -> Any:
        with remarks.collecting() as heard:
            assertion = self.run(dry_runs.perform, data)
        if heard.ignored_columns:
            messages.warning(self.request, f"Columns not read: {listed(heard.ignored_columns)}.")
        return assertion

    def run(self, how: Callable[..., Any], data: dict[str, Any]) -> Any:
        arguments = self.arguments(dict(data))
        seen = arguments.pop("seen")
        try:
            return how(partial(type(self).operation, **arguments, by=self.user), seen=seen)
        except refusals.ChangedMeanwhile:
            self.overtaken = True
            raise

    def show(self, form: forms.BaseForm, **facts: Any) -> HttpResponse:
        if self.overtaken:  # They have now been told, and may preview the change again.
            form.data = {name: form.data[name] for name in form.data} | {"seen": horizons.latest()}
        return super().show(form, **facts)

    def succeed(self, result: Assertion | None) -> HttpResponse:
        if result is None:
            messages.info(self.request, "Nothing differed, so there is no new assertion.")
            return redirect(self.get_back_url())
        messages.success(self.request, f"Saved as {result}: you {result.summary}.")
        return redirect(self.page_after(result))

    def page_after(self, assertion: Assertion) -> str:
        return self.get_back_url()


class HorizonPage(Page):
    """A page that shows what was known at any horizon, or at two side by side."""

    @cached_property
    def form(self) -> HorizonsForm:
        form = HorizonsForm(self.request.GET)
        form.is_valid()
        return form

    @cached_property
    def horizons(self) -> list[Assertion]:
        """Return the chosen horizons, the earlier one first."""
        chosen = self.form.cleaned_data
        numbers = {chosen.get("horizon") or horizons.latest(), chosen.get("against")}
        return list(Assertion.objects.filter(number__in=numbers - {None}).order_by("number"))

    def facts(self) -> dict[str, Any]:
        return {
            "form": self.form,
            "horizons": self.horizons,
            "is_past": self.horizons[-1].number < horizons.latest(),
        }

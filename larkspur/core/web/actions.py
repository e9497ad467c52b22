"""Pages that do something: each parses a form and calls one operation."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, resolve_url
from django.utils.http import url_has_allowed_host_and_scheme

from larkspur.core.models import Job
from larkspur.core.refusals import Refusal
from larkspur.core.roles import Role, require_role
from larkspur.core.web import confirmation
from larkspur.core.web.forms import ReasonForm
from larkspur.core.web.pages import Link, Page


class FormPage(Page):
    """Subclasses give `roles`, `form_class` and `perform`.

    With a `consequences_template`, the form's first submission only shows what `consequences`
    returns, and the same input has to be confirmed.
    """

    template_name = "kit/form_page.html"
    roles: Sequence[Role]
    form_class: type[forms.BaseForm]
    button = "Save"
    danger = False
    done = ""
    success_url = ""
    consequences_template = ""

    def perform(self, data: dict[str, Any]) -> Any:
        """Call the operation. What it returns decides where the user goes next."""
        raise NotImplementedError

    def consequences(self, data: dict[str, Any]) -> dict[str, Any]:
        return {}

    def get_initial(self) -> dict[str, Any]:
        """A link can fill in the form, through its query string."""
        query = self.request.GET
        fields = getattr(self.form_class, "base_fields", {})
        return {
            name: query.getlist(name) if _takes_many(field) else query[name]
            for name, field in fields.items()
            if name in query
        }

    def get_form(self, **kwargs: Any) -> forms.BaseForm:
        return self.form_class(initial=self.get_initial(), **kwargs)

    def get_breadcrumbs(self) -> Sequence[Link]:
        trail = list(super().get_breadcrumbs())
        if hasattr(self.object, "get_absolute_url"):
            trail.append((str(self.object), self.object.get_absolute_url()))
        return trail

    def get_success_url(self, result: Any) -> str:
        if self.success_url:
            return resolve_url(self.success_url)
        if isinstance(result, Job):
            return resolve_url("job", result.pk)
        return resolve_url(result) if hasattr(result, "get_absolute_url") else self.get_back_url()

    def get_back_url(self) -> str:
        wanted = self.request.GET.get("next", "")
        if is_local(wanted):
            return wanted
        trail = self.get_breadcrumbs()
        return trail[-1][1] if trail else resolve_url("home")

    def succeed(self, result: Any) -> HttpResponse:
        if self.done:
            messages.success(self.request, self.done.format(result=result, object=self.object))
        return redirect(self.get_success_url(result))

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if self.roles:  # Empty only for the set-up, when there is nobody yet.
            require_role(self.user, *self.roles)
        return super().dispatch(request, *args, **kwargs)

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.show(self.get_form())

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form(data=request.POST, files=confirmation.files(request))
        if form.is_valid():
            try:
                return self._submit(form)
            except Refusal as refusal:
                add_refusal(form, refusal)
        return self.show(form)

    def show(self, form: forms.BaseForm, **facts: Any) -> HttpResponse:
        context = self.get_context_data(form=form, back_url=self.get_back_url(), **facts)
        return self.render_to_response(context)

    def _submit(self, form: forms.BaseForm) -> HttpResponse:
        if self.consequences_template and not confirmation.is_given(self.request, form):
            pending = confirmation.ask(self.request, form)
            return self.show(form, confirmation=pending, **self.consequences(form.cleaned_data))
        return self.succeed(self.perform(form.cleaned_data))


class ActionPage(FormPage):
    """One button."""

    form_class: type[forms.BaseForm] = forms.Form


class ReasonPage(FormPage):
    """One button, and a reason."""

    form_class: type[forms.BaseForm] = ReasonForm


def is_local(url: str) -> bool:
    return url.startswith("/") and url_has_allowed_host_and_scheme(url, None)


def add_refusal(form: forms.BaseForm, refusal: Refusal) -> None:
    """Put each fault beside its field, and the rest above the form."""
    if not any(name in form.fields for name in refusal.errors):
        form.add_error(None, refusal.detail)
    for name, sentences in refusal.errors.items():
        for sentence in sentences:
            if name in form.fields:
                form.add_error(name, sentence)
            elif sentence != refusal.detail:
                form.add_error(None, f"{name}: {sentence}")


def _takes_many(field: forms.Field) -> bool:
    return isinstance(field, forms.MultipleChoiceField | forms.ModelMultipleChoiceField)

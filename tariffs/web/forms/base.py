"""The fields and base forms that every change to reference data shares."""

from datetime import date, datetime
from typing import Any

from django import forms
from django.db.models import Model, QuerySet

from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.refusals import Refusal
from larkspur.core.web.forms import DayField, InstantField, ReasonField
from tariffs import queries
from tariffs.engine.codes import LONGEST
from tariffs.engine.time_of_use import RateClass
from tariffs.formats.uploads import DATE_ORDERS
from tariffs.models import Calendar, Plan
from tariffs.queries import horizons

# 1/12/2026 is left out, since it means different days in different countries.
_UNAMBIGUOUS = [
    day + time for day in ("%Y-%m-%d", "%d %b %Y", "%d %B %Y") for time in ("", " %H:%M", ", %H:%M")
]


def _listed(model: type[Model]) -> QuerySet[Any]:
    """Return a model's rows, without the plans and calendars that were reverted."""
    if model is Plan:
        return queries.plans(clock.today())
    return queries.listed_calendars() if model is Calendar else model._default_manager.all()


class CodeField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=LONGEST, **kwargs)


class NewCodeField(CodeField):
    """Refuses a code that is in use, since the operation would amend what already has it."""

    def __init__(self, model: type[Model], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.model = model

    def run_validators(self, value: str) -> None:
        super().run_validators(value)
        if _listed(self.model).filter(code=value).exists():
            raise forms.ValidationError("That code is taken. Open its page to change it.")


class CodeChoiceField(forms.TypedChoiceField):
    """Offers the codes of plans or calendars, which are few enough to list."""

    def __init__(self, model: type[Model], *, blank: str = "Choose…", **kwargs: Any) -> None:
        def choices() -> list[tuple[str, str]]:
            return [
                ("", blank),
                *_listed(model).order_by("code").values_list("code", "code"),
            ]

        super().__init__(choices=choices, empty_value=None, **kwargs)


class RateClassField(forms.TypedChoiceField):
    def __init__(self, *, blank: str = "", **kwargs: Any) -> None:
        choices = [(c.name, c.label) for c in RateClass] + ([("", blank)] if blank else [])
        super().__init__(
            choices=choices,
            coerce=RateClass.__getitem__,
            empty_value=None,
            required=not blank,
            **kwargs,
        )


class AssertingForm(forms.Form):
    """A form that makes an assertion. `seen` is the latest assertion when the form was opened."""

    seen = forms.IntegerField(
        widget=forms.HiddenInput, required=False, min_value=0, max_value=2**31
    )
    reason = ReasonField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"] = self.fields.pop("reason")


class RedatingForm(AssertingForm):
    """`moved_from` is set by the preview's offer to move the date of an earlier entry."""

    moved_from = DayField(widget=forms.HiddenInput, required=False)

    def add_error(self, field: str | None, error: Any) -> None:
        """Show a refused move above the form, and forget it: a hidden field can't be emptied."""
        if field == "moved_from":
            field, self.data = None, {name: self.data[name] for name in self.data if name != field}
        super().add_error(field, error)


class UploadForm(AssertingForm):
    file = forms.FileField(help_text="CSV or xlsx.")
    date_order = forms.ChoiceField(
        choices=[("", "As the file shows"), *DATE_ORDERS], required=False
    )
    encoding = forms.CharField(required=False, max_length=40, help_text="If it is not UTF-8.")


class HorizonField(forms.CharField):
    """Gives an assertion's number, for a number, a day (at its end) or a time."""

    widget = forms.TextInput({"placeholder": "Day, time or assertion"})

    def clean(self, value: Any) -> int | None:
        text = super().clean(value)
        try:
            return horizons.resolve(self._horizon(text)) if text else None
        except Refusal as refusal:
            raise forms.ValidationError(refusal.detail) from None

    def _horizon(self, text: str) -> int | datetime:
        if text.isdecimal():
            return int(text)
        advice = "Enter a day (15 Jun 2026), a time (15 Jun 2026 09:00) or an assertion's number."
        field = InstantField(input_formats=_UNAMBIGUOUS, error_messages={"invalid": advice})
        instant: datetime = field.clean(text)
        return instant if ":" in text else _end_of(instant.date())


def _end_of(day: date) -> datetime:
    if day == clock.today():
        return clock.now()
    return halfhours.day_end(day, clock.zone()) - datetime.resolution


class HorizonsForm(forms.Form):
    horizon = HorizonField(label="As known on", required=False, max_length=40)
    against = HorizonField(label="Compare with", required=False, max_length=40)

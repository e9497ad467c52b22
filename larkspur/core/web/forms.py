"""Form fields for Larkspur's kinds of value, and the look of every form."""

from datetime import date
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from larkspur.core.engine.halfhours import ALL_DAYS, EARLIEST_DAY, LATEST_DAY, WALL_SLOTS, wall_time

_OUT_OF_RANGE = f"Enter a day from {ALL_DAYS}."


class DayField(forms.DateField):
    widget = forms.DateInput(
        {"type": "date", "min": str(EARLIEST_DAY), "max": str(LATEST_DAY)}, format="%Y-%m-%d"
    )
    input_formats = ["%Y-%m-%d"]
    default_error_messages = {"invalid": "Enter a day such as 2026-06-08."}

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and value not in ALL_DAYS:
            raise forms.ValidationError(_OUT_OF_RANGE)


class MonthField(DayField):
    """Gives the month's first day."""

    widget = forms.DateInput({"type": "month", "placeholder": "YYYY-MM"}, format="%Y-%m")
    input_formats = ["%Y-%m"]
    default_error_messages = {"invalid": "Enter a month such as 2026-06."}


class InstantField(forms.DateTimeField):
    """Without an offset it is read in the installation's zone."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and value.date() not in ALL_DAYS:
            raise forms.ValidationError(_OUT_OF_RANGE)


class TimeOfDayField(forms.TypedChoiceField):
    """Gives a place on the wall clock, from 0 (00:00) to 48 (24:00)."""

    def __init__(self, **kwargs: Any) -> None:
        choices = [(slot, wall_time(slot)) for slot in range(WALL_SLOTS + 1)]
        super().__init__(choices=choices, coerce=int, empty_value=None, **kwargs)


class ReasonField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("help_text", "Kept with the change, for whoever asks why later.")
        super().__init__(max_length=2000, widget=forms.Textarea({"rows": 2}), **kwargs)


class ReasonForm(forms.Form):
    reason = ReasonField()


class StyledField(forms.BoundField):
    def build_widget_attrs(self, attrs: Any, widget: forms.Widget | None = None) -> dict[str, Any]:
        widget = widget or self.field.widget
        classes = [_css_class(widget), widget.attrs.get("class"), self.errors and "is-invalid"]
        styled = {"class": " ".join(str(name) for name in classes if name)}
        return dict(super().build_widget_attrs(attrs, widget)) | styled


def _css_class(widget: forms.Widget) -> str:
    if isinstance(widget, forms.RadioSelect):
        return "choices"
    if isinstance(widget, forms.CheckboxInput):
        return "form-check-input"
    return "form-select" if isinstance(widget, forms.Select) else "form-control"


class Renderer(TemplatesSetting):
    form_template_name = "kit/form.html"
    field_template_name = "kit/field.html"
    bound_field_class = StyledField

from typing import Any

from django import forms

from larkspur.core.refusals import Refusal
from tariffs.formats.uploads import DATE_ORDERS
from tariffs.models import Plan
from tariffs.queries import horizons

DECIMAL_MARKS = [(".", "Point: 1.5"), (",", "Comma: 1,5")]
_AS_THE_FILE_SHOWS = [("", "As the file shows")]


class HorizonField(forms.CharField):
    def to_python(self, value: Any) -> Any:
        try:
            return horizons.parse(text) if (text := super().to_python(value)) else None
        except Refusal as refusal:
            raise forms.ValidationError(refusal.detail) from None


def _plans() -> list[tuple[str, str]]:
    return [("", "Choose a plan"), *Plan.objects.order_by("code").values_list("code", "code")]


class AuditForm(forms.Form):
    file = forms.FileField(
        help_text="CSV or xlsx, with the columns meter_point_id, site_id, interval_start, kwh and "
        "rate_class. Optional: node, direction, band_multiplier."
    )
    plan = forms.ChoiceField(choices=_plans, help_text="Gives the calendar and the threshold.")
    original_horizon = HorizonField(
        help_text="What was known when the days were first rated: an assertion's number, or an "
        "instant such as 2026-06-09T09:00Z."
    )
    current_horizon = HorizonField(help_text="What is known now, in the same form.")
    time_zone = forms.CharField(
        required=False,
        max_length=64,
        help_text="For times without an offset, if not this installation's own.",
    )
    date_order = forms.ChoiceField(choices=_AS_THE_FILE_SHOWS + DATE_ORDERS, required=False)
    decimal_mark = forms.ChoiceField(choices=_AS_THE_FILE_SHOWS + DECIMAL_MARKS, required=False)
    encoding = forms.CharField(required=False, max_length=40, help_text="If not UTF-8.")

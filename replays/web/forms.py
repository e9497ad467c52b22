"""The form that writes a manifest. It never chooses a mode or a horizon for anyone."""

from typing import Any

from django import forms
from django.db.models import Model
from django.utils.html import format_html

from larkspur.core.engine.halfhours import Days
from larkspur.core.engine.wording import counted
from larkspur.core.web.formats import days
from larkspur.core.web.forms import DayField, ReasonField
from replays import refusals
from replays.models import AS_RATED
from tariffs.engine.timelines import Subject
from tariffs.models import MeterPoint, Site
from tariffs.queries import horizons

BOTH = "BOTH"
OTHER = "other"


def _option(name: str, meaning: str) -> str:
    return format_html(
        '<span><strong>{}</strong><span class="d-block text-secondary">{}</span></span>',
        name,
        meaning,
    )


MODES = {
    "REPRODUCE": _option(
        "REPRODUCE: keep each day's meaning",
        "Late reads replace estimates and fill gaps, under the calendar, plan and contract that "
        "each day was rated with. The figures become what they would have been had the reads come "
        "on time. An analyst signs.",
    ),
    "RESTATE": _option(
        "RESTATE: change what the days mean",
        "The days are rated again under the horizon that you choose, so classes, prices and plans "
        "may change, and so may actual reads. An analyst and a billing lead sign.",
    ),
    BOTH: _option(
        "Compare the two before choosing",
        "Previews REPRODUCE as rated beside RESTATE to your horizon: money, notices and market. "
        "Choosing one cancels the other.",
    ),
}


class CodesField(forms.CharField):
    """This takes codes on separate lines or between commas. A known code may contain a comma."""

    def __init__(self, model: type[Model], **kwargs: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": 2}), **kwargs)
        self.model = model

    def clean(self, value: Any) -> list[str]:
        lines = [line.strip() for line in super().clean(value).splitlines()]
        known = self.model._default_manager.filter(code__in=[each for each in lines if "," in each])
        whole = set(known.values_list("code", flat=True))
        codes = (code for line in lines for code in ([line] if line in whole else line.split(",")))
        return [code.strip() for code in codes if code.strip()]


class ManifestForm(forms.Form):
    mode = forms.ChoiceField(
        choices=list(MODES.items()),
        widget=forms.RadioSelect,
        error_messages={"required": refusals.ModeRequired.message},
    )
    knowledge_horizon = forms.CharField(
        label="Knowledge horizon: which calendars, plans and contracts to rate under",
        max_length=64,
        widget=forms.RadioSelect,
        error_messages={"required": "Choose a horizon. There is no default."},
    )
    other_horizon = forms.CharField(
        label="Earlier horizon",
        required=False,
        max_length=64,
        help_text="An assertion's number, or an instant such as 2026-06-15T09:00:00+10:00.",
    )
    subjects = forms.MultipleChoiceField(
        label="Subjects that move to this horizon",
        choices=[(subject.value, subject.title()) for subject in Subject],
        initial=[subject.value for subject in Subject],
        widget=forms.CheckboxSelectMultiple,
        help_text="One that is not ticked stays as each day was rated.",
        error_messages={"required": refusals.BadSubjects.message},
    )
    deliveries = forms.TypedMultipleChoiceField(
        label="Release the parked reads of",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    first_day = DayField()
    last_day = DayField()
    sites = CodesField(Site, help_text="Codes, on separate lines or between commas.")
    meter_points = CodesField(
        MeterPoint,
        help_text="With no sites and no meter points: the deliveries' sites, or else all sites. "
        "The scope always widens to whole site-days.",
    )
    reestimate = forms.BooleanField(
        label="Make the estimates on these days again",
        required=False,
        help_text="Otherwise they stay as they are, even if they came from reads that change.",
    )
    reason = ReasonField()

    def __init__(self, deliveries: list[Any], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        fields: dict[str, Any] = self.fields
        fields["knowledge_horizon"].widget.choices = _horizon_choices(horizons.latest())
        fields["deliveries"].choices = [(each.pk, _describe(each)) for each in deliveries]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        horizon, other = data.get("knowledge_horizon"), data.pop("other_horizon", "")
        if horizon == OTHER:
            data["knowledge_horizon"] = other
        elif horizon and other:
            self.add_error("other_horizon", "Choose “As known earlier” to use this, or clear it.")
        return data


def _horizon_choices(latest: int) -> list[tuple[str, str]]:
    """Offer the latest horizon by number, so that an assertion made meanwhile stays out."""
    now = f"Everything up to assertion {latest}, with whatever was changed after the days closed."
    return [
        (AS_RATED, _option("As rated", "What each day was closed, or last restated, under.")),
        (str(latest), _option("As known now", now)),
        (OTHER, _option("As known earlier", "Give it below. This is how a RESTATE is undone.")),
    ]


def _describe(delivery: Any) -> str:
    parked, told = delivery.still_parked, "Nothing is parked."
    if parked:
        span = days(Days(parked["first_day"], parked["last_day"]))
        told = f"{counted(parked['half_hours'], 'half-hour')} parked, {span}."
    signed_off = "Signed off." if delivery.is_signed_off else "Not signed off yet."
    return _option(f"Delivery {delivery.pk} from {delivery.source}", f"{told} {signed_off}")

"""The forms for sites, moves, meter points and contact details."""

from typing import Any

from django import forms

from larkspur.core.web.forms import DayField, ReasonField
from tariffs.engine.charges import GENERAL
from tariffs.engine.new_sites import NewCustomer
from tariffs.models import MeterPoint, Plan
from tariffs.operations.customers import DETAILS, LONGEST
from tariffs.operations.site_billing import LONGEST_ADDRESS
from tariffs.web.forms.base import AssertingForm, CodeChoiceField, CodeField, RedatingForm


class CodesField(forms.CharField):
    widget = forms.Textarea({"rows": 2})

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


class _Contact(forms.Form):
    name = forms.CharField(label="Customer's name", max_length=LONGEST["name"], required=False)
    email = forms.EmailField(required=False, help_text="Without one, notices go by letter.")
    address = forms.CharField(
        max_length=LONGEST["address"], required=False, widget=forms.Textarea({"rows": 2})
    )


class _WithCustomer(_Contact, AssertingForm):
    customer = CodeField(label="Customer's code", help_text="A known customer needs nothing more.")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        details = [data.pop(name, "") for name in DETAILS]
        if data.get("customer"):
            return data | {"customer": NewCustomer(data["customer"], *details)}
        if any(details) and "customer" in data:
            self.add_error("customer", "Give this customer a code.")
        return data | {"customer": None}


def _supply_address() -> forms.CharField:
    box = forms.Textarea({"rows": 2})
    return forms.CharField(
        label="Supply address", required=False, max_length=LONGEST_ADDRESS, widget=box
    )


def _bills_from() -> DayField:
    hint = "Only if earlier days were billed elsewhere. An invoice that is already issued stands."
    return DayField(label="First day to bill", required=False, help_text=hint)


def _months(**options: Any) -> forms.TypedChoiceField:
    choices = [(1, "Every month"), (2, "Every two months"), (3, "Every three months")]
    return forms.TypedChoiceField(label="Billed", choices=choices, coerce=int, **options)


class SiteDetailsForm(forms.Form):
    address = _supply_address()
    bills_from = _bills_from()
    reason = ReasonField()


class CycleForm(AssertingForm):
    months = _months()
    first_day = DayField(help_text="The first period of the new cycle starts on this day.")


class NewSiteForm(_WithCustomer):
    supply_address = _supply_address()
    months = _months(required=False, empty_value=1)
    starts_on = DayField(
        label="A billing period starts on", required=False, help_text="If not on the 1st."
    )
    bills_from = _bills_from()
    code = CodeField()
    node = CodeField(label="Market node")
    plan = CodeChoiceField(Plan)
    first_day = DayField(label="First day of supply")
    meter_points = CodesField(label="Import meter points", help_text="One code a line.")
    controlled = CodesField(
        label="Controlled-load meter points",
        required=False,
        help_text="The first is on the register controlled_1, the second on controlled_2.",
    )
    exports = CodesField(label="Export meter points", required=False)
    customer = CodeField(
        label="Customer's code",
        required=False,
        help_text="A known customer needs nothing more. A site without one is not billed.",
    )
    field_order = [
        "code",
        "node",
        "plan",
        "first_day",
        "meter_points",
        "controlled",
        "exports",
        "supply_address",
        "months",
        "starts_on",
        "bills_from",
        "customer",
    ]


class ContractForm(RedatingForm):
    plan = CodeChoiceField(Plan)
    first_day = DayField()
    starts_supply = forms.BooleanField(
        label="Supply started earlier, on this day",
        required=False,
        help_text="Only to correct the start of supply. The added days are rated and billed.",
    )


class MoveInForm(_WithCustomer, RedatingForm):
    first_day = DayField()
    plan = CodeChoiceField(Plan, blank="The site's present plan", required=False)
    field_order = ["first_day", "plan", "customer"]


class LastDayForm(RedatingForm):
    last_day = DayField()


class MeterPointForm(AssertingForm):
    meter_point = CodeField()
    direction = forms.ChoiceField(choices=MeterPoint.Direction)
    register = CodeField(
        required=False, empty_value=GENERAL, help_text="Such as controlled_1. Empty is general."
    )
    first_day = DayField()


class DirectionForm(AssertingForm):
    meter_point = CodeField()
    direction = forms.ChoiceField(label="Right direction", choices=MeterPoint.Direction)


class RelinkForm(RedatingForm):
    meter_point = CodeField()
    site = CodeField(
        label="To site", required=False, empty_value=None, help_text="Empty takes it out of use."
    )
    register = CodeField(
        required=False,
        empty_value=None,
        help_text="Such as general or controlled_1. Empty keeps it.",
    )
    first_day = DayField()


class NodeForm(RedatingForm):
    node = CodeField(label="Market node")
    first_day = DayField()


class ContactForm(_Contact):
    name = forms.CharField(max_length=LONGEST["name"])
    reason = ReasonField(required=False)
    version = forms.IntegerField(widget=forms.HiddenInput, required=False)

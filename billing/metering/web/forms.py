from typing import Any

from django import forms

from billing.metering.formats import MAPPABLE_COLUMNS, options
from billing.metering.models import Source
from billing.metering.operations.corrections import BY_HAND
from billing.metering.operations.registration import STARTER_PLAN
from tariffs.models import Plan

_AS_THE_FILE_SAYS = [("", "As the file says")]
_COLUMN = "column_"
_SENDERS = Source.objects.exclude(code=BY_HAND).order_by("code")


def _setting(label: str, options: list[Any], help_text: str = "") -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=_AS_THE_FILE_SAYS + options, required=False, help_text=help_text
    )


def _allowance(**kwargs: Any) -> forms.DecimalField:
    longest = options.LONGEST_ALLOWANCE_HOURS
    return forms.DecimalField(min_value=0, max_value=longest, decimal_places=2, **kwargs)


def _plans() -> list[tuple[str, str]]:
    codes = Plan.objects.order_by("code").values_list("code", flat=True)
    starter = (STARTER_PLAN, "A starter plan, with a calendar that covers the file")
    return [starter, *((code, code) for code in codes)]


class SettingsForm(forms.Form):
    """With `only`, it has just those settings. With `headers`, columns are chosen among them."""

    allowed_lateness_hours = _allowance(
        label="Allowed lateness, in hours",
        initial=6,
        help_text="Reads for a closed day that come this long after its end, or later, are parked.",
    )
    time_zone = forms.CharField(
        max_length=64,
        help_text="For timestamps with no offset, such as Europe/London or UTC+10.",
    )
    encoding = forms.CharField(
        max_length=32, initial="utf-8", help_text="Such as utf-8, windows-1252 or utf-16."
    )
    date_order = _setting("Date order", options.DATE_ORDERS, "For dates such as 01/02/2026.")
    decimal_mark = _setting("Decimal mark", options.DECIMAL_MARKS, "For numbers such as 1,234.")
    stamps = _setting("Timestamps mark", options.STAMPS)
    unit = _setting("Unit", options.UNIT_NAMES, "For tables that don't give their unit.")
    interval_minutes = forms.TypedChoiceField(
        label="Interval length",
        choices=[*_AS_THE_FILE_SAYS, *options.LENGTHS],
        coerce=int,
        empty_value=None,
        required=False,
    )
    net_values = forms.BooleanField(
        label="Values are net", required=False, help_text="Negative values are then export."
    )

    def __init__(
        self, *, only: list[str] | None = None, headers: list[str] | None = None, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.fields = {n: field for n, field in self.fields.items() if only is None or n in only}
        mapped = self.initial.get("columns", {})
        names = MAPPABLE_COLUMNS if headers else mapped if only is None else ()
        columns = {
            _COLUMN + name: _column(MAPPABLE_COLUMNS[name], headers, mapped.get(name))
            for name in names
        }
        self.fields = columns | self.fields if headers else self.fields | columns

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if names := [name for name in data if name.startswith(_COLUMN)]:
            headers = {name.removeprefix(_COLUMN): data.pop(name) for name in names}
            data["columns"] = {name: header for name, header in headers.items() if header}
            if len(set(data["columns"].values())) < len(data["columns"]):
                raise forms.ValidationError("Each of the file's columns can be used only once.")
        return data


def _column(label: str, headers: list[str] | None, initial: str | None) -> forms.Field:
    if headers is None:
        label = f"Header of: {label.lower()}"
        return forms.CharField(label=label, initial=initial, required=False, max_length=200)
    options = [("", "—")] + [
        (header, header) if headers.count(header) == 1 else (f"#{n}", f"{header} (column {n})")
        for n, header in enumerate(headers, 1)
        if header
    ]
    return forms.ChoiceField(label=label, initial=initial, required=False, choices=options)


class EditSourceForm(SettingsForm):
    forget_layouts = forms.BooleanField(
        label="Drop the saved mappings", required=False, help_text="Its next files are asked anew."
    )
    seen = forms.CharField(widget=forms.HiddenInput)


class NewSourceForm(SettingsForm):
    code = forms.CharField(max_length=64, help_text="Deliveries name it by this. It can't change.")
    field_order = ["code"]


class AllowanceForm(forms.Form):
    allowance = _allowance(label="Try an allowance, in hours", required=False)


class UploadForm(forms.Form):
    file = forms.FileField(
        allow_empty_file=True,
        help_text="NEM12, CSV, xlsx or JSON, zipped or not, up to 512 MB.",
    )
    source = forms.ModelChoiceField(_SENDERS, to_field_name="code", empty_label="Choose…")
    register_plan = forms.ChoiceField(
        label="Register unknown sites on",
        required=False,
        help_text="Otherwise their reads are kept, and taken up once the sites have been added.",
    )
    meter_point = forms.CharField(
        max_length=64, required=False, help_text="Only for a table that has no column for it."
    )
    reference = forms.CharField(
        max_length=200,
        required=False,
        help_text="The sender's own name for it. Without one, it is known by its content.",
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        plans: Any = self.fields["register_plan"]
        plans.choices = [("", "Don't register them"), *_plans()]
        codes = _SENDERS.values_list("code", flat=True)[:2]
        if len(codes) == 1:
            self.fields["source"].initial = codes[0]
        if not codes:
            help_text = "Name whoever sent the file. It becomes your first source."
            self.fields["source"] = forms.CharField(max_length=64, help_text=help_text)


class RegisterForm(forms.Form):
    register_plan = forms.ChoiceField(label="Plan", choices=_plans)


class SignOffForm(forms.Form):
    signed_by = forms.CharField(max_length=200, help_text="Who, at the metering agent.")
    reference = forms.CharField(max_length=200, help_text="Of their data-quality report.")

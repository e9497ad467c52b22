"""The form for a plan's prices and other terms."""

from decimal import Decimal
from typing import Any

from django import forms

from larkspur.core import clock
from larkspur.core.engine.units import plain
from larkspur.core.web.forms import DayField
from tariffs import queries
from tariffs.engine.plan_figures import FIGURES, PlanFigure, Unit
from tariffs.engine.time_of_use import RateClass
from tariffs.formats.price_sheets import UNITS
from tariffs.models import Calendar, Plan, PlanTerms, PriceSeries
from tariffs.operations.plans import LONGEST_NAME
from tariffs.web.forms.base import AssertingForm, CodeChoiceField, NewCodeField, RedatingForm
from tariffs.web.forms.calendars import SheetForm


class FigureField(forms.DecimalField):
    widget = forms.TextInput({"inputmode": "decimal"})
    default_error_messages = {"invalid": "Enter a figure such as 0.45, with no comma or unit."}


class PercentField(FigureField):
    """Takes a percentage, with or without its sign."""

    def to_python(self, value: Any) -> Any:
        return super().to_python(("" if value is None else str(value)).strip(" %"))


class FractionField(FigureField):
    """Takes a fraction, such as 0.1, or a percentage with its sign, such as 10%."""

    default_error_messages = {"invalid": "Enter a rate such as 10% or 0.1."}

    def to_python(self, value: Any) -> Any:
        text = ("" if value is None else str(value)).strip()
        return super().to_python(f"{text[:-1].strip()}e-2" if text.endswith("%") else text)


def _field_for(figure: PlanFigure, currency: str) -> FigureField:
    if figure.unit is Unit.FRACTION:
        hint = "Enter 10% or 0.1 for ten per cent." if figure.required else "If it differs."
        return FractionField(
            label=figure.label, help_text=hint, required=figure.required, widget=forms.TextInput
        )
    unit = {Unit.MONEY: f", in {currency} per {figure.per}", Unit.KW: ", in kW"}.get(
        figure.unit, ""
    )
    initial = 1 if figure.unit is Unit.FACTOR else None
    field = FigureField(label=figure.label + unit, required=figure.required, initial=initial)
    field.widget.attrs["aria-label"] = field.label
    return field


class TermsForm(RedatingForm):
    """`figures_of` is the day whose terms the figures were filled in from."""

    figures_of = DayField(widget=forms.HiddenInput, required=False)
    first_day = DayField(help_text="Earlier days keep the terms that they have.")
    name = forms.CharField(label="Name for customers", required=False, max_length=LONGEST_NAME)
    on_offer = forms.BooleanField(label="Customers may switch to it", required=False)
    calendar = CodeChoiceField(Calendar)
    moves_to = CodeChoiceField(Plan, label="Sites above it move to", blank="None", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.currency = clock.currency()
        self.fields |= {name: _field_for(each, self.currency) for name, each in FIGURES.items()}

    def typed(self, name: str) -> Any:
        """Return one field's cleaned value, or `None`, without validating the form."""
        try:
            return self.fields[name].clean(self[name].data)
        except forms.ValidationError:
            return None

    def refill(self, shown: PlanTerms, wanted: PlanTerms) -> bool:
        """Give untouched fields the wanted terms' values. Say whether that changed any."""
        old, new = initial_terms(shown), initial_terms(wanted)
        refilled = {
            name: new.get(name) or ""
            for name in old.keys() | new.keys()
            if old.get(name) != new.get(name)
            and self.typed(name) == self.fields[name].to_python(old.get(name))
            and bool(self[name].data) == bool(old.get(name))
        }
        self.data = {name: self.data[name] for name in self.data} | refilled
        self.data["figures_of"] = self.data["first_day"]
        return bool(refilled)

    def class_rows(self) -> list[tuple[RateClass, forms.BoundField, forms.BoundField]]:
        return [(c, self[f"price_{c.slug}"], self[f"multiplier_{c.slug}"]) for c in RateClass]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data.pop("figures_of", None)
        for name, kind in (("energy_prices", "price"), ("multipliers", "multiplier")):
            data[name] = {c: data.pop(f"{kind}_{c.slug}", None) for c in RateClass}
        return data


class NewPlanForm(TermsForm):
    code = NewCodeField(Plan)


def _plan_choices() -> list[tuple[str, str]]:
    plans = queries.plans(clock.today())
    return [(plan.code, f"{plan.code}: {plan.name}" if plan.name else plan.code) for plan in plans]


class PriceRiseForm(AssertingForm):
    plans = forms.MultipleChoiceField(choices=_plan_choices, widget=forms.CheckboxSelectMultiple)
    percent = PercentField(
        label="Rise, in per cent", decimal_places=4, help_text="5 is a rise of 5%, and -5 a cut."
    )
    first_day = DayField()


class PriceSheetForm(SheetForm):
    unit = forms.ChoiceField(
        label="Prices are",
        required=False,
        choices=[
            ("", "As the header says, or else per kWh"),
            *((k, v[0]) for k, v in UNITS.items()),
        ],
    )
    field_order = ["file", "unit"]


class NewSeriesForm(PriceSheetForm):
    series = NewCodeField(PriceSeries, label="Code", help_text="Such as NSW1.")
    field_order = ["series", "file", "unit"]


def initial_terms(terms: PlanTerms) -> dict[str, Any]:
    figures = {name: value for name, value in vars(terms).items() if isinstance(value, Decimal)}
    return {
        **{name: f"{plain(value):f}" for name, value in figures.items()},
        "name": terms.name,
        "on_offer": terms.on_offer,
        "calendar": terms.calendar and terms.calendar.code,
        "moves_to": terms.moves_to and terms.moves_to.code,
    }

from decimal import Decimal
from typing import Any

from django import forms

from larkspur.core.units import plain
from larkspur.core.web.forms import DayField
from tariffs.classes import RateClass
from tariffs.forms.base import CodeChoiceField, NewCodeField, RedatingForm
from tariffs.models import Calendar, Plan, PlanTerms


class FigureField(forms.DecimalField):
    widget = forms.TextInput({"inputmode": "decimal"})


class TermsForm(RedatingForm):
    """`figures_of` is the day whose terms the figures were filled in from."""

    figures_of = DayField(widget=forms.HiddenInput, required=False)
    first_day = DayField(help_text="Earlier days keep the terms that they have.")
    calendar = CodeChoiceField(Calendar)
    demand_price = FigureField(help_text="For each kW of coincident peak, a month.")
    daily_charge = FigureField()
    export_price = FigureField(help_text="Credited for each kWh exported.")
    tax_rate = FigureField(help_text="0.1 is 10%.")
    threshold_kw = FigureField(label="Threshold in kW", required=False)
    moves_to = CodeChoiceField(Plan, label="Sites above it move to", blank="None", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for rate_class in RateClass:
            for kind, initial in (("price", None), ("multiplier", 1)):
                field = self.fields[f"{kind}_{rate_class.slug}"] = FigureField(initial=initial)
                field.widget.attrs["aria-label"] = f"{rate_class.label} {kind}"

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


def initial_terms(terms: PlanTerms) -> dict[str, Any]:
    figures = {name: value for name, value in vars(terms).items() if isinstance(value, Decimal)}
    return {
        **{name: f"{plain(value):f}" for name, value in figures.items()},
        "calendar": terms.calendar.code,
        "moves_to": terms.moves_to and terms.moves_to.code,
    }

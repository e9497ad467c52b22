"""The forms of the plan editor, and of an import."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django import forms
from django.http import QueryDict

from larkspur.core.web.forms import DayField
from tariffs.engine.charges import BadCharges, ChargeList
from tariffs.engine.time_of_use import RateClass
from tariffs.models import Calendar, Plan
from tariffs.operations.plans import LONGEST_NAME
from tariffs.web.forms.base import (
    AssertingForm,
    CodeChoiceField,
    CodeField,
    NewCodeField,
    RedatingForm,
)
from tariffs.web.forms.plans import FigureField
from tariffs.web.plan_editor import draft, fields
from tariffs.web.plan_editor.draft import Json

_MAIN = ("name", "price", "series", "factor", "percent", "per", "steps_per", "tax_rate", "of")
_MANY = (".of", ".classes")


@dataclass(frozen=True)
class Card:
    """One charge's fields, in the groups in which the page shows them."""

    number: int
    kind: str
    fields: dict[str, forms.BoundField]

    @property
    def label(self) -> str:
        return draft.KINDS[self.kind]

    @property
    def main(self) -> list[forms.BoundField]:
        return [self.fields[name] for name in _MAIN if name in self.fields]

    @property
    def rows(self) -> list[tuple[str, str, list[forms.BoundField]]]:
        """Each step, window and season: its list's name, its number there, and its fields."""
        in_rows = [name for name in self.fields if any(map(str.isdecimal, name.split(".")))]
        grouped = groupby(in_rows, key=lambda name: name.split(".")[-3:-1])
        return [(what, at, [self.fields[name] for name in names]) for (what, at), names in grouped]

    @property
    def more(self) -> list[forms.BoundField]:
        shown = [*self.main, *(field for _, _, row in self.rows for field in row)]
        return [field for field in self.fields.values() if not (field in shown or field.is_hidden)]

    @property
    def shows_more(self) -> bool:
        """The rarer options are folded away unless one is in use or at fault."""
        usual: tuple[Any, ...] = (None, "", "general", "own", "1", 1, False, [])
        return any(field.errors or field.value() not in usual for field in self.more)

    @property
    def other_ways_to_price(self) -> dict[str, str]:
        ways = {"one": "One price", "steps": "Steps", "series": "A price series"}
        allowed = {"energy": 3, "export": 3, "demand": 2}.get(self.kind, 0)
        now = "one" if "price" in self.fields else "series" if "series" in self.fields else "steps"
        return {way: label for way, label in list(ways.items())[:allowed] if way != now}


class ChargesForm(RedatingForm):
    """Its fields follow the charges that it is given, or else those that were posted."""

    name = forms.CharField(label="Name for customers", max_length=LONGEST_NAME, required=False)
    on_offer = forms.BooleanField(label="Customers may switch to it", required=False)
    figures_of = DayField(widget=forms.HiddenInput, required=False)
    first_day = DayField(label="Effective date", help_text="Earlier days keep their terms.")
    calendar = CodeChoiceField(
        Calendar, blank="None", required=False, help_text="Needed for classes and holidays."
    )
    threshold_kw = FigureField(label="Threshold in kW", required=False)
    moves_to = CodeChoiceField(Plan, label="Sites above it move to", blank="None", required=False)

    def __init__(
        self, *, charges: list[Json] | None = None, series: Sequence[str] = (), **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        typed = posted_charges(self.data) if charges is None else charges
        self.charges = [charge for charge in typed if str(charge.get("kind")) in draft.KINDS]
        self.initial = {**self.initial, **dict(draft.flattened(self.charges))}
        for rate_class in RateClass:
            field = FigureField(label=f"{rate_class.label} multiplier", initial=1)
            self.fields[f"multiplier_{rate_class.slug}"] = field
        for number, charge in enumerate(self.charges):
            for path, charge_field in fields.of_charge(charge, self.charges, series):
                self.fields[f"charges.{number}.{path}"] = charge_field

    def cards(self) -> list[Card]:
        cards = [Card(number, charge["kind"], {}) for number, charge in enumerate(self.charges)]
        for name in self.fields:
            if name.startswith("charges."):
                _, number, path = name.split(".", 2)
                cards[int(number)].fields[path] = self[name]
        return cards

    def multipliers(self) -> list[forms.BoundField]:
        return [self[f"multiplier_{rate_class.slug}"] for rate_class in RateClass]

    def clean(self) -> dict[str, Any]:
        """Gives `charges` as a `ChargeList`, unless one of them is at fault."""
        data = self.cleaned_data
        values = [(name, data.pop(name)) for name in list(data) if name.startswith("charges.")]
        data["multipliers"] = {c: data.pop(f"multiplier_{c.slug}", None) for c in RateClass}
        if not any(name.startswith("charges.") for name in self.errors):
            try:
                given = draft.nested(pair for pair in values if pair[1] not in (None, ""))
                data["charges"] = ChargeList.parse(given)
            except BadCharges as refusal:
                self._add_errors(refusal)
        return data

    def _add_errors(self, refusal: BadCharges) -> None:
        """An error about a whole list, such as the steps, goes beside its first visible field."""
        visible = [field.name for field in self.visible_fields()]
        for place, messages in refusal.errors.items():
            charge = ".".join(place.split(".")[:2])
            near = (
                name for stem in (place, f"{charge}.") for name in visible if name.startswith(stem)
            )
            self.add_error(next(near, None), messages)


class NewPlanChargesForm(ChargesForm):
    code = NewCodeField(Plan)


class ImportForm(AssertingForm):
    file = forms.FileField(help_text="One plan, as JSON.")
    code = CodeField(help_text="A new code makes a plan. A known one gives that plan new terms.")
    first_day = DayField(label="Effective date")
    tax_rate = fields.Percent(label="Tax in %", help_text="Feed-in is left untaxed.")
    accept_partial = forms.BooleanField(
        label="Import the rest, if part of it is unsupported", required=False
    )


def posted_charges(data: Any) -> list[Json]:
    if not isinstance(data, QueryDict):
        return draft.nested(data.items())
    return draft.nested((n, data.getlist(n) if n.endswith(_MANY) else data[n]) for n in data)

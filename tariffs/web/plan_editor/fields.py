"""The form fields of each kind of charge. They take words and percentages, and give its JSON."""

import calendar
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django import forms

from larkspur.core.engine.halfhours import WALL_SLOTS, wall_time
from larkspur.core.engine.units import plain
from larkspur.core.engine.wording import listed
from tariffs.engine.charges.when import EVERY_DAY, EVERY_MONTH, LEAP_YEAR, ranges
from tariffs.engine.time_of_use import RateClass
from tariffs.web.forms.plans import FigureField, PercentField
from tariffs.web.plan_editor.draft import Json, rows

Fields = Iterator[tuple[str, forms.Field]]

_TIMES = [(wall_time(slot),) * 2 for slot in range(WALL_SLOTS + 1)]
_STEP_PERIODS = {
    "each_day": "Each day, starting again",
    "day": "A day, over the whole bill",
    "month": "A month",
    "quarter": "A quarter",
    "year": "A year",
    "kw": "A month, for each kW of peak",
}
_PERIODS = {
    "demand": ("month", "day"),
    "fixed": ("day", "month", "year"),
    "minimum": ("month", "day"),
}
_PRICE_LABELS = {"energy": "Price a kWh", "export": "Credit a kWh", "demand": "Price a kW"}


class Percent(PercentField):
    """Is typed as a percentage, and gives a fraction."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=100, decimal_places=4, **kwargs)

    def clean(self, value: Any) -> Decimal | None:
        percent = super().clean(value)
        return None if percent is None else percent / 100

    @staticmethod
    def typed(fraction: Any) -> str:
        return f"{plain(Decimal(fraction) * 100):f}"


class DayOfYear(forms.CharField):
    """Is typed as 1 Dec, and gives 12-01."""

    widget = forms.TextInput({"placeholder": "1 Dec"})

    def clean(self, value: Any) -> str:
        day, _, month = super().clean(value).partition(" ")
        try:
            text = f"{day} {month.strip()[:3]} {LEAP_YEAR.first.year} +0000"
            return f"{datetime.strptime(text, '%d %b %Y %z'):%m-%d}"
        except ValueError:
            raise forms.ValidationError("Enter a day and a month, like 1 Dec.") from None

    @staticmethod
    def typed(month_and_day: str) -> str:
        day = date.fromisoformat(f"{LEAP_YEAR.first.year}-{month_and_day}")
        return f"{day.day} {day:%b}"


class Numbers(forms.TypedChoiceField):
    """A choice among the usual sets of weekdays or months, and the one that a window has now."""

    def __init__(
        self, usual: Sequence[Sequence[int]], names: Sequence[str], now: Any, **kwargs: Any
    ) -> None:
        present = [number for number in usual[0] if str(number) in str(now).split()]
        sets = [*usual, present] if present else usual
        choices = {self.typed(numbers): ranges(numbers, names) for numbers in sets}
        super().__init__(
            choices=choices, coerce=lambda text: list(map(int, text.split())), **kwargs
        )

    @staticmethod
    def typed(numbers: Sequence[int]) -> str:
        return " ".join(map(str, numbers))


_TYPED: dict[str, Any] = {
    "tax_rate": Percent,
    "share": Percent,
    "first": DayOfYear,
    "last": DayOfYear,
    "weekdays": Numbers,
}


def as_typed(node: Any, name: str = "") -> Any:
    """Return charges' JSON as it would have been typed into their fields."""
    if isinstance(node, dict):
        return {key: as_typed(value, key) for key, value in node.items()}
    if name in _TYPED or (name == "months" and isinstance(node, list)):
        return _TYPED.get(name, Numbers).typed(node)
    return [as_typed(value) for value in node] if isinstance(node, list) else node


def of_charge(charge: Json, others: Sequence[Json], series: Sequence[str]) -> Fields:
    """Yield each field of one charge, by its path within the charge."""
    kind = charge["kind"]
    yield "kind", forms.CharField(widget=forms.HiddenInput)
    yield "key", forms.CharField(widget=forms.HiddenInput, max_length=40)
    yield "name", forms.CharField(label="Name on the bill", max_length=100)
    yield "tax_rate", Percent(label="Tax in %")
    if kind in _PERIODS:
        yield "per", forms.ChoiceField(label="For each", choices=[(p, p) for p in _PERIODS[kind]])
    if kind == "percentage":
        yield "percent", PercentField(label="Per cent", help_text="-15 takes 15% off.")
    else:
        yield from _price(charge, series)
    if kind in ("percentage", "minimum"):
        barred = {kind, "minimum"}
        named = [(one.get("key"), one.get("name")) for one in others if one["kind"] not in barred]
        boxes = forms.CheckboxSelectMultiple
        yield "of", forms.MultipleChoiceField(label="Of these charges", choices=named, widget=boxes)
        return
    hint = "general, or a name such as controlled_1."
    yield "register", forms.CharField(label="Register", initial="general", help_text=hint)
    yield from _seasons(charge)
    if kind != "fixed":
        yield from _times(charge)
    if kind == "demand":
        yield from _demand()


def _price(charge: Json, series: Sequence[str]) -> Fields:
    kind, steps = charge["kind"], rows(charge, "steps")
    if "series" in charge:
        hint = f"Loaded so far: {listed(series)}." if series else "Its prices may be loaded later."
        yield "series", forms.CharField(label="Price series", max_length=64, help_text=hint)
        yield "factor", FigureField(label="Times", initial="1", help_text="For losses, say.")
    elif not steps:
        yield "price", FigureField(label=_PRICE_LABELS.get(kind, "Amount"))
    for number in range(len(steps)):
        if number < len(steps) - 1:
            yield (
                f"steps.{number}.up_to",
                FigureField(label=f"Up to {'kW' if kind == 'demand' else 'kWh'}"),
            )
        yield f"steps.{number}.price", FigureField(label=_PRICE_LABELS.get(kind, "Amount"))
    if steps and kind != "demand":
        yield "steps_per", forms.ChoiceField(label="The limits are for", choices=_STEP_PERIODS)
    if steps and kind == "energy":
        fillers = {"own": "This charge's kWh", "all_import": "All import, shared pro rata"}
        yield "steps_on", forms.ChoiceField(label="The steps are filled by", choices=fillers)


def _seasons(charge: Json) -> Fields:
    for number in range(len(rows(charge, "when", "seasons"))):
        yield f"when.seasons.{number}.first", DayOfYear(label="Season from")
        yield f"when.seasons.{number}.last", DayOfYear(label="To")


def _times(charge: Json) -> Fields:
    weekdays = [EVERY_DAY, EVERY_DAY[:5], EVERY_DAY[5:], EVERY_DAY[:6], *([n] for n in EVERY_DAY)]
    day_names, month_names = ["", *calendar.day_abbr], list(calendar.month_abbr)
    for number, window in enumerate(rows(charge, "when", "windows")):
        path = f"when.windows.{number}"
        yield f"{path}.weekdays", Numbers(weekdays, day_names, window.get("weekdays"), label="Days")
        yield f"{path}.start", forms.ChoiceField(label="From", choices=_TIMES[:-1])
        yield f"{path}.end", forms.ChoiceField(label="Until", choices=_TIMES)
        if window.get("months", Numbers.typed(EVERY_MONTH)) != Numbers.typed(EVERY_MONTH):
            yield (
                f"{path}.months",
                Numbers([EVERY_MONTH], month_names, window["months"], label="In"),
            )
    hint = "Such as +10:00, for times that ignore daylight saving."
    yield "when.utc_offset", forms.CharField(label="Fixed offset", required=False, help_text=hint)
    label = "The calendar's holidays count as Sundays"
    yield "when.holidays_as_weekends", forms.BooleanField(label=label, required=False)
    classes = forms.MultipleChoiceField(
        label="Only in these classes of the calendar",
        choices=[(each.name, each.label) for each in RateClass],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    yield "when.classes", classes


def _demand() -> Fields:
    hint = "1 bills the highest half-hour."
    yield (
        "highest_days",
        forms.IntegerField(label="Mean of the highest days", initial=1, help_text=hint),
    )
    yield "floor_kw", FigureField(label="At least, in kW", required=False)
    hint = "Of the highest demand of earlier months."
    yield "ratchet.share", Percent(label="Ratchet in %", required=False, help_text=hint)
    yield "ratchet.months", forms.IntegerField(label="Ratchet's months", required=False)
    label = "Weigh the whole site by the class multipliers (the coincident peak)"
    yield "weighted", forms.BooleanField(label=label, required=False)
    label = "A change of prices starts a new peak"
    yield "restarts_with_prices", forms.BooleanField(label=label, required=False)

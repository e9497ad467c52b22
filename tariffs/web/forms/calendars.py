"""The forms for weekly patterns, flex days, holidays and calendar sheets."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import holidays
from django import forms

from larkspur.core.engine.halfhours import ALL_DAYS, WALL_SLOTS
from larkspur.core.web.forms import DayField, TimeOfDayField
from tariffs.engine.time_of_use import Band, bands_between
from tariffs.models import Calendar
from tariffs.web.forms.base import AssertingForm, NewCodeField, RateClassField, UploadForm

BAND_ROWS = 12
_PARTS = ("weekdays", "start", "end", "rate_class")
_DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_WEEKDAYS = {
    "1234567": "Every day",
    "12345": "Monday to Friday",
    "67": "Weekends",
    **{str(number): name for number, name in enumerate(_DAY_NAMES, 1)},
}


class PatternForm(AssertingForm):
    first_day = DayField()
    last_day = DayField()
    default_class = RateClassField(label="Class outside the bands")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for row in range(1, BAND_ROWS + 1):
            self.fields |= {f"{part}_{row}": field for part, field in _band_fields(row).items()}

    def band_rows(self) -> dict[str, list[list[forms.BoundField]]]:
        """Return the rows to show, which are those in use and two more, and those to fold away."""
        rows = [[self[f"{part}_{row}"] for part in _PARTS] for row in range(1, BAND_ROWS + 1)]
        shown = max((place for place, row in enumerate(rows, 1) if row[0].value()), default=1) + 2
        return {"shown": rows[:shown], "folded": rows[shown:]}

    def clean(self) -> dict[str, Any]:
        bands = [self._band(row) for row in range(1, BAND_ROWS + 1)]
        return self.cleaned_data | {"bands": [part for band in bands for part in band]}

    def _band(self, row: int) -> list[Band]:
        days, start, end, rate_class = (self.cleaned_data.pop(f"{p}_{row}", None) for p in _PARTS)
        if not days:
            if start or end:
                self.add_error(f"weekdays_{row}", "Choose its days, or set both times to 00:00.")
        elif None in (start, end, rate_class) or (end, start) in ((start, end), (0, WALL_SLOTS)):
            self.add_error(f"end_{row}", "Give the band different times to start and end.")
        else:
            return bands_between([int(day) for day in days], start, end, rate_class)
        return []


def _band_fields(row: int) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {
        "weekdays": forms.ChoiceField(label="days", choices=[("", "Not used"), *_WEEKDAYS.items()]),
        "start": TimeOfDayField(label="start"),
        "end": TimeOfDayField(label="end"),
        "rate_class": RateClassField(label="class"),
    }
    for field in fields.values():
        field.required = False
        field.widget.attrs["aria-label"] = f"Band {row} {field.label}"
    return fields


def initial_bands(bands: Sequence[Band]) -> dict[str, Any]:
    """Return the form's values for these bands, or none if they don't fit."""
    rows = [
        (days, band.span.start, band.span.end, band.rate_class.name)
        for band in bands
        for days in _as_choices(set(map(str, band.weekdays)))
    ]
    return {
        f"{part}_{number}": value
        for number, row in enumerate(rows if len(rows) <= BAND_ROWS else [], 1)
        for part, value in zip(_PARTS, row, strict=True)
    }


def _as_choices(weekdays: set[str]) -> Iterator[str]:
    for choice in _WEEKDAYS:
        if weekdays >= set(choice):
            weekdays -= set(choice)
            yield choice


class NewCalendarForm(PatternForm):
    calendar = NewCodeField(Calendar, label="Code")


class ExceptionForm(AssertingForm):
    day = DayField()
    start = TimeOfDayField(initial=34)
    end = TimeOfDayField(initial=40)
    rate_class = RateClassField(initial="CRITICAL_PEAK", blank="None: remove the exception")
    holiday = forms.CharField(
        label="Holiday's name", required=False, max_length=200, help_text="If the whole day is one."
    )


@cache
def _regions() -> list[tuple[str, Any]]:
    regions: list[tuple[str, Any]] = [("", "Choose…")]
    subdivisions = holidays.list_supported_countries()
    for module, (_, code, *_) in sorted(holidays.registry.COUNTRIES.items()):
        name = module.replace("_", " ").title()
        parts = [(f"{code}-{part}", f"{name}: {part}") for part in subdivisions[code]]
        regions += [(code, f"{name}: national days only" if parts else name), *parts]
    return regions


class HolidaysForm(AssertingForm):
    region = forms.ChoiceField(choices=_regions)
    year = forms.IntegerField(min_value=ALL_DAYS.first.year, max_value=ALL_DAYS.last.year)
    rate_class = RateClassField(help_text="For the whole day, except half-hours already declared.")


class SheetForm(UploadForm):
    time_zone = forms.CharField(
        required=False, max_length=64, help_text="Of times without an offset, such as UTC."
    )


class NewCalendarSheetForm(SheetForm):
    calendar = NewCodeField(Calendar, label="Code")
    field_order = ["calendar"]

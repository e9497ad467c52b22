"""The page on which a person says how a table is to be read, and sees the result first."""

import hashlib
from collections.abc import Callable
from functools import cached_property
from typing import Any

from django import forms
from django.forms.models import model_to_dict

from billing.metering import queries
from billing.metering.formats.options import Layout
from billing.metering.formats.words import MEANINGS
from billing.metering.models import Delivery
from billing.metering.operations.mapping import map_columns, preview_mapping
from billing.metering.web.forms import SettingsForm
from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.roles import Role
from larkspur.core.web import formats
from larkspur.core.web.actions import FormPage
from larkspur.core.web.charts import Chart, Series

_SETTINGS = ["unit", "net_values", "time_zone", "date_order", "decimal_mark", "stamps"]
_USUAL = ["column_meter_point_id", "meter_point", "column_interval_start", "column_interval_end"]
_USUAL += ["column_kwh", "unit", "column_direction", "column_quality"]


class MappingForm(SettingsForm):
    """Once a column is chosen for the direction or the quality, each of its values gets a field."""

    def __init__(
        self,
        *,
        headers: list[str],
        saved: Layout,
        values_in: Callable[[str], list[str]],
        **kwargs: Any,
    ) -> None:
        super().__init__(only=_SETTINGS, headers=headers, **kwargs)
        self.fields["time_zone"].required = False
        self.fields["unit"].help_text = "Needed only if neither a header nor a column gives it."
        self.fields["meter_point"] = forms.CharField(
            label="Or the one meter point that this file is for", max_length=64, required=False
        )
        self.fields["ignored"] = forms.MultipleChoiceField(
            label="Columns to ignore, whatever they say",
            choices=[(header, header) for header in dict.fromkeys(headers) if header],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
        self._words: dict[str, tuple[str, str]] = {}
        self.data = self.data.copy()  # type: ignore[attr-defined]
        for name in MEANINGS:
            if header := self[f"column_{name}"].value():
                known = saved.values.get(name, {})
                for word in dict.fromkeys([*values_in(header), *known]):
                    self._add_word(name, word, known.get(word, ""))
        self.order_fields([*_USUAL, *self._words])

    def _add_word(self, name: str, word: str, meaning: str) -> None:
        field = f"value_{name}_{hashlib.sha256(word.encode()).hexdigest()[:12]}"
        choices = [(each, each.replace("_", " ").capitalize()) for each in MEANINGS[name]]
        self.fields[field] = forms.ChoiceField(
            label=f"The {name} “{word[:60]}” means",
            choices=[("", "What it says"), *choices],
            initial=meaning,
            required=False,
        )
        self.data.setdefault(field, meaning)  # type: ignore[attr-defined]
        self._words[field] = name, word

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        data["values"] = {}
        for field, (name, word) in self._words.items():
            if meaning := data.pop(field, ""):
                data["values"].setdefault(name, {})[word] = meaning
        return data

    def usual_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in _USUAL or field.name in self._words]

    def other_fields(self) -> list[forms.BoundField]:
        usual = {field.name for field in self.usual_fields()}
        return [field for field in self if field.name not in usual]


class MapColumnsPage(FormPage):
    template_name = "metering/map_columns.html"
    consequences_template = "metering/_mapping_preview.html"
    title = "Map the columns of {object}"
    roles = [Role.ANALYST]
    parent = ("Deliveries", "deliveries")
    queryset = queries.deliveries()
    form_class = MappingForm
    button = "Save and read again"

    @cached_property
    def first_rows(self) -> list[list[str]]:
        return queries.first_rows_if_any(self.object)

    def get_form(self, **kwargs: Any) -> forms.BaseForm:
        delivery, headers = self.object, next(iter(self.first_rows), [""])
        layouts = queries.read_options(delivery).layouts
        unmapped = Layout(net_values=delivery.source.net_values)
        saved = next((layout for layout in layouts if layout.fits(headers)), unmapped)
        initial = model_to_dict(delivery.source) | vars(saved)
        return MappingForm(
            headers=headers,
            saved=saved,
            values_in=lambda header: queries.values_in_column(delivery, header),
            initial=initial | {"meter_point": delivery.meter_point},
            **kwargs,
        )

    def consequences(self, data: dict[str, Any]) -> dict[str, Any]:
        preview = preview_mapping(delivery=self.object, by=self.user, **data)
        if preview.sample_day is None:
            return {"preview": preview}
        day, slots = preview.sample_day, range(len(preview.sample))
        meter_point = preview.meter_points[0]
        drawn = Chart(
            title=f"{meter_point.code} on {formats.day(day)}",
            unit="kWh",
            labels=[f"{halfhours.start_of(day, slot, clock.zone()):%H:%M}" for slot in slots],
            series=[Series(meter_point.direction.capitalize(), preview.sample)],
        )
        return {"preview": preview, "drawn": drawn}

    def perform(self, data: dict[str, Any]) -> Delivery:
        return map_columns(delivery=self.object, by=self.user, **data)

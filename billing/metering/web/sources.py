from itertools import pairwise
from typing import Any

from django import forms
from django.forms.models import model_to_dict
from django.shortcuts import get_object_or_404

from billing.metering import operations, queries
from billing.metering.formats import MAPPABLE_COLUMNS
from billing.metering.models import Source
from billing.metering.store.evidence import DELIVERIES_MEASURED, Delays
from billing.metering.web.filters import SourceFilters
from billing.metering.web.forms import AllowanceForm, EditSourceForm, NewSourceForm
from billing.metering.web.tables import DeliveryTable, SilentTable, SourceTable
from larkspur.core import clock
from larkspur.core.roles import Role
from larkspur.core.web.actions import FormPage
from larkspur.core.web.charts import Chart, Series
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Link, Page

_SOURCES = ("Sources", "sources")
_ROWS_SHOWN = 5
_SHARES = {"p50": "Half within", "p95": "95% within", "p99": "99% within", "worst": "All within"}
_STEPS_HOURS = (0, 1, 2, 3, 4, 6, 9, 12, 18, 24, 48, 72, 168, 336, 720)


class SourceList(ListPage):
    title = "Sources"
    intro = "Whoever sends reads, how late they may be, and how their files are read."
    queryset = queries.sources()
    table_class, filterset_class = SourceTable, SourceFilters
    actions = ["source-add"]
    empty = "Add a source, then deliver a file from it."


class SourcePage(Page):
    template_name = "metering/source.html"
    title = "Source {object}"
    parent = _SOURCES
    queryset = Source.objects.all()

    def facts(self) -> dict[str, Any]:
        source, delays, form = self.object, Delays.of(self.object), AllowanceForm(self.request.GET)
        tried = form.cleaned_data["allowance"] if form.is_valid() else None
        allowance = source.allowed_lateness_hours if tried is None else tried
        latest = queries.deliveries_as_they_stand().filter(source=source)[:_ROWS_SHOWN]
        return {
            "delays": delays,
            "shares": {_SHARES[name]: hours for name, hours in delays.percentiles.items()},
            "measured": DELIVERIES_MEASURED,
            "drawn": _distribution(delays, allowance),
            "form": form,
            "allowance": allowance,
            "late": delays.late(allowance),
            "percent_late": delays.percent_late(allowance),
            "columns": [(MAPPABLE_COLUMNS[name], found) for name, found in source.columns.items()],
            "due": queries.last_day_due(source),
            "silent": SilentTable(list(queries.silent(source)[:_ROWS_SHOWN]), orderable=False),
            "latest": DeliveryTable(list(latest), orderable=False, exclude=["source"]),
        }


def _distribution(delays: Delays, allowance: Any) -> Chart:
    """Chart the share of half-hours that came between two delays, split at the allowance."""
    at_least = [delays.total, *(delays.late(hours) for hours in _STEPS_HOURS), 0]
    late = delays.late(allowance)
    in_time = [max(more, late) - max(fewer, late) for more, fewer in pairwise(at_least)]
    too_late = [min(more, late) - min(fewer, late) for more, fewer in pairwise(at_least)]
    steps = [
        f"{a}-{b} h" if b <= 24 else f"{a // 24}-{b // 24} d" for a, b in pairwise(_STEPS_HOURS)
    ]
    return Chart(
        title="Share of half-hours by delay",
        unit="%",
        labels=["Same day", *steps, "Later"],
        series=[
            Series("Within the allowance", [delays.percent(count) for count in in_time]),
            Series("Late", [delays.percent(count) for count in too_late], tone="bad"),
        ],
        x_title="After the day's end",
    )


class SilentList(ListPage):
    title = "Silent meter points"
    intro = "In use, and without reads up to the last day that is due from this source."
    table_class = SilentTable
    empty = "Every meter point that this source has sent is up to date."

    def get_object(self) -> Source:
        return get_object_or_404(Source, **self.kwargs)

    def get_breadcrumbs(self) -> list[Link]:
        return [(f"Source {self.object}", self.object.get_absolute_url())]

    def get_queryset(self) -> Any:
        return queries.silent(self.object)


class AddSource(FormPage):
    title = "Add a source"
    intro = "Most sources need only a code. If a file is ambiguous, you are asked then."
    roles = [Role.ANALYST]
    parent = _SOURCES
    form_class = NewSourceForm
    button = "Add"

    def get_initial(self) -> dict[str, Any]:
        return {"time_zone": clock.zone().key} | super().get_initial()

    def perform(self, data: dict[str, Any]) -> Source:
        return operations.add_source(**data, by=self.user)


class EditSource(FormPage):
    title = "Settings of {object}"
    intro = "They apply to deliveries that arrive, or are read again, from now on."
    roles = [Role.ANALYST]
    parent = _SOURCES
    queryset = Source.objects.all()
    form_class = EditSourceForm
    done = "The settings are saved."

    def get_form(self, **kwargs: Any) -> forms.BaseForm:
        stored = model_to_dict(self.object) | {"seen": operations.fingerprint(self.object)}
        return EditSourceForm(initial=stored | self.get_initial(), **kwargs)

    def perform(self, data: dict[str, Any]) -> Source:
        return operations.change_source(source=self.object, by=self.user, **data)

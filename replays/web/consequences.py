"""The pages that give a preview's results in full: lists, the file, and a day's half-hours."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.http import HttpRequest

from larkspur.core.web import formats
from larkspur.core.web.charts import Band, Chart, Mark, Series
from larkspur.core.web.downloads import csv_download
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Link
from replays.models import Consequence
from replays.queries import differences, summaries
from replays.queries.differences import HalfHour
from replays.web import filters, tables
from replays.web.manifests import SECTIONS, OfManifest
from tariffs.engine.time_of_use import RateClass


class _BelowManifest(OfManifest):
    def get_breadcrumbs(self) -> Sequence[Link]:
        link = (f"Manifest {self.object.pk}", self.object.get_absolute_url())
        return [*super().get_breadcrumbs(), link]


class _ResultList(_BelowManifest, ListPage):
    template_name = "replays/results.html"
    empty = "The manifest's preview found none, has not finished, or was discarded."


class ConsequenceList(_ResultList):
    kind = Consequence.Kind.INVOICE

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        self.title, self.table_class = SECTIONS[self.kind].title, SECTIONS[self.kind].table_class
        by_node = self.kind == Consequence.Kind.MARKET
        self.filterset_class = filters.PositionFilters if by_node else filters.SiteFilters

    def get_queryset(self) -> Any:
        return summaries.consequences(self.object, self.kind)


class DifferenceList(_ResultList):
    title = "Site-days before and after"
    table_class, filterset_class = tables.DifferenceTable, filters.DifferenceFilters

    def get_queryset(self) -> Any:
        return differences.site_days(self.object)

    def enrich(self, records: list[Any]) -> None:
        differences.attach_before(records)


class AddedList(_ResultList):
    title = "Meter points added by widening"
    table_class, filterset_class = tables.MeterPointTable, filters.MeterPointFilters

    def get_queryset(self) -> Any:
        return summaries.added_meter_points(self.object)


class DifferencesFile(OfManifest):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        name = f"manifest-{self.object.pk}-differences.csv"
        return csv_download(differences.csv_rows(self.object), name)


class SiteDayPage(_BelowManifest):
    template_name = "replays/site_day.html"

    def facts(self) -> dict[str, Any]:
        difference = differences.one(self.object, self.kwargs["site"], self.kwargs["day"])
        half_hours = differences.compared(difference)
        return {
            "difference": difference,
            "sides": [("Before", difference.before), ("After", difference.after)],
            "half_hours": half_hours,
            "changed": sum(each.changed for each in half_hours),
            "drawn": _chart(half_hours),
        }

    def get_title(self) -> str:
        return f"{self.kwargs['site']} on {formats.day(self.kwargs['day'])}"


def _chart(half_hours: list[HalfHour]) -> Chart:
    before, after = ([getattr(h, side) for h in half_hours] for side in ("before", "after"))
    old, new = (
        next((i for i, r in enumerate(s) if r and r.is_peak), None) for s in (before, after)
    )
    peaks = {old: "Peak before", new: "Peak before and after" if old == new else "Peak after"}
    return Chart(
        title="Weighted demand before and after",
        unit="kW",
        labels=[f"{each.start:%H:%M}" for each in half_hours],
        series=[
            Series("Before", [rating and rating.demand_kw for rating in before]),
            Series("After", [rating and rating.demand_kw for rating in after], "line"),
        ],
        bands=_bands([(h.after or h.before) for h in half_hours]),
        marks=[Mark(at, label) for at, label in peaks.items() if at is not None],
    )


def _bands(ratings: list[Any]) -> list[Band]:
    """Return the runs of half-hours that count for the peak, which the chart shades."""
    runs = groupby(range(len(ratings)), lambda at: ratings[at] and ratings[at].rate_class)
    spans = ((rate_class, list(places)) for rate_class, places in runs)
    return [Band(at[0], at[-1], c.label, c.name) for c, at in spans if c and c >= RateClass.PEAK]

"""The pages of price series."""

from datetime import date
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views import View

from larkspur.core import clock
from larkspur.core.engine.halfhours import ALL_DAYS, ONE_DAY, Days, require_day
from larkspur.core.roles import Role
from larkspur.core.web import formats
from larkspur.core.web.downloads import csv_download, download
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Link
from tariffs import operations
from tariffs.formats.uploads import with_price_options
from tariffs.models import Assertion, PriceSeries, PriceSheet, SeriesDay
from tariffs.operations import dry_runs
from tariffs.queries import history, price_series
from tariffs.web import charts
from tariffs.web.filters import CodeFilters
from tariffs.web.forms.plans import NewSeriesForm, PriceSheetForm
from tariffs.web.tables import PriceSeriesTable
from tariffs.web.views.base import AssertingPage, HorizonPage

SERIES = ("Price series", "price-series")


class SeriesList(ListPage):
    title = "Price series"
    intro = "A series has a price for each half-hour, such as a wholesale price, for plans to use."
    queryset = price_series.all_series()
    table_class, filterset_class = PriceSeriesTable, CodeFilters
    actions = ["series-add"]
    empty = "Add a series from a sheet of prices. Then give a plan a charge that uses it."


class SeriesMonth(HorizonPage):
    """Shows the month of the address's day, or else the latest that has prices."""

    template_name = "tariffs/price_series.html"
    parent = SERIES
    step_url = "series-month"

    def get_object(self) -> Any:
        return get_object_or_404(price_series.all_series(), code=self.kwargs["code"])

    @cached_property
    def days(self) -> Days:
        day = self.kwargs.get("day") or self.object.last_day or clock.today()
        return Days.month_of(require_day(day))

    def get_title(self) -> str:
        return f"{self.object} in {self.days.first:%B %Y}"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.GET.get("export") != "csv" or self.form.errors:
            return super().get(request, *args, **kwargs)
        rows = price_series.sheet_rows(self.object, self.days, self.horizons[-1].number)
        return csv_download(rows, f"{self.object} {self.days}.csv")

    def facts(self) -> dict[str, Any]:
        known = {
            horizon.number: price_series.prices_by_day(self.object, self.days, horizon.number)
            for horizon in self.horizons
        }
        latest = known[self.horizons[-1].number]
        which = Q(series_id=self.object.pk, day__range=(self.days.first, self.days.last))
        steps = {"before": self.days.first - ONE_DAY, "after": self.days.last + ONE_DAY}
        return super().facts() | {
            "chart": self.chart(known) if any(known.values()) else None,
            "incomplete": [day for day, prices in latest.items() if None in prices],
            "entries": history.entries({SeriesDay: which}),
            "plans": price_series.plans_reading(self.object),
            "sheets": price_series.sheets().filter(series=self.object)[:5],
            **{name: day for name, day in steps.items() if day in ALL_DAYS},
        }

    def chart(self, known: charts.PricesByHorizon) -> Any:
        query = f"?{self.request.GET.urlencode()}" if self.request.GET else ""
        links = [reverse("series-day", args=[self.object.code, day]) + query for day in self.days]
        return charts.daily_prices(self.days, known, links)


class SeriesDayPage(SeriesMonth):
    step_url = "series-day"

    @cached_property
    def days(self) -> Days:
        day: date = require_day(self.kwargs["day"])
        return Days(day, day)

    def get_title(self) -> str:
        return f"{self.object} on {formats.day(self.days.first)}"

    def get_breadcrumbs(self) -> list[Link]:
        month = reverse("series-month", args=[self.object.code, self.days.first])
        return [*super().get_breadcrumbs(), (f"{self.object} in {self.days.first:%B %Y}", month)]

    def chart(self, known: charts.PricesByHorizon) -> Any:
        return charts.half_hourly_prices(self.days.first, known)


class LoadPrices(AssertingPage):
    title = "Upload prices"
    intro = (
        "The sheet needs the columns interval_start and price. AEMO's price and demand files are "
        "read as they are. Only the prices that differ are changed, and you see them first."
    )
    roles = [Role.TARIFF]
    parent = SERIES
    queryset = PriceSeries.objects.all()
    form_class: Any = PriceSheetForm
    operation = operations.load_prices

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        self.code = self.object.code if self.object else data["series"]
        return with_price_options(data) | {"series": self.code}

    def page_after(self, assertion: Assertion) -> str:
        days = dry_runs.changed_days(assertion)
        return reverse("series-month", args=[self.code, days[len(days) // 2]])


class AddSeries(LoadPrices):
    title = "Add a price series"
    form_class = NewSeriesForm


class PriceSheetFile(View):
    def get(self, request: HttpRequest, code: str, id: int) -> Any:
        sheet = get_object_or_404(PriceSheet, series__code=code, id=id)
        return download(sheet.content, sheet.name)

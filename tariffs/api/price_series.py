"""The routes of price series."""

from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from larkspur.core.api.fields import DayField, ExactField, InstantField
from larkspur.core.api.routes import ListRoute, Route, Serializer, route
from larkspur.core.engine.halfhours import Days
from larkspur.core.roles import Role
from larkspur.core.web.downloads import csv_download, download
from tariffs import operations
from tariffs.api.base import AssertedSerializer, AssertingRoute
from tariffs.api.calendars import CalendarRange, CalendarSheet, KeptSheetSerializer
from tariffs.formats.price_sheets import UNITS
from tariffs.formats.uploads import with_price_options
from tariffs.models import PriceSeries, PriceSheet
from tariffs.queries import horizons, price_series
from tariffs.web.filters import CodeFilters


class PriceSeriesSerializer(Serializer):
    code = serializers.CharField()
    first_day = DayField(allow_null=True)
    last_day = DayField(allow_null=True)
    day_count = serializers.IntegerField()
    incomplete_days = serializers.IntegerField(help_text="Days that lack some of their prices.")


class HalfHourPriceSerializer(Serializer):
    interval_start = InstantField()
    price = ExactField(places=8, allow_null=True, help_text="For a kWh. Null if it is missing.")


class SeriesDaySerializer(Serializer):
    day = DayField()
    version = serializers.IntegerField(source="history_id")
    assertion = serializers.IntegerField(source="assertion_id")
    prices = HalfHourPriceSerializer(many=True)

    def to_representation(self, instance: Any) -> Any:
        return super().to_representation(
            vars(instance) | {"prices": price_series.half_hours(instance)}
        )


class SheetOfPrices(CalendarSheet):
    unit = serializers.ChoiceField(
        list(UNITS), required=False, help_text="If the header doesn't say; else per kWh."
    )


class AllPriceSeries(ListRoute):
    """List the price series, and the days that each covers."""

    queryset = price_series.all_series()
    serializer_class, filterset_class = PriceSeriesSerializer, CodeFilters


class SeriesDays(ListRoute):
    """List a series' days as they were known at a horizon."""

    queryset = PriceSeries.objects.none()
    serializer_class, query_class = SeriesDaySerializer, CalendarRange
    pins = ["horizon"]

    @cached_property
    def horizon(self) -> int:
        return horizons.resolve_or_latest(self.query["horizon"])

    def get_queryset(self) -> Any:
        series = get_object_or_404(PriceSeries, **self.kwargs)
        days = Days(self.query["first_day"], self.query["last_day"])
        return price_series.days_of(series, days, self.horizon)


class SeriesAsSheet(Route):
    """Download a series as a sheet that can be edited and loaded again."""

    queryset = PriceSeries.objects.all()

    @route(takes=CalendarRange, answers="text/csv")
    def get(self, data: dict[str, Any], code: str) -> Any:
        days = Days(data["first_day"], data["last_day"])
        horizon = horizons.resolve_or_latest(data["horizon"])
        return csv_download(price_series.sheet_rows(self.object, days, horizon), f"{code}.csv")


class PriceSheets(ListRoute, AssertingRoute):
    """List the sheets that were loaded into a series."""

    roles = [Role.TARIFF]
    queryset = PriceSheet.objects.none()
    serializer_class = KeptSheetSerializer

    def get_queryset(self) -> Any:
        return price_series.sheets().filter(series=get_object_or_404(PriceSeries, **self.kwargs))

    @route(takes=SheetOfPrices, answers=AssertedSerializer)
    def post(self, data: dict[str, Any], code: str) -> Any:
        """Add or revise prices from a sheet. A new code creates the series."""
        return self.act(operations.load_prices, with_price_options(data), series=code)


class PriceSheetFile(Route):
    """Download a sheet of prices, byte for byte as it was loaded."""

    @route(answers="application/octet-stream")
    def get(self, code: str, id: int) -> Any:
        sheet = get_object_or_404(PriceSheet, series__code=code, id=id)
        return download(sheet.content, sheet.name)

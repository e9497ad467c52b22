"""The routes of time-of-use calendars."""

from datetime import date
from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from larkspur.core import clock
from larkspur.core.api.fields import DayField, InstantField, TimeOfDayField, UserField
from larkspur.core.api.routes import ListRoute, Route, Serializer, route
from larkspur.core.engine.halfhours import ALL_DAYS, Days
from larkspur.core.refusals import NotFound
from larkspur.core.roles import Role
from larkspur.core.web.downloads import csv_download, download
from tariffs import operations, queries
from tariffs.api.base import (
    AssertedSerializer,
    Asserting,
    AssertingRoute,
    AssertingUpload,
    AtHorizon,
    RateClassField,
)
from tariffs.engine.time_of_use import Span, bands_between
from tariffs.formats.calendar_sheets import sheet_rows, sheet_template
from tariffs.formats.uploads import with_options
from tariffs.models import Calendar, Sheet
from tariffs.queries import horizons
from tariffs.web.filters import CodeFilters


class CalendarSerializer(Serializer):
    code = serializers.CharField()
    first_day = DayField(allow_null=True)
    last_day = DayField(allow_null=True)
    day_count = serializers.IntegerField()


class CalendarVersionSerializer(Serializer):
    day = DayField()
    version = serializers.IntegerField(source="history_id")
    assertion = serializers.IntegerField(source="assertion_id")
    holiday = serializers.CharField(help_text="Its name, or empty if the day is not a holiday.")
    classes = serializers.SerializerMethodField(help_text="One for each half-hour of the day.")

    def get_classes(self, version: Any) -> list[str]:
        return [rate_class.name for rate_class in queries.day_classes(version)]


class CalendarDaySerializer(CalendarVersionSerializer):
    horizon = serializers.IntegerField()


class CalendarRange(AtHorizon):
    first_day = DayField(default=ALL_DAYS.first)
    last_day = DayField(default=ALL_DAYS.last)


class CalendarBand(Serializer):
    weekdays = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=7), min_length=1, max_length=7
    )
    start = TimeOfDayField()
    end = TimeOfDayField()
    rate_class = RateClassField()


class CalendarPattern(Asserting):
    first_day = DayField()
    last_day = DayField()
    default_class = RateClassField()
    bands = serializers.ListField(child=CalendarBand(), max_length=7 * 48, default=list)


class CalendarException(Asserting):
    day = DayField()
    start = TimeOfDayField()
    end = TimeOfDayField()
    rate_class = RateClassField(allow_null=True, help_text="Null removes the exception.")
    holiday = serializers.CharField(
        default="", allow_blank=True, max_length=200, help_text="Makes a whole day this holiday."
    )


class CalendarHolidays(Asserting):
    region = serializers.CharField(max_length=40, help_text="Such as `AU-NSW` or `NZ`.")
    year = serializers.IntegerField(min_value=ALL_DAYS.first.year, max_value=ALL_DAYS.last.year)
    rate_class = RateClassField()


class CalendarSheet(AssertingUpload):
    time_zone = serializers.CharField(required=False, max_length=64)


class KeptSheetSerializer(Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    received_at = InstantField()
    received_by = UserField()
    assertion = serializers.IntegerField(source="assertion_id", allow_null=True)


class Calendars(ListRoute):
    """List the calendars, and the days that each covers."""

    queryset = queries.listed_calendars()
    serializer_class, filterset_class = CalendarSerializer, CodeFilters


class CalendarDays(ListRoute):
    """List a calendar's days as they were known at a horizon."""

    queryset = Calendar.objects.none()
    serializer_class, query_class = CalendarVersionSerializer, CalendarRange
    pins = ["horizon"]

    @cached_property
    def horizon(self) -> int:
        return horizons.resolve_or_latest(self.query["horizon"])

    def get_queryset(self) -> Any:
        days = Days(self.query["first_day"], self.query["last_day"])
        return queries.calendar_days(get_object_or_404(Calendar, **self.kwargs), days, self.horizon)


class OneCalendarDay(Route):
    """Show a day's version and classes as they were known at a horizon."""

    @route(takes=AtHorizon, answers=CalendarDaySerializer)
    def get(self, data: dict[str, Any], code: str, day: date) -> Any:
        calendar = get_object_or_404(Calendar, code=code)
        horizon = horizons.resolve_or_latest(data["horizon"])
        version = queries.calendar_days(calendar, Days(day, day), horizon).first()
        if version is None:
            raise NotFound(what=f"{day} in calendar {code} at assertion {horizon}")
        version.horizon = horizon
        return version


class CalendarAsSheet(Route):
    """Download the calendar as a sheet that can be edited and loaded again."""

    queryset = Calendar.objects.all()

    @route(takes=CalendarRange, answers="text/csv")
    def get(self, data: dict[str, Any], code: str) -> Any:
        days = Days(data["first_day"], data["last_day"])
        stored = queries.classes_by_day(
            self.object, days, horizons.resolve_or_latest(data["horizon"])
        )
        return csv_download(sheet_rows(stored, clock.zone()), f"{code}.csv")


class SheetTemplate(Route):
    """Download the template of a calendar sheet."""

    @route(answers="text/csv")
    def get(self) -> Any:
        return csv_download(sheet_template(clock.today(), clock.zone()), "calendar.csv")


class _CalendarChange(AssertingRoute):
    roles = [Role.TARIFF]
    queryset: Any = Calendar.objects.all()


class Patterns(_CalendarChange):
    """Write the regular classes of a range of days. Creates the calendar if it is new."""

    @route(takes=CalendarPattern, answers=AssertedSerializer)
    def post(self, data: dict[str, Any], code: str) -> Any:
        days = Days(data.pop("first_day"), data.pop("last_day"))
        bands = [part for band in data["bands"] for part in bands_between(**band)]
        return self.act(operations.set_pattern, data, calendar=code, days=days, bands=bands)


class Exceptions(_CalendarChange):
    """Put a class over part of one day, as for a flex day."""

    @route(takes=CalendarException, answers=AssertedSerializer)
    def post(self, data: dict[str, Any], code: str) -> Any:
        span = Span(data.pop("start"), data.pop("end"))
        return self.act(operations.declare_exception, data, calendar=self.object.code, span=span)


class Holidays(_CalendarChange):
    """Make each of a region's public holidays one class all day."""

    @route(takes=CalendarHolidays, answers=AssertedSerializer)
    def post(self, data: dict[str, Any], code: str) -> Any:
        return self.act(operations.declare_holidays, data, calendar=self.object.code)


class Sheets(ListRoute, _CalendarChange):
    """List the sheets that were loaded into a calendar."""

    queryset = Sheet.objects.none()
    serializer_class = KeptSheetSerializer

    def get_queryset(self) -> Any:
        return queries.sheets().filter(calendar=get_object_or_404(Calendar, **self.kwargs))

    @route(takes=CalendarSheet, answers=AssertedSerializer)
    def post(self, data: dict[str, Any], code: str) -> Any:
        """Compare a sheet with the calendar, and assert the days that differ."""
        return self.act(operations.load_sheet, with_options(data), calendar=code)


class SheetFile(Route):
    """Download a sheet, byte for byte as it was loaded."""

    @route(answers="application/octet-stream")
    def get(self, code: str, id: int) -> Any:
        sheet = get_object_or_404(Sheet, calendar__code=code, id=id)
        return download(sheet.content, sheet.name)

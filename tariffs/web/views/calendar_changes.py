"""The pages that change a calendar."""

from datetime import date
from typing import Any

from django.db.models import Max
from django.urls import reverse

from larkspur.core import clock
from larkspur.core.engine.halfhours import ONE_DAY, Days
from larkspur.core.roles import Role
from tariffs import operations, queries
from tariffs.engine.time_of_use import RateClass, Span, bands_of
from tariffs.formats.uploads import with_options
from tariffs.models import Assertion, Calendar
from tariffs.operations import dry_runs
from tariffs.web.forms import calendars
from tariffs.web.views.base import AssertingPage


class _CalendarChange(AssertingPage):
    roles = [Role.TARIFF]
    parent = ("Calendars", "calendars")
    queryset = Calendar.objects.all()

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        self.code = self.object.code if self.object else data["calendar"]
        return data | {"calendar": self.code}

    def page_after(self, assertion: Assertion) -> str:
        first, *others = dry_runs.changed_days(assertion)
        if others:
            return reverse("calendar-year", args=[self.code, first.year])
        return reverse("calendar-month", args=[self.code, first.year, first.month])


class SetPattern(_CalendarChange):
    title = "Enter a weekly pattern"
    intro = "It writes the regular classes of these days. Holidays and flex days stay as they are."
    template_name = "tariffs/pattern_form.html"
    form_class: Any = calendars.PatternForm
    operation = operations.set_pattern

    def defaults(self) -> dict[str, Any]:
        """Offer the rest of the year after the calendar's last day, with its last pattern."""
        last = self.object and self.object.days.aggregate(last=Max("day"))["last"]
        first = last + ONE_DAY if last else clock.today().replace(month=1, day=1)
        bands = bands_of(queries.last_week(self.object), RateClass.OFF_PEAK) if last else []
        days = {"first_day": first, "last_day": date(first.year, 12, 31)}
        return days | calendars.initial_bands(bands)

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        data["days"] = Days(data.pop("first_day"), data.pop("last_day"))
        return super().arguments(data)


class AddCalendar(SetPattern):
    title = "Add a calendar"
    intro = "Start with a weekly pattern. Holidays and flex days come afterwards."
    form_class = calendars.NewCalendarForm


class DeclareException(_CalendarChange):
    title = "Declare a flex day"
    intro = "Or any other exception: a class that stands over the regular ones for part of a day."
    form_class = calendars.ExceptionForm
    operation = operations.declare_exception

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        data["span"] = Span(data.pop("start"), data.pop("end"))
        return super().arguments(data)


class DeclareHolidays(_CalendarChange):
    title = "Fill in public holidays"
    form_class = calendars.HolidaysForm
    operation = operations.declare_holidays

    def defaults(self) -> dict[str, Any]:
        return {"year": clock.today().year}


class LoadSheet(_CalendarChange):
    title = "Upload a sheet"
    intro = (
        "It needs the columns calendar_date, half_hour_index (from 0) and rate_class, for whole "
        "days. Only the days that differ are changed, and you see them first."
    )
    template_name = "tariffs/sheet_form.html"
    form_class: Any = calendars.SheetForm
    operation = operations.load_sheet

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        return super().arguments(with_options(data))


class AddCalendarFromSheet(LoadSheet):
    title = "Add a calendar from a sheet"
    form_class = calendars.NewCalendarSheetForm

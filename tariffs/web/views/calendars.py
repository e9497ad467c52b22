"""The pages that show a calendar's year, month and day."""

from datetime import date
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views import View

from larkspur.core import clock
from larkspur.core.engine.halfhours import ALL_DAYS, ONE_DAY, Days, require_day
from larkspur.core.web import formats
from larkspur.core.web.downloads import csv_download, download
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Link
from tariffs import queries
from tariffs.engine.time_of_use import RateClass
from tariffs.formats.calendar_sheets import sheet_rows, sheet_template
from tariffs.models import CalendarDay, Sheet
from tariffs.queries import day_strips, history
from tariffs.queries.day_strips import Strip
from tariffs.web import charts
from tariffs.web.filters import CodeFilters
from tariffs.web.tables import CalendarTable
from tariffs.web.views.base import HorizonPage


class CalendarList(ListPage):
    title = "Calendars"
    intro = "A time-of-use calendar says which half-hours are peak, shoulder or off-peak."
    queryset = queries.listed_calendars()
    table_class, filterset_class = CalendarTable, CodeFilters
    actions = ["calendar-add", "calendar-add-sheet"]
    empty = "Add a calendar from a weekly pattern or a sheet. Then add a plan that uses it."


class _CalendarPage(HorizonPage):
    parent = ("Calendars", "calendars")

    @property
    def days(self) -> Days:
        raise NotImplementedError

    def get_object(self) -> Any:
        return get_object_or_404(queries.calendars(), code=self.kwargs["code"])

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.GET.get("export") != "csv" or self.form.errors:
            return super().get(request, *args, **kwargs)
        stored = queries.classes_by_day(self.object, self.days, self.horizons[-1].number)
        return csv_download(sheet_rows(stored, clock.zone()), f"{self.object} {self.days}.csv")

    def facts(self) -> dict[str, Any]:
        sides = [self._strips(horizon.number) for horizon in self.horizons]
        which = Q(calendar_id=self.object.pk, day__range=(self.days.first, self.days.last))
        return super().facts() | {
            "days": self.days,
            "sides": list(zip(self.horizons, sides, strict=True)),
            "comparison": day_strips.compare(sides[0], sides[-1]),
            "classes": list(RateClass),
            "entries": history.entries({CalendarDay: which}),
            "before": _if_held(self.days.first - ONE_DAY),
            "after": _if_held(self.days.last + ONE_DAY),
        }

    def _strips(self, horizon: int) -> list[Strip]:
        versions = queries.calendar_days(self.object, self.days, horizon)
        return day_strips.strips(self.days, {version.day: version for version in versions})

    def trail_to_year(self) -> list[Link]:
        year = reverse("calendar-year", args=[self.object.code, self.days.first.year])
        return [*super().get_breadcrumbs(), (f"{self.object} in {self.days.first.year}", year)]


class YearPage(_CalendarPage):
    template_name = "tariffs/year.html"

    @cached_property
    def days(self) -> Days:
        today = clock.today()
        nearest = min(max(today, self.object.first_day or today), self.object.last_day or today)
        first = _first_of(self.kwargs.get("year", nearest.year), 1)
        return Days(first, date(first.year, 12, 31))

    def get_title(self) -> str:
        return f"{self.object} in {self.days.first.year}"

    def facts(self) -> dict[str, Any]:
        facts = super().facts()
        return facts | {
            "maps": [(horizon, charts.year_map(strips)) for horizon, strips in facts["sides"]],
            "exceptions": [strip for strip in facts["sides"][-1][1] if strip.exceptions],
            "sheets": queries.sheets().filter(calendar=self.object)[:5],
        }


class MonthPage(_CalendarPage):
    template_name = "tariffs/month.html"

    @cached_property
    def days(self) -> Days:
        return Days.month_of(_first_of(self.kwargs["year"], self.kwargs["month"]))

    def get_title(self) -> str:
        return f"{self.object} in {self.days.first:%B %Y}"

    def get_breadcrumbs(self) -> list[Link]:
        return self.trail_to_year()


class DayPage(_CalendarPage):
    template_name = "tariffs/day.html"

    @cached_property
    def days(self) -> Days:
        day = require_day(self.kwargs["day"])
        return Days(day, day)

    def get_title(self) -> str:
        return f"{self.object} on {self.days.first:%A}, {formats.day(self.days.first)}"

    def get_breadcrumbs(self) -> list[Link]:
        day = self.days.first
        month = reverse("calendar-month", args=[self.object.code, day.year, day.month])
        return [*self.trail_to_year(), (f"{day:%B}", month)]


class SheetTemplate(View):
    def get(self, request: HttpRequest) -> Any:
        return csv_download(sheet_template(clock.today(), clock.zone()), "calendar.csv")


class SheetFile(View):
    def get(self, request: HttpRequest, code: str, id: int) -> Any:
        sheet = get_object_or_404(Sheet, calendar__code=code, id=id)
        return download(sheet.content, sheet.name)


def _first_of(year: int, month: int) -> date:
    if not (ALL_DAYS.first.year <= year <= ALL_DAYS.last.year and 1 <= month <= 12):
        raise Http404
    return date(year, month, 1)


def _if_held(day: date) -> date | None:
    return day if day in ALL_DAYS else None

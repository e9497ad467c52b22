"""The activity log's page."""

from datetime import date

from django import forms
from django.db.models import QuerySet

from larkspur.core import clock, halfhours
from larkspur.core.models import Activity
from larkspur.core.web import filters, tables
from larkspur.core.web.lists import ListPage

ENTRIES = Activity.objects.select_related("actor").order_by("-id")


class ActivityFilters(filters.FilterSet):
    q = filters.SearchFilter("text", "action")
    actor = filters.CharFilter("actor__username", "iexact", label="Who")
    first_day = filters.DayFilter(label="First day", method="since")
    last_day = filters.DayFilter(label="Last day", method="until")
    subject = filters.CharFilter(widget=forms.HiddenInput)

    def since(self, found: QuerySet[Activity], name: str, day: date) -> QuerySet[Activity]:
        return found.filter(at__gte=halfhours.day_start(day, clock.zone()))

    def until(self, found: QuerySet[Activity], name: str, day: date) -> QuerySet[Activity]:
        return found.filter(at__lt=halfhours.day_end(day, clock.zone()))


class ActivityTable(tables.Table):
    at = tables.InstantColumn("When", order_by="id")
    actor = tables.Column("Who", default="Larkspur", order_by="actor__username")
    text = tables.Column("What", orderable=False, linkify=lambda record: record.url or None)
    action = tables.Column("Code", attrs={"td": {"class": "text-secondary"}})


class ActivityList(ListPage):
    title = "Activity"
    intro = "Who did what, and when. No entry can be changed or removed."
    queryset = ENTRIES
    table_class = ActivityTable
    filterset_class = ActivityFilters
    empty = "Whatever anyone changes will be recorded here."

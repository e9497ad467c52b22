"""The activity log's page."""

from django import forms

from larkspur.core.models import Activity
from larkspur.core.web import filters, tables
from larkspur.core.web.lists import ListPage

ENTRIES = Activity.objects.select_related("actor").order_by("-id")


class ActivityFilters(filters.FilterSet):
    q = filters.SearchFilter("text", "action")
    actor = filters.CharFilter("actor__username", "iexact", label="Who")
    first_day = filters.SinceFilter("at", label="First day")
    last_day = filters.UntilFilter("at", label="Last day")
    subject = filters.CharFilter(widget=forms.HiddenInput)


class ActivityTable(tables.Table):
    at = tables.InstantColumn("When", order_by="id")
    actor = tables.UserColumn("actor", "Who")
    text = tables.Column("What", orderable=False, linkify=lambda record: record.url or None)
    action = tables.Column("Code", attrs={"td": {"class": "text-secondary"}})


class ActivityList(ListPage):
    title = "Activity"
    intro = "Who did what, and when. No entry can be changed or removed."
    queryset = ENTRIES
    table_class = ActivityTable
    filterset_class = ActivityFilters
    empty = "Whatever anyone changes will be recorded here."

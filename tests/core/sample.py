"""A small app that uses the parts of the kits which the core's own pages and routes don't."""

import copy
import time
from decimal import Decimal
from pathlib import Path

from django import forms
from django.db import connection
from django.urls import include, path
from rest_framework import serializers

from larkspur import urls
from larkspur.core import activity
from larkspur.core.api import fields
from larkspur.core.api.routes import ListRoute, Route, Serializer, route
from larkspur.core.engine.halfhours import wall_time
from larkspur.core.models import Job
from larkspur.core.refusals import Conflict, DaysOutOfOrder, NotFound
from larkspur.core.roles import Role
from larkspur.core.web.actions import FormPage
from larkspur.core.web.charts import Band, Chart, Level, Mark, Series
from larkspur.core.web.downloads import download
from larkspur.core.web.forms import DayField, ReasonField
from larkspur.core.web.pages import Page


def install(settings):
    templates = copy.deepcopy(settings.TEMPLATES)
    templates[0]["DIRS"].append(Path(__file__).parent / "web" / "templates")
    settings.TEMPLATES, settings.ROOT_URLCONF = templates, __name__


class Busy(Conflict):
    code = "busy"
    message = "Not now."


class SheetForm(forms.Form):
    last_day = DayField()
    file = forms.FileField()
    reason = ReasonField()


class LoadSheet(FormPage):
    title = "Load a sheet"
    roles = [Role.TARIFF]
    form_class = SheetForm
    consequences_template = "sample/consequences.html"

    def consequences(self, data):
        if data["last_day"].year < 2026:
            raise DaysOutOfOrder(first_day="2026-01-01", last_day=data["last_day"])
        return {"lines": len(data["file"].readlines()), "day": data["last_day"]}

    def perform(self, data):
        if data["reason"] == "busy":
            raise Busy(errors={"line 3": ["No such class."]})
        activity.log("sheet.loaded", f"{data['last_day']} {data['file'].read()}", by=self.user)


class Drawn(Page):
    title = "A day"
    template_name = "sample/chart.html"

    def facts(self):
        oven = [Decimal(slot % 12) / 4 for slot in range(48)]
        drawn = Chart(
            "Half-hourly energy",
            "kWh",
            labels=[wall_time(slot) for slot in range(48)],
            series=[Series("</script><b>Oven", oven), Series("Shop", [Decimal("0.1")] * 48)],
            bands=[Band(28, 33, "Peak", "PEAK"), Band(34, 39, "Critical peak", "CRITICAL_PEAK")],
            marks=[Mark(35, "Peak 5.7 kW")],
            levels=[Level(Decimal(4), "Threshold")],
            links=[f"/jobs/?q={slot}" for slot in range(48)],
        )
        return {"drawn": drawn}


def failing(request, how):
    if how == "refusal":
        raise NotFound(what="site <b>9</b>")
    if how == "overflow":
        connection.cursor().execute("SELECT %s::integer", [10**20])
    raise RuntimeError("a secret of the server's")


class Values(Serializer):
    price = fields.ExactField(min_value=0, required=False)
    total = fields.MoneyField(required=False)
    day = fields.DayField(required=False)
    month = fields.MonthField(required=False)
    end = fields.TimeOfDayField(required=False)
    now = fields.InstantField(required=False)
    meter_points = serializers.ListField(child=fields.DayField(), required=False)


class Echo(Route):
    roles = [Role.BILLING_OPS]

    @route(takes=Values, answers=Values)
    def post(self, data):
        return data

    @route(takes=Values, answers="text/csv")
    def get(self, data):
        return download(str(data["now"]).encode(), 'a"b\r\n/../c.csv', "text/csv")


class Note(Serializer):
    text = serializers.CharField()
    file = serializers.FileField(required=False)


class Noted(Serializer):
    id = serializers.IntegerField()


class Notes(Route):
    roles = [Role.ANALYST]

    @route(takes=Note, answers=Noted, status=201)
    def post(self, data):
        content = data["file"].read().decode() if "file" in data else ""
        entry = activity.log("noted", data["text"] + content, by=self.user)
        if data["text"] == "busy":
            raise Busy
        if data["text"] == "slow":
            time.sleep(0.3)
        return entry


class Columns(Serializer):
    columns = serializers.ListField(child=serializers.CharField())


class Sheets(Route):
    roles = [Role.TARIFF]

    @route(takes=Columns)
    def post(self, data):
        self.ignore(data["columns"])


class AtSnapshot(Serializer):
    snapshot = serializers.IntegerField(required=False)


class Pinned(ListRoute):
    queryset = Job.objects.order_by("kind", "-created_at")
    serializer_class = Noted
    query_class = AtSnapshot
    pins = ["snapshot"]

    @property
    def snapshot(self):
        return self.query.get("snapshot") or Job.objects.latest("id").id

    def get_queryset(self):
        return super().get_queryset().filter(id__lte=self.snapshot)


class Listed(ListRoute):
    serializer_class = Noted

    def get_queryset(self):
        return [{"id": number} for number in range(4)]


api = [
    path("echo/", Echo.as_view()),
    path("notes/", Notes.as_view()),
    path("sheets/", Sheets.as_view()),
    path("pinned/", Pinned.as_view()),
    path("listed/", Listed.as_view()),
    path("failing/<how>/", failing),
]
urlpatterns = [
    path("sheet/", LoadSheet.as_view(), name="sheet"),
    path("drawn/", Drawn.as_view()),
    path("failing/<how>/", failing),
    path("api/v1/sample/", include(api)),
    *urls.urlpatterns,
]
handler400, handler403 = urls.handler400, urls.handler403
handler404, handler500 = urls.handler404, urls.handler500

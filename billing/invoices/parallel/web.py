"""The pages of parallel runs."""

from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views import View

from billing.invoices.parallel import operations, queries
from billing.invoices.parallel.engine import CAUSE_LABELS
from billing.invoices.parallel.formats import TEMPLATE
from billing.invoices.parallel.models import ComparedBill, ParallelRun
from larkspur.core.roles import Role
from larkspur.core.web import filters, formats, markup, tables
from larkspur.core.web.actions import FormPage
from larkspur.core.web.charts import Chart, Series
from larkspur.core.web.downloads import csv_download
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Link, Page
from tariffs.formats.uploads import DATE_ORDERS, with_options

RUNS = ("Parallel runs", "parallel-runs")
Result = ComparedBill.Result
_TONES = {Result.AGREES: "good", Result.DIFFERS: "bad", Result.WAITING: "neutral"}


def _badge(bill: ComparedBill) -> str:
    return markup.badge(bill.get_result_display(), _TONES.get(Result(bill.result), "warning"))


class BillFilters(filters.FilterSet):
    site = filters.SearchFilter("site_code", label="Site")
    result = filters.ChoiceFilter(choices=Result.choices[1:], label="Result")
    cause = filters.ChoiceFilter(choices=list(CAUSE_LABELS.items()), label="Likely cause")
    size_band = filters.ChoiceFilter(choices=list(enumerate(queries.band_labels())), label="Size")


class RunTable(tables.Table):
    id = tables.Column("Run", linkify=True)
    file_name = tables.TextColumn("Sheet")
    first_day = tables.DayColumn()
    last_day = tables.DayColumn()
    agrees = tables.NumberColumn("Agree")
    differs = tables.NumberColumn("Differ")
    started_at = tables.InstantColumn("Started")


class BillTable(tables.Table):
    site_code = tables.Column("Site", linkify=True)
    first_day = tables.DayColumn("From")
    last_day = tables.DayColumn("Until")
    result = tables.Column()
    old_total = tables.MoneyColumn("Old system")
    new_total = tables.MoneyColumn("Larkspur")
    difference = tables.MoneyColumn(signed=True)
    detail = tables.TextColumn("Why", orderable=False)

    def render_result(self, record: ComparedBill) -> str:
        return _badge(record)

    def value_result(self, record: ComparedBill) -> str:
        return record.result


class RunList(ListPage):
    title = "Parallel runs"
    intro = "Larkspur prices the periods that your old system billed, and shows where they differ."
    queryset = queries.runs_with_counts()
    table_class = RunTable
    actions = ["parallel-run-add"]
    empty = "Load your sites and their reads, close those days, then upload the old invoices."


class RunForm(forms.Form):
    file = forms.FileField(help_text="CSV or xlsx, with a row for each invoice.")
    end_excluded = forms.BooleanField(
        label="A period's end date is not billed",
        required=False,
        help_text="As when June is written 1 June to 1 July.",
    )
    date_order = forms.ChoiceField(
        choices=[("", "As the file shows"), *DATE_ORDERS], required=False
    )
    encoding = forms.CharField(required=False, max_length=40, help_text="If it is not UTF-8.")


class StartRun(FormPage):
    title = "Start a parallel run"
    intro = "Upload the old system's invoices. Nothing is issued or sent."
    template_name = "parallel/start.html"
    button = "Compare"
    roles = [Role.BILLING_OPS]
    form_class = RunForm
    parent = RUNS

    def perform(self, data: dict[str, Any]) -> ParallelRun:
        return operations.start_parallel_run(**with_options(data), by=self.user)


class Template(View):
    def get(self, request: HttpRequest) -> HttpResponseBase:
        return csv_download(TEMPLATE, "old-invoices.csv")


class RunPage(ListPage):
    template_name = "parallel/run.html"
    table_class, filterset_class = BillTable, BillFilters
    parent = RUNS

    def get_object(self) -> ParallelRun:
        return get_object_or_404(queries.runs(), **self.kwargs)

    def get_queryset(self) -> QuerySet[ComparedBill]:
        return queries.bills().filter(run=self.object).defer("new_lines")

    def facts(self) -> dict[str, Any]:
        summary = queries.summary(self.object)
        chart = Chart(
            title="Differences by size",
            unit="invoices",
            labels=[band["label"] for band in summary.by_size],
            series=[
                Series(f"Larkspur is {side}", [band[side] for band in summary.by_size])
                for side in ("higher", "lower")
            ],
            links=[f"?size_band={band['size_band']}#bills" for band in summary.by_size],
            x_title="Size of the difference",
        )
        return {"summary": summary, "drawn": chart}


class BillPage(Page):
    template_name = "parallel/bill.html"
    queryset = queries.bills().select_related("run")
    parent = RUNS

    def get_title(self) -> str:
        return f"{self.object.site_code}, {formats.days(self.object.days)}"

    def get_breadcrumbs(self) -> list[Link]:
        run = self.object.run
        return [*super().get_breadcrumbs(), (str(run), run.get_absolute_url())]

    def facts(self) -> dict[str, Any]:
        bill = self.object
        sides = {
            "Before tax": (
                _less(bill.old_total, bill.old_tax),
                _less(bill.new_total, bill.new_tax),
            ),
            "Tax": (bill.old_tax, bill.new_tax),
            "Total": (bill.old_total, bill.new_total),
        }
        return {
            "badge": _badge(bill),
            "amounts": [(label, old, new, _less(new, old)) for label, (old, new) in sides.items()],
            "kwh_difference": _less(bill.new_kwh, bill.old_kwh),
        }


def _less(one: Decimal | None, other: Decimal | None) -> Decimal | None:
    return None if one is None or other is None else one - other

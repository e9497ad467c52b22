"""The pages of parallel runs."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views import View

from billing.invoices.parallel import operations, queries
from billing.invoices.parallel.engine import CAUSE_LABELS
from billing.invoices.parallel.formats import SITE, TEMPLATE, TOTAL
from billing.invoices.parallel.models import ComparedBill, ParallelRun
from larkspur.core.roles import Role
from larkspur.core.web import filters, formats, markup, tables
from larkspur.core.web.actions import ActionPage, FormPage
from larkspur.core.web.downloads import csv_download
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Link, Page
from tariffs.formats.uploads import DATE_ORDERS, with_options

RUNS = ("Parallel runs", "parallel-runs")
Result = ComparedBill.Result
_TONES = {Result.AGREES: "good", Result.DIFFERS: "bad", Result.WAITING: "neutral"}
DECIMAL_MARKS = [(".", "Point: 1,234.50"), (",", "Comma: 1.234,50")]
ONE_SIDED_SHOWN = 5


def with_sheet_options(data: dict[str, Any]) -> dict[str, Any]:
    """Return what a form or a call sent, with its settings for reading the sheet as `options`."""
    arguments = with_options(data)
    columns = {name: arguments.pop(f"{name}_column", "") for name in (SITE, TOTAL)}
    mark = arguments.pop("decimal_mark", "")
    return arguments | {
        "options": replace(arguments["options"], columns=columns, decimal_mark=mark)
    }


def _badge(bill: ComparedBill) -> str:
    return markup.badge(bill.get_result_display(), _TONES.get(Result(bill.result), "warning"))


class BillFilters(filters.FilterSet):
    site = filters.SearchFilter("site_code", label="Site")
    result = filters.ChoiceFilter(choices=Result.choices[1:], label="Result")
    cause = filters.ChoiceFilter(choices=list(CAUSE_LABELS.items()), label="Likely cause")
    plan = filters.CodeFilter("plan", label="Plan")
    size_band = filters.ChoiceFilter(choices=list(enumerate(queries.band_labels())), label="Size")


class RunTable(tables.Table):
    id = tables.Column("Run", linkify=True)
    file_name = tables.TextColumn("Sheet")
    first_day = tables.DayColumn()
    last_day = tables.DayColumn()
    agrees = tables.NumberColumn("Agree")
    differs = tables.NumberColumn("Differ")
    share = tables.NumberColumn("Agree, %", accessor="agrees", orderable=False)
    started_at = tables.InstantColumn("Started")

    def render_id(self, record: ParallelRun) -> str:
        return str(record)

    def render_share(self, record: Any) -> str:
        share = queries.percent(record.agrees, record.agrees + record.differs)
        return formats.NOTHING if share is None else formats.number(share)

    value_share = render_share


class BillTable(tables.Table):
    site_code = tables.Column("Site", linkify=True)
    difference = tables.MoneyColumn(signed=True)
    result = tables.Column()
    old_total = tables.MoneyColumn("Old system")
    new_total = tables.MoneyColumn("Larkspur")
    first_day = tables.DayColumn("From")
    last_day = tables.DayColumn("To")
    plan = tables.Column(visible=False)
    old_invoices = tables.Column(visible=False)
    old_kwh = tables.NumberColumn("Old system, kWh", visible=False)
    new_kwh = tables.NumberColumn("Larkspur, kWh", visible=False)
    cause = tables.Column("Likely cause", visible=False)
    detail = tables.TextColumn("Why", orderable=False)

    def render_result(self, record: ComparedBill) -> str:
        return _badge(record)

    def render_difference(self, record: ComparedBill, column: tables.MoneyColumn) -> str:
        is_unknown = record.result in (Result.NOT_CLOSED, Result.WAITING)
        return formats.NOTHING if is_unknown else column.render(record.difference)

    def value_difference(self, record: ComparedBill) -> str:
        return f"{record.difference:f}"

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
    decimal_mark = forms.ChoiceField(
        choices=[("", "As the file shows"), *DECIMAL_MARKS], required=False
    )
    site_column = forms.CharField(
        label="Header of the site's column", required=False, max_length=200
    )
    total_column = forms.CharField(
        label="Header of the total's column", required=False, max_length=200
    )
    encoding = forms.CharField(required=False, max_length=40, help_text="If it is not UTF-8.")


class StartRun(FormPage):
    title = "Start a parallel run"
    intro = (
        "Upload all of the old system's invoices for a period: every site that the sheet leaves "
        "out is priced and listed too. Nothing is issued or sent."
    )
    template_name = "parallel/start.html"
    button = "Compare"
    roles = [Role.BILLING_OPS]
    form_class = RunForm
    parent = RUNS

    def perform(self, data: dict[str, Any]) -> ParallelRun:
        return operations.start_parallel_run(**with_sheet_options(data), by=self.user)


class CompareAgain(ActionPage):
    title = "Compare again"
    intro = "A new run sets the same old invoices against Larkspur's figures as they now are."
    button = "Compare again"
    roles = [Role.BILLING_OPS]
    queryset = queries.runs()
    parent = RUNS

    def perform(self, data: dict[str, Any]) -> ParallelRun:
        return operations.compare_again(run=self.object, by=self.user)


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
        earlier = self.object.repeats
        return {
            "summary": summary,
            "most": max(band["higher"] + band["lower"] for band in summary.by_size),
            "earlier_share": earlier and queries.summary(earlier).percent_agreeing,
            "one_sided": [
                (title, result, summary.counts[result], self._largest(result))
                for title, result in (
                    ("Only the old system billed", Result.ONLY_OLD),
                    ("Only Larkspur would bill", Result.ONLY_NEW),
                )
                if summary.counts[result]
            ],
        }

    def _largest(self, result: str) -> list[ComparedBill]:
        return list(self.get_queryset().filter(result=result)[:ONE_SIDED_SHOWN])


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

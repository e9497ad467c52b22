from typing import Any

from django import forms
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse

from billing.invoices.models import BillRun, DryRunEntry
from billing.invoices.operations import actions
from billing.invoices.operations.issuing import Billed
from billing.invoices.queries import lists, periods
from billing.invoices.review.web import run_panel
from billing.invoices.web.filters import EntryFilters, RunFilters
from billing.invoices.web.invoices import INVOICES
from billing.invoices.web.tables import EntryTable, RunTable
from larkspur.core import clock
from larkspur.core.engine.duedates import add_months
from larkspur.core.roles import Role
from larkspur.core.web.actions import FormPage
from larkspur.core.web.forms import MonthField
from larkspur.core.web.lists import ListPage
from tariffs.web.forms.base import CodeField

RUNS = ("Bill runs", "bill-runs")


class RunList(ListPage):
    template_name = "invoices/list.html"
    title = "Bill runs"
    intro = "A run issues what is due for a month, less what has been billed."
    queryset = lists.runs()
    table_class, filterset_class = RunTable, RunFilters
    actions = ["bill-run-add"]
    empty = "Start with a dry run, to see what last month comes to."


class RunPage(ListPage):
    """A run's totals. Only a dry run has a list of its own: a real one's are the invoices."""

    template_name = "invoices/run.html"
    table_class, filterset_class = EntryTable, EntryFilters
    parent = RUNS

    def get_object(self) -> BillRun:
        return get_object_or_404(lists.runs(), **self.kwargs)

    def get_queryset(self) -> QuerySet[DryRunEntry]:
        return lists.dry_run_entries().filter(run=self.object)

    def facts(self) -> dict[str, Any]:
        return {
            "month": f"{self.object.month:%Y-%m}",
            "sites": "\n".join(periods.site_codes(self.object)),
            **run_panel(self.object),
        }


class RunForm(forms.Form):
    month = MonthField(help_text="Bills every period that ends in it. Nothing is billed twice.")
    sites = forms.CharField(
        label="Site codes",
        required=False,
        max_length=200_000,
        widget=forms.Textarea({"rows": 2}),
        help_text="One on each line, or with commas between. Leave it empty for every site.",
    )
    dry_run = forms.BooleanField(
        required=False, help_text="Shows what would be issued and what would wait. Sends nothing."
    )

    def clean_sites(self) -> list[str]:
        typed = self.cleaned_data["sites"].replace(",", "\n").splitlines()
        return [code.strip() for code in typed if code.strip()]


class StartRun(FormPage):
    title = "Run bills"
    intro = "Each site's customer gets one invoice for the period, by email if we have an address."
    button = "Start the run"
    roles = [Role.BILLING_OPS]
    form_class = RunForm
    parent = RUNS

    def get_initial(self) -> dict[str, Any]:
        """Unless a link chose the month, the first try is a dry one."""
        usual = {"month": add_months(clock.today(), -1), "dry_run": True}
        return super().get_initial() or usual

    def perform(self, data: dict[str, Any]) -> BillRun:
        return actions.start_bill_run(**periods.with_sites(data), by=self.user)


class FinalBillForm(forms.Form):
    site = CodeField(label="Site code")
    customer = CodeField(
        label="Customer code", required=False, help_text="Leave it empty for whoever left last."
    )


class FinalBill(FormPage):
    title = "Issue a final bill"
    intro = "Bills a customer who has left, without waiting for the monthly run."
    button = "Issue the final bill"
    roles = [Role.BILLING_OPS]
    form_class = FinalBillForm
    consequences_template = "invoices/_final_bill.html"
    parent = INVOICES

    @transaction.atomic
    def consequences(self, data: dict[str, Any]) -> dict[str, Any]:
        outcome = self.perform(data)
        transaction.set_rollback(True)
        return {"outcome": outcome}

    def perform(self, data: dict[str, Any]) -> Billed:
        return actions.issue_final_bill(**lists.by_code(data), by=self.user)

    def get_success_url(self, result: Billed) -> str:
        if result.waiting:
            return reverse("waiting-invoices", query={"site": result.waiting[0].site.code})
        return result.documents[-1].get_absolute_url()

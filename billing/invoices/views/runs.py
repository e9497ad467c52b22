from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse

from billing.invoices import operations, queries
from billing.invoices.filters import EntryFilters, RunFilters
from billing.invoices.forms import FinalBillForm, RunForm
from billing.invoices.issuing import Outcome
from billing.invoices.models import BillRun, DryRunEntry
from billing.invoices.tables import EntryTable, RunTable
from billing.invoices.views.invoices import INVOICES
from larkspur.core import clock
from larkspur.core.duedates import add_months
from larkspur.core.roles import Role
from larkspur.core.web.actions import FormPage
from larkspur.core.web.lists import ListPage

RUNS = ("Bill runs", "bill-runs")


class RunList(ListPage):
    template_name = "invoices/list.html"
    title = "Bill runs"
    intro = "A run issues what is due for a month, less what has been billed."
    queryset = queries.runs()
    table_class, filterset_class = RunTable, RunFilters
    actions = ["bill-run-add"]
    empty = "Start with a dry run, to see what last month comes to."


class RunPage(ListPage):
    """A run's totals. Only a dry run has a list of its own: a real one's are the invoices."""

    template_name = "invoices/run.html"
    table_class, filterset_class = EntryTable, EntryFilters
    parent = RUNS

    def get_object(self) -> BillRun:
        return get_object_or_404(queries.runs(), **self.kwargs)

    def get_queryset(self) -> QuerySet[DryRunEntry]:
        return queries.dry_run_entries().filter(run=self.object)

    def facts(self) -> dict[str, Any]:
        return {"month": f"{self.object.month:%Y-%m}"}


class StartRun(FormPage):
    title = "Run bills"
    intro = "Each site's customer gets one invoice for the month, by mail where we have an address."
    button = "Start the run"
    roles = [Role.BILLING_OPS]
    form_class = RunForm
    parent = RUNS

    def get_initial(self) -> dict[str, Any]:
        """Unless a link chose the month, the first try is a dry one."""
        usual = {"month": add_months(clock.today(), -1), "dry_run": True}
        return super().get_initial() or usual

    def perform(self, data: dict[str, Any]) -> BillRun:
        return operations.start_bill_run(**data, by=self.user)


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

    def perform(self, data: dict[str, Any]) -> Outcome:
        return operations.issue_final_bill(**queries.by_code(data), by=self.user)

    def get_success_url(self, result: Outcome) -> str:
        if result.waiting:
            return reverse("waiting-invoices", query={"site": result.waiting[0].site.code})
        return result.documents[-1].get_absolute_url()

from typing import Any

from django import forms

from billing.invoices import refusals
from billing.invoices.models import Hold
from billing.invoices.operations import actions
from billing.invoices.queries import lists
from billing.invoices.web.filters import HoldFilters, UnbilledFilters, WaitingFilters
from billing.invoices.web.tables import HoldTable, UnbilledTable, WaitingTable
from larkspur.core.models import Job
from larkspur.core.roles import Role
from larkspur.core.web.actions import ActionPage, FormPage
from larkspur.core.web.forms import MonthField, ReasonField
from larkspur.core.web.lists import ListPage
from tariffs.web.forms.base import CodeField

HOLDS = ("Invoice holds", "invoice-holds")
# A form must answer at once, so it looks at the reads of no more site-days than this.
MOST_EXAMINED = 60_000


class WaitingList(ListPage):
    template_name = "invoices/list.html"
    title = "Waiting invoices"
    intro = "Each is tried again every day. The reason shown is that of its last try."
    queryset = lists.waiting()
    table_class, filterset_class = WaitingTable, WaitingFilters
    actions = ["invoices-retry"]
    empty = "No invoice waits. One shows here when a run finds it on hold, or its days not closed."


class RetryWaiting(ActionPage):
    title = button = "Try again now"
    intro = "Every waiting invoice that has nothing left to wait for is issued and sent."
    roles = [Role.BILLING_OPS]
    parent = ("Waiting invoices", "waiting-invoices")

    def perform(self, data: dict[str, Any]) -> Job:
        return actions.retry_waiting(by=self.user)


class UnbilledList(ListPage):
    template_name = "invoices/list.html"
    title = "Unbilled days"
    intro = "These days were supplied and their month's bills were run, but no invoice covers them."
    queryset = lists.unbilled()
    table_class, filterset_class = UnbilledTable, UnbilledFilters
    actions = ["close-and-bill"]
    empty = "Nothing was left behind. Days show here if, say, a start is backdated after a run."


class CloseAndBillForm(forms.Form):
    site = CodeField(label="Site code", required=False, help_text="Leave it empty for every site.")
    month = MonthField(required=False, help_text="Leave it empty for every month.")


class CloseAndBill(FormPage):
    title = button = "Close and bill"
    intro = "Closes the days that are listed as unbilled, and then issues their invoices."
    roles = [Role.BILLING_OPS, Role.ANALYST]
    form_class = CloseAndBillForm
    consequences_template = "invoices/_close_and_bill.html"
    parent = ("Unbilled days", "unbilled-days")

    def consequences(self, data: dict[str, Any]) -> dict[str, Any]:
        rows = lists.unbilled(**lists.by_code(data))
        if not (totals := lists.unbilled_totals(rows)):
            raise refusals.NothingUnbilled
        lacking = lists.days_lacking_reads(rows) if totals.site_days <= MOST_EXAMINED else None
        return {"totals": totals, "lacking_reads": lacking}

    def perform(self, data: dict[str, Any]) -> Job:
        return actions.close_and_bill(**lists.by_code(data), by=self.user)


class HoldList(ListPage):
    template_name = "invoices/list.html"
    title = "Invoice holds"
    intro = "While a site is on hold, nothing is issued for it: no invoice and no rebill."
    queryset = lists.holds()
    table_class, filterset_class = HoldTable, HoldFilters
    actions = ["invoice-hold-add"]
    empty = "Hold a site's invoices while a dispute or a meter fault is looked into."


class HoldForm(forms.Form):
    site = CodeField(label="Site code")
    reason = ReasonField()


class PlaceHold(FormPage):
    title = button = "Hold invoices"
    intro = "Nothing is issued for the site until the hold is released."
    done = "The invoices of {result.site} are on hold."
    roles = [Role.BILLING_OPS]
    form_class = HoldForm
    parent = HOLDS

    def perform(self, data: dict[str, Any]) -> Hold:
        return actions.hold_invoices(**lists.by_code(data), by=self.user)


class ReleaseHold(ActionPage):
    template_name = "invoices/release.html"
    title = "Release the invoices of {object.site}"
    button = "Release"
    done = "The invoices of {object.site} are released."
    roles = [Role.BILLING_OPS]
    queryset = lists.holds()
    parent = HOLDS

    def facts(self) -> dict[str, Any]:
        return {"waiting": lists.waiting().filter(site=self.object.site)}

    def perform(self, data: dict[str, Any]) -> Job:
        return actions.release_hold(hold=self.object, by=self.user)

    def get_success_url(self, result: Job) -> str:
        return self.get_back_url()

from typing import Any

from billing.invoices import operations, queries
from billing.invoices.filters import HoldFilters, WaitingFilters
from billing.invoices.forms import HoldForm
from billing.invoices.models import Hold
from billing.invoices.tables import HoldTable, WaitingTable
from larkspur.core.models import Job
from larkspur.core.roles import Role
from larkspur.core.web.actions import ActionPage, FormPage
from larkspur.core.web.lists import ListPage

HOLDS = ("Invoice holds", "invoice-holds")


class WaitingList(ListPage):
    template_name = "invoices/list.html"
    title = "Waiting invoices"
    intro = "Each is tried again every day. The reason shown is that of its last try."
    queryset = queries.waiting()
    table_class, filterset_class = WaitingTable, WaitingFilters
    actions = ["invoices-retry"]
    empty = "No invoice waits. One shows here when a run finds it held, or its days not closed."


class RetryWaiting(ActionPage):
    title = button = "Try again now"
    intro = "Every waiting invoice that has nothing left to wait for is issued and sent."
    roles = [Role.BILLING_OPS]
    parent = ("Waiting invoices", "waiting-invoices")

    def perform(self, data: dict[str, Any]) -> Job:
        return operations.retry_waiting(by=self.user)


class HoldList(ListPage):
    template_name = "invoices/list.html"
    title = "Invoice holds"
    intro = "While a site is held, nothing is issued for it: no invoice and no correction."
    queryset = queries.holds()
    table_class, filterset_class = HoldTable, HoldFilters
    actions = ["invoice-hold-add"]
    empty = "Hold a site's invoices while a dispute or a meter fault is looked into."


class PlaceHold(FormPage):
    title = button = "Hold invoices"
    intro = "Nothing is issued for the site until the hold is released."
    done = "The invoices of {result.site} are held."
    roles = [Role.BILLING_OPS]
    form_class = HoldForm
    parent = HOLDS

    def perform(self, data: dict[str, Any]) -> Hold:
        return operations.hold_invoices(**queries.by_code(data), by=self.user)


class ReleaseHold(ActionPage):
    template_name = "invoices/release.html"
    title = "Release the invoices of {object.site}"
    button = "Release"
    done = "The invoices of {object.site} are released."
    roles = [Role.BILLING_OPS]
    queryset = queries.holds()
    parent = HOLDS

    def facts(self) -> dict[str, Any]:
        return {"waiting": queries.waiting().filter(site=self.object.site)}

    def perform(self, data: dict[str, Any]) -> Job:
        return operations.release_hold(hold=self.object, by=self.user)

    def get_success_url(self, result: Job) -> str:
        return self.get_back_url()

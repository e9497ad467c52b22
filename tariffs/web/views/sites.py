"""The list of sites, and the pages that add or change a site."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from django.views import View

from larkspur.core import clock
from larkspur.core.roles import Role
from larkspur.core.web.actions import FormPage
from larkspur.core.web.downloads import csv_download
from larkspur.core.web.lists import ListPage
from tariffs import operations, queries
from tariffs.engine.codes import page_url
from tariffs.engine.cycles import NewCycle
from tariffs.engine.new_sites import BadSites, NewMeterPoint, NewSite
from tariffs.formats import site_sheets
from tariffs.formats.uploads import with_options
from tariffs.models import Assertion, Site
from tariffs.web.filters import SiteFilters
from tariffs.web.forms import sites
from tariffs.web.forms.base import UploadForm
from tariffs.web.tables import SiteTable
from tariffs.web.views.base import AssertingPage


class SiteList(ListPage):
    title = "Sites"
    intro = "As they stand today. A site without a plan is not supplied."
    table_class, filterset_class = SiteTable, SiteFilters
    actions = ["site-add", "sites-load"]
    empty = "Add a site, load a sheet of them, or register them from a delivery of reads."

    def get_queryset(self) -> Any:
        return queries.sites(clock.today())


class _SitesChange(AssertingPage):
    roles = [Role.BILLING_OPS]
    parent = ("Sites", "sites")


class AddSite(_SitesChange):
    title = "Add a site"
    form_class = sites.NewSiteForm
    operation = operations.add_sites

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        meters = [NewMeterPoint(code) for code in data["meter_points"]]
        meters += [
            NewMeterPoint(code, register=f"controlled_{number}")
            for number, code in enumerate(data["controlled"], 1)
        ]
        meters += [NewMeterPoint(code, "export") for code in data["exports"]]
        facts = {name: data[name] for name in ("code", "node", "plan", "first_day", "customer")}
        if data["months"] > 1 or data["starts_on"]:
            facts["billing_cycle"] = NewCycle(data["months"], data["starts_on"] or 1)
        facts |= {"address": data["supply_address"], "bills_from": data["bills_from"]}
        self.site = NewSite(meter_points=meters, **facts)
        return {"sites": [self.site], "reason": data["reason"], "seen": data["seen"]}

    def run(self, how: Callable[..., Any], data: dict[str, Any]) -> Any:
        try:
            return super().run(how, data)
        except BadSites as refusal:
            refusal.errors = {k.removeprefix("sites.0."): v for k, v in refusal.errors.items()}
            raise

    def page_after(self, assertion: Assertion) -> str:
        return page_url("sites", self.site.code)


class LoadSites(_SitesChange):
    title = "Load a sheet of sites"
    intro = "The preview is a dry run that lists errors by line. Then all sites load, or none."
    template_name = "tariffs/load_sites.html"
    form_class = UploadForm
    button = "Add these sites"
    operation = operations.load_sites

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        return with_options(data)


class SitesTemplate(View):
    def get(self, request: HttpRequest) -> Any:
        return csv_download(site_sheets.TEMPLATE, "sites.csv")


class _SiteChange(_SitesChange):
    queryset = Site.objects.all()

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        return {"site": self.object.code} | data


class ChangePlan(_SiteChange):
    title = "Change plan"
    intro = "It applies until the next change of plan. If supply had ended, this resumes it."
    form_class = sites.ContractForm
    operation = operations.set_contract


class MoveIn(_SiteChange):
    title = "Move in"
    intro = "Whoever is there leaves the day before, and their coming changes of plan are dropped."
    form_class = sites.MoveInForm
    operation = operations.move_in


class MoveOut(_SiteChange):
    title = "Move out"
    intro = "The site stays supplied, and nobody is billed until someone moves in."
    form_class = sites.LastDayForm
    operation = operations.move_out


class EndSupply(_SiteChange):
    title = "End supply"
    intro = "After its last day the site is neither rated, billed nor sent to the market."
    form_class = sites.LastDayForm
    button, danger = "End supply", True
    operation = operations.end_supply


class AddMeterPoint(_SiteChange):
    title = "Add a meter point"
    form_class = sites.MeterPointForm
    operation = operations.add_meter_point


class Relink(_SiteChange):
    title = "Relink a meter point"
    intro = "From the first day, its reads count towards the site and the register that you name."
    form_class = sites.RelinkForm
    operation = operations.relink


class CorrectDirection(_SiteChange):
    title = "Correct a meter point's direction"
    intro = "It was entered wrongly, so the correction applies to all of its days."
    form_class = sites.DirectionForm
    operation = operations.correct_direction

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        return data


class ChangeNode(_SiteChange):
    title = "Change node"
    form_class = sites.NodeForm
    operation = operations.set_node


class ChangeCycle(_SiteChange):
    title = "Change the billing cycle"
    intro = "The period before it ends early. Invoices that have been issued keep their periods."
    form_class = sites.CycleForm
    operation = operations.set_billing_cycle

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        return super().arguments(data) | {"starts_on": data["first_day"]}


class EditSite(FormPage):
    title = "Edit the site's details"
    intro = "Invoices and notices that have been issued stay as they are."
    roles = [Role.BILLING_OPS]
    parent = ("Sites", "sites")
    queryset = Site.objects.all()
    form_class = sites.SiteDetailsForm
    done = "Saved the details of site {result}."

    def get_initial(self) -> dict[str, Any]:
        return {"address": self.object.address, "bills_from": self.object.bills_from}

    def perform(self, data: dict[str, Any]) -> Any:
        return operations.update_site(site=self.object.code, **data, by=self.user)

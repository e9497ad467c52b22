from collections.abc import Sequence
from datetime import date
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from larkspur.core.roles import Role
from larkspur.core.web.actions import FormPage
from larkspur.core.web.downloads import download
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Link, Page
from replays.audits import operations, queries, store
from replays.audits.web import tables
from replays.audits.web.forms import AuditForm
from tariffs.models import Assertion

AUDITS = ("Audits", "audits")
NODES_SHOWN = 20
ASSERTIONS_SHOWN = 10


class AuditList(ListPage):
    title = "Audits"
    intro = "What another system's rated intervals meant then, and would mean now."
    queryset = queries.AUDITS
    table_class, filterset_class = tables.AuditTable, tables.AuditFilters
    actions = ["audit-add"]
    empty = "Load a calendar and a plan, then audit an export of rated intervals."


class StartAudit(FormPage):
    title = "Audit an export"
    intro = "An audit changes nothing, and the export's sites need not be registered."
    template_name = "audits/start.html"
    roles = [Role.ANALYST]
    parent = AUDITS
    form_class = AuditForm
    button = "Run the audit"

    def facts(self) -> dict[str, Any]:
        return {"assertions": Assertion.objects.order_by("-number")[:ASSERTIONS_SHOWN]}

    def perform(self, data: dict[str, Any]) -> Any:
        return operations.start_audit(**data, by=self.user)


class AuditPage(Page):
    title = "Audit {object.pk}"
    template_name = "audits/audit.html"
    parent = AUDITS
    queryset = queries.AUDITS

    def facts(self) -> dict[str, Any]:
        if (summary := self.object.summary) is None:
            return {}
        nodes = queries.NODES.filter(audit=self.object)[:NODES_SHOWN]
        return {
            "summary": summary,
            "days": [date.fromisoformat(summary[end]) for end in ("first_day", "last_day")],
            "sides": queries.sides(summary),
            "nodes": tables.NodeTable(list(nodes), orderable=False),
        }


class AuditFile(Page):
    queryset = queries.AUDITS

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return download(store.opened(self.object), self.object.file_name)


class _ResultList(ListPage):
    def get_queryset(self) -> Any:
        return queries.found(super().get_queryset(), self.kwargs["pk"])

    def get_breadcrumbs(self) -> Sequence[Link]:
        audit = self.kwargs["pk"]
        return [("Audits", reverse("audits")), (f"Audit {audit}", reverse("audit", args=[audit]))]


class DayList(_ResultList):
    title = "Site-days of audit {pk}"
    intro = "Each day's coincident peak three ways, and the half-hour that sets it."
    queryset = queries.DAYS
    table_class, filterset_class = tables.DayTable, tables.DayFilters


class SiteList(_ResultList):
    title = "Sites of audit {pk}"
    intro = "Each site's highest peak over the export's days, three ways."
    queryset = queries.SITES
    table_class, filterset_class = tables.SiteTable, tables.SiteFilters


class NodeList(_ResultList):
    title = "Nodes of audit {pk}"
    intro = "Imported kWh times their multipliers. The variance is as exported against reproduced."
    queryset = queries.NODES
    table_class = tables.NodeTable

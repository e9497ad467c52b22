from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from billing.notices import operations, queries
from billing.notices.models import EligibilityRun, Finding
from billing.notices.web.filters import FindingFilters
from billing.notices.web.forms import RunForm
from billing.notices.web.tables import FindingTable, RunTable
from larkspur.core import clock
from larkspur.core.engine.duedates import twelve_months_before
from larkspur.core.roles import Role
from larkspur.core.web.actions import FormPage
from larkspur.core.web.lists import ListPage

RUNS = ("Eligibility", "eligibility-runs")


class RunList(ListPage):
    title = "Eligibility"
    intro = "A run compares each site's twelve-month peak with the threshold of its plan."
    queryset = queries.runs()
    table_class = RunTable
    actions = ["eligibility-run-add"]
    empty = "Start with a dry run: it lists the sites above their threshold, and sends nothing."


class RunPage(ListPage):
    template_name = "notices/run.html"
    parent = RUNS
    table_class, filterset_class = FindingTable, FindingFilters

    def get_object(self) -> Any:
        return get_object_or_404(queries.runs(), **self.kwargs)

    def get_queryset(self) -> QuerySet[Finding]:
        return queries.findings().filter(run=self.object)

    def facts(self) -> dict[str, Any]:
        return {"window": twelve_months_before(self.object.run_day)}


class StartRun(FormPage):
    template_name = "notices/run_form.html"
    title = "Run eligibility"
    button = "Start the run"
    roles = [Role.BILLING_OPS]
    parent = RUNS
    form_class = RunForm

    def facts(self) -> dict[str, Any]:
        today = clock.today()
        return {
            "window": twelve_months_before(today),
            "effective_on": settings.TERMS.notice_takes_effect(today),
        }

    def perform(self, data: dict[str, Any]) -> EligibilityRun:
        return operations.start_eligibility_run(**data, by=self.user)

"""The pages that list, show and revert assertions."""

from typing import Any

from larkspur.core.roles import Role, name_roles
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Page
from tariffs import operations, queries
from tariffs.models import Assertion
from tariffs.operations.reverts import role_to_revert
from tariffs.queries import differences, effects, history
from tariffs.web.filters import AssertionFilters
from tariffs.web.forms.base import AssertingForm
from tariffs.web.tables import AssertionTable
from tariffs.web.views.base import AssertingPage


class AssertionList(ListPage):
    title = "Assertions"
    intro = "An assertion is one numbered change to a calendar, a plan or a contract."
    queryset = queries.assertions()
    table_class, filterset_class = AssertionTable, AssertionFilters
    empty = "Add a calendar, and the first assertion will appear here."


class AssertionPage(Page):
    title = "Assertion {number}"
    template_name = "tariffs/assertion.html"
    parent = ("Assertions", "assertions")
    queryset = queries.assertions()

    def facts(self) -> dict[str, Any]:
        role = role_to_revert(self.object)
        return {
            "sentences": history.sentences_of(self.object),
            "notes": effects.notes_on(self.object),
            "comparison": differences.days_compared(self.object.number),
            "subjects": history.subjects_of(self.object),
            "reverted_by": self.object.reverted_by.order_by("number"),
            "sheet": queries.sheets().filter(assertion=self.object).first(),
            "needs": "" if self.user.has_role(role) else name_roles([role]),
        }


class Revert(AssertingPage):
    title = "Revert {object}"
    intro = (
        "A new assertion undoes it, also where later entries only carried it along. "
        "Whatever has been set on purpose since is kept."
    )
    roles = [Role.TARIFF, Role.BILLING_OPS]
    parent = ("Assertions", "assertions")
    queryset = queries.assertions()
    form_class = AssertingForm
    button, danger = "Revert", True
    operation = operations.revert

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        return data | {"assertion": self.object}

    def page_after(self, assertion: Assertion) -> str:
        return assertion.get_absolute_url()

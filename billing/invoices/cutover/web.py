"""The pages of corrections to days that another system billed."""

from functools import cached_property
from typing import Any

from billing.invoices.cutover import operations, queries
from billing.invoices.cutover.models import EarlierCorrection
from billing.invoices.engine.bills import ZERO
from larkspur.core.roles import Role
from larkspur.core.web import filters, markup, tables
from larkspur.core.web.actions import ReasonPage
from larkspur.core.web.lists import ListPage, selected_ids
from larkspur.core.web.pages import Page

CORRECTIONS = ("Earlier corrections", "earlier-corrections")
State = EarlierCorrection.State
_TONES: dict[str, str] = {State.OPEN: "warning", State.ADJUSTED: "good", State.DISMISSED: "neutral"}


class CorrectionFilters(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site")
    customer = filters.CodeFilter("customer__code", label="Customer")
    state = filters.ChoiceFilter(choices=State.choices, label="State")


class CorrectionTable(tables.Table):
    id = tables.Column("Correction", linkify=True)
    site = tables.Column(linkify=True, order_by="site__code")
    difference = tables.MoneyColumn("Difference, with tax", signed=True)
    state = tables.StateColumn()
    customer = tables.TextColumn("Customer", accessor="customer__name")
    first_day = tables.DayColumn("From")
    last_day = tables.DayColumn("To")
    cause = tables.Column("Cause", accessor="snapshot__change_set", linkify=True, orderable=False)

    def render_state(self, record: EarlierCorrection) -> str:
        return markup.badge(record.state, _TONES[record.state])


class CorrectionList(ListPage):
    title = CORRECTIONS[0]
    intro = (
        "Larkspur never invoices the days that another system billed. When one is corrected, the "
        "amount is listed here, to be turned into an adjustment or dismissed."
    )
    queryset = queries.corrections().defer("lines_before", "lines_after")
    table_class, filterset_class = CorrectionTable, CorrectionFilters
    bulk_actions = ["earlier-corrections-adjust", "earlier-corrections-dismiss"]
    empty = "No day that another system billed has been corrected."


class CorrectionPage(Page):
    template_name = "cutover/correction.html"
    queryset = queries.corrections()
    parent = CORRECTIONS

    def facts(self) -> dict[str, Any]:
        return {
            "tone": _TONES[self.object.state],
            "size": abs(self.object.difference),
            "sides": {"before": self.object.before, "after": self.object.after},
        }


class _Decide(ReasonPage):
    template_name = "cutover/decide.html"
    roles = [Role.BILLING_OPS]
    parent = CORRECTIONS

    @cached_property
    def chosen(self) -> list[EarlierCorrection]:
        return list(
            queries.corrections()
            .filter(pk__in=selected_ids(self.request))
            .exclude(state=State.ADJUSTED)
        )

    def facts(self) -> dict[str, Any]:
        return {
            "table": self.chosen and CorrectionTable(self.chosen, orderable=False),
            "net": sum((each.difference for each in self.chosen), ZERO),
        }


class Adjust(_Decide):
    title = button = "Make adjustments"
    intro = "Each goes on its customer's next invoice. A large one needs a second person first."
    done = "The adjustments are entered."

    def perform(self, data: dict[str, Any]) -> None:
        operations.adjust(corrections=self.chosen, **data, by=self.user)


class Dismiss(_Decide):
    title = button = "Dismiss"
    intro = "Nothing is charged or credited. Choose this if the old invoices were right."
    danger = True
    done = "The corrections are dismissed."

    def perform(self, data: dict[str, Any]) -> None:
        operations.dismiss(corrections=self.chosen, **data, by=self.user)

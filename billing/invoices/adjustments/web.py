"""The pages of adjustments."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet

from billing.invoices.adjustments import queries
from billing.invoices.adjustments.models import Adjustment
from billing.invoices.adjustments.operations import entering
from billing.invoices.engine.bills import ZERO
from larkspur.core import clock
from larkspur.core.engine.units import plain
from larkspur.core.engine.wording import counted
from larkspur.core.refusals import NotFound
from larkspur.core.roles import Role
from larkspur.core.web import filters, markup, tables
from larkspur.core.web.actions import ActionPage, FormPage, ReasonPage
from larkspur.core.web.forms import DayField, ReasonField
from larkspur.core.web.lists import ListPage, selected_ids
from larkspur.core.web.pages import Page
from tariffs.formats.uploads import DATE_ORDERS, with_options
from tariffs.web.forms.plans import FractionField

State = Adjustment.State


class AdjustmentFilters(filters.FilterSet):
    q = filters.SearchFilter("description", "reason", "customer__name")
    site = filters.CodeFilter("site__code", label="Site code")
    customer = filters.CodeFilter("customer__code", label="Customer code")
    state = filters.ChoiceFilter(choices=State.choices)
    billed = filters.YesNoFilter("is_billed", label="Billed")
    left = filters.YesNoFilter(label="No invoice to come", method="of_leavers")

    def of_leavers(self, found: QuerySet[Any], name: str, wanted: bool) -> QuerySet[Any]:
        return (found.filter if wanted else found.exclude)(pk__in=queries.of_leavers())


class AdjustmentTable(tables.Table):
    id = tables.Column("Adjustment", linkify=True)
    day = tables.DayColumn()
    site = tables.Column(linkify=True, order_by="site__code")
    customer = tables.TextColumn("Customer", accessor="customer__name")
    description = tables.TextColumn()
    amount = tables.MoneyColumn("Before tax")
    monthly = tables.Column("Recurs")
    state = tables.Column()
    # These are only in the CSV.
    author = tables.Column(visible=False)
    tax_rate = tables.Column(visible=False)
    reason = tables.Column(visible=False)

    def render_monthly(self, value: bool) -> str:
        return "Monthly" if value else "Once"

    def render_state(self, record: Any) -> str:
        return state_badge(record)

    def value_state(self, record: Any) -> str:
        return "billed" if record.is_billed else str(record.state)


def state_badge(adjustment: Any) -> str:
    if adjustment.is_billed:
        return markup.badge("billed", "good")
    if adjustment.state == State.APPROVED:
        return markup.badge("to be billed", "info")
    return markup.badge(adjustment.state, "warning" if adjustment.state != State.REJECTED else None)


class AdjustmentForm(forms.Form):
    site = forms.CharField(label="Site code", max_length=64)
    customer = forms.CharField(
        label="Customer code",
        max_length=64,
        required=False,
        help_text="Leave it empty for whoever has the site on that day, or had it last.",
    )
    description = forms.CharField(max_length=200, help_text="The customer reads this.")
    amount = forms.DecimalField(
        label="Amount, before tax",
        max_digits=12,
        decimal_places=2,
        help_text="A credit is negative.",
    )
    tax_rate = FractionField(help_text="Enter 10% or 0.1 for ten per cent.")
    day = DayField(help_text="It goes on the next invoice that ends on or after this day.")
    monthly = forms.BooleanField(label="Repeat it on this day of each month", required=False)
    last_day = DayField(required=False, help_text="For a monthly one, if it is to end.")
    reason = ReasonField()


class SheetForm(forms.Form):
    file = forms.FileField(
        help_text="CSV or xlsx, with the columns site, day, amount (before tax), tax_rate and "
        "description. Optional: customer, monthly, last_day, reason."
    )
    date_order = forms.ChoiceField(
        choices=[("", "As the file shows"), *DATE_ORDERS], required=False
    )
    encoding = forms.CharField(required=False, max_length=40, help_text="If not UTF-8.")
    reason = ReasonField(help_text="For the rows that give none.")


class EndForm(forms.Form):
    last_day = DayField(help_text="It doesn't recur after this day.")
    reason = ReasonField()


class LimitForm(forms.Form):
    amount = forms.DecimalField(label="Amount, before tax", max_digits=12, decimal_places=2)


class AdjustmentList(ListPage):
    title = "Adjustments"
    intro = "Fees, goodwill credits and concessions. Each goes on the customer's next invoice."
    queryset = queries.adjustments()
    table_class, filterset_class = AdjustmentTable, AdjustmentFilters
    actions = ["adjustment-add", "adjustments-load", "adjustments-limit"]
    bulk_actions = ["adjustments-approve"]
    empty = "Add a fee or a credit, or load many from a sheet."


class _OfAdjustment(Page):
    parent = ("Adjustments", "adjustments")
    queryset = queries.adjustments()
    roles: Sequence[Role] = [Role.BILLING_OPS]


class _OnAdjustment(_OfAdjustment):
    template_name = "adjustments/act.html"


class AdjustmentPage(_OfAdjustment):
    title = "Adjustment {object.pk}"
    template_name = "adjustments/adjustment.html"
    roles = []

    def facts(self) -> dict[str, Any]:
        one, today = self.object, clock.today()
        due = queries.lines_due({one.account: today}).get(one.account, [])
        return {
            "badge": state_badge(one),
            "tax_percent": one.tax_rate * 100,
            "billed": queries.STANDING.filter(adjustment=one).order_by("day"),
            "opposite": one.opposites.exclude(state=State.REJECTED).first(),
            "is_stranded": any(line.adjustment == one.pk for line in due)
            and queries.has_left(one.account),
        }


class AddAdjustment(_OfAdjustment, FormPage):
    title = "Add an adjustment"
    intro = "Once entered, it can be undone only by its opposite. No issued invoice changes."
    form_class = AdjustmentForm
    button = "Add"

    def get_initial(self) -> dict[str, Any]:
        last = Adjustment.objects.order_by("id").last()
        usual = {"day": clock.today(), "tax_rate": last and plain(last.tax_rate)}
        return usual | super().get_initial()

    def perform(self, data: dict[str, Any]) -> Adjustment:
        return entering.add_adjustment(**data, by=self.user)


class LoadAdjustments(_OfAdjustment, FormPage):
    title = "Load a sheet"
    form_class = SheetForm
    consequences_template = "adjustments/_sheet.html"
    button = "Add them"

    def consequences(self, data: dict[str, Any]) -> dict[str, Any]:
        added, ignored = entering.load_adjustments(**with_options(data), dry_run=True, by=self.user)
        return {
            "added": added,
            "ignored": ignored,
            "fees": sum((each.amount for each in added if each.amount > 0), ZERO),
            "credits": sum((each.amount for each in added if each.amount < 0), ZERO),
            "to_approve": sum(each.state == State.AWAITING_APPROVAL for each in added),
        }

    def perform(self, data: dict[str, Any]) -> None:
        added, _ = entering.load_adjustments(**with_options(data), by=self.user)
        messages.success(self.request, f"Added {counted(len(added), 'adjustment')}.")


class ApproveAdjustments(_OfAdjustment, ActionPage):
    title = "Approve"
    template_name = "adjustments/approve.html"
    button = "Approve"
    done = "Approved. Each goes on its customer's next invoice."

    @cached_property
    def chosen(self) -> list[Adjustment]:
        return list(queries.awaiting_approval().filter(pk__in=selected_ids(self.request)))

    def facts(self) -> dict[str, Any]:
        return {"table": self.chosen and AdjustmentTable(self.chosen, orderable=False)}

    def perform(self, data: dict[str, Any]) -> None:
        if not self.chosen:
            raise NotFound(what="adjustment awaiting approval among those chosen")
        entering.approve(adjustments=self.chosen, by=self.user)


class RejectAdjustment(_OnAdjustment, ReasonPage):
    title = "Reject {object}"
    button = "Reject"
    danger = True

    def perform(self, data: dict[str, Any]) -> Adjustment:
        return entering.reject(adjustment=self.object, **data, by=self.user)


class EndAdjustment(_OnAdjustment, FormPage):
    title = "End {object}"
    form_class = EndForm
    button = "End it"

    def perform(self, data: dict[str, Any]) -> Adjustment:
        return entering.end(adjustment=self.object, **data, by=self.user)


class UndoAdjustment(_OnAdjustment, ReasonPage):
    title = "Undo {object}"
    intro = "This enters its opposite. The customer sees both."
    button = "Undo"

    def perform(self, data: dict[str, Any]) -> Adjustment:
        return entering.undo(adjustment=self.object, **data, by=self.user)


class IssueAlone(_OnAdjustment, ActionPage):
    title = "Issue {object} alone"
    button = "Issue an invoice for it"
    consequences_template = "adjustments/_alone.html"

    @transaction.atomic
    def consequences(self, data: dict[str, Any]) -> dict[str, Any]:
        invoice = self.perform(data)
        transaction.set_rollback(True)
        return {"invoice": invoice}

    def perform(self, data: dict[str, Any]) -> Any:
        return entering.issue_alone(adjustment=self.object, by=self.user)


class SetLimit(_OfAdjustment, FormPage):
    title = "Set the approval limit"
    intro = "A larger adjustment needs a second person. A monthly one counts by its first year."
    roles = [Role.BILLING_LEAD]
    form_class = LimitForm
    done = "The approval limit is set."

    def get_initial(self) -> dict[str, Any]:
        return {"amount": queries.approval_limit()}

    def perform(self, data: dict[str, Any]) -> None:
        entering.set_approval_limit(**data, by=self.user)

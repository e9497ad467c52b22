"""The routes of adjustments."""

from typing import Any

from rest_framework import serializers

from billing.invoices.adjustments import queries
from billing.invoices.adjustments.models import Adjustment
from billing.invoices.adjustments.operations import entering
from billing.invoices.adjustments.web import AdjustmentFilters
from larkspur.core.api.fields import DayField, ExactField, InstantField, MoneyField, UserField
from larkspur.core.api.routes import ListRoute, Reason, Route, Serializer, route
from larkspur.core.roles import Role
from tariffs.formats.uploads import DATE_ORDERS, with_options


class NewAdjustment(Reason):
    site = serializers.CharField(max_length=64)
    day = DayField(help_text="It goes on the next invoice that ends on or after this day.")
    amount = ExactField(places=2, help_text="Before tax. A credit is negative.")
    tax_rate = ExactField(places=6, help_text="0.1 is 10%.")
    description = serializers.CharField(max_length=200, help_text="The customer reads this.")
    customer = serializers.CharField(
        max_length=64, required=False, help_text="By default, the site's on that day, or its last."
    )
    monthly = serializers.BooleanField(default=False, help_text="Repeat it on that day each month.")
    last_day = DayField(required=False)


class AdjustmentSerializer(Serializer):
    id = serializers.IntegerField()
    site = serializers.CharField()
    customer = serializers.CharField(source="customer.code")
    day = DayField()
    monthly = serializers.BooleanField()
    last_day = DayField(allow_null=True)
    amount = MoneyField()
    tax_rate = ExactField()
    description = serializers.CharField()
    reason = serializers.CharField()
    author = UserField()
    created_at = InstantField()
    state = serializers.CharField(help_text="`awaiting_approval`, `approved` or `rejected`.")
    decided_by = serializers.CharField(source="decided_by.username", allow_null=True)
    undoes = serializers.IntegerField(source="undoes_id", allow_null=True)
    invoices = serializers.ListField(
        child=serializers.IntegerField(), help_text="The standing invoices that have it."
    )


class AdjustmentSheet(Reason):
    file = serializers.FileField()
    date_order = serializers.ChoiceField([order for order, _ in DATE_ORDERS], required=False)
    encoding = serializers.CharField(max_length=40, required=False)
    dry_run = serializers.BooleanField(default=False, help_text="Check it, and add nothing.")


class AdjustmentsAdded(Serializer):
    ids = serializers.ListField(child=serializers.IntegerField(), help_text="None in a dry run.")
    count = serializers.IntegerField()
    total = MoneyField(help_text="Before tax.")


class AdjustmentEnd(Reason):
    last_day = DayField()


class AdjustmentsIssued(Serializer):
    number = serializers.IntegerField(help_text="Of the invoice.")
    total = MoneyField()


class AdjustmentLimit(Serializer):
    amount = MoneyField(places=2)


def _shown(adjustment: Adjustment) -> Adjustment:
    queries.attach_invoices([adjustment])
    return adjustment


class _AdjustmentRoute(Route):
    roles = [Role.BILLING_OPS]
    queryset = queries.adjustments()


class Adjustments(_AdjustmentRoute, ListRoute):
    """List the fees, credits and concessions, newest first."""

    serializer_class, filterset_class = AdjustmentSerializer, AdjustmentFilters

    def enrich(self, records: list[Any]) -> None:
        queries.attach_invoices(records)

    @route(takes=NewAdjustment, answers=AdjustmentSerializer, status=201)
    def post(self, data: dict[str, Any]) -> Adjustment:
        """Enter an adjustment. Above the approval limit, it waits for a second person."""
        return _shown(entering.add_adjustment(**data, by=self.user))


class OneAdjustment(_AdjustmentRoute):
    """Show an adjustment, and the invoices that have it."""

    @route(answers=AdjustmentSerializer)
    def get(self, pk: int) -> Adjustment:
        return _shown(self.object)


class LoadAdjustments(_AdjustmentRoute):
    """Enter all of a sheet's adjustments, or none. Its columns are the fields of a single one."""

    @route(takes=AdjustmentSheet, answers=AdjustmentsAdded, status=201)
    def post(self, data: dict[str, Any]) -> Any:
        added, ignored = entering.load_adjustments(**with_options(data), by=self.user)
        self.ignore(ignored)
        ids, total = [each.pk for each in added if each.pk], sum(each.amount for each in added)
        return {"ids": ids, "count": len(added), "total": total}


class ApproveAdjustment(_AdjustmentRoute):
    """Approve an adjustment that someone else entered."""

    @route(answers=AdjustmentSerializer)
    def post(self, pk: int) -> Adjustment:
        return _shown(entering.approve(adjustments=[self.object], by=self.user)[0])


class RejectAdjustment(_AdjustmentRoute):
    """Reject an adjustment that awaits approval."""

    @route(takes=Reason, answers=AdjustmentSerializer)
    def post(self, data: dict[str, Any], pk: int) -> Adjustment:
        return _shown(entering.reject(adjustment=self.object, **data, by=self.user))


class EndAdjustment(_AdjustmentRoute):
    """Stop a monthly adjustment from recurring after a day."""

    @route(takes=AdjustmentEnd, answers=AdjustmentSerializer)
    def post(self, data: dict[str, Any], pk: int) -> Adjustment:
        return _shown(entering.end(adjustment=self.object, **data, by=self.user))


class UndoAdjustment(_AdjustmentRoute):
    """Enter an adjustment's opposite, and answer with that."""

    @route(takes=Reason, answers=AdjustmentSerializer, status=201)
    def post(self, data: dict[str, Any], pk: int) -> Adjustment:
        return _shown(entering.undo(adjustment=self.object, **data, by=self.user))


class IssueAlone(_AdjustmentRoute):
    """Issue an invoice with all the adjustments due from this one's customer, who has left."""

    @route(answers=AdjustmentsIssued, status=201)
    def post(self, pk: int) -> Any:
        return entering.issue_alone(adjustment=self.object, by=self.user)


class Limit(Route):
    """Show or set the amount above which a second person approves an adjustment."""

    roles = [Role.BILLING_LEAD]

    @route(answers=AdjustmentLimit)
    def get(self) -> Any:
        return {"amount": queries.approval_limit()}

    @route(takes=AdjustmentLimit, answers=AdjustmentLimit)
    def put(self, data: dict[str, Any]) -> Any:
        return entering.set_approval_limit(**data, by=self.user)

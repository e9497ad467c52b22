"""The routes of the checks before issue, and of the invoices that they picked out."""

from typing import Any

from rest_framework import serializers

from billing.invoices.api.invoices import InvoiceLineSerializer
from billing.invoices.review import queries
from billing.invoices.review.operations import deciding
from billing.invoices.review.web import ReviewFilters
from larkspur.core.api.fields import DayField, ExactField, InstantField, MoneyField, MonthField
from larkspur.core.api.routes import (
    DetailRoute,
    ListRoute,
    Reason,
    Route,
    Serializer,
    Started,
    route,
    started,
)
from larkspur.core.roles import Role


class InvoiceReviewSerializer(Serializer):
    id = serializers.IntegerField()
    state = serializers.CharField(help_text="`on_hold`, `released`, `warned` or `dry_run`.")
    site = serializers.CharField()
    customer = serializers.CharField(source="customer.code")
    month = MonthField()
    first_day = DayField()
    last_day = DayField()
    total = MoneyField()
    lines = InvoiceLineSerializer(source="bill.lines", many=True, help_text="If put on hold.")
    objections = serializers.DictField(child=serializers.CharField(), help_text="By rule.")
    found_at = InstantField()
    run = serializers.IntegerField(source="run_id", allow_null=True)
    invoice = serializers.IntegerField(source="invoice_id", allow_null=True)
    released_by = serializers.CharField(source="released_by.username", allow_null=True)
    released_because = serializers.CharField()


class InvoiceRelease(Reason):
    total = MoneyField(places=2, help_text="The figure that you reviewed.")


class InvoiceCheckSetting(Serializer):
    mode = serializers.CharField(max_length=8, help_text="`off`, `warn` or `hold`.")
    limit = ExactField(places=2, required=False, help_text="A factor, an amount or a percentage.")


class InvoiceCheckSerializer(InvoiceCheckSetting):
    rule = serializers.CharField(help_text="`unusual`, `large` or `estimated`.")


class InvoiceCheckList(Serializer):
    checks = InvoiceCheckSerializer(many=True)


class Reviews(ListRoute):
    """List the invoices that a check warned of or holds, newest first."""

    queryset = queries.reviews()
    serializer_class, filterset_class = InvoiceReviewSerializer, ReviewFilters


class OneReview(DetailRoute):
    """Show what the checks found on one invoice."""

    queryset = queries.reviews()
    serializer_class = InvoiceReviewSerializer


class Release(Route):
    """Release an invoice that is on hold, at exactly this total."""

    roles = [Role.BILLING_OPS]
    queryset = queries.reviews()

    @route(takes=InvoiceRelease, answers=Started)
    def post(self, data: dict[str, Any], pk: int) -> Any:
        return started(deciding.release(reviews=[self.object], **data, by=self.user))


class Checks(Route):
    """Show how each check is set."""

    @route(answers=InvoiceCheckList)
    def get(self) -> Any:
        return {"checks": queries.checks()}


class OneCheck(Route):
    """Set a check to be off, to warn or to hold."""

    roles = [Role.BILLING_LEAD]

    @route(takes=InvoiceCheckSetting, answers=InvoiceCheckSerializer)
    def put(self, data: dict[str, Any], rule: str) -> Any:
        return deciding.set_check(rule=rule, **data, by=self.user)

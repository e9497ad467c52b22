"""The routes of corrections to days that another system billed."""

from typing import Any

from rest_framework import serializers

from billing.invoices.cutover import operations, queries
from billing.invoices.cutover.models import EarlierCorrection
from billing.invoices.cutover.web import CorrectionFilters
from billing.invoices.parallel.api import ComparedLineSerializer
from larkspur.core.api.fields import DayField, MoneyField
from larkspur.core.api.routes import DetailRoute, ListRoute, Reason, Route, Serializer, route
from larkspur.core.roles import Role


class EarlierCorrectionSerializer(Serializer):
    id = serializers.IntegerField()
    site = serializers.CharField(source="site.code")
    customer = serializers.CharField(source="customer.code")
    first_day = DayField()
    last_day = DayField()
    snapshot = serializers.IntegerField(source="snapshot_id")
    total_before = MoneyField()
    total_after = MoneyField()
    difference = MoneyField(help_text="With tax. It is negative if the customer paid too much.")
    lines_before = ComparedLineSerializer(source="before", many=True)
    lines_after = ComparedLineSerializer(source="after", many=True)
    state = serializers.CharField(help_text=", ".join(EarlierCorrection.State.values))
    adjustments = serializers.ListField(source="adjustment_ids", child=serializers.IntegerField())
    decided_because = serializers.CharField()


class Corrections(ListRoute):
    """List the corrections to days before `bills_from`, newest first."""

    queryset = queries.corrections().prefetch_related("adjustments")
    serializer_class, filterset_class = EarlierCorrectionSerializer, CorrectionFilters


class OneCorrection(DetailRoute):
    """Show a correction to days before `bills_from`."""

    queryset = queries.corrections()
    serializer_class = EarlierCorrectionSerializer


class Adjust(Route):
    """Turn a correction into an adjustment, which goes on the customer's next invoice."""

    roles = [Role.BILLING_OPS]
    queryset = queries.corrections()

    @route(takes=Reason, answers=EarlierCorrectionSerializer)
    def post(self, data: dict[str, Any], pk: int) -> Any:
        return operations.adjust(corrections=[self.object], **data, by=self.user)[0]


class Dismiss(Route):
    """Leave a correction unbilled."""

    roles = [Role.BILLING_OPS]
    queryset = queries.corrections()

    @route(takes=Reason, answers=EarlierCorrectionSerializer)
    def post(self, data: dict[str, Any], pk: int) -> Any:
        return operations.dismiss(corrections=[self.object], **data, by=self.user)[0]

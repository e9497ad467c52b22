from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from billing.invoices.api.invoices import InvoiceSerializer
from billing.invoices.api.waits import WaitingInvoiceSerializer
from billing.invoices.models import BillRun, DryRunEntry
from billing.invoices.operations import actions
from billing.invoices.queries import lists, periods
from billing.invoices.web.filters import EntryFilters, RunFilters
from larkspur.core.api.fields import DayField, InstantField, MoneyField, MonthField, UserField
from larkspur.core.api.routes import DetailRoute, ListRoute, Made, Route, Serializer, route, started
from larkspur.core.roles import Role


class NewBillRun(Serializer):
    month = MonthField(help_text="Bills every period that ends in it.")
    dry_run = serializers.BooleanField(default=False)
    sites = serializers.ListField(
        child=serializers.CharField(max_length=64),
        required=False,
        allow_empty=False,
        max_length=10_000,
        help_text="Site codes. By default, every site.",
    )


class BillRunSerializer(Serializer):
    """The counts and the total are null until its job is done."""

    id = serializers.IntegerField()
    month = MonthField()
    dry_run = serializers.BooleanField()
    through = DayField(allow_null=True, help_text="The schedule billed periods ending on this day.")
    sites = serializers.SerializerMethodField(help_text="Empty if it is for every site.")
    job = serializers.IntegerField(source="job_id")
    started_by = UserField()
    started_at = InstantField()
    invoices = serializers.IntegerField(allow_null=True)
    credit_notes = serializers.IntegerField(allow_null=True)
    estimated = serializers.IntegerField(allow_null=True)
    waiting = serializers.IntegerField(allow_null=True)
    total = MoneyField(allow_null=True)

    def get_sites(self, run: BillRun) -> list[str]:
        return periods.site_codes(run)


class DryRunEntrySerializer(Serializer):
    site = serializers.CharField(source="site.code")
    customer = serializers.CharField(source="customer.code")
    total = MoneyField(allow_null=True)
    estimated = serializers.BooleanField()
    waits_for = serializers.CharField(allow_blank=True)


class NewFinalBill(Serializer):
    site = serializers.CharField()
    customer = serializers.CharField(required=False, help_text="By default, whoever left last.")


class FinalBillSerializer(Serializer):
    invoices = InvoiceSerializer(many=True)
    waiting = WaitingInvoiceSerializer(many=True)


class BillRuns(ListRoute):
    """A run issues what is due for a month, less what was billed: a repeat issues nothing."""

    roles = [Role.BILLING_OPS]
    queryset = lists.runs()
    serializer_class, filterset_class = BillRunSerializer, RunFilters

    @route(takes=NewBillRun, answers=Made)
    def post(self, data: dict[str, Any]) -> Any:
        run = actions.start_bill_run(**periods.with_sites(data), by=self.user)
        return started(run.job, run)


class OneBillRun(DetailRoute):
    """A run and its totals."""

    queryset = lists.runs()
    serializer_class = BillRunSerializer


class DryRunEntries(ListRoute):
    """What a dry run would do for each customer. Kept until the month's next run."""

    queryset = lists.dry_run_entries()
    serializer_class, filterset_class = DryRunEntrySerializer, EntryFilters

    def get_queryset(self) -> QuerySet[DryRunEntry]:
        if getattr(self, "swagger_fake_view", False):
            return lists.dry_run_entries()
        run = get_object_or_404(lists.runs(), **self.kwargs)
        return lists.dry_run_entries().filter(run=run)


class FinalBills(Route):
    """Bills a customer who has left, without waiting for the monthly run."""

    roles = [Role.BILLING_OPS]

    @route(takes=NewFinalBill, answers=FinalBillSerializer, status=201)
    def post(self, data: dict[str, Any]) -> Any:
        outcome = actions.issue_final_bill(**lists.by_code(data), by=self.user)
        issued = lists.invoices().filter(number__in=[d.number for d in outcome.documents])
        return {"invoices": issued.reverse(), "waiting": outcome.waiting}

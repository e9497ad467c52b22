"""The routes of parallel runs."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from billing.invoices.parallel import operations, queries
from billing.invoices.parallel.models import ComparedBill
from billing.invoices.parallel.web import DECIMAL_MARKS, BillFilters, with_sheet_options
from larkspur.core.api.fields import DayField, ExactField, InstantField, MoneyField, UserField
from larkspur.core.api.routes import ListRoute, Made, Route, Serializer, route, started
from larkspur.core.roles import Role
from tariffs.engine import remarks
from tariffs.formats.uploads import DATE_ORDERS


class NewParallelRun(Serializer):
    file = serializers.FileField()
    end_excluded = serializers.BooleanField(
        default=False, help_text="The old system doesn't bill a period's end date."
    )
    date_order = serializers.ChoiceField(DATE_ORDERS, required=False)
    decimal_mark = serializers.ChoiceField(DECIMAL_MARKS, required=False)
    site_column = serializers.CharField(required=False, max_length=200, help_text="Its header.")
    total_column = serializers.CharField(required=False, max_length=200, help_text="Its header.")
    encoding = serializers.CharField(required=False, max_length=40)


class ParallelRunSerializer(Serializer):
    id = serializers.IntegerField()
    file_name = serializers.CharField()
    first_day = DayField()
    last_day = DayField()
    snapshot = serializers.IntegerField()
    notes = serializers.ListField(child=serializers.CharField())
    repeats = serializers.IntegerField(source="repeats_id", allow_null=True)
    job = serializers.IntegerField(source="job_id")
    started_by = UserField()
    started_at = InstantField()


class DifferencesOfSize(Serializer):
    size_band = serializers.IntegerField()
    label: Any = serializers.CharField()
    higher = serializers.IntegerField(help_text="How often Larkspur's total is the higher.")
    lower = serializers.IntegerField()


class DifferencesOfCause(Serializer):
    cause = serializers.CharField()
    count = serializers.IntegerField()
    net = MoneyField()
    gross = MoneyField()


class DifferencesOfPlan(Serializer):
    plan = serializers.CharField()
    count = serializers.IntegerField()
    differing = serializers.IntegerField()
    net = MoneyField()


class ParallelSummarySerializer(Serializer):
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="By result.")
    percent_agreeing = ExactField(allow_null=True, help_text="Of those that both sides billed.")
    old_total = MoneyField()
    new_total = MoneyField()
    net_difference = MoneyField()
    gross_difference = MoneyField()
    by_size = DifferencesOfSize(many=True)
    by_cause = DifferencesOfCause(many=True)
    by_plan = DifferencesOfPlan(many=True)


class ParallelRunInFullSerializer(ParallelRunSerializer):
    summary = ParallelSummarySerializer(help_text="It is complete once the job is done.")


class ComparedLineSerializer(Serializer):
    key = serializers.CharField(source="charge_key")
    description = serializers.CharField()
    first_day = DayField()
    last_day = DayField()
    quantity = ExactField(allow_null=True)
    unit = serializers.CharField()
    price = ExactField(allow_null=True)
    amount = MoneyField()


class ComparedBillSerializer(Serializer):
    id = serializers.IntegerField()
    site = serializers.CharField(source="site_code")
    first_day = DayField()
    last_day = DayField()
    result = serializers.CharField(help_text=", ".join(ComparedBill.Result.values))
    plan = serializers.CharField()
    old_invoices = serializers.CharField()
    old_total = MoneyField(allow_null=True)
    old_tax = MoneyField(allow_null=True)
    old_kwh = ExactField(allow_null=True)
    new_total = MoneyField(allow_null=True)
    new_tax = MoneyField(allow_null=True)
    new_kwh = ExactField(allow_null=True)
    difference = MoneyField(help_text="Larkspur's total less the old one.")
    cause = serializers.CharField(help_text="The likeliest, where the totals differ.")
    detail = serializers.CharField()
    lines = ComparedLineSerializer(many=True, help_text="Larkspur's.")


class ParallelRuns(ListRoute):
    """List the parallel runs, newest first."""

    roles = [Role.BILLING_OPS]
    queryset = queries.runs()
    serializer_class = ParallelRunSerializer

    @route(takes=NewParallelRun, answers=Made)
    def post(self, data: dict[str, Any]) -> Any:
        """Price the periods in a sheet of another system's invoices. Nothing is issued."""
        with remarks.collecting() as heard:
            run = operations.start_parallel_run(**with_sheet_options(data), by=self.user)
        self.ignore(heard.ignored_columns)
        return started(run.job, run)


class OneParallelRun(Route):
    """Show a run, with the share that agrees and the differences by size and cause."""

    queryset = queries.runs()

    @route(answers=ParallelRunInFullSerializer)
    def get(self, pk: int) -> Any:
        self.object.summary = queries.summary(self.object)
        return self.object


class CompareAgain(Route):
    """Compare the same old invoices with Larkspur's figures as they now are, in a new run."""

    roles = [Role.BILLING_OPS]
    queryset = queries.runs()

    @route(answers=Made)
    def post(self, pk: int) -> Any:
        run = operations.compare_again(run=self.object, by=self.user)
        return started(run.job, run)


class ComparedBills(ListRoute):
    """List a run's bills, the largest difference first."""

    queryset = queries.bills()
    serializer_class, filterset_class = ComparedBillSerializer, BillFilters

    def get_queryset(self) -> QuerySet[ComparedBill]:
        if getattr(self, "swagger_fake_view", False):
            return queries.bills()
        return queries.bills().filter(run=get_object_or_404(queries.runs(), **self.kwargs))

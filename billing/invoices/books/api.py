"""The routes of the books."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from billing.invoices.books import operations, queries
from billing.invoices.books.models import LedgerAccount, UnbilledAmount
from billing.invoices.books.queries import journal, report
from billing.invoices.books.web.filters import AmountFilters, EntryFilters
from larkspur.core.api.fields import (
    DayField,
    ExactField,
    InstantField,
    MoneyField,
    MonthField,
    UserField,
)
from larkspur.core.api.routes import DetailRoute, ListRoute, Made, Route, Serializer, route, started


class JournalEntry(Serializer):
    day = DayField(help_text="The day of issue, on which it is posted.")
    document = serializers.IntegerField(source="document_id")
    site = serializers.CharField()
    customer = serializers.CharField(source="customer.code")
    month = MonthField(help_text="The month that it belongs to: that in which its period ends.")
    first_day = DayField(help_text="The first of the days that it is for.")
    last_day = DayField()
    account = serializers.ChoiceField(LedgerAccount.values)
    code = serializers.CharField(help_text="Your ledger's code, if one is set.")
    plan = serializers.CharField()
    charge = serializers.CharField()
    debit = MoneyField()
    credit = MoneyField()
    kwh = ExactField(help_text="What its charge priced.")
    correction = serializers.BooleanField()


class JournalTotal(Serializer):
    day = DayField()
    account = serializers.ChoiceField(LedgerAccount.values)
    code = serializers.CharField()
    debit = MoneyField(source="debits")
    credit = MoneyField(source="credits")


class DayAndSnapshot(Serializer):
    day = DayField()
    snapshot = serializers.IntegerField(default=None, min_value=0, help_text="Else the latest.")


class _UnbilledFigures(Serializer):
    total = MoneyField(allow_null=True, help_text="Before tax. Null until its job has ended.")
    on_open_days = MoneyField(allow_null=True, help_text="The part that days not yet closed add.")
    estimated_days = serializers.IntegerField(allow_null=True)
    unpriced_days = serializers.IntegerField(allow_null=True, help_text="With nothing to go by.")


class UnbilledRevenue(_UnbilledFigures):
    day = DayField()
    snapshot = serializers.IntegerField()


class KeptValuation(UnbilledRevenue):
    id = serializers.IntegerField()
    job = serializers.IntegerField(source="job_id")


class CustomersUnbilledRevenue(_UnbilledFigures):
    site = serializers.CharField()
    customer = serializers.CharField(source="customer.code")
    first_day = DayField()
    last_day = DayField()


class NewAccountCode(Serializer):
    account = serializers.ChoiceField(LedgerAccount.values)
    charge = serializers.CharField(max_length=64, default="", allow_blank=True)
    code = serializers.CharField(max_length=64, allow_blank=True)


class SetAccountCode(NewAccountCode):
    first_day = DayField()
    set_by = UserField()
    set_at = InstantField()


class AccountingMonth(Serializer):
    month = MonthField()


class ClosedAccountingMonth(AccountingMonth):
    valuation = KeptValuation()
    opening = KeptValuation(allow_null=True, help_text="Only the first month closed has one.")
    closed_by = UserField()
    closed_at = InstantField()


class LastMonthReported(Serializer):
    month = MonthField(default=None, help_text="The last of up to twelve. Else this month.")


class ChargeRevenue(Serializer):
    account = serializers.ChoiceField(LedgerAccount.values)
    plan = serializers.CharField()
    charge = serializers.CharField()
    amount = MoneyField()
    kwh = ExactField(source="charged_kwh")


class PlanRevenue(Serializer):
    plan = serializers.CharField(help_text="Empty for adjustments and write-offs.")
    amount = MoneyField()
    kwh = ExactField(source="energy_kwh")


class RestatedMonth(AccountingMonth):
    amount = MoneyField()


class MonthRevenue(AccountingMonth):
    closed = serializers.BooleanField(source="is_closed")
    billed = MoneyField(help_text="Before tax, as all of these are.")
    restated = MoneyField(help_text="The part that credit notes and replacements make up.")
    written_off = MoneyField()
    on_estimates = MoneyField(help_text="Of first invoices, those that rest on any estimate.")
    percent_estimated = ExactField(allow_null=True)
    unbilled = MoneyField(allow_null=True, help_text="At its end, once it is closed or valued.")
    revenue = MoneyField(allow_null=True, help_text="Billed, plus the growth of what is unbilled.")
    kwh = ExactField(help_text="Supplied on the documents that were issued in it.")
    plans = PlanRevenue(many=True)
    charges = ChargeRevenue(many=True)
    restated_months = RestatedMonth(many=True, help_text="The months that its corrections are of.")


class Journal(ListRoute):
    """Every issued document as balanced entries, in order of number."""

    queryset = journal.ENTRIES
    serializer_class: Any = JournalEntry
    filterset_class = EntryFilters


class JournalTotals(Journal):
    """The journal added up by day, account and code."""

    serializer_class = JournalTotal

    def filter_queryset(self, queryset: Any) -> Any:
        super().filter_queryset(queryset)  # It refuses filters that are not valid.
        return journal.totals_by_day(EntryFilters(self.request.query_params, queryset).to_add_up())


class Unbilled(Route):
    """Unbilled revenue at the end of a day. For thousands of sites, start a valuation instead."""

    @route(takes=DayAndSnapshot, answers=UnbilledRevenue)
    def get(self, data: dict[str, Any]) -> Any:
        return operations.value_now(**data)


class Valuations(ListRoute):
    """Unbilled revenue that workers have valued, and kept customer by customer."""

    roles = operations.MAY_VALUE
    queryset, serializer_class = queries.VALUATIONS, KeptValuation

    @route(takes=DayAndSnapshot, answers=Made)
    def post(self, data: dict[str, Any]) -> Any:
        valuation = operations.start_valuation(**data, by=self.user)
        assert valuation.job
        return started(valuation.job, valuation)


class ValuationDetail(DetailRoute):
    queryset, serializer_class = queries.VALUATIONS, KeptValuation


class ValuationAmounts(ListRoute):
    """A valuation's amount for each site and customer."""

    queryset = UnbilledAmount.objects.select_related("site", "customer").order_by("id")
    serializer_class, filterset_class = CustomersUnbilledRevenue, AmountFilters

    def get_queryset(self) -> Any:
        if getattr(self, "swagger_fake_view", False):
            return self.queryset
        valuation = get_object_or_404(queries.VALUATIONS, pk=self.kwargs["pk"])
        return self.queryset.filter(valuation=valuation)


class AccountCodes(ListRoute):
    """The ledger's codes, newest first. A new one applies to every open month."""

    roles = operations.MAY_KEEP_BOOKS
    queryset, serializer_class = queries.CODES, SetAccountCode

    @route(takes=NewAccountCode, answers=SetAccountCode, status=201)
    def post(self, data: dict[str, Any]) -> Any:
        return operations.set_account_code(**data, by=self.user)


class ClosedMonths(ListRoute):
    """Accounting months whose figures are fixed. They are closed in order, and for good."""

    roles = operations.MAY_KEEP_BOOKS
    queryset, serializer_class = queries.CLOSED_MONTHS, ClosedAccountingMonth

    @route(takes=AccountingMonth, answers=Made)
    def post(self, data: dict[str, Any]) -> Any:
        closed = operations.close_month(**data, by=self.user)
        assert closed.valuation.job
        return started(closed.valuation.job, closed)


class Revenue(ListRoute):
    """What was posted in each accounting month, by plan and charge."""

    queryset = queries.CLOSED_MONTHS.none()
    serializer_class, query_class = MonthRevenue, LastMonthReported

    def get_queryset(self) -> Any:
        if getattr(self, "swagger_fake_view", False):
            return self.queryset
        return report.months(self.query["month"])

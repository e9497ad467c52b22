from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from billing.invoices.documents import pdf, wording
from billing.invoices.engine.bills import Charge, Line
from billing.invoices.models import Invoice
from billing.invoices.operations import actions
from billing.invoices.queries import explanation, lists
from billing.invoices.web.filters import InvoiceFilters
from larkspur.core import documents
from larkspur.core.api.fields import (
    DayField,
    ExactField,
    InstantField,
    MoneyField,
    MonthField,
    UserField,
)
from larkspur.core.api.routes import DetailRoute, ListRoute, Route, Serializer, route
from larkspur.core.refusals import NotFound
from larkspur.core.roles import Role


class InvoiceLineSerializer(Serializer):
    kind = serializers.CharField(help_text=f"One of {', '.join(Charge)}.")
    key = serializers.CharField(source="charge_key", help_text="The key of the plan's charge.")
    description = serializers.CharField()
    step = serializers.IntegerField(allow_null=True, help_text="Counted from 1.")
    working = serializers.CharField(allow_null=True, help_text="How the quantity came about.")
    rate_class = serializers.CharField(source="rate_class.name", allow_null=True)
    first_day = DayField()
    last_day = DayField()
    plan = serializers.CharField(allow_null=True)
    plan_version = serializers.IntegerField(allow_null=True)
    quantity = ExactField(allow_null=True)
    unit = serializers.CharField(allow_blank=True)
    price = ExactField(allow_null=True)
    amount = MoneyField(help_text="Before tax.")
    tax_rate = ExactField(allow_null=True)
    peak_at = serializers.SerializerMethodField()
    adjustment = serializers.IntegerField(allow_null=True, help_text="Its id, for a fee or credit.")

    @extend_schema_field(InstantField(allow_null=True))
    def get_peak_at(self, line: Line) -> str | None:
        at = wording.peak_at(line)
        return at.isoformat() if at else None


class InvoiceSerializer(Serializer):
    number = serializers.IntegerField()
    kind = serializers.CharField(help_text="`invoice` or `credit_note`.")
    site = serializers.CharField(source="site.code")
    customer = serializers.CharField(source="customer.code")
    recipient_name = serializers.CharField()
    recipient_email = serializers.CharField(allow_blank=True)
    recipient_address = serializers.CharField(allow_blank=True)
    month = MonthField()
    first_day = DayField()
    last_day = DayField()
    issued_at = InstantField()
    due_on = DayField(allow_null=True, help_text="Null on a credit note.")
    final = serializers.BooleanField()
    estimated = serializers.BooleanField()
    estimated_intervals = serializers.IntegerField()
    lines = InvoiceLineSerializer(source="bill.lines", many=True)
    subtotal = MoneyField()
    tax = MoneyField()
    total = MoneyField(help_text="Negative on a credit note.")
    written_off = MoneyField(help_text="Tax included. The total is already net of it.")
    snapshot = serializers.IntegerField()
    replaces = serializers.IntegerField(
        source="replaces_id", allow_null=True, help_text="The invoice that it credits or replaces."
    )
    credited = serializers.BooleanField()


class BilledDaySerializer(Serializer):
    day = DayField()
    revision = serializers.IntegerField(source="revision.number")
    quantity = ExactField(help_text="Its share of the line or, for demand, its peak.")
    amount = ExactField(help_text="Its share of the line's amount, before that is rounded.")
    peak_at = InstantField(allow_null=True)
    sets_demand = serializers.BooleanField()
    estimated_intervals = serializers.IntegerField(source="revision.estimated_intervals")
    calendar_version = serializers.IntegerField(source="calendar.history_id", allow_null=True)
    calendar_assertion = serializers.IntegerField(source="calendar.assertion_id", allow_null=True)
    calendar_author = UserField(source="calendar.assertion.author", default=None)


class BilledHalfHourSerializer(Serializer):
    interval_start = InstantField(source="start")
    quantity = ExactField(help_text="Its kWh or, for demand, its kW.")
    price = ExactField(allow_null=True)
    amount = ExactField(allow_null=True, help_text="Null for demand, which one half-hour sets.")
    sets_demand = serializers.BooleanField()


class LineChangeSerializer(Serializer):
    before = InvoiceLineSerializer(allow_null=True)
    after = InvoiceLineSerializer(allow_null=True)
    difference = MoneyField()


class CorrectionCauseSerializer(Serializer):
    cause = serializers.CharField(source="change_set.cause")
    cause_id = serializers.IntegerField(source="change_set.cause_id")
    reason = serializers.CharField(source="change_set.reason")
    first_day = DayField(source="days.first")
    last_day = DayField(source="days.last")


class CorrectionSerializer(Serializer):
    replaces = serializers.IntegerField(source="earlier.number")
    reasons = serializers.ListField(child=serializers.CharField())
    causes = CorrectionCauseSerializer(many=True)
    lines = LineChangeSerializer(many=True)
    tax_difference = MoneyField(allow_null=True)
    difference = MoneyField(allow_null=True)


class QueuedInvoiceMail(Serializer):
    mail = serializers.IntegerField(source="pk", help_text="Follow it at `outbox/ID/`.")


class Invoices(ListRoute):
    """Invoices and credit notes, in the order of their numbers."""

    queryset = lists.invoices().order_by("number")
    serializer_class, filterset_class = InvoiceSerializer, InvoiceFilters


class OneInvoice(DetailRoute):
    """An invoice or credit note."""

    queryset = lists.invoices()
    serializer_class = InvoiceSerializer


class InvoiceFile(Route):
    """The PDF that the customer gets."""

    queryset = lists.invoices()

    @route(answers=documents.PDF)
    def get(self, number: int) -> Any:
        return pdf.as_download(self.object)


class BilledDays(ListRoute):
    """The days behind a line, as they were billed. Lines count from 1."""

    queryset = Invoice.objects.none()
    serializer_class: type[Serializer] = BilledDaySerializer

    def get_queryset(self) -> Any:
        if getattr(self, "swagger_fake_view", False):
            return self.queryset
        document = get_object_or_404(lists.invoices(), number=self.kwargs["number"])
        charged = explanation.line_of(document, self.kwargs["position"])
        return self.parts_of(explanation.LineExplanation(*charged))

    def parts_of(self, explained: explanation.LineExplanation) -> list[Any]:
        return explained.days()


class BilledHalfHours(BilledDays):
    """The half-hours behind one day of a line, each with its price and amount."""

    operation_id = "invoices_lines_half_hours_list"
    serializer_class = BilledHalfHourSerializer

    def parts_of(self, explained: explanation.LineExplanation) -> list[Any]:
        return explained.half_hours(self.kwargs["day"])


class Correction(Route):
    """How a replacement differs from the invoice before it, and why."""

    queryset = lists.invoices()

    @route(answers=CorrectionSerializer)
    def get(self, number: int) -> Any:
        if changed := explanation.what_changed(self.object):
            return changed
        raise NotFound(what=f"earlier invoice that invoice {number} corrects")


class SendAgain(Route):
    """Emails it, as it was issued, to the customer's present address."""

    roles = [Role.BILLING_OPS]
    queryset = lists.invoices()

    @route(answers=QueuedInvoiceMail, status=201)
    def post(self, number: int) -> Any:
        return actions.send_again(document=self.object, by=self.user)

from typing import Any

from rest_framework import serializers

from billing.invoices.operations import actions
from billing.invoices.queries import lists
from billing.invoices.web.filters import HoldFilters, UnbilledFilters, WaitingFilters
from larkspur.core.api.fields import DayField, InstantField, MonthField, ReasonField, UserField
from larkspur.core.api.routes import ListRoute, Route, Serializer, Started, route, started
from larkspur.core.roles import Role


class WaitingInvoiceSerializer(Serializer):
    site = serializers.CharField(source="site.code")
    customer = serializers.CharField(source="customer.code")
    month = MonthField()
    reason = serializers.CharField(help_text="`held`, `undecided` or `unclosed`.")
    detail = serializers.CharField()
    manifest = serializers.IntegerField(allow_null=True)
    since = InstantField()


class UnbilledDaysSerializer(Serializer):
    site = serializers.CharField(source="site.code")
    customer = serializers.CharField(source="customer.code")
    month = MonthField()
    first_day = DayField()
    last_day = DayField()


class DaysToBill(Serializer):
    site = serializers.CharField(required=False, help_text="By default, every site.")
    month = MonthField(required=False, help_text="By default, every month.")


class NewInvoiceHold(Serializer):
    site = serializers.CharField()
    reason = ReasonField()


class InvoiceHoldSerializer(Serializer):
    id = serializers.IntegerField()
    site = serializers.CharField(source="site.code")
    reason = serializers.CharField()
    placed_by = UserField()
    placed_at = InstantField()
    released_by = UserField()
    released_at = InstantField(allow_null=True)


class WaitingInvoices(ListRoute):
    """Invoices that can't go yet, each with the reason found at its last try."""

    queryset = lists.waiting()
    serializer_class, filterset_class = WaitingInvoiceSerializer, WaitingFilters


class RetryWaiting(Route):
    """Issues every waiting invoice that has nothing left to wait for."""

    roles = [Role.BILLING_OPS]

    @route(answers=Started)
    def post(self) -> Any:
        return started(actions.retry_waiting(by=self.user))


class Unbilled(ListRoute):
    """Supplied days that no invoice covers, in months whose bills have been run."""

    queryset = lists.unbilled()
    serializer_class, filterset_class = UnbilledDaysSerializer, UnbilledFilters


class CloseAndBill(Route):
    """Closes the days that are listed as unbilled, and then bills them."""

    roles = [Role.BILLING_OPS, Role.ANALYST]

    @route(takes=DaysToBill, answers=Started)
    def post(self, data: dict[str, Any]) -> Any:
        return started(actions.close_and_bill(**lists.by_code(data), by=self.user))


class Holds(ListRoute):
    """While a site is on hold, nothing is issued for it."""

    roles = [Role.BILLING_OPS]
    queryset = lists.holds()
    serializer_class, filterset_class = InvoiceHoldSerializer, HoldFilters

    @route(takes=NewInvoiceHold, answers=InvoiceHoldSerializer, status=201)
    def post(self, data: dict[str, Any]) -> Any:
        return actions.hold_invoices(**lists.by_code(data), by=self.user)


class ReleaseHold(Route):
    """Ends a hold, and tries at once whatever waited for it."""

    roles = [Role.BILLING_OPS]
    queryset = lists.holds()

    @route(answers=Started)
    def post(self, pk: int) -> Any:
        return started(actions.release_hold(hold=self.object, by=self.user))

from typing import Any

from rest_framework import serializers

from billing.invoices.documents import statements
from billing.invoices.models import StatementCustomer
from billing.invoices.operations.statements import choose_statements
from billing.invoices.queries import lists
from billing.invoices.queries import statements as statement_queries
from billing.invoices.web.filters import StatementFilters
from larkspur.core import documents
from larkspur.core.api.fields import InstantField, MoneyField
from larkspur.core.api.routes import DetailRoute, ListRoute, Route, Serializer, route
from larkspur.core.roles import Role


class StatementSerializer(Serializer):
    id = serializers.IntegerField()
    customer = serializers.CharField(source="customer.code")
    run = serializers.IntegerField(source="run_id")
    invoices = serializers.ListField(source="numbers", child=serializers.IntegerField())
    total = MoneyField()
    issued_at = InstantField()


class StatementCustomerSerializer(Serializer):
    customer = serializers.CharField(source="customer.code")


class StatementChoice(Serializer):
    customer = serializers.CharField()
    wanted = serializers.BooleanField(default=True)


class Statements(ListRoute):
    """Each covers what one bill run issued to one customer."""

    queryset = statement_queries.statements().order_by("id")
    serializer_class, filterset_class = StatementSerializer, StatementFilters


class OneStatement(DetailRoute):
    """A statement."""

    queryset = statement_queries.statements()
    serializer_class = StatementSerializer


class StatementFile(Route):
    """The PDF that the customer gets."""

    queryset = statement_queries.statements()

    @route(answers=documents.PDF)
    def get(self, pk: int) -> Any:
        return statements.as_download(self.object)


class StatementCustomers(ListRoute):
    """The customers who get one statement from each bill run."""

    roles = [Role.BILLING_OPS]
    queryset = StatementCustomer.objects.select_related("customer").order_by("customer_id")
    serializer_class = StatementCustomerSerializer

    @route(takes=StatementChoice, answers=StatementChoice)
    def post(self, data: dict[str, Any]) -> Any:
        choose_statements(**lists.by_code(data), by=self.user)
        return data

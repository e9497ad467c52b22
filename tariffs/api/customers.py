"""The routes of customers and their contact details."""

from typing import Any

from rest_framework import serializers

from larkspur.core.api.fields import ReasonField
from larkspur.core.api.routes import DetailRoute, ListRoute, Serializer, route
from larkspur.core.roles import Role
from tariffs import operations, queries
from tariffs.engine.new_sites import NewCustomer
from tariffs.models import Customer
from tariffs.web.filters import CustomerFilters


class ContactDetails(Serializer):
    name = serializers.CharField(required=False)
    email = serializers.CharField(required=False, allow_blank=True, allow_null=True)
    address = serializers.CharField(required=False, allow_blank=True, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {name: "" if value is None else value for name, value in attrs.items()}


class CustomerSerializer(ContactDetails):
    """A known customer may be sent as its code alone."""

    code = serializers.CharField()

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if isinstance(data, str):
            data = {"code": data}
        details = super().run_validation(data)
        return details and NewCustomer(**details)


class VersionedCustomerSerializer(CustomerSerializer):
    version = serializers.SerializerMethodField()

    def get_version(self, customer: Customer) -> int:
        return queries.version_of(customer)


class ContactChange(ContactDetails):
    version = serializers.IntegerField(required=False, help_text="Refuse if it is not the latest.")
    reason = ReasonField(required=False)


class Customers(ListRoute):
    """List customers. One is created with its first site or when it moves in."""

    queryset = Customer.objects.order_by("code")
    serializer_class, filterset_class = CustomerSerializer, CustomerFilters


class OneCustomer(DetailRoute):
    """Show a customer's contact details, which stand outside every horizon."""

    roles = [Role.BILLING_OPS]
    queryset = Customer.objects.all()
    serializer_class = VersionedCustomerSerializer

    @route(takes=ContactChange, answers=VersionedCustomerSerializer)
    def patch(self, data: dict[str, Any], code: str) -> Any:
        return operations.update_customer(customer=self.object.code, **data, by=self.user)

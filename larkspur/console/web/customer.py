"""A customer's page: the one screen for a phone call."""

from typing import Any

from rest_framework import serializers

from larkspur.console.queries import customer_timeline
from larkspur.core.api.fields import InstantField
from larkspur.core.api.routes import Route, Serializer, route
from tariffs.models import Customer
from tariffs.web.views.customers import CustomerPage


class CustomerOverview(CustomerPage):
    template_name = "console/customer.html"

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"happenings": customer_timeline.of_customer(self.object)}


class CustomerEventSerializer(Serializer):
    at = InstantField()
    title = serializers.CharField()
    details = serializers.ListField(child=serializers.CharField())
    url = serializers.CharField(help_text="Of its page.")


class CustomerEvents(Serializer):
    results = CustomerEventSerializer(many=True)


class CustomerTimeline(Route):
    """A customer's moves, invoices, notices and emails: the latest 100 of each, newest first."""

    queryset = Customer.objects.all()

    @route(answers=CustomerEvents)
    def get(self, code: str) -> Any:
        return {"results": customer_timeline.of_customer(self.object)}

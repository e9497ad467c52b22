from typing import Any

from rest_framework import serializers

from billing.invoices.operations import posting
from larkspur.core.api.fields import DayField
from larkspur.core.api.routes import Route, Serializer, route
from larkspur.core.roles import Role

MOST_AT_ONCE = 50_000


class InvoicesToPost(Serializer):
    numbers = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1), max_length=MOST_AT_ONCE
    )
    posted_on = DayField(required=False, help_text="By default, today.")


class PostedInvoices(Serializer):
    marked = serializers.IntegerField(help_text="How many of them were waiting to be posted.")


class MarkPosted(Route):
    """Records invoices and credit notes as posted. Saying so again changes nothing."""

    roles = [Role.BILLING_OPS]

    @route(takes=InvoicesToPost, answers=PostedInvoices)
    def post(self, data: dict[str, Any]) -> Any:
        return {"marked": posting.mark_posted(**data, by=self.user)}

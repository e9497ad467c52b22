"""What billing ops do with many invoices at once: mark them as posted, and export their lines."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django import forms
from django.contrib.postgres.forms import SimpleArrayField
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict

from billing.invoices.models import Invoice
from billing.invoices.operations import posting
from billing.invoices.queries import lists
from billing.invoices.web.filters import InvoiceFilters
from larkspur.core import clock
from larkspur.core.roles import Role
from larkspur.core.web.actions import FormPage
from larkspur.core.web.downloads import csv_download
from larkspur.core.web.forms import DayField
from larkspur.core.web.lists import selected_ids
from larkspur.core.web.pages import Page

_OF_DOCUMENT = ["Number", "Kind", "Site", "Customer code", "Line"]
_OF_LINE = {
    "Key": "charge_key",
    "Description": "description",
    "Plan": "plan",
    "First day": "first_day",
    "Last day": "last_day",
    "Quantity": "quantity",
    "Unit": "unit",
    "Price": "price",
    "Amount before tax": "amount",
    "Tax rate": "tax_rate",
}


def _matching(query: QueryDict) -> QuerySet[Invoice]:
    filters = InvoiceFilters(query, lists.invoices())
    if not filters.is_valid():
        raise BadRequest("The filters are not valid.")
    found: QuerySet[Invoice] = filters.qs
    return found


class PostedForm(forms.Form):
    """Carries the documents that were shown, so a filter that matches more later adds none."""

    numbers = SimpleArrayField(
        forms.IntegerField(min_value=1, max_value=2**63 - 1),
        required=False,
        widget=forms.HiddenInput,
    )
    posted_on = DayField(label="Day of posting")


class MarkPosted(FormPage):
    """Marks the ticked documents, or all that the filters in `matching` find."""

    template_name = "invoices/posted.html"
    title = button = "Mark as posted"
    done = "Marked as posted: {result:,}."
    roles = [Role.BILLING_OPS]
    parent = ("Invoices", "invoices")
    form_class = PostedForm

    @cached_property
    def numbers(self) -> list[int]:
        query = self.request.GET
        asked: Any = selected_ids(self.request)
        if "matching" in query:
            asked = _matching(QueryDict(query.get("matching"))).values("number")
        return list(posting.to_post().filter(number__in=asked).values_list("number", flat=True))

    def get_initial(self) -> dict[str, Any]:
        return {"numbers": self.numbers, "posted_on": clock.today()}

    def perform(self, data: dict[str, Any]) -> int:
        return posting.mark_posted(**data, by=self.user)


class LinesFile(Page):
    """Gives the lines of every document that the list's filters find, as CSV."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return csv_download(_rows(_matching(request.GET)), "invoice-lines.csv")


def _rows(documents: QuerySet[Invoice]) -> Iterator[list[Any]]:
    yield [*_OF_DOCUMENT, *_OF_LINE]
    for each in documents.iterator(2000):
        heading = [each.number, each.kind, each.site.code, each.customer.code]
        for position, line in enumerate(each.bill.lines, 1):
            yield [*heading, position, *(getattr(line, name) for name in _OF_LINE.values())]

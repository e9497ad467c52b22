"""The pages of unbilled revenue."""

from typing import Any

from django import forms
from django.shortcuts import get_object_or_404

from billing.invoices.books import operations, queries
from billing.invoices.books.models import UnbilledAmount
from billing.invoices.books.web.filters import AmountFilters
from billing.invoices.books.web.report import BOOKS
from larkspur.core import clock
from larkspur.core.engine.halfhours import ONE_DAY
from larkspur.core.web import tables
from larkspur.core.web.actions import FormPage
from larkspur.core.web.forms import DayField
from larkspur.core.web.lists import ListPage


class _UnbilledColumns(tables.Table):
    total = tables.MoneyColumn("Unbilled, before tax")
    on_open_days = tables.MoneyColumn("On open days")
    estimated_days = tables.NumberColumn("Days estimated")
    unpriced_days = tables.NumberColumn("Days not priced")


class ValuationTable(_UnbilledColumns):
    day = tables.DayColumn("At the end of", linkify=True)
    snapshot = tables.NumberColumn()
    closed_month = tables.Column("Closes", orderable=False)

    class Meta:
        sequence = ("day", "...")


class AmountTable(_UnbilledColumns):
    site = tables.Column(linkify=True, order_by="site__code")
    customer = tables.TextColumn(linkify=True, orderable=False)
    first_day = tables.DayColumn("From")
    last_day = tables.DayColumn("To")

    class Meta:
        sequence = ("site", "total", "customer", "first_day", "last_day", "...")


class Valuations(ListPage):
    title = "Unbilled revenue"
    intro = "What customers had used by the end of a day, and not been invoiced for."
    parent = BOOKS
    queryset, table_class = queries.VALUATIONS, ValuationTable
    actions = ["valuation-add"]
    empty = "Value a day, or close an accounting month."


class ValuationPage(ListPage):
    parent = ("Unbilled revenue", "valuations")
    template_name = "books/valuation.html"
    table_class, filterset_class = AmountTable, AmountFilters
    title = "Unbilled at the end of {object.day.day} {object.day:%b %Y}"
    empty = "No customer has days that were still to be invoiced."

    def get_object(self) -> Any:
        return get_object_or_404(queries.VALUATIONS, pk=self.kwargs["pk"])

    def get_queryset(self) -> Any:
        amounts = UnbilledAmount.objects.filter(valuation=self.object)
        return amounts.select_related("site", "customer").order_by("-total", "id")


class ValuationForm(forms.Form):
    day = DayField(help_text="Unbilled revenue is taken at the end of this day.")
    snapshot = forms.IntegerField(
        required=False, min_value=0, help_text="Leave it empty for the latest figures."
    )


class AddValuation(FormPage):
    title = button = "Value unbilled revenue"
    parent = ("Unbilled revenue", "valuations")
    roles = operations.MAY_VALUE
    form_class = ValuationForm

    def get_initial(self) -> dict[str, Any]:
        return {"day": clock.today() - ONE_DAY} | super().get_initial()

    def perform(self, data: dict[str, Any]) -> Any:
        return operations.start_valuation(**data, by=self.user)

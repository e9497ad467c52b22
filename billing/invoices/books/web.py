"""The pages of the books: the report, the journal, unbilled revenue, codes and months."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django import forms
from django.shortcuts import get_object_or_404
from django.urls import reverse

from billing.invoices.books import operations, queries
from billing.invoices.books.models import LedgerAccount, UnbilledAmount
from billing.invoices.books.queries import MonthReport
from billing.invoices.web.tables import MonthColumn
from larkspur.core import clock
from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.halfhours import ONE_DAY
from larkspur.core.engine.units import plain
from larkspur.core.models import Installation
from larkspur.core.web import filters, tables
from larkspur.core.web.actions import FormPage
from larkspur.core.web.charts import Chart, Series
from larkspur.core.web.forms import DayField, MonthField
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Page

BOOKS = ("Revenue", "revenue")
_MOST_PLANS_CHARTED = 6


class EntryFilters(filters.FilterSet):
    first_day = filters.SinceFilter("issued_at", label="From")
    last_day = filters.UntilFilter("issued_at", label="To")
    account = filters.ChoiceFilter(label="Account", choices=LedgerAccount.choices)
    plan = filters.CharFilter(label="Plan", lookup_expr="iexact")
    charge = filters.CharFilter(label="Charge", lookup_expr="iexact")
    month = filters.MonthFilter(label="Belongs to")
    document = filters.IntegerFilter("document_id", label="Document")
    correction = filters.YesNoFilter(label="Correction")
    estimated = filters.YesNoFilter(label="Estimated")


class AmountFilters(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site")


class EntryTable(tables.Table):
    day = tables.DayColumn("Posted", orderable=False)
    document_id = tables.Column(
        "Document", linkify=lambda value: f"/invoices/{value}/", orderable=False
    )
    site = tables.Column(linkify=True, orderable=False)
    month = MonthColumn("Belongs to", orderable=False)
    account = tables.Column(orderable=False)
    code = tables.Column(orderable=False)
    plan = tables.Column(orderable=False)
    charge = tables.Column(orderable=False)
    debit = tables.MoneyColumn(orderable=False)
    credit = tables.MoneyColumn(orderable=False)

    def value_account(self, record: Any) -> str:
        return str(record.account)


def _entries_of(record: dict[str, Any]) -> str:
    days = f"first_day={record['day']}&last_day={record['day']}"
    return f"{reverse('journal')}?{days}&account={record['account']}"


class DayTotalTable(tables.Table):
    day = tables.DayColumn("Posted")
    account = tables.Column(linkify=_entries_of)
    code = tables.Column()
    debits = tables.MoneyColumn("Debit")
    credits = tables.MoneyColumn("Credit")

    def render_account(self, value: str) -> str:
        return str(LedgerAccount(value).label)

    def value_account(self, value: str) -> str:
        return value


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
        sequence = ("site", "customer", "first_day", "last_day", "...")


class CodeTable(tables.Table):
    account = tables.Column()
    charge = tables.Column(default="Any")
    code = tables.Column(default="None")
    set_by = tables.UserColumn("set_by")
    set_at = tables.InstantColumn("Set")


class _ChosenMonth(forms.Form):
    month = MonthField()


class Report(Page):
    title = "Revenue"
    intro = "What was billed in each accounting month, before tax. A figure opens its rows."
    template_name = "books/report.html"

    def facts(self) -> dict[str, Any]:
        chosen = _ChosenMonth(self.request.GET)
        months = queries.report(chosen.cleaned_data["month"] if chosen.is_valid() else None)
        if not months:
            return {}
        is_full = len(months) == queries.MONTHS_REPORTED
        return {
            "months": months,
            "earlier": add_months(months[0].month, -1) if is_full else None,
            "period": f"first_day={months[0].days.first}&last_day={months[-1].days.last}",
            "charges": queries.by_charge(months),
            "billed": _by_plan(months, "amount", "Billed", Installation.objects.get().currency),
            "energy": _by_plan(months, "energy_kwh", "Energy charged", "kWh"),
        }


def _by_plan(months: Sequence[MonthReport], figure: str, title: str, unit: str) -> Chart:
    """Return a chart stacked by plan, with the smaller plans and the adjustments taken together."""
    largest = sorted(queries.by_charge(months), key=lambda row: -abs(row[figure]))
    plans = list(dict.fromkeys(row["plan"] for row in largest if row["plan"]))[:_MOST_PLANS_CHARTED]

    def series(label: str, included: Any) -> Series:
        sums = ([f[figure] for f in month.figures if included(f["plan"])] for month in months)
        return Series(label, [plain(sum(values)) if values else None for values in sums])

    other = series("Other", lambda plan: plan not in plans)
    return Chart(
        title=f"{title} by month and plan",
        unit=unit,
        labels=[f"{month.month:%b %Y}" for month in months],
        series=[*(series(plan, plan.__eq__) for plan in plans), *[other] * any(other.values)],
        links=[
            f"{reverse('journal')}?first_day={month.days.first}&last_day={month.days.last}"
            for month in months
        ],
        x_title="Month",
    )


class Journal(ListPage):
    title = "Journal"
    intro = "Every issued document as balanced entries, posted on the day of its issue."
    parent = BOOKS
    template_name = "books/journal.html"
    queryset = queries.ENTRIES
    table_class: Any = EntryTable
    filterset_class = EntryFilters
    empty = "Run bills, and each invoice and credit note will be posted here."


class JournalTotals(Journal):
    title = "Journal by day and account"
    intro = "The same entries added up, as a general ledger takes them."
    table_class = DayTotalTable

    def summarise(self, records: Any) -> Any:
        return queries.totals_by_day(records)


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


class Codes(ListPage):
    title = "Account codes"
    intro = "Your ledger's codes, newest first. A charge's own code beats that of its account."
    parent = BOOKS
    queryset, table_class = queries.CODES, CodeTable
    actions = ["account-code-add"]
    empty = "Set a code for each account, and for any charge that needs one of its own."


class CodeForm(forms.Form):
    account = forms.ChoiceField(choices=LedgerAccount.choices, initial=LedgerAccount.REVENUE)
    charge = forms.CharField(
        required=False,
        max_length=64,
        help_text="Its key as the journal shows it, such as peak. Empty for the whole account.",
    )
    code = forms.CharField(required=False, max_length=64, help_text="Empty to remove the code.")


class SetCode(FormPage):
    title = "Set an account code"
    intro = "It applies to every open month. Closed months keep the codes that they had."
    parent = ("Account codes", "account-codes")
    roles = operations.MAY_KEEP_BOOKS
    form_class = CodeForm
    done = "The code is set."

    def perform(self, data: dict[str, Any]) -> Any:
        return operations.set_account_code(**data, by=self.user)


class CloseMonth(FormPage):
    title = "Close an accounting month"
    parent = BOOKS
    roles = operations.MAY_KEEP_BOOKS
    form_class = _ChosenMonth
    button = "Close this month"
    done = "{result} is closed."
    consequences_template = "books/_close.html"

    def get_initial(self) -> dict[str, Any]:
        last: date = add_months(clock.today().replace(day=1), -1)
        return {"month": queries.first_open_month() or last} | super().get_initial()

    def consequences(self, data: dict[str, Any]) -> dict[str, Any]:
        operations.require_closable(month := data["month"])
        return {"report": MonthReport(month, queries.posted_in(month), None, None)}

    def perform(self, data: dict[str, Any]) -> Any:
        return operations.close_month(**data, by=self.user)

    def get_success_url(self, result: Any) -> str:
        return str(result.valuation.get_absolute_url())

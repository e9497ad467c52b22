"""The pages of the journal, and of the ledger's codes."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.urls import reverse

from billing.invoices.books import operations
from billing.invoices.books.models import LedgerAccount
from billing.invoices.books.queries import journal
from billing.invoices.books.web.filters import EntryFilters
from billing.invoices.books.web.report import BOOKS
from billing.invoices.web.tables import MonthColumn
from larkspur.core.engine.units import plain
from larkspur.core.web import markup, tables
from larkspur.core.web.actions import FormPage
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Page


class EntryTable(tables.Table):
    """The columns that are not visible are in the CSV."""

    day = tables.DayColumn("Posted")
    document_id = tables.Column("Document", linkify=lambda value: f"/invoices/{value}/")
    site = tables.Column(linkify=True, attrs={"td": {"class": "text-nowrap"}})
    month = MonthColumn("Belongs to")
    account = tables.Column()
    code = tables.Column()
    plan = tables.Column()
    charge = tables.Column()
    debit = tables.MoneyColumn()
    credit = tables.MoneyColumn()
    kwh = tables.NumberColumn("kWh", convert=plain)
    customer = tables.Column("Customer", accessor="customer__code", visible=False)
    first_day = tables.DayColumn("First day", visible=False)
    last_day = tables.DayColumn("Last day", visible=False)

    class Meta:
        orderable = False

    def value_account(self, record: Any) -> str:
        return str(record.account)

    def render_debit(self, value: Any, column: Any) -> str:
        return str(column.render(value)) if value else ""

    render_credit = render_debit

    def render_kwh(self, value: Any) -> str:
        return markup.figure(plain(value)) if value else ""

    def value_debit(self, value: Any, column: Any) -> str:
        return str(column.value(value))

    value_credit = value_kwh = value_debit


def _entries_of(record: dict[str, Any]) -> str:
    query = {"first_day": record["day"], "last_day": record["day"], "account": record["account"]}
    return f"{reverse('journal')}?{urlencode(query)}"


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


class Journal(ListPage):
    title = "Journal"
    intro = "Every issued document as balanced entries, posted on the day of its issue."
    parent = BOOKS
    template_name = "books/journal.html"
    queryset = journal.ENTRIES
    table_class: Any = EntryTable
    filterset_class = EntryFilters
    empty = "Run bills, and each invoice and credit note will be posted here."

    @property
    def to_add_up(self) -> Any:
        assert isinstance(self.filterset, EntryFilters)
        return self.filterset.to_add_up()

    def facts(self) -> dict[str, Any]:
        # The energy supplied is a plan's, and can't be divided among its charges.
        shows_energy = not self.request.GET.get("charge")
        return {"totals": journal.totals(self.to_add_up), "shows_energy": shows_energy}


class JournalTotals(Journal):
    title = "Journal by day and account"
    intro = "The same entries added up, as a general ledger takes them."
    table_class = DayTotalTable

    def summarise(self, records: Any) -> Any:
        return journal.totals_by_day(self.to_add_up)


class Codes(Page):
    title = "Account codes"
    intro = "Your ledger's code for each account. A charge with none of its own takes revenue's."
    parent = BOOKS
    template_name = "books/codes.html"

    def facts(self) -> dict[str, Any]:
        return {"codings": journal.codings()}


def _charges() -> list[tuple[str, str]]:
    keys = journal.charge_keys().items()
    return [("", "The whole account"), *((k, f"{k} ({name})" if name else k) for k, name in keys)]


class CodeForm(forms.Form):
    account = forms.ChoiceField(choices=LedgerAccount.choices, initial=LedgerAccount.REVENUE)
    charge = forms.ChoiceField(
        choices=_charges, required=False, help_text="Only revenue is divided by charge."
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

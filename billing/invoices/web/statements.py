from typing import Any

from django import forms
from django.http import HttpRequest

from billing.invoices.documents import statements
from billing.invoices.operations.statements import choose_statements
from billing.invoices.queries import lists
from billing.invoices.queries import statements as statement_queries
from billing.invoices.web.filters import StatementFilters
from billing.invoices.web.tables import StatementTable
from larkspur.core.roles import Role
from larkspur.core.web.actions import FormPage
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Page
from tariffs.models import Customer
from tariffs.web.forms.base import CodeField

STATEMENTS = ("Statements", "statements")


class StatementList(ListPage):
    template_name = "invoices/list.html"
    title = "Statements"
    intro = "A customer with several sites can get one statement and one email from each bill run."
    queryset = statement_queries.statements()
    table_class, filterset_class = StatementTable, StatementFilters
    actions = ["statements-choose"]
    empty = "The next bill run issues one to each customer who has been chosen to get them."


class StatementPage(Page):
    template_name = "invoices/statement.html"
    queryset = statement_queries.statements()
    parent = STATEMENTS

    def facts(self) -> dict[str, Any]:
        return {
            "covered": lists.invoices().filter(number__in=self.object.numbers).reverse(),
            "mails": statement_queries.emails_of([self.object.pk]),
        }


class StatementFile(Page):
    queryset = statement_queries.statements()

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return statements.as_download(self.object)


class ChoiceForm(forms.Form):
    customer = CodeField(label="Customer code")
    wanted = forms.BooleanField(
        label="Send one statement",
        required=False,
        initial=True,
        help_text="Clear it to go back to an email for each invoice.",
    )


class ChooseStatements(FormPage):
    title = "Choose who gets statements"
    intro = "It applies from the next bill run. Each site still has its own invoice."
    done = "Saved for {result}."
    roles = [Role.BILLING_OPS]
    form_class = ChoiceForm
    success_url = "statements"
    parent = STATEMENTS

    def perform(self, data: dict[str, Any]) -> Customer:
        return choose_statements(**lists.by_code(data), by=self.user)

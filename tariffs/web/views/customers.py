"""The pages of customers."""

from typing import Any

from larkspur.core.roles import Role
from larkspur.core.web.actions import FormPage
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Page
from tariffs import operations, queries
from tariffs.models import Customer
from tariffs.queries import history
from tariffs.web.filters import CustomerFilters
from tariffs.web.forms.sites import ContactForm
from tariffs.web.tables import CustomerTable, OccupancyTable

_MOST_CONTRACTS_SHOWN = 100


class CustomerList(ListPage):
    title = "Customers"
    queryset = Customer.objects.order_by("code")
    table_class, filterset_class = CustomerTable, CustomerFilters
    empty = "A customer is created with its first site, or when it moves into one."


class CustomerPage(Page):
    template_name = "tariffs/customer.html"
    parent = ("Customers", "customers")
    queryset = Customer.objects.all()

    def facts(self) -> dict[str, Any]:
        contracts = queries.contracts().filter(customer=self.object).reverse()
        return {
            "contracts": OccupancyTable(list(contracts[:_MOST_CONTRACTS_SHOWN])),
            "contract_count": contracts.count(),
            "changes": history.contact_changes(self.object),
        }


class EditContact(FormPage):
    title = "Edit contact details"
    intro = "Invoices and notices that have been issued stay as they are."
    roles = [Role.BILLING_OPS]
    parent = ("Customers", "customers")
    queryset = Customer.objects.all()
    form_class = ContactForm
    done = "Saved the details of {result}."

    def get_initial(self) -> dict[str, Any]:
        latest = self.object.history.order_by("-history_id").first()
        return vars(latest) | {"version": latest.history_id}

    def perform(self, data: dict[str, Any]) -> Any:
        return operations.update_customer(customer=self.object.code, **data, by=self.user)

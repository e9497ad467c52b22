"""The invoice list's filters and its two CSVs, and a customer's page."""

from decimal import Decimal as D

import pytest

from tests.clients import browsing, calling, csv_rows, every_result
from tests.invoices.factories import bill, documents, end_of_june

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture(autouse=True)
def billed(db):
    end_of_june("A", "B")
    bill()


def exported(url):
    header, *rows = csv_rows(browsing("auditor").get(url))
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_one_csv_has_the_documents_and_another_their_lines():
    [invoice] = exported("/invoices/?site=A&export=csv")
    lines = exported("/invoices/lines/?site=A")

    assert (invoice["Kind"], invoice["Customer code"], invoice["Replaces"]) == (
        "invoice",
        "C-A",
        "",
    )
    assert {line["Number"] for line in lines} == {invoice["Number"]}
    assert sum(D(line["Amount before tax"]) for line in lines) == D("10.60")
    assert (lines[0]["Key"], lines[0]["Quantity"], lines[0]["Unit"]) == ("off_peak", "18", "kWh")


def test_invoices_are_found_by_the_customers_name_and_the_day_of_issue():
    issued = documents()[0].issued_at.date()

    def sites(query):
        return [
            row["site"] for row in every_result(calling("auditor"), f"/api/v1/invoices/?{query}")
        ]

    assert sites("q=customer+c-b") == ["B"]
    assert sites(f"issued_from={issued}&issued_until={issued}") == ["A", "B"]
    assert sites("issued_until=2026-06-30") == sites("issued_from=2026-08-01") == []


def test_a_customers_page_has_their_own_supply_invoices_and_emails_in_order():
    events = calling("auditor").get("/api/v1/customers/C-A/timeline/").json()["results"]

    assert [event["title"].split(":")[0] for event in events] == [
        "Email",
        "Invoice 1",
        "Supply begins at A, on plan FLEX",
    ]
    assert "Sent, to ca@example.com." in browsing("auditor").get("/customers/C-A/").text

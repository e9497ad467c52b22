import pytest

from billing.invoices.documents import statements
from billing.invoices.models import Statement
from larkspur.core.outbox.documents import KINDS
from larkspur.core.outbox.models import Mail
from larkspur.core.outbox.operations import sending
from tests.clients import browsing, calling, every_result, pdf_text
from tests.invoices.factories import bill, end_of_june, totals

pytestmark = pytest.mark.django_db


def wanted_by(customer, wanted=True):
    sent = {"customer": customer, "wanted": wanted}
    answer = calling("billing_ops").post("/api/v1/statement-customers/", sent, format="json")
    assert answer.status_code == 200


def attached():
    mails = Mail.objects.filter(kind__in=["invoice", "statement"]).order_by("id")
    return [[file.filename for file in KINDS[mail.kind].attachments(mail)] for mail in mails]


def test_one_statement_and_one_email_cover_a_customers_sites():
    end_of_june("A", "B", customer="CHAIN")
    wanted_by("CHAIN")

    bill(dry_run=True), bill(), bill()

    (statement,) = every_result(calling("auditor"), "/api/v1/statements/")
    pages, url = browsing("auditor"), f"/statements/{statement['id']}/"
    assert (totals(), statement["invoices"], statement["total"]) == (["11.66"] * 2, [1, 2], "23.32")
    assert attached() == [[f"statement-{statement['id']}.pdf", "invoice-1.pdf", "invoice-2.pdf"]]
    assert "Total 23.32 AUD" in pdf_text(pages.get(f"{url}pdf/").getvalue())
    assert all("chain@example.com" in pages.get(page).text for page in (url, "/invoices/2/"))
    assert "Being written" not in pages.get("/invoices/2/").text
    assert "23.32" in pages.get("/statements/").text


@pytest.mark.parametrize(("codes", "wanted"), [("A", True), ("AB", False)])
def test_a_lone_invoice_and_those_of_other_customers_go_by_themselves(codes, wanted):
    end_of_june(*codes, customer="CHAIN")
    wanted_by("CHAIN")
    wanted_by("CHAIN", wanted)

    bill()

    assert attached() == [[f"invoice-{number}.pdf"] for number in range(1, len(codes) + 1)]
    assert not Statement.objects.exists()


def test_a_long_statement_is_sent_in_parts(monkeypatch):
    monkeypatch.setattr(statements, "MOST_ATTACHED", 2)
    end_of_june(*"ABC", customer="CHAIN")
    browsing("billing_ops").post("/statements/choose/", {"customer": "CHAIN", "wanted": "on"})

    bill()

    invoices = [files[1:] for files in attached()]
    assert invoices == [["invoice-1.pdf", "invoice-2.pdf"], ["invoice-3.pdf"]]


def test_the_invoices_of_a_statement_that_was_refused_are_to_be_posted(monkeypatch):
    monkeypatch.setattr(sending, "send_some", lambda mail_ids: None)
    end_of_june("A", "B", customer="CHAIN")
    wanted_by("CHAIN")
    bill()
    api, to_post = calling("auditor"), "/api/v1/invoices/?by_post=true"
    assert every_result(api, to_post) == []

    Mail.objects.update(state="refused")

    assert [invoice["number"] for invoice in every_result(api, to_post)] == [1, 2]

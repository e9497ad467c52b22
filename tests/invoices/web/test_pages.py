import email.policy

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from billing.invoices.operations import actions
from larkspur.core.outbox.models import Mail
from tariffs import operations as tariffs
from tariffs.models import Site
from tests.clients import browsing, calling, csv_rows, pdf_text
from tests.invoices.factories import bill, documents, end_of_june, rebilled_june
from tests.rating.factories import close
from tests.tariffs.factories import SETUP, day, site

pytestmark = pytest.mark.django_db
HOSTILE = '=cmd|"/C calc"!A0 <b>Żółć</b> & <img src="x"/> ../../x\r\nBcc: all@example.com'


def test_a_hostile_name_stays_text_everywhere():
    end_of_june("A")
    tariffs.update_customer(customer="C-A", name=HOSTILE, address="<br/>1 & 2 High St", **SETUP)
    bill()
    client = browsing("auditor")

    file = client.get("/invoices/1/pdf/")
    eml = client.get(f"/outbox/{Mail.objects.get(kind='invoice').pk}/eml/").getvalue()
    mail = email.message_from_bytes(eml, policy=email.policy.default)

    assert file["Content-Disposition"] == 'attachment; filename="invoice-1.pdf"'
    assert [to.addr_spec for to in mail["To"].addresses] == ["ca@example.com"]
    assert mail["Bcc"] is None
    assert [part.get_filename() for part in mail.iter_attachments()] == ["invoice-1.pdf"]
    assert csv_rows(client.get("/invoices/?export=csv"))[1][2].startswith("'=cmd")
    for url in ("/invoices/", "/invoices/1/"):
        page = client.get(url).text
        assert "&lt;b&gt;Żółć" in page and "<b>Żółć" not in page
    printed = pdf_text(file.getvalue())
    assert "<b>Żółć</b>" in printed and "<br/>1 & 2 High St" in printed


def test_the_export_keeps_a_credit_a_number():
    rebilled_june()

    header, row = csv_rows(browsing("auditor").get("/invoices/?export=csv&kind=credit_note"))

    exported = dict(zip(header, row, strict=True))
    assert (exported["Number"], exported["Month"], exported["Total"]) == ("3", "2026-06", "-11.66")


def test_no_list_asks_more_for_more_rows():
    def add(*codes):
        for code in codes:
            site(code, first_day="2026-06-29")
            held = site(f"{code}-HELD", first_day="2026-06-29")
            actions.hold_invoices(site=held, reason="In dispute", by=None)
        close("2026-06-29", "2026-06-30")
        bill()
        return bill(dry_run=True)

    def queries_made(run):
        pages = ["invoices/", "invoices/waiting/", "invoices/holds/", "bill-runs/"]
        routes = ["invoices/", "waiting-invoices/", "invoice-holds/", "bill-runs/"]
        counts = []
        for path in [*pages, f"bill-runs/{run.pk}/"]:
            counts.append(counted(client, f"/{path}"))
        return counts + [counted(program, f"/api/v1/{path}") for path in routes]

    def counted(client, url):
        with CaptureQueriesContext(connection) as made:
            assert client.get(url).status_code == 200
        return len(made)

    end_of_june("A")
    client, program = browsing("billing_ops"), calling("billing_ops")
    run = add("B")
    queries_made(run)

    assert queries_made(run) == queries_made(add("C", "D", "F"))


def test_a_final_bill_is_shown_before_it_takes_a_number():
    end_of_june("A")
    tariffs.end_supply(site="A", last_day=day("2026-06-30"), **SETUP)
    client = browsing("billing_ops")

    shown = client.post("/invoices/final/", {"site": "A"})
    assert "11.66" in shown.text and documents() == []
    digest = shown.context["confirmation"].digest

    done = client.post("/invoices/final/", {"site": "A", "previewed": digest, "confirm": ""})
    assert done.url == "/invoices/1/" and documents()[0].final


def test_the_site_panel_shows_its_documents_and_its_hold():
    rebilled_june()
    held = Site.objects.get(code="E")
    actions.hold_invoices(site=held, reason="In dispute", by=None)

    panel = browsing("billing_ops").get(held.get_absolute_url()).text

    assert all(words in panel for words in ("In dispute", "Credit note 3", "16.39", "Release"))

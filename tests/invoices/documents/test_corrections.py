"""What customers and billing ops are told when an invoice is corrected."""

import pytest

from billing.invoices.operations import actions
from larkspur.core import jobs
from larkspur.core.documents.operations import set_retailer
from larkspur.core.outbox.documents import KINDS
from larkspur.core.outbox.models import Mail
from tariffs import operations as tariffs
from tariffs.models import Site
from tests.clients import browsing
from tests.invoices.factories import (
    NEWCOMER,
    bill,
    documents,
    end_of_june,
    rebilled_june,
    reread,
    restate,
)
from tests.replays.factories import publish
from tests.tariffs.factories import SETUP, day

pytestmark = pytest.mark.django_db


def emails():
    return list(Mail.objects.filter(kind="invoice").order_by("id"))


def files(mail):
    return [file.filename for file in KINDS[mail.kind].attachments(mail)]


def words(mail):
    return mail.body.replace("\N{NO-BREAK SPACE}", " ")


def test_a_correction_is_one_email_with_both_documents():
    set_retailer(name="Banksia Power", how_to_pay="BPAY 1234", by=None)
    rebilled_june()

    *_, first, correction = emails()

    assert (files(first), files(correction)) == (
        ["invoice-2.pdf"],
        ["invoice-4.pdf", "credit-note-3.pdf"],
    )
    assert "is 4.73 AUD more" in correction.subject
    _, lead, attached, pay, signed = words(correction).split("\n\n")
    assert lead.startswith(
        "Your corrected bill is 4.73 AUD more than invoice 2. Actual readings have replaced"
    )
    assert "with credit note 3" in attached and "comes to 16.39 AUD, GST included" in attached
    assert (pay, signed) == (
        "Please pay by 25 Jul 2026, and quote C-E-4.\nBPAY 1234",
        "Banksia Power",
    )
    assert correction.get_absolute_url() in browsing("auditor").get("/invoices/3/").text


def test_days_that_pass_to_another_customer_show_neither_the_others_document():
    end_of_june("A")
    bill()
    moved_in = {"first_day": day("2026-06-29"), "customer": NEWCOMER}
    tariffs.set_contract(site="A", plan="FLEX", **moved_in, **SETUP)

    publish(restate())

    assert [(mail.to_address, files(mail)) for mail in emails()[1:]] == [
        ("ca@example.com", ["credit-note-2.pdf"]),
        ("new@example.com", ["invoice-3.pdf"]),
    ]
    copy = words(actions.send_again(document=documents()[0], by=None))
    assert "credited in full by credit note 2" in copy and "replaced it" not in copy


def test_a_credited_invoice_that_is_sent_again_says_so():
    rebilled_june()

    copy = actions.send_again(document=documents("E")[0], by=None)

    assert "since credited" in copy.subject and files(copy) == ["invoice-2.pdf"]
    assert "credit note 3 on 4 Jul 2026. Please don't pay it. Invoice 4 replaced it." in words(copy)
    assert "Please pay" not in copy.body


def test_an_invoice_whose_correction_is_on_hold_says_so_and_is_not_counted_as_replaced():
    end_of_june("A")
    bill()
    hold = actions.hold_invoices(site=Site.objects.get(), reason="In dispute", by=None)
    client, waiting = browsing("auditor"), "A correction of this invoice is waiting"
    assert waiting not in client.get("/invoices/1/").text

    manifest = reread("2026-06-29", "10.5")
    assert "1 invoice waiting to be replaced" in client.get(manifest.get_absolute_url()).text
    publish(manifest)

    assert waiting in client.get("/invoices/1/").text
    assert "1 invoice waiting to be replaced" in client.get(manifest.get_absolute_url()).text

    actions.release_hold(hold=hold, by=None)
    jobs.drain()

    assert waiting not in client.get("/invoices/1/").text
    assert "1 invoice replaced" in client.get(manifest.get_absolute_url()).text

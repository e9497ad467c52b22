"""Letters of every kind print as one PDF, and are marked as posted together."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from billing.notices.models import NoticeError
from larkspur.core import jobs
from tariffs import operations as tariffs
from tariffs.operations import NewCustomer
from tests.clients import browsing, calling, every_result
from tests.factories import at
from tests.invoices.factories import bill, end_of_june, reread
from tests.notices.factories import BY_POST, complete, notice, request, run, sites_with_peaks
from tests.replays.factories import publish
from tests.tariffs.factories import SETUP, day

pytestmark = pytest.mark.usefixtures("db")


def ops(path, body=None):
    return calling("billing_ops").post(f"/api/v1/{path}", body).json()


def printed(batch):
    file = calling("billing_ops").get(f"/api/v1/letter-batches/{batch['id']}/pdf/").getvalue()
    return " ".join(page.extract_text() for page in PdfReader(BytesIO(file)).pages)


def to_post():
    found = every_result(calling("auditor"), "/api/v1/invoices/?by_post=true")
    return sorted(invoice["site"] for invoice in found)


def test_invoices_leave_the_list_once_posted_and_a_later_address_gets_a_cover_sheet():
    end_of_june("A", "B", "C", "D")
    for code, address in (("A", "1 First Street"), ("B", ""), ("C", "")):
        tariffs.update_customer(customer=f"C-{code}", email="", address=address, **SETUP)
    bill()
    tariffs.update_customer(customer="C-B", address="2 Second Street", **SETUP)

    batch = ops("letter-batches/")

    assert batch["letters"] == {"invoice": [1, 2]}
    assert "1 First Street" in printed(batch) and "2 Second Street" in printed(batch)
    assert ops("letter-batches/")["code"] == "no_letters"
    assert to_post() == ["A", "B", "C"]
    assert ops(f"letter-batches/{batch['id']}/posted/")["warnings"] == []
    assert to_post() == ["C"]
    assert "1 invoice</a> can't be posted" in browsing("auditor").get("/letters/").text
    assert ops("invoices/posted/", {"numbers": [1, 3, 4]}) == {"marked": 1}
    assert to_post() == []


def test_notices_and_retractions_go_with_the_dates_on_their_letters():
    other = NewCustomer("C-OTHER", "Other Laundry", "", "2 Suds Lane")
    sites_with_peaks(A="12", B="13", customers={"A": BY_POST, "B": other})
    run()
    ops("notices/posted/", {"notices": [notice("A").pk]})
    complete(request("A"))
    batch = ops("letter-batches/")
    assert "Retraction of our notice" in printed(batch) and "On 4 Aug 2026" in printed(batch)
    at("2026-07-23T10:00")
    url = f"letter-batches/{batch['id']}/posted/"
    assert ops(url, {"posted_on": "2026-07-23"})["code"] == "printed_for_another_day"
    assert NoticeError.objects.get().posted_at is None

    assert ops(url)["batch"]["posted_on"] == "2026-07-21"

    assert notice("B").effective_on == day("2026-08-04") and NoticeError.objects.get().posted_at
    assert ops(url)["code"] == "batch_closed"


def test_a_cancelled_batch_is_printed_again_and_a_letter_that_lapsed_is_named():
    sites_with_peaks(A="12", customers={"A": BY_POST})
    run()
    ops(f"letter-batches/{ops('letter-batches/')['id']}/cancel/")
    again = ops("letter-batches/")
    tariffs.move_out(site="A", last_day=day("2026-07-25"), **SETUP)
    jobs.drain()

    [warning] = ops(f"letter-batches/{again['id']}/posted/")["warnings"]

    assert warning == f"Notice {notice('A').pk} was no longer waiting to be posted."


def test_an_invoice_that_was_credited_before_it_was_posted_says_not_to_pay():
    end_of_june("A")
    tariffs.update_customer(customer="C-A", email="", address="1 First Street", **SETUP)
    bill()
    publish(reread("2026-06-30", "2"))

    words = " ".join(printed(ops("letter-batches/")).split())

    assert words.count("Please don't pay it. Invoice 3 replaced it.") == 1

"""What a customer was sent stays as it was, and a letter's dates are those that they saw."""

from decimal import Decimal

import pytest
from django.db import DatabaseError

from billing.notices import operations
from billing.notices.documents import letters
from billing.notices.documents.wording import Wording
from billing.notices.models import NoticeError
from larkspur.core import jobs
from tariffs import operations as tariffs
from tariffs.operations import NewCustomer
from tests.clients import browsing, calling, pdf_text
from tests.factories import at
from tests.notices.factories import (
    BY_POST,
    complete,
    notice,
    plan_on,
    request,
    run,
    sites_with_peaks,
)
from tests.support.mail import parsed
from tests.tariffs.factories import SETUP, day, plan

pytestmark = [pytest.mark.usefixtures("db"), pytest.mark.full(after=3)]


def download(path, role="billing_ops"):
    return calling(role).get(f"/api/v1/{path}").getvalue()


def post(**details):
    body = {"notices": [notice("A").pk], **details}
    return calling("billing_ops").post("/api/v1/notices/posted/", body).json()


def printed_on_21_july():
    sites_with_peaks(A="12", customers={"A": BY_POST})
    run()
    printed = download(f"notices/{notice('A').pk}/pdf/")
    at("2026-07-23T10:00")
    return printed


def retraction_to_post():
    printed_on_21_july()
    post()
    complete(request("A"))
    return NoticeError.objects.get()


@pytest.mark.parametrize("details", [{}, {"posted_on": "2026-07-21"}])
def test_a_letter_marked_two_days_after_printing_keeps_the_dates_that_it_showed(details, settings):
    printed = printed_on_21_july()
    download(f"notices/{notice('A').pk}/pdf/", "auditor")
    settings.LARKSPUR_RETAILER_NAME = "Another Name"
    tariffs.update_customer(customer="C-POST", address="9 New Road", **SETUP)

    [posted] = post(**details)["results"]

    assert "On 4 Aug 2026" in pdf_text(printed)
    assert (posted["sent_at"][:10], posted["effective_on"]) == ("2026-07-21", "2026-08-04")
    assert [plan_on("A", on) for on in ("2026-08-03", "2026-08-04")] == ["FLEX", "DEMAND"]
    assert download(f"notices/{posted['id']}/pdf/") == printed


def test_a_letter_that_went_after_its_date_must_be_printed_again():
    printed_on_21_july()
    assert post(posted_on="2026-07-23")["code"] == "printed_for_another_day"

    again = download(f"notices/{notice('A').pk}/pdf/")

    assert post(posted_on="2026-07-23")["results"][0]["effective_on"] == "2026-08-06"
    assert "On 6 Aug 2026" in pdf_text(again) and letters.notice_pdf(notice("A")) == again


def test_the_form_offers_the_letters_date_and_a_later_look_at_it_changes_nothing():
    printed = printed_on_21_july()
    ops, pk = browsing("billing_ops"), notice("A").pk
    url = f"/notices/posted/?selected={pk}"
    assert ops.get(url).context["form"]["posted_on"].value() == day("2026-07-21")
    ops.get(f"/notices/{pk}/pdf/")

    ops.post(url, {"notice_ids": pk, "posted_on": "2026-07-21"})

    assert letters.notice_pdf(notice("A")) == printed


def test_the_day_of_posting_lies_between_the_run_and_today():
    sites_with_peaks(A="12", customers={"A": BY_POST})
    run()
    at("2026-07-23T10:00")

    codes = [post(posted_on=on)["code"] for on in ("2026-07-20", "2026-07-24")]

    assert codes == ["impossible_day_of_posting"] * 2
    assert post(posted_on="2026-07-22")["results"][0]["effective_on"] == "2026-08-05"


def test_emailed_documents_keep_their_letterhead_addressee_and_wording(settings, monkeypatch):
    sites_with_peaks(A="12")
    run()
    complete(request("A"))
    error = NoticeError.objects.get()

    def documents():
        mails = [download(f"outbox/{pk}/eml/") for pk in (error.notice.mail_id, error.mail_id)]
        attached = [next(parsed(mail).iter_attachments()).get_content() for mail in mails]
        paths = [f"notices/{error.notice_id}/pdf/", f"notice-errors/{error.pk}/pdf/"]
        assert list(map(download, paths)) == attached
        return attached

    sent = documents()
    settings.LARKSPUR_RETAILER_NAME, settings.LARKSPUR_RETAILER_DETAILS = "Other", ["ABN 1"]
    tariffs.update_customer(customer="C-A", name="Renamed", **SETUP)
    for words in ("notice_summary", "retraction"):
        monkeypatch.setattr(Wording, words, lambda *args: ["Other", "words"])

    assert documents() == sent


def test_an_unposted_retraction_is_readdressed_and_a_posted_one_is_not():
    error = retraction_to_post()
    path = f"notice-errors/{error.pk}/"
    tariffs.update_customer(customer="C-POST", address="9 New Road", **SETUP)
    printed = download(f"{path}pdf/")
    at("2026-07-25T10:00")
    tariffs.update_customer(customer="C-POST", address="3 Third Street", **SETUP)

    posted = calling("billing_ops").post(f"/api/v1/{path}posted/", {"posted_on": "2026-07-24"})

    assert posted.json()["told_at"][:10] == "2026-07-24"
    assert "9 New Road" in pdf_text(printed) and download(f"{path}pdf/") == printed
    with pytest.raises(DatabaseError):
        NoticeError.objects.update(addressee="Someone else")


def test_an_unposted_retraction_is_emailed_once_its_customer_has_an_email_address():
    retraction_to_post()
    tariffs.update_customer(customer="C-POST", email="laundry@example.com", **SETUP)

    operations.send_pending(by=None)
    jobs.drain()

    mail = NoticeError.objects.get().mail
    assert (mail.state, mail.to_address) == ("accepted", "laundry@example.com")


@pytest.mark.parametrize("ending", ["move_in", "move_out"])
def test_a_retracted_notice_does_not_leave_the_next_tenant_on_the_demand_plan(ending):
    sites_with_peaks(A="12")
    run()
    at("2026-09-02T09:00")
    if ending == "move_out":
        tariffs.move_out(site="A", last_day=day("2026-08-20"), **SETUP)
    newcomer = NewCustomer("NEW", "Newcomer", "new@example.com")
    tariffs.move_in(site="A", customer=newcomer, first_day=day("2026-09-01"), **SETUP)
    assert plan_on("A", "2026-09-01") == "DEMAND"

    complete(request("A"))

    assert {plan_on("A", on) for on in ("2026-08-04", "2026-08-25", "2026-09-01")} == {"FLEX"}


@pytest.mark.parametrize(("kwh", "shown"), [("13.909", "29.49 kW"), ("11.793", "25.001 kW")])
def test_a_notice_gives_plan_names_new_prices_and_a_figure_that_is_above_the_limit(kwh, shown):
    sites_with_peaks(A=kwh)
    plan("DEMAND", "2026-08-01", name="Business Demand", demand_price=Decimal("13.75"))
    plan("FLEX", "2026-08-01", name="Business Flex")
    run()

    for text in (pdf_text(letters.notice_pdf(notice("A"))), notice("A").mail.body):
        assert "from Business Flex to Business Demand" in text
        assert shown in text and "13.75" in text
        assert not any(word in text for word in ("napshot", "FLEX", "DEMAND", "29.48708"))


def test_a_notice_gives_the_hours_of_its_new_prices():
    printed = pdf_text(printed_on_21_july())

    assert "Peak energy 0.25 a kWh, 07:00–11:00 Mon–Fri" in printed and "calendar" not in printed

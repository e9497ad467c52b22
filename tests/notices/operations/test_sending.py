from decimal import Decimal as D

import pytest
from django.db import DatabaseError

from billing.notices import operations, queries, refusals
from billing.notices.documents import letters
from billing.notices.models import Notice, NoticeError, Retraction
from billing.notices.operations import rechecks, sending
from billing.rating.models import Boundary
from larkspur.core import clock, jobs
from larkspur.core.models import Job
from larkspur.core.outbox.models import Mail
from larkspur.core.outbox.operations import sending as operations_sending
from tariffs import operations as tariffs
from tariffs.operations import NewCustomer
from tests.clients import browsing, calling, pdf_text
from tests.factories import at, instant, user
from tests.notices.factories import (
    BY_POST,
    complete,
    notice,
    plan_on,
    request,
    run,
    sites_with_peaks,
)
from tests.rating.factories import deliver, one_read, signed_off
from tests.replays.factories import manifest, publish
from tests.tariffs.factories import SETUP, day, plan

pytestmark = [pytest.mark.usefixtures("db"), pytest.mark.full(after=3)]


def post(code):
    [posted] = operations.mark_posted(notice_ids=[notice(code).pk], by=user("billing_ops"))
    return posted


def correct(code, kwh):
    corrected = signed_off(deliver(one_read(f"{code}-M", "2026-06-08", "08:00", kwh)))
    publish(manifest("RESTATE", "as_rated", deliveries=[corrected]))


def run_with_mail_waiting(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(operations_sending, "send_some", lambda mail_ids: None)
        run()
    return Mail.objects.get(kind="notice")


def test_a_letters_fourteen_days_run_from_the_day_it_is_posted():
    sites_with_peaks(A="12", customers={"A": BY_POST})
    run()
    assert [(n.state, n.effective_on) for n in queries.unsent_notices()] == [("pending", None)]
    at("2026-07-24T10:00")
    printed = letters.notice_pdf(notice("A"))

    assert post("A").effective_on == day("2026-08-07")

    assert [plan_on("A", on) for on in ("2026-08-06", "2026-08-07")] == ["FLEX", "DEMAND"]
    assert "On 7 Aug 2026" in pdf_text(printed) and "25.44 kW" in pdf_text(printed)
    at("2026-09-01T10:00")
    assert letters.notice_pdf(notice("A")) == printed
    with pytest.raises(refusals.NoticeNotPending):
        post("A")


def test_a_written_retraction_waits_to_be_posted_too():
    sites_with_peaks(A="12", customers={"A": BY_POST})
    run()
    post("A")
    complete(request("A"))
    error = queries.unsent_retractions().get()
    assert "due on 4 Aug 2026 will not happen" in pdf_text(letters.retraction_pdf(error))

    operations.mark_retraction_posted(error=error, by=user("billing_ops"))

    assert NoticeError.objects.get().told_at and not queries.unsent_retractions()


def test_a_notice_that_has_not_gone_follows_its_ground_and_is_void_without_one():
    sites_with_peaks(A="13", customers={"A": BY_POST})
    run()

    correct("A", "12")
    assert (notice("A").peak_kw, notice("A").revision) == (D("25.44"), 3)
    correct("A", "11")

    assert (notice("A").state, notice("A").void_cause) == ("void", rechecks.NO_LONGER_ABOVE)
    assert Boundary.objects.get(kind="NOTICE").lifted and not Retraction.objects.exists()


def test_mail_that_waited_is_dated_the_day_it_goes(monkeypatch):
    sites_with_peaks(A="12")
    mail = run_with_mail_waiting(monkeypatch)
    assert (notice("A").state, plan_on("A", "2026-09-01")) == ("pending", "FLEX")
    at("2026-07-23T09:00")

    operations_sending.send_some([mail.pk])

    assert notice("A").effective_on == day("2026-08-06")
    assert "On 6 Aug 2026" in notice("A").mail.body


def test_the_contract_is_checked_again_just_before_the_mail_goes(monkeypatch):
    sites_with_peaks(A="12")
    mail = run_with_mail_waiting(monkeypatch)
    tariffs.move_out(site="A", last_day=day("2026-08-05"), **SETUP)
    assert notice("A").state == "pending"
    at("2026-07-23T09:00")

    operations_sending.send_some([mail.pk])

    assert (notice("A").state, notice("A").mail.state) == ("void", "withdrawn")


def test_a_ground_lost_while_the_mail_is_on_its_way_drafts_a_retraction(monkeypatch, settings):
    sites_with_peaks(A="12")
    mail = run_with_mail_waiting(monkeypatch)
    settings.SUBSCRIBERS = settings.SUBSCRIBERS | {"mail_accepted": []}
    operations_sending.send_some([mail.pk])
    correct("A", "11")

    sending.after_acceptance(Job(args={"kind": "notice", "mail_ids": [mail.pk]}))

    assert notice("A").state == "sent"
    assert list(Retraction.objects.get().notices.all()) == [notice("A")]


def test_a_customer_who_leaves_first_voids_it_and_the_next_one_stays_on_flex():
    sites_with_peaks(EARLY="12", ON_THE_DAY="12", AFTER="12")
    run()
    for code, on in (("EARLY", "08-01"), ("ON_THE_DAY", "08-04"), ("AFTER", "08-05")):
        newcomer = NewCustomer(f"NEW-{code}", "Newcomer", "new@example.com")
        tariffs.move_in(site=code, customer=newcomer, first_day=day(f"2026-{on}"), **SETUP)
    jobs.drain()

    assert [
        (notice(c).state, plan_on(c, "2026-08-04")) for c in ("EARLY", "ON_THE_DAY", "AFTER")
    ] == [
        ("void", "FLEX"),
        ("void", "FLEX"),
        ("sent", "DEMAND"),
    ]


def test_the_database_keeps_a_sent_notice_as_it_was():
    sites_with_peaks(A="12")
    run()

    with pytest.raises(DatabaseError, match="Cannot change a notice that is sent"):
        Notice.objects.update(state="void", peak_pico_kw=1)


def test_without_a_mail_server_nobody_is_moved_until_a_letter_is_posted(monkeypatch, settings):
    sites_with_peaks(A="12", B="13")
    settings.HAS_MAIL_SERVER = False
    monkeypatch.setattr(clock, "is_sandbox", lambda: False)
    monkeypatch.setattr(clock, "now", lambda: instant("2026-07-21T06:00"))
    run()
    assert [(notice(c).state, plan_on(c, "2026-12-01")) for c in "AB"] == [("pending", "FLEX")] * 2
    assert "2 notices to post" in browsing("billing_ops").get("/").text

    tariffs.update_customer(customer="C-A", address="2 Oven Street", **SETUP)
    post("A")

    assert [plan_on(code, "2026-08-04") for code in "AB"] == ["DEMAND", "FLEX"]


def test_a_notice_that_only_the_mailbox_took_is_shown_outside_a_sandbox(monkeypatch):
    sites_with_peaks(A="12")
    run()
    assert not queries.never_emailed()

    monkeypatch.setattr(clock, "is_sandbox", lambda: False)

    ops = browsing("billing_ops")
    assert "1 notice counted as sent without a mail server" in ops.get("/").text
    assert notice("A").get_absolute_url() in ops.get("/notices/?never_emailed=true").text


def test_a_notice_with_no_address_of_either_kind_cannot_be_posted():
    sites_with_peaks(A="12", customers={"A": NewCustomer("C", "Nowhere Ltd")})
    run()

    answer = calling("billing_ops").post("/api/v1/notices/posted/", {"notices": [notice("A").pk]})

    assert (answer.status_code, answer.json()["code"]) == (409, "no_postal_address")
    assert (notice("A").state, plan_on("A", "2026-12-01")) == ("pending", "FLEX")


def test_a_notice_whose_email_address_was_removed_becomes_a_letter(monkeypatch):
    sites_with_peaks(A="12")
    mail = run_with_mail_waiting(monkeypatch)
    tariffs.update_customer(customer="C-A", email="", address="2 Oven Street", **SETUP)

    operations_sending.send_some([mail.pk])

    assert [notice("A")] == list(queries.unsent_notices())
    assert (post("A").state, notice("A").channel) == ("sent", "letter")


@pytest.mark.parametrize("moves_to", [None, "DEMAND"])
def test_a_pending_notice_is_void_once_its_plans_threshold_is_cleared(moves_to):
    sites_with_peaks(A="12", customers={"A": BY_POST})
    run()

    plan("FLEX", first_day="2026-07-22", threshold_kw=None, moves_to=moves_to)

    assert (notice("A").state, plan_on("A", "2026-12-01")) == ("void", "FLEX")

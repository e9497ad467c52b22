"""Invoices wait while it is undecided who is to be billed. A day comes to 5.83 with tax."""

from decimal import Decimal as D

import pytest

from billing.invoices import refusals
from billing.invoices.operations import actions
from billing.invoices.queries import lists
from larkspur.core import jobs
from larkspur.core.outbox.models import Mail
from replays.operations.manifests import cancel_manifest
from tariffs import operations as tariffs
from tariffs.models import Customer
from tests.clients import browsing
from tests.factories import at, user
from tests.invoices.factories import (
    NEWCOMER,
    bill,
    documents,
    end_of_june,
    reread,
    retry,
    totals,
    waits,
)
from tests.rating.factories import close, deliver, rows
from tests.replays.factories import differences, drafts, previewed, publish
from tests.tariffs.factories import SETUP, by_class, day, flex, plan, site

pytestmark = [pytest.mark.django_db, pytest.mark.full(after=3)]


def move_in(first_day="2026-06-30", customer=NEWCOMER):
    return tariffs.move_in(site="A", customer=customer, first_day=day(first_day), **SETUP)


def billed():
    return [(d.customer.code, str(d.total)) for d in documents()]


def waiting():
    return sorted((row.customer.code, row.reason) for row in lists.waiting())


def decline():
    for draft in drafts():
        cancel_manifest(manifest=draft, reason="Not so", by=user("analyst"))
    jobs.drain()


def test_a_final_bill_waits_for_a_backdated_move_in():
    at("2026-10-01T00:00")
    flex("2026-10-01", "2026-10-31", energy_prices=by_class("0.1 0.1 0.1 0.1"))
    home = site("A", first_day="2026-10-01")
    at("2026-10-16T01:00")
    deliver(rows("A-M", "2026-10-01", "2026-10-15", kwh="1"))
    close("2026-10-01", "2026-10-15")
    move_in("2026-10-11")

    actions.issue_final_bill(site=home, by=None)  # Before the draft is even written.
    (draft,) = drafts()
    assert (billed(), waiting()) == ([], [("C-A", "undecided")])
    assert not Mail.objects.filter(kind="invoice").exists()

    publish(previewed(draft))
    # Ten days of 48 kWh at 0.10 and a daily 1.00, with a tenth in tax.
    assert (billed(), waiting()) == ([("C-A", "63.80")], [])


@pytest.mark.parametrize(
    ("signed", "owed"), [(True, [("C-A", "5.83"), ("NEW", "5.83")]), (False, [("C-A", "11.66")])]
)
def test_the_monthly_run_waits_for_the_decision(signed, owed):
    end_of_june("A")
    move_in()

    bill()
    assert (billed(), waiting()) == ([], [("C-A", "undecided"), ("NEW", "undecided")])

    publish(previewed(*drafts())) if signed else decline()
    assert (billed(), waiting(), differences()) == (owed, [], [])


def test_the_run_waits_for_a_backdated_end_of_supply():
    end_of_june("A")
    tariffs.end_supply(site="A", last_day=day("2026-06-29"), **SETUP)

    assert bill().invoices == 0
    publish(previewed(*drafts()))
    assert totals() == ["5.83"]


def test_an_undecided_price_makes_nobody_wait():
    end_of_june("A")
    plan("FLEX", "2026-06-01", daily_charge=D(100))

    bill()

    assert (totals(), waits()) == (["11.66"], [])


def test_a_customer_whose_days_are_not_in_doubt_is_billed():
    end_of_june("A", closed=False)
    move_in()
    close("2026-06-29", "2026-06-30")
    move_in(customer=tariffs.NewCustomer("OTHER", "Other"))

    bill()

    assert billed() == [("C-A", "5.83")]
    assert waiting() == [("NEW", "undecided"), ("OTHER", "undecided")]


def test_the_final_bill_form_never_says_that_someone_without_an_invoice_was_billed():
    (home,) = end_of_june("A")
    move_in()
    tariffs.end_supply(site="A", last_day=day("2026-06-30"), **SETUP)
    jobs.drain()
    client = browsing("billing_ops")

    undecided = client.post("/invoices/final/", {"site": "A"}).text
    decline()
    declined = client.post("/invoices/final/", {"site": "A"}).text

    assert "The invoice for June 2026 waits" in undecided
    assert "Newcomer has no invoice for 30 Jun 2026" in declined
    assert "has been billed" not in undecided + declined
    with pytest.raises(refusals.NothingToBill):
        actions.issue_final_bill(site=home, customer=Customer.objects.get(code="NEW"), by=None)


def test_the_waiting_invoices_of_a_reverted_move_out_leave_the_list():
    (home,) = end_of_june("A", closed=False)
    leaving = tariffs.move_out(site="A", last_day=day("2026-07-10"), **SETUP)
    actions.issue_final_bill(site=home, by=None)
    jobs.drain()
    assert waiting() == [("C-A", "unclosed")] * 2

    tariffs.revert(assertion=leaving, **SETUP)
    jobs.drain()
    assert waiting() == []

    close("2026-06-29", "2026-06-30")
    retry()
    assert billed() == []


def test_a_reverted_move_in_frees_the_invoice_that_waited_for_it():
    end_of_june("A")
    moving = move_in()
    bill()

    tariffs.revert(assertion=moving, **SETUP)
    jobs.drain()

    assert (billed(), waiting()) == ([("C-A", "11.66")], [])


def test_a_correction_that_is_issued_late_is_the_amount_that_was_signed():
    (home,) = end_of_june("A")
    bill()
    hold = actions.hold_invoices(site=home, reason="In dispute", by=None)
    at("2027-06-29T12:00")
    signed = publish(reread("2026-06-29", "10.5"))

    at("2027-08-01T12:00")
    actions.release_hold(hold=hold, by=None)
    jobs.drain()

    # Ten more kWh at 0.30, with tax, signed on the last day within the limit.
    assert signed.preview.invoice_difference == D("3.30")
    assert (totals(), documents()[-1].written_off) == (["11.66", "-11.66", "14.96"], 0)

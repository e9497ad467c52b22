from decimal import Decimal as D

import pytest
from django.db import DatabaseError, connection, transaction

from billing.invoices import refusals, tasks
from billing.invoices.models import DryRunEntry
from billing.invoices.operations import actions
from billing.rating.engine.spans import Spans
from billing.rating.models import Boundary
from billing.rating.store import undecided
from larkspur.core import jobs
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import Days
from larkspur.core.outbox import operations as outbox
from larkspur.core.outbox.models import Mail
from larkspur.core.outbox.operations import sending
from larkspur.core.roles import WrongRole
from tariffs import operations as tariffs
from tariffs.models import Assertion
from tests.clients import calling
from tests.factories import at, user
from tests.invoices.factories import (
    NEWCOMER,
    bill,
    documents,
    end_of_june,
    lines,
    retry,
    totals,
    waits,
)
from tests.rating.factories import close, deliver, rows
from tests.replays.factories import differences
from tests.tariffs.factories import SETUP, by_class, day, flex, pattern, plan, site

pytestmark = [pytest.mark.django_db, pytest.mark.full(after=3)]


def test_a_month_is_billed_once_and_mailed():
    end_of_june("A", "B")

    first, second = bill(), bill()

    invoice, _ = documents()
    assert lines(invoice) == [
        ("Off-peak energy", "18", "1.80"),
        ("Shoulder energy", "22", "4.40"),
        ("Peak energy", "8", "2.40"),
        ("Daily charge", "2", "2.00"),
        ("Demand", "1.06", "0.00"),
    ]
    assert (invoice.number, invoice.tax, invoice.total) == (1, D("1.06"), D("11.66"))
    assert (first.invoices, first.total, second.invoices) == (2, D("23.32"), 0)
    assert sorted(Mail.objects.filter(kind="invoice").values_list("about_id", "to_address")) == [
        (1, "ca@example.com"),
        (2, "cb@example.com"),
    ]
    assert Boundary.objects.filter(kind="INVOICE", first_day="2026-06-29").count() == 2
    assert differences() == []


def test_48_reads_of_three_hundredths_at_twenty_cents_come_to_29_cents():
    at("2026-07-01T01:00")
    flex("2026-06-01", "2026-06-30", energy_prices=by_class("0.20 0.20 0.20 0.20"))
    pattern("2026-06-01", "2026-06-30", bands=[])
    site("A", first_day="2026-06-30")
    deliver(rows("A-M", "2026-06-30", kwh="0.03"))
    close("2026-06-30")

    bill()

    assert lines(documents()[0])[0] == ("Off-peak energy", "1.44", "0.29")


def test_numbers_run_on_from_batch_to_batch(monkeypatch):
    monkeypatch.setattr(tasks, "SITES_PER_BATCH", 2)
    end_of_june(*"ABCDE")

    assert bill().invoices == 5
    assert [(d.number, d.site.code) for d in documents()] == list(enumerate("ABCDE", 1))


def test_a_price_rise_splits_the_month_and_shares_out_demand():
    end_of_june("A", closed=False, plan="DEMAND")
    plan("DEMAND", "2026-06-30", demand_price=D(30), tax_rate=D("0.2"))
    close("2026-06-29", "2026-06-30")

    bill()

    (invoice,) = documents()
    assert [amount for name, _, amount in lines(invoice) if name == "Demand"] == ["0.42", "1.06"]
    assert (invoice.subtotal, invoice.tax) == (D("10.22"), D("1.57"))  # 4.79 and 5.43


def test_a_reverted_typo_splits_nothing():
    end_of_june("A", closed=False)
    close("2026-06-29")
    typo = plan("FLEX", "2026-06-01", daily_charge=D(100))
    tariffs.revert(assertion=Assertion.objects.get(pk=typo.pk), **SETUP)
    close("2026-06-30")

    bill()

    assert len(documents()[0].lines) == 5 and totals() == ["11.66"]


def test_prices_are_those_that_the_closed_days_cite():
    end_of_june("A")
    plan("FLEX", "2026-06-01", daily_charge=D(100))

    bill()

    assert [(d.customer.code, d.total) for d in documents()] == [("C-A", D("11.66"))]


def test_each_customer_gets_their_own_days_and_a_vacant_site_nothing():
    end_of_june("A", closed=False)
    site("VACANT", first_day="2026-06-29", customer=None)
    tariffs.move_in(site="A", customer=NEWCOMER, first_day=day("2026-06-30"), **SETUP)
    close("2026-06-29", "2026-06-30")

    bill()

    assert [(d.recipient_name, d.first_day.day, str(d.total)) for d in documents()] == [
        ("Customer C-A", 29, "5.83"),
        ("Newcomer", 30, "5.83"),
    ]
    assert waits() == []


def test_an_invoice_waits_for_its_days_to_close():
    end_of_june("A", closed=False)
    close("2026-06-29")

    assert bill().waiting == 1
    assert (documents(), waits()) == ([], [("A", "unclosed", "30 Jun 2026 is not closed.")])

    close("2026-06-30")
    retry()
    assert (totals(), waits()) == (["11.66"], [])


def test_a_held_invoice_goes_when_it_is_released():
    held, _ = end_of_june("A", "B")
    hold = actions.hold_invoices(site=held, reason="In dispute", by=user("billing_ops"))
    with pytest.raises(refusals.AlreadyHeld):
        actions.hold_invoices(site=held, reason="Again", by=None)

    bill()
    retry()
    assert (totals("A"), waits()) == ([], [("A", "held", "In dispute")])

    actions.release_hold(hold=hold, by=user("billing_ops"))
    jobs.drain()
    assert (totals("A"), waits()) == (["11.66"], [])
    with pytest.raises(refusals.AlreadyReleased):
        actions.release_hold(hold=hold, by=None)


def test_only_a_manifest_that_holds_invoices_makes_them_wait():
    one, other, later = end_of_june("A", "B", "C")
    june, july = (Days.month_of(day(first)) for first in ("2026-06-01", "2026-07-01"))
    undecided.cover(Spans.of(ints([one.pk]), june), manifest=7, holds_invoices=True)
    undecided.cover(Spans.of(ints([other.pk]), june), manifest=8)
    undecided.cover(Spans.of(ints([later.pk]), july), manifest=9, holds_invoices=True)

    assert bill().invoices == 2
    assert waits() == [("A", "undecided", "Manifest 7 may restate these days.")]

    undecided.uncover(7)
    retry()
    assert totals("A") == ["11.66"]


def test_a_dry_run_shows_what_would_go_and_commits_to_nothing():
    held, _ = end_of_june("A", "B")
    actions.hold_invoices(site=held, reason="In dispute", by=None)

    run = bill(dry_run=True)

    assert (run.invoices, run.waiting, run.total) == (1, 1, D("11.66"))
    assert list(DryRunEntry.objects.order_by("site").values_list("total", "waits_for")) == [
        (None, "Put on hold by billing ops: In dispute"),
        (D("11.66"), ""),
    ]
    assert (documents(), waits(), Boundary.objects.count()) == ([], [], 0)


def test_a_leaver_gets_a_final_bill_and_the_newcomer_waits_for_the_run():
    (home,) = end_of_june("A", closed=False)
    with pytest.raises(refusals.NobodyHasLeft):
        actions.issue_final_bill(site=home, by=None)
    tariffs.move_in(site="A", customer=NEWCOMER, first_day=day("2026-06-30"), **SETUP)

    actions.issue_final_bill(site=home, by=user("billing_ops"))
    assert waits() == [("A", "unclosed", "29 Jun 2026 is not closed.")]
    close("2026-06-29", "2026-06-30")
    retry()
    assert [(d.customer.code, d.final) for d in documents()] == [("C-A", True)]
    with pytest.raises(refusals.AlreadyBilled):
        actions.issue_final_bill(site=home, by=None)

    bill()
    assert [(d.customer.code, d.final) for d in documents()] == [("C-A", True), ("NEW", False)]


def test_a_final_bill_brings_last_month_with_it_until_that_is_run():
    (home,) = end_of_june("A")
    tariffs.end_supply(site="A", last_day=day("2026-07-01"), **SETUP)
    deliver(rows("A-M", "2026-07-01"))
    close("2026-07-01")

    actions.issue_final_bill(site=home, by=None)

    assert [(str(d.total), d.final) for d in documents()] == [("11.66", False), ("5.83", True)]


def test_a_run_needs_billing_ops_and_a_month_that_is_over():
    at("2026-06-30T23:59")
    with pytest.raises(WrongRole):
        bill("2026-05", by=user("analyst"))
    with pytest.raises(refusals.MonthNotOver):
        bill("2026-06")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE invoices_invoice SET recipient_name = 'X'",
        "DELETE FROM invoices_invoice",
        "TRUNCATE invoices_invoice",
    ],
)
def test_the_database_refuses_to_change_an_issued_invoice(statement):
    end_of_june("A")
    bill()

    with pytest.raises(DatabaseError, match="Cannot"), transaction.atomic():
        connection.cursor().execute(statement)


def test_refused_mail_is_tried_again_at_the_corrected_address(monkeypatch):
    end_of_june("A")
    with monkeypatch.context() as patch:
        patch.setattr(sending, "send_some", lambda mail_ids: None)
        bill()
    Mail.objects.update(state="refused")
    tariffs.update_customer(customer="C-A", email="right@example.com", **SETUP)

    outbox.retry(by=None)
    jobs.drain()

    assert Mail.objects.values_list("state", "to_address").get() == (
        "accepted",
        "right@example.com",
    )


def test_an_invoice_whose_address_was_removed_before_it_went_is_to_be_posted(monkeypatch):
    end_of_june("A", "B")
    with monkeypatch.context() as patch:
        patch.setattr(sending, "send_some", lambda mail_ids: None)
        bill()
    Mail.objects.update(state="refused")
    tariffs.update_customer(customer="C-A", email="", **SETUP)

    outbox.retry(by=None)
    jobs.drain()

    listed = calling("auditor").get("/api/v1/invoices/?by_post=true").json()["results"]
    assert [invoice["site"] for invoice in listed] == ["A"]

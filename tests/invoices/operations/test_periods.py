"""Billing cycles, runs for some sites, and days billed elsewhere. Every day costs 1.10."""

from decimal import Decimal as D

import pytest

from billing.invoices import refusals
from billing.invoices.operations import actions
from billing.invoices.queries import lists
from larkspur.console.schedule import operations as schedule
from larkspur.core import jobs
from tariffs import operations as tariffs
from tests.clients import browsing, calling
from tests.factories import at, instant
from tests.invoices.factories import NEWCOMER, bill, documents, end_of_june, totals, waits
from tests.rating.factories import close
from tests.replays.factories import differences, drafts, previewed, publish
from tests.tariffs.factories import SETUP, by_class, day, flex, plan, site

pytestmark = [pytest.mark.django_db, pytest.mark.full(after=2)]
FREE_ENERGY = {"energy_prices": by_class("0 0 0 0")}


def supplied_from(first_day, *codes):
    at("2026-03-01T00:00")
    flex("2026-03-01", "2026-09-30", **FREE_ENERGY)
    return [site(code, first_day=first_day) for code in codes]


def cycle(months, first_day, code="A"):
    return tariffs.set_billing_cycle(
        site=code, months=months, starts_on=day(first_day), first_day=day(first_day), **SETUP
    )


def billed(code=None):
    return [(f"{d.first_day:%d%b}-{d.last_day:%d%b}", str(d.total)) for d in documents(code)]


def a_quarter():
    (home,) = supplied_from("2026-03-15", "A")
    cycle(3, "2026-03-15")
    at("2026-07-04T06:00")
    close("2026-03-15", "2026-06-30")
    return home


def test_a_quarter_is_billed_by_the_month_that_it_ends_in_and_rebilled_whole():
    a_quarter()

    assert [bill(f"2026-0{month}").invoices for month in (3, 4, 5, 6, 6)] == [0, 0, 0, 1, 0]
    plan("FLEX", "2026-04-01", daily_charge=D(2), **FREE_ENERGY)
    draft = previewed(*drafts())
    publish(draft)

    # 92 days, of which the 75 from 1 April come to cost twice as much.
    assert draft.preview.invoice_difference == D("82.50")
    assert billed() == [("15Mar-14Jun", total) for total in ("101.20", "-101.20", "183.70")]
    assert "15 Mar 2026 to 14 Jun 2026" in browsing("auditor").get("/invoices/1/").text
    assert (waits(), list(lists.unbilled()), differences()) == ([], [], [])


def test_a_leaver_is_billed_at_once_and_the_newcomer_at_the_end_of_the_quarter():
    (home,) = supplied_from("2026-03-15", "A")
    cycle(3, "2026-03-15")
    tariffs.move_in(site="A", customer=NEWCOMER, first_day=day("2026-04-11"), **SETUP)
    at("2026-04-12T06:00")
    close("2026-03-15", "2026-04-11")

    actions.issue_final_bill(site=home, by=None)
    at("2026-07-04T06:00")
    close("2026-04-12", "2026-06-14")
    bill()

    assert billed() == [("15Mar-10Apr", "29.70"), ("11Apr-14Jun", "71.50")]
    assert [each.final for each in documents()] == [True, False]


def test_reverting_a_cycle_moves_no_invoiced_day_and_skips_none():
    supplied_from("2026-05-15", "A")
    change = cycle(1, "2026-05-15")
    at("2026-08-04T06:00")
    close("2026-05-15", "2026-07-31")
    bill("2026-06")

    tariffs.revert(assertion=change, **SETUP)
    for month in ("2026-05", "2026-06", "2026-07"):
        bill(month)

    assert billed() == [("15May-14Jun", "34.10"), ("15Jun-31Jul", "51.70")]
    assert differences() == []


def test_the_schedule_bills_each_period_four_days_after_it_ends():
    supplied_from("2026-06-27", "A", "B")
    cycle(1, "2026-06-29")
    at("2026-06-27T00:00")
    schedule.set_go_live(go_live=day("2026-06-27"), by=None)

    schedule.move_clock(now=instant("2026-07-04T12:00"), run_schedule=True, by=None)
    jobs.drain()

    assert billed() == [("27Jun-28Jun", "2.20"), ("27Jun-30Jun", "4.40")]
    assert [each.issued_at.day for each in documents()] == [2, 4]


def test_a_run_for_some_sites_leaves_the_others_alone_even_when_their_days_close_later():
    end_of_june("A", "B", "C", closed=False)
    api = calling("billing_ops")

    unknown = api.post("/api/v1/bill-runs/", {"month": "2026-06", "sites": ["Z"]}, format="json")
    run = api.post("/api/v1/bill-runs/", {"month": "2026-06", "sites": ["A"]}, format="json").json()
    close("2026-06-29", "2026-06-30")
    browsing("billing_ops").post("/bill-runs/new/", {"month": "2026-06", "sites": "A, B"})
    jobs.drain()

    assert unknown.status_code == 400 and "sites" in unknown.json()["errors"]
    assert api.get(f"/api/v1/bill-runs/{run['id']}/").json()["sites"] == ["A"]
    assert [each.site.code for each in documents()] == ["A", "B"]
    assert list(lists.unbilled()) == []


def test_days_before_bills_from_are_never_invoiced():
    _, _, left = supplied_from("2026-05-20", "A", "OWN", "LEFT")
    tariffs.update_site(site="OWN", bills_from=day("2026-06-26"), **SETUP)
    tariffs.end_supply(site="LEFT", last_day=day("2026-06-10"), **SETUP)
    schedule.set_bills_from(bills_from=day("2026-06-20"), by=None)
    at("2026-07-04T06:00")
    close("2026-06-05", "2026-06-30")

    bill("2026-05")
    bill("2026-06")

    assert billed() == [("20Jun-30Jun", "12.10"), ("26Jun-30Jun", "5.50")]
    assert (waits(), list(lists.unbilled()), differences()) == ([], [], [])
    with pytest.raises(refusals.BilledElsewhere):
        actions.issue_final_bill(site=left, by=None)


def test_a_later_bills_from_takes_back_no_invoice():
    end_of_june("A")
    bill()

    schedule.set_bills_from(bills_from=day("2026-07-01"), by=None)
    bill()

    assert (totals(), differences()) == (["11.66"], [])


def test_a_site_added_with_its_history_after_the_run_is_listed_and_billed_only_on_request():
    supplied_from("2026-06-29", "A")
    at("2026-07-04T06:00")
    close("2026-06-29", "2026-06-30")
    bill()
    site("LATE", first_day="2026-06-28")

    close("2026-06-28", "2026-06-30")
    jobs.drain()
    assert (billed("LATE"), [row.day_count for row in lists.unbilled()]) == ([], [3])
    actions.close_and_bill(by=None)
    jobs.drain()

    assert billed("LATE") == [("28Jun-30Jun", "3.30")]


def test_a_change_of_cycle_that_ends_a_period_in_a_month_already_run_lists_its_days():
    supplied_from("2026-06-15", "A")
    cycle(3, "2026-05-15")
    at("2026-07-04T06:00")
    close("2026-06-15", "2026-06-30")
    bill()

    cycle(1, "2026-07-01")
    jobs.drain()

    assert [(row.first_day.day, row.last_day.day) for row in lists.unbilled()] == [(15, 30)]


def test_a_preview_counts_every_customer_who_takes_days_from_the_invoice():
    supplied_from("2026-06-28", "A")
    at("2026-07-04T06:00")
    close("2026-06-28", "2026-06-30")
    bill()
    for code, first_day in (("N1", "2026-06-29"), ("N2", "2026-06-30")):
        customer = tariffs.NewCustomer(code, code, "")
        tariffs.move_in(site="A", customer=customer, first_day=day(first_day), **SETUP)
        jobs.drain()
    older, newer = sorted(drafts(), key=lambda draft: draft.pk)
    publish(previewed(newer))

    last = previewed(older)
    publish(last)

    assert last.preview.invoice_difference == 0
    assert totals() == ["3.30", "-3.30", "1.10", "1.10", "1.10"]


def test_verify_accepts_days_that_an_earlier_bills_from_leaves_listed_as_unbilled():
    end_of_june("A")
    schedule.set_bills_from(bills_from=day("2026-06-30"), by=None)
    bill()

    schedule.set_bills_from(bills_from=day("2026-06-29"), by=None)
    jobs.drain()

    assert [row.day_count for row in lists.unbilled()] == [1]
    assert (totals(), differences()) == (["5.83"], [])

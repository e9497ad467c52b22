from decimal import Decimal as D

import pytest

from billing.invoices.models import Invoice
from billing.invoices.operations import actions
from billing.invoices.queries import explanation
from billing.rating.models import Boundary
from larkspur.core import jobs
from tariffs import operations as tariffs
from tests.clients import browsing
from tests.factories import at
from tests.invoices.factories import (
    NEWCOMER,
    bill,
    documents,
    end_of_june,
    estimated_june,
    lines,
    reread,
    restate,
    totals,
    waits,
)
from tests.rating.factories import close, deliver, rows
from tests.replays.factories import differences, manifest, publish
from tests.tariffs.factories import SETUP, by_class, day, exception, plan, site

pytestmark = [pytest.mark.django_db, pytest.mark.full(after=2)]


def foreseen(draft):
    return draft.preview.boundaries, str(draft.preview.invoice_difference)


def test_an_estimated_bill_is_credited_and_replaced_when_actuals_come():
    late = estimated_june()

    draft = manifest("REPRODUCE", "as_rated", "2026-06-30", deliveries=[late])
    assert foreseen(draft) == (["INVOICE"], "4.73")
    published = publish(draft)

    first, credit, second = documents("E")
    assert totals("E") == ["11.66", "-11.66", "16.39"] and totals("A") == ["11.66"]
    assert (first.estimated, second.estimated) == (True, False)
    assert (credit.kind, credit.replaces, second.replaces) == ("credit_note", first, first)
    assert lines(credit)[0] == ("Off-peak energy", "-18", "-1.80")
    assert second.snapshot == published.snapshot_id
    standing = Boundary.objects.filter(site=first.site, lifted=False)
    assert [boundary.reference for boundary in standing] == [str(second.number)]
    assert differences() == []


def test_a_replacement_gives_every_reason_for_it():
    late = estimated_june()
    flex_day = exception("2026-06-30")

    publish(manifest("RESTATE", flex_day.number, "2026-06-30", deliveries=[late], sites=["A", "E"]))

    reclassed = "The rate periods of some hours have been corrected."
    for code, reasons in ("A", []), ("E", ["Actual readings have replaced estimates."]):
        first, _, second = documents(code)
        assert explanation.reasons(first, second) == [*reasons, reclassed]


def test_actuals_equal_to_the_estimates_still_cross_the_boundary():
    late = estimated_june(actual_kwh="0.5")

    draft = manifest("REPRODUCE", "as_rated", "2026-06-30", deliveries=[late])
    publish(draft)

    assert (draft.preview.boundaries, draft.preview.invoice_difference) == (["INVOICE"], 0)
    assert [d.estimated for d in documents("E")] == [True, True, False]


def test_a_second_correction_credits_the_latest_version_and_a_repeat_nothing():
    end_of_june("A")
    bill()
    publish(reread("2026-06-29", "10.5"))
    published = publish(reread("2026-06-30", "10.5"))

    jobs.announce("snapshot_published", snapshot=published.snapshot_id)
    bill()

    assert totals() == ["11.66", "-11.66", "14.96", "-14.96", "18.26"]
    assert [d.replaces_id for d in documents()] == [None, 1, 1, 3, 3]


def test_a_change_before_the_run_crosses_nothing_and_issues_nothing():
    end_of_june("A")

    draft = reread("2026-06-29", "10.5")
    publish(draft)

    assert (draft.preview.boundaries, documents()) == ([], [])


def test_a_new_plan_version_with_the_same_prices_leaves_the_invoice_alone():
    end_of_june("A")
    bill()
    plan("FLEX", "2026-06-01", threshold_kw=D(30))

    draft = restate()
    publish(draft)

    assert (draft.preview.changed_site_days, draft.preview.boundaries) == (2, [])
    assert totals() == ["11.66"] and differences() == []


def test_a_backdated_move_bills_each_customer_for_their_days():
    end_of_june("A")
    bill()
    tariffs.move_in(site="A", customer=NEWCOMER, first_day=day("2026-06-30"), **SETUP)

    draft = restate()
    publish(draft)

    assert (draft.preview.boundaries, draft.preview.invoice_difference) == (["INVOICE"], 0)
    assert [(d.customer.code, str(d.total)) for d in documents()[1:]] == [
        ("C-A", "-11.66"),
        ("C-A", "5.83"),
        ("NEW", "5.83"),
    ]
    assert differences() == []


def test_days_that_turn_out_unsupplied_or_vacant_are_credited():
    end_of_june("A", "B")
    bill()
    tariffs.end_supply(site="A", last_day=day("2026-06-29"), **SETUP)
    tariffs.set_contract(site="B", plan="FLEX", first_day=day("2026-06-29"), customer=None, **SETUP)

    draft = restate()
    publish(draft)

    assert foreseen(draft) == (["INVOICE"], "-17.49")
    assert (totals("A"), totals("B")) == (["11.66", "-11.66", "5.83"], ["11.66", "-11.66"])
    assert Boundary.objects.filter(lifted=False).count() == 1
    assert differences() == []


def test_a_correction_waits_for_a_hold():
    (home,) = end_of_june("A")
    bill()
    hold = actions.hold_invoices(site=home, reason="In dispute", by=None)

    publish(reread("2026-06-29", "10.5"))
    assert (totals(), waits(), differences()) == (["11.66"], [("A", "held", "In dispute")], [])

    actions.release_hold(hold=hold, by=None)
    jobs.drain()
    assert totals() == ["11.66", "-11.66", "14.96"]


def test_a_leaver_who_stays_after_all_is_not_rebilled_day_by_day():
    (home,) = end_of_june("A")
    bill()
    leaving = tariffs.end_supply(site="A", last_day=day("2026-07-01"), **SETUP)
    close("2026-07-01")
    actions.issue_final_bill(site=home, by=None)
    tariffs.revert(assertion=leaving, **SETUP)

    close("2026-07-02")
    assert len(documents()) == 2 and differences() == []

    at("2026-08-01T03:00")
    close("2026-07-03", "2026-07-31")
    assert (documents()[-1].last_day, documents()[-1].final) == (day("2026-07-31"), False)


def test_an_undercharge_past_the_limit_is_shown_and_written_off_but_a_refund_is_paid():
    end_of_june("A")
    bill()
    at("2027-08-01T00:00")

    draft = reread("2026-06-29", "10.5")
    publish(draft)
    replacement = documents()[-1]
    assert (draft.preview.boundaries, draft.preview.invoice_difference) == (["INVOICE"], 0)
    assert (replacement.total, replacement.written_off) == (D("11.66"), D("3.30"))
    assert lines(replacement)[-1] == ("Written off: too old to bill", "None", "-3.00")
    assert bill().invoices == 0 and differences() == []

    plan("FLEX", "2026-06-01", energy_prices=by_class("0 0 0 0"))
    publish(restate())
    assert (documents()[-1].total, documents()[-1].written_off) == (D("2.20"), 0)


def test_the_limit_falls_between_two_days_of_one_invoice():
    end_of_june("A")
    bill()
    at("2027-06-30T12:00")

    publish(reread("2026-06-29", "10.5"))
    publish(reread("2026-06-30", "20.5"))

    last = Invoice.objects.latest("number")
    assert (last.total, last.written_off) == (D("18.26"), D("3.30"))
    assert differences() == []


def test_a_site_that_was_vacant_at_the_run_is_billed_once_it_is_given_a_customer():
    end_of_june("A", customer=None)
    bill()
    tariffs.move_in(site="A", customer=NEWCOMER, first_day=day("2026-06-29"), **SETUP)

    draft = restate()
    assert foreseen(draft) == ([], "11.66")
    page = browsing("analyst").get(f"{draft.get_absolute_url()}invoices/")
    publish(draft)

    assert "11.66" in page.text
    assert [(d.customer.code, str(d.total)) for d in documents()] == [("NEW", "11.66")]
    assert differences() == []


@pytest.mark.parametrize(("today", "billed"), [("2027-06-01", ["11.66"]), ("2027-06-02", [])])
def test_a_start_backdated_after_the_run_is_billed_at_its_close_within_the_limit(today, billed):
    end_of_june("A")
    site("LATE", first_day="2026-07-04")
    bill()
    at(f"{today}T09:00")
    start = {"first_day": day("2026-06-29"), "starts_supply": True}
    tariffs.set_contract(site="LATE", plan="FLEX", **start, **SETUP)
    deliver(rows("LATE-M", "2026-06-29", "2026-06-30"))

    close("2026-06-29", "2026-06-30")
    jobs.drain()

    assert totals("LATE") == billed

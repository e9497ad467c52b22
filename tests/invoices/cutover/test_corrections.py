"""Corrections to days that another system billed."""

from decimal import Decimal as D

import pytest

from billing.invoices.adjustments.models import Adjustment
from billing.invoices.cutover import operations, queries, refusals
from billing.invoices.queries import lists
from larkspur.console.schedule.operations import set_bills_from
from larkspur.core import jobs
from tariffs import operations as tariffs
from tests.clients import browsing, calling, every_result
from tests.factories import at
from tests.invoices.factories import NEWCOMER, bill, end_of_june, reread, totals
from tests.invoices.operations.test_charges import halve_junes_peak, ratcheted
from tests.replays.factories import differences, drafts, previewed, publish
from tests.tariffs.factories import SETUP, day
from tests.tariffs.pages import text_of

pytestmark = [pytest.mark.django_db, pytest.mark.full(after=2)]


def switched(on="2026-06-30"):
    end_of_june("A")
    set_bills_from(bills_from=day(on), by=None)


def found():
    return [
        (each.customer.code, f"{each.first_day:%d%b}-{each.last_day:%d%b}", str(each.difference))
        for each in queries.corrections().reverse()
    ]


def test_a_corrected_read_is_shown_and_its_adjustment_goes_on_the_next_invoice():
    switched()
    published = publish(reread("2026-06-29", "10.5"))  # 10 kWh more at 0.30
    jobs.announce("snapshot_published", snapshot=published.snapshot_id)
    jobs.drain()
    assert (found(), totals()) == ([("C-A", "29Jun-29Jun", "3.30")], [])
    ops, correction = browsing("billing_ops"), queries.corrections().get()
    assert "The customer owes" in text_of(ops.get(correction.get_absolute_url()))
    assert "+3.30" in text_of(ops.get("/earlier-corrections/?state=open"))

    for _ in range(2):
        ops.post(f"/earlier-corrections/adjust/?selected={correction.pk}", {"reason": "Misread"})
    bill()

    assert (Adjustment.objects.get().amount, totals(), differences()) == (D(3), ["9.13"], [])


def test_a_day_that_larkspur_invoiced_is_rebilled_and_not_listed():
    end_of_june("A")
    bill()
    set_bills_from(bills_from=day("2026-07-01"), by=None)

    publish(reread("2026-06-29", "10.5"))

    assert (found(), totals()) == ([], ["11.66", "-11.66", "14.96"])


def test_a_backdated_move_credits_one_customer_and_charges_the_other():
    switched("2026-07-01")

    tariffs.move_in(site="A", customer=NEWCOMER, first_day=day("2026-06-30"), **SETUP)
    publish(previewed(*drafts()))

    assert found() == [("C-A", "29Jun-30Jun", "-5.83"), ("NEW", "30Jun-30Jun", "5.83")]


def test_a_ratchet_carries_a_correction_into_the_old_systems_later_month():
    ratcheted()
    tariffs.update_site(site="A", bills_from=day("2026-08-01"), **SETUP)

    publish(halve_junes_peak())

    # July falls from 16 kW to 8 at 10.00. June was Larkspur's own, and is rebilled.
    assert found() == [("C-A", "01Jul-31Jul", "-88.00")]


def test_a_program_dismisses_one_once():
    switched()
    publish(reread("2026-06-29", "10.5"))
    [listed] = every_result(calling("auditor"), "/api/v1/earlier-corrections/?site=A")

    def decide(role, action):
        url = f"/api/v1/earlier-corrections/{listed['id']}/{action}/"
        return calling(role).post(url, {"reason": "The old invoice was right"}).json()

    assert (listed["total_before"], listed["total_after"]) == ("5.83", "9.13")
    assert decide("analyst", "dismiss")["code"] == "wrong_role"
    assert decide("billing_ops", "dismiss")["state"] == "dismissed"
    assert decide("billing_ops", "dismiss")["code"] == "already_decided"
    assert not Adjustment.objects.exists()


def test_an_undercharge_past_the_back_billing_limit_is_not_charged():
    switched()
    publish(reread("2026-06-29", "10.5"))
    at("2027-07-01T09:00")

    with pytest.raises(refusals.TooOldToCharge):
        operations.adjust(corrections=list(queries.undecided()), reason="Late", by=None)

    assert queries.undecided().count() == 1


def test_days_that_an_earlier_bills_from_hands_to_larkspur_are_listed_as_unbilled():
    switched()
    bill()

    tariffs.update_site(site="A", bills_from=day("2026-06-29"), **SETUP)
    jobs.drain()

    assert [str(row.days) for row in lists.unbilled()] == ["2026-06-29 to 2026-06-29"]


def test_a_manifest_says_that_its_invoice_figures_leave_earlier_days_out():
    switched()

    page = browsing("analyst").get(reread("2026-06-29", "10.5").get_absolute_url())

    assert "Days that it billed are not in the invoice figures" in text_of(page)


def test_moving_the_first_day_to_bill_past_an_invoice_is_shown_on_home():
    def needs():
        home = calling("billing_ops").get("/api/v1/home/").json()
        return [need["title"] for need in home["needs"] if "elsewhere" in need["title"]]

    switched("2026-06-29")
    bill()
    assert needs() == []

    tariffs.update_site(site="A", bills_from=day("2026-06-30"), **SETUP)
    assert needs() == ["1 invoice for days billed elsewhere"]

    tariffs.update_site(site="A", bills_from=None, **SETUP)
    assert needs() == []


def test_a_correction_that_was_dismissed_or_rejected_by_mistake_is_still_charged_once():
    switched()
    publish(reread("2026-06-29", "10.5"))  # 10 kWh more at 0.30
    jobs.drain()
    ops, lead = calling("billing_ops"), calling("billing_lead")
    lead.put("/api/v1/adjustments/limit/", {"amount": "1"})
    url = f"/api/v1/earlier-corrections/{queries.corrections().get().pk}/"
    why = {"reason": "Why"}

    ops.post(f"{url}dismiss/", why)
    [first] = ops.post(f"{url}adjust/", why).json()["adjustments"]
    lead.post(f"/api/v1/adjustments/{first}/reject/", why)
    jobs.drain()
    assert ops.get(url).json()["state"] == "open"
    _, second = ops.post(f"{url}adjust/", why).json()["adjustments"]
    lead.post(f"/api/v1/adjustments/{second}/approve/")
    bill()

    assert (totals(), ops.post(f"{url}adjust/", why).status_code) == (["9.13"], 409)

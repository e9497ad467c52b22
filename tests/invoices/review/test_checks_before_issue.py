"""Two days of June come to 11.66."""

from decimal import Decimal as D

import pytest

from billing.invoices.adjustments.operations.entering import add_adjustment
from billing.invoices.review.engine import Figures, Rule, objection
from larkspur.core import jobs
from tariffs import operations as tariffs
from tests.clients import browsing, calling, every_result
from tests.factories import at
from tests.invoices.factories import (
    bill,
    end_of_june,
    estimated_june,
    reread,
    retry,
    totals,
    waits,
)
from tests.rating.factories import close, deliver, rows
from tests.replays.factories import differences, publish
from tests.tariffs.factories import SETUP, day

pytestmark = pytest.mark.full(after=3)


def set_check(rule, mode, limit, role="billing_lead"):
    answer = calling(role).put(f"/api/v1/invoice-checks/{rule}/", {"mode": mode, "limit": limit})
    jobs.drain()
    return answer


def reviews(query=""):
    return every_result(calling("auditor"), f"/api/v1/invoice-reviews/?{query}")


def release(review, total):
    sent = {"total": total, "reason": "The reads are right"}
    answer = calling("billing_ops").post(f"/api/v1/invoice-reviews/{review['id']}/release/", sent)
    jobs.drain()
    return answer.json()


def held_june(*codes):
    end_of_june(*codes)
    set_check("large", "hold", "11.65")
    return bill()


@pytest.mark.parametrize(
    ("charges", "usual", "side"),
    [
        (301, 100, "far above"),
        (300, 100, None),
        (33, 100, "far below"),
        (-60, 60, "far below"),
        (40, 2, None),
        (9000, None, None),
    ],
)
def test_a_bill_is_unusual_beyond_a_ratio_and_a_least_difference(charges, usual, side):
    figures = Figures(D(charges), D(charges), usual and D(usual), D(0))

    said = objection(Rule.UNUSUAL, D(3), figures)

    assert side in said if side else not said


def test_by_default_a_check_warns_and_the_run_shows_it_beside_the_last_run(db):
    end_of_june("A", "B")
    fee = {"amount": D(400), "tax_rate": D(0), "description": "Connection", **SETUP}
    add_adjustment(site="B", day=day("2026-06-29"), **fee)
    bill()
    for code in "AB":
        tariffs.end_supply(site=code, last_day=day("2026-07-01"), **SETUP)
    at("2026-08-04T06:00")
    deliver(rows("A-M", "2026-07-01", kwh="7"), rows("B-M", "2026-07-01"))
    close("2026-07-01", "2026-07-01")

    bill("2026-07", dry_run=True)
    assert [each["state"] for each in reviews()] == ["dry_run"]
    july = bill("2026-07")

    # Fourteen times the usual 4.30 of energy, the daily charge, and tax. B's fee doesn't count.
    (review,) = reviews()
    assert (review["state"], review["invoice"], totals("A")) == ("warned", 3, ["11.66", "67.32"])
    page = browsing("auditor").get(july.get_absolute_url()).text
    assert all(
        said in page for said in ("67.32 are far above the 5.83", "423.32", "73.15", "350.17")
    )


def test_a_mostly_estimated_invoice_is_picked_out(db):
    set_check("estimated", "warn", "49")

    estimated_june()

    assert [(each["site"], each["objections"]) for each in reviews()] == [
        ("E", {"estimated": "50% of its half-hours are estimated."})
    ]


def test_a_held_invoice_waits_until_that_exact_figure_is_released(db):
    assert held_june("A").waiting == 1
    retry(), bill()
    (review,) = reviews("state=on_hold")

    assert release(review, "11.65")["code"] == "other_total"
    assert (totals(), [wait[1] for wait in waits()], differences()) == ([], ["review"], [])
    release(review, "11.66")

    (after,) = reviews()
    assert (totals(), waits(), after["state"], after["invoice"]) == (["11.66"], [], "released", 1)
    assert release(review, "11.66")["code"] == "not_on_hold"


def test_a_figure_that_changes_is_held_afresh_but_a_signed_rebill_is_not(db):
    held_june("A")
    (first,) = reviews()

    publish(reread("2026-06-30", "10.5"))
    (second,) = reviews()
    assert (second["total"], second["id"] != first["id"], totals()) == ("14.96", True, [])
    release(second, "14.96")
    publish(reread("2026-06-29", "10.5"))

    assert totals() == ["14.96", "-14.96", "18.26"]


def test_a_release_does_not_cover_a_fee_added_before_the_invoice_goes(db):
    held_june("A")
    sent, url = (
        {"total": "11.66", "reason": "Fine"},
        f"/api/v1/invoice-reviews/{reviews()[0]['id']}",
    )
    calling("billing_ops").post(f"{url}/release/", sent)

    fee = {"amount": D(5), "tax_rate": D(0), "description": "Fee", **SETUP}
    add_adjustment(site="A", day=day("2026-06-29"), **fee)
    jobs.drain()

    assert (totals(), [each["total"] for each in reviews("state=on_hold")]) == ([], ["16.66"])


def test_a_check_that_stops_holding_lets_its_invoices_go(db):
    held_june("A")

    assert set_check("large", "off", "1", role="billing_ops").status_code == 403
    assert set_check("estimated", "hold", "101").json()["code"] == "bad_check"
    set_check("large", "warn", "11.65")

    assert (totals(), [each["state"] for each in reviews()]) == (["11.66"], ["warned"])


def test_the_pages_set_the_checks_and_release_several_at_once(db):
    end_of_june("A", "B", "C")
    lead = browsing("billing_lead")
    form = lead.get("/invoice-reviews/checks/?hold").context["form"]
    lead.post("/invoice-reviews/checks/", {f.name: f.initial for f in form} | {"large_limit": 10})
    bill()
    chosen = [each["id"] for each in reviews() if each["site"] != "C"]
    url = f"/invoice-reviews/release/?selected={chosen[0]}&selected={chosen[1]}"

    assert "Daily charge" in lead.get(f"/invoice-reviews/{chosen[0]}/").text
    assert "no longer on hold" in lead.post(url, {"total": "11.66", "reason": "Fine"}).text
    lead.post(url, {"total": lead.get(url).context["form"]["total"].initial, "reason": "Fine"})
    jobs.drain()

    assert (totals(), [wait[:2] for wait in waits()]) == (["11.66"] * 2, [("C", "review")])

"""Days that a run left behind. A weekday comes to 5.83 with tax, and a Sunday to 3.74."""

import pytest

from billing.invoices import refusals
from billing.invoices.models import UnbilledDays
from billing.invoices.operations import actions
from billing.invoices.queries import lists
from larkspur.core import jobs
from larkspur.core.roles import WrongRole
from tariffs import operations as tariffs
from tests.clients import browsing, calling
from tests.factories import at, user
from tests.invoices.factories import NEWCOMER, bill, end_of_june, totals, waits
from tests.rating.factories import close, deliver, rows, site_day
from tests.replays.factories import differences, drafts, previewed, publish
from tests.tariffs.factories import SETUP, day, new_site, site

pytestmark = [pytest.mark.django_db, pytest.mark.full(after=2)]


def unbilled():
    jobs.drain()
    return [(row.site.code, row.first_day.day, row.last_day.day) for row in lists.unbilled()]


def close_and_bill(**details):
    job = actions.close_and_bill(**{"by": user("billing_ops")} | details)
    jobs.drain()
    job.refresh_from_db()
    return job.result


def added_late(*codes):
    end_of_june("A")
    bill()
    sites = [site(code, first_day="2026-06-29") for code in codes]
    deliver(*(rows(f"{code}-M", "2026-06-29", "2026-06-30") for code in codes))
    return sites


def test_the_days_of_a_reverted_end_of_supply():
    end_of_june("A", closed=False)
    ending = tariffs.end_supply(site="A", last_day=day("2026-06-29"), **SETUP)
    close("2026-06-29", "2026-06-30")
    bill()
    assert unbilled() == []

    tariffs.revert(assertion=ending, **SETUP)
    assert unbilled() == [("A", 30, 30)]

    result = close_and_bill()
    assert (result["invoices"], result["credit_notes"], result["total"]) == (1, 1, "5.83")
    assert totals() == ["5.83", "-5.83", "11.66"]
    assert (unbilled(), waits(), differences()) == ([], [], [])


def test_the_days_of_a_backdated_start():
    end_of_june("A")
    bill()
    deliver(rows("A-M", "2026-06-28"))
    start = {"site": "A", "first_day": day("2026-06-28"), **SETUP}
    tariffs.set_contract(plan="FLEX", customer="C-A", **start)
    tariffs.set_node(node="N1", **start)
    tariffs.relink(meter_point="A-M", **start)
    assert unbilled() == [("A", 28, 28)]

    close_and_bill()

    assert (totals(), unbilled()) == (["11.66", "-11.66", "15.40"], [])


def test_a_site_added_late_is_on_home_and_one_action_bills_it():
    added_late("LATE")
    client = browsing("billing_ops")

    assert "2 site-days left unbilled" in client.get("/").text
    assert "LATE" in client.get("/invoices/unbilled/").text
    asked = client.post("/invoices/unbilled/bill/", {})
    assert "No reads need to be estimated." in asked.text and totals("LATE") == []

    close_and_bill(by=user("analyst"))
    assert totals("LATE") == ["11.66"] and "left unbilled" not in client.get("/").text


def test_the_form_counts_the_days_that_would_be_estimated():
    added_late("LATE")
    site("UNREAD", first_day="2026-06-28")
    jobs.drain()

    page = browsing("analyst").post("/invoices/unbilled/bill/", {}).text

    assert "5 site-days" in page and "<strong>3 of them</strong>" in page


def test_the_api_lists_them_and_bills_only_the_site_asked_for():
    added_late("B", "C")
    api = calling("billing_ops")

    listed = api.get("/api/v1/unbilled-days/?site=B").json()["results"]
    started = api.post("/api/v1/unbilled-days/bill/", {"site": "B"}, format="json")

    days = {"first_day": "2026-06-29", "last_day": "2026-06-30"}
    assert listed == [{"site": "B", "customer": "C-B", "month": "2026-06", **days}]
    assert started.status_code == 202
    assert (unbilled(), totals("B")) == ([("C", 29, 30)], ["11.66"])
    assert not site_day("C", "2026-06-30").closed


def test_closed_days_past_the_back_billing_limit_are_listed_until_someone_bills_them():
    end_of_june("A", customer=None)
    bill()
    at("2027-08-01T00:00")
    tariffs.move_in(site="A", customer=NEWCOMER, first_day=day("2026-06-29"), **SETUP)
    publish(previewed(*drafts()))
    assert (totals(), unbilled()) == ([], [("A", 29, 30)])

    close_and_bill()

    assert (totals(), unbilled()) == (["11.66"], [])


def test_nothing_is_listed_before_the_run_for_a_vacant_site_or_once_reverted():
    end_of_june("A")
    adding = tariffs.add_sites(sites=[new_site("LATE", first_day="2026-06-29")], **SETUP)
    site("VACANT", first_day="2026-06-29", customer=None)
    assert unbilled() == []
    bill()
    assert unbilled() == [("LATE", 29, 30)]

    tariffs.revert(assertion=adding, **SETUP)

    assert (unbilled(), waits()) == ([], [])
    with pytest.raises(refusals.NothingUnbilled):
        close_and_bill()
    with pytest.raises(WrongRole):
        close_and_bill(by=user("tariff"))


def test_the_upgrade_finds_days_that_were_left_before_it():
    added_late("LATE")
    UnbilledDays.objects.all().delete()

    jobs.start("invoices.survey", by=None)

    assert unbilled() == [("LATE", 29, 30)]

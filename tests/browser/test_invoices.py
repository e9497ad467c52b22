"""Billing ops' month, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.invoices.factories import bill, end_of_june, rebilled_june, totals
from tests.tariffs.factories import site

pytestmark = pytest.mark.full

PHONE = {"width": 375, "height": 740}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_load_state()


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()
    assert_accessible(page)


def test_billing_ops_hold_a_site_rehearse_the_month_run_it_and_release(page, live, sign_in):
    end_of_june("A", "B")
    live.wait()
    sign_in("billing_ops")
    page.goto("/invoices/holds/")
    follow(page, "Hold invoices")
    page.get_by_label("Site code").fill("B")
    page.get_by_label("Reason").fill("The meter is being tested")
    press(page, "Hold invoices")

    follow(page, "Runs")
    follow(page, "Run bills")
    press(page, "Start the run")
    expect(page.get_by_text("Put on hold by billing ops: The meter")).to_be_visible(timeout=60_000)
    assert_accessible(page)
    follow(page, "Run it for real")
    press(page, "Start the run")
    expect(page.get_by_text("Left waiting")).to_be_visible(timeout=60_000)

    follow(page, "1")
    follow(page, "The meter is being tested")
    follow(page, "Release")
    press(page, "Release")
    live.wait()
    follow(page, "Issued")
    expect(page.get_by_role("cell", name="11.66 AUD")).to_have_count(2)


def test_why_is_my_bill_this_in_three_clicks(page, live, sign_in):
    rebilled_june()
    live.wait()
    sign_in("billing_ops")
    page.goto("/invoices/2/")
    follow(page, "invoice 4")
    expect(page.get_by_text("Actual readings have replaced estimates.")).to_be_visible()

    follow(page, "Demand")
    expect(page.get_by_role("row", name="30 Jun 2026 Highest")).to_contain_text(
        "Assertion 1 by Larkspur"
    )
    follow(page, "30 Jun 2026, 07:00 UTC")
    expect(page.get_by_role("heading", level=1)).to_contain_text("30 Jun 2026")
    expect(page.get_by_role("main")).to_contain_text("2.12")

    page.set_viewport_size(PHONE)
    for path in ("/invoices/", "/invoices/4/", "/invoices/4/lines/1/"):
        page.goto(path)
        assert_accessible(page)


def test_days_left_unbilled_are_closed_and_billed_from_home(page, live, sign_in):
    end_of_june("A")
    bill()
    site("LATE", first_day="2026-06-29")
    live.wait()
    sign_in("billing_ops")
    page.goto("/")

    page.get_by_role("link", name="2 site-days left unbilled").click()
    follow(page, "Close and bill")
    press(page, "Preview")
    expect(page.get_by_text("Reads are missing on 2 of them")).to_be_visible()
    press(page, "Close and bill")
    page.wait_for_url("**/jobs/*/")
    live.wait()

    assert len(totals("LATE")) == 1

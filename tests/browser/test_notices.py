"""Billing ops run eligibility and ask for a retraction; two people sign it."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.notices.factories import BY_POST, plan_on, sites_with_peaks

pytestmark = pytest.mark.full


def press(page, name, role="button"):
    assert_accessible(page)
    page.get_by_role("main").get_by_role(role, name=name, exact=True).first.click()
    page.wait_for_load_state()


def test_from_a_dry_run_to_the_register_of_errors(page, sign_in, live):
    sites_with_peaks(BAKERY="13", LAUNDRY="12", OFFICE="11", customers={"LAUNDRY": BY_POST})
    sign_in("billing_ops")
    page.goto("/eligibility-runs/")
    press(page, "Run eligibility", "link")
    press(page, "Start the run")
    expect(page.get_by_role("link", name="27.56")).to_be_visible()
    live.wait()
    page.reload()
    press(page, "Run it for real", "link")
    press(page, "Start the run")
    live.wait()

    page.goto("/notices/?to_post=true")
    page.get_by_label("Select every row on this page").check()
    press(page, "Mark as posted")
    expect(page.get_by_text("4 Aug 2026")).to_be_visible()
    press(page, "Mark as posted")
    expect(page.get_by_text("Marked 1 notice as posted.")).to_be_visible()

    page.goto("/notices/?state=sent")
    press(page, "Retract all that match", "link")
    page.get_by_label("Reason").fill("Both meters over-read in June")
    press(page, "Ask for signatures")
    for role in ("analyst", "billing_lead"):
        sign_in(role)
        page.reload()
        press(page, "Sign", "link")
        press(page, "Sign")
    press(page, "2 entries in the register", "link")
    press(page, "Notice 2", "link")
    press(page, "Mark the retraction as posted", "link")
    press(page, "Mark the retraction as posted")

    expect(page.get_by_text("when the customer was told")).to_be_visible()
    assert [plan_on(site, "2026-08-04") for site in ("BAKERY", "LAUNDRY")] == ["FLEX", "FLEX"]
    page.goto("/sites/BAKERY/")
    expect(page.get_by_text("Above the threshold", exact=True)).to_be_visible()
    assert_accessible(page)

"""Building a plan from charges, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.test_shell import PHONE, follow, press
from tests.browser.test_tariffs import preview, shows
from tests.factories import at
from tests.rating.factories import BAKERY, BAKERY_READS, bakery_rows, close, deliver
from tests.tariffs.factories import flex, site

pytestmark = pytest.mark.full


def test_the_week_and_the_sample_bill_follow_what_is_typed(page, sign_in):
    at("2026-06-09T01:00")
    flex()
    site(BAKERY, list(BAKERY_READS))
    deliver(bakery_rows(*BAKERY_READS))
    at("2026-07-01T09:00")
    close("2026-06-08")
    sign_in("tariff")
    page.goto("/plans/")
    follow(page, "Build a plan")
    follow(page, "Time of use")
    beside = page.get_by_role("complementary", name="What these charges come to")

    page.get_by_label("Code", exact=True).fill("EVENINGS")
    page.get_by_label("For the site").fill(BAKERY)
    page.get_by_label("Price a kWh").first.fill("0.55")
    page.keyboard.press("Tab")
    expect(beside.get_by_role("cell", name="0.55", exact=True).first).to_be_visible()
    shows(beside, "Supply charge")
    press(page, "Demand")
    page.get_by_label("Price a kW", exact=True).fill("12")
    shows(preview(page, "A new offer"), "12.00 a kW a month")
    assert_accessible(page)
    page.set_viewport_size(PHONE)
    assert_accessible(page)
    press(page, "Save")

    expect(page.get_by_role("heading", name="Plan EVENINGS")).to_be_visible()

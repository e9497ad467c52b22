"""Tariff staff's work, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.test_shell import PHONE, follow, press
from tests.factories import at
from tests.rating.factories import BAKERY, BAKERY_READS, bakery_rows, close, deliver
from tests.tariffs.factories import flex, site

pytestmark = pytest.mark.full


def preview(page, reason):
    page.get_by_label("Reason").fill(reason)
    press(page, "Preview")
    consequences = page.get_by_role("region", name="What this will do")
    expect(consequences).to_be_visible()
    return consequences


def shows(place, text):
    expect(place.get_by_text(text).first).to_be_visible()


def enter_next_year(page):
    follow(page, "Enter a weekly pattern")
    expect(page.get_by_label("First day")).to_have_value("2027-01-01")
    page.get_by_label("Band 3 days").select_option("Weekends")
    page.get_by_label("Band 3 start").select_option("09:00")
    page.get_by_label("Band 3 end").select_option("13:00")
    page.get_by_label("Band 3 class").select_option("Shoulder")
    shows(preview(page, "The calendar for 2027"), "365 days from 1 Jan 2027 to 31 Dec 2027: added")
    assert_accessible(page)
    press(page, "Save")
    expect(page.get_by_role("heading", name="FLEX-CAL in 2027")).to_be_visible()


def fill_in_holidays(page):
    follow(page, "Fill in public holidays")
    page.get_by_label("Region").select_option("AU-NSW")
    shows(preview(page, "Public holidays"), "Australia Day")
    press(page, "Save")
    expect(page.get_by_role("listitem").filter(has_text="Tue 26 Jan")).to_contain_text("All day")
    assert_accessible(page)


def declare_a_flex_day_that_has_closed(page):
    follow(page, "Declare a flex day")
    page.get_by_label("Day", exact=True).fill("2026-06-08")
    consequences = preview(page, "Declared by the market operator")
    shows(consequences, "17:00–20:00 from shoulder to critical peak")
    expect(consequences).to_contain_text("Closed site-days1")
    assert_accessible(page)
    press(page, "Save")
    expect(page.get_by_role("row", name="Mon 8 Jun")).to_contain_text("C*")


def look_back_and_compare(page):
    page.get_by_label("As known on").fill("2026-06-15")
    press(page, "Show")
    shows(page, "As known earlier")
    expect(page.get_by_role("row", name="Mon 8 Jun")).not_to_contain_text("C*")
    page.get_by_label("Compare with").fill("2026-06-19")
    press(page, "Show")
    shows(page, "1 day differs from assertion 4 to assertion 7")
    assert_accessible(page)
    follow(page, "Back to now")


def edit_the_month_as_a_sheet(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as a sheet").click()
    sheet = download.value.path().read_bytes()
    edited = sheet.replace(b"2026-06-24,36,SHOULDER", b"2026-06-24,36,PEAK")
    follow(page, "Upload a sheet")
    file = {"name": "june.csv", "mimeType": "text/csv", "buffer": edited}
    page.get_by_label("File", exact=True).set_input_files(file)
    shows(preview(page, "The network's sheet"), "24 Jun 2026: 18:00–18:30 from shoulder to peak")
    press(page, "Save")
    shows(page, "Saved as assertion 8: you loaded a sheet that changed 1 day")


def mistype_a_price_rise_and_revert_it(page):
    follow(page, "Plans")
    follow(page, "FLEX")
    follow(page, "Change prices or terms")
    page.get_by_label("Peak price, in AUD per kWh", exact=True).fill("3.3")
    shows(preview(page, "July's prices"), "from 1 Jul 2026: peak price from 0.3 to 3.3 AUD.")
    assert_accessible(page)
    press(page, "Save")
    shows(page.get_by_role("table"), "3.30")
    assert_accessible(page)
    follow(page, "Assertion 9")
    follow(page, "Revert")
    shows(preview(page, "A typo"), "peak price from 3.3 to 0.3 AUD.")
    press(page, "Revert")
    shows(page, "Saved as assertion 10: you reverted assertion 9.")


def test_tariff_staff_keep_the_calendar_and_the_prices(page, sign_in):
    at("2026-06-09T01:00")
    flex()
    site(BAKERY, list(BAKERY_READS))
    deliver(bakery_rows(*BAKERY_READS))
    at("2026-06-19T09:00")
    close("2026-06-08")
    sign_in("tariff")
    page.goto("/calendars/")
    follow(page, "FLEX-CAL")

    enter_next_year(page)
    fill_in_holidays(page)
    declare_a_flex_day_that_has_closed(page)
    look_back_and_compare(page)
    edit_the_month_as_a_sheet(page)
    mistype_a_price_rise_and_revert_it(page)

    press(page, "Switch between light and dark")
    page.set_viewport_size(PHONE)
    for url in ("/calendars/FLEX-CAL/", "/assertions/7/", f"/sites/{BAKERY}/"):
        page.goto(url)
        assert_accessible(page)

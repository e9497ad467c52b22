from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.invoices.factories import totals
from tests.rating.factories import BAKERY, site_day
from tests.replays.stories import bakery_past_finality

pytestmark = pytest.mark.full


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sign(page):
    page.get_by_role("link", name="Sign", exact=True).click()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)
    page.get_by_label("INVOICE").check()
    press(page, "Sign")
    expect(page.get_by_text("must name exactly the boundaries crossed")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("MARKET").check()
    press(page, "Sign")


def test_two_people_compare_the_modes_and_sign_a_restate(committed, page, live, sign_in):
    live.workers.kill()
    late = bakery_past_finality()
    sign_in("analyst")

    page.goto(f"/manifests/add/?deliveries={late.pk}")
    expect(page.get_by_label("First day")).to_have_value("2026-06-08")
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    assert_accessible(page)
    page.get_by_label("Compare the two").check()
    page.get_by_label("As known now").check()
    press(page, "Preview")
    expect(page.get_by_role("progressbar")).to_have_count(2)
    live.workers.start()

    expect(page.get_by_role("row", name="Invoices")).to_contain_text(
        ["+15.08", "+25.05"], timeout=90_000
    )
    expect(page.get_by_role("row", name="Thresholds")).to_contain_text(["No site", "1 above"])
    assert_accessible(page)
    press(page, "Choose RESTATE")
    expect(
        page.get_by_role("heading", name="Past finality: it crosses INVOICE and MARKET")
    ).to_be_visible()
    assert_accessible(page)
    manifest_url = page.url

    page.locator("a[href*='/differences/SITE-4471/']").click()
    expect(page.get_by_role("row", name="17:30 UTC")).to_contain_text("28.558")
    assert_accessible(page)
    page.goto(manifest_url)
    sign(page)
    expect(page.get_by_text("waits for someone else to sign as billing lead")).to_be_visible()
    assert site_day(BAKERY, "2026-06-08").estimated_intervals == 96

    sign_in("billing_lead")
    page.set_viewport_size({"width": 390, "height": 844})
    page.emulate_media(color_scheme="dark")
    page.goto(manifest_url)
    sign(page)
    expect(page.get_by_text("Published as snapshot")).to_be_visible()
    assert_accessible(page)

    live.wait()
    assert site_day(BAKERY, "2026-06-08").peak_kw == Decimal("28.558")
    assert totals() == ["305.94", "-305.94", "330.99"]

"""An analyst goes from Home to a finding, and substitutes the usual value."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.factories import at
from tests.rating.factories import deliver, rows, site_day
from tests.tariffs.factories import flex, site

pytestmark = pytest.mark.full


def test_from_home_to_a_substitute(page, sign_in, live):
    at("2026-06-01T00:00")
    flex()
    site("A")
    at("2026-06-16T01:00")
    evening = {"18:00": "1.5", "18:30": "2"}
    deliver(
        rows("A-M", "2026-06-08", "2026-06-14", at=evening),
        rows("A-M", "2026-06-15", at=evening | {"15:00": "8590.063"}),
    )
    sign_in("analyst")
    page.goto("/")

    for role, name in [
        ("link", "Reads are on hold"),
        ("link", "Gross spike"),
        ("link", "Substitute"),
    ]:
        page.get_by_role("main").get_by_role(role, name=name).first.click()
        page.wait_for_load_state()
        assert_accessible(page)
    page.get_by_label("Reason").fill("The meter's error value")
    page.get_by_role("button", name="Substitute").click()
    live.wait()
    page.reload()

    expect(page.get_by_text("Resolved by Larkspur")).to_be_visible()
    assert site_day("A", "2026-06-15").import_kwh == 26.5

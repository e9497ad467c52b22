"""The layout and the kit, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from larkspur.core import jobs
from larkspur.core.accounts.operations import setup
from tests.browser.checks import assert_accessible
from tests.clients import browsing
from tests.core import sample
from tests.support.jobs import GATED

pytestmark = pytest.mark.full

PASSWORD = "a long enough phrase"
PHONE = {"width": 375, "height": 740}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()


def test_an_admin_sets_up_adds_a_feed_and_gives_it_a_token(page):
    page.goto(setup.path())
    assert_accessible(page)
    page.get_by_label("Name", exact=True).fill("admin")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Create the admin")
    expect(page.get_by_text("You are the admin.")).to_be_visible()

    page.goto("/users/")
    follow(page, "Add a user")
    page.get_by_label("Name", exact=True).fill("Admin")
    page.get_by_label("Feed:").check()
    press(page, "Add user")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    expect(page.get_by_label("Name", exact=True)).to_have_accessible_description(
        re.compile("already a user")
    )
    assert_accessible(page)
    page.get_by_label("Name", exact=True).fill("feed")
    page.keyboard.press("Enter")

    follow(page, "Issue a token")
    page.get_by_label("Name", exact=True).fill("Metering provider")
    press(page, "Issue token")
    bearer = {"Authorization": f"Bearer {page.locator('#secret').input_value()}"}
    assert page.request.get("/api/v1/jobs/", headers=bearer).status == 200

    follow(page, "Done")
    expect(page.get_by_role("button", name="Revoke")).to_be_disabled()
    page.get_by_label("Select every row").check()
    expect(page.get_by_text("1 selected")).to_be_visible()
    assert_accessible(page)
    press(page, "Revoke")
    expect(page.get_by_role("listitem").get_by_text("Metering provider")).to_be_visible()
    press(page, "Revoke")
    expect(page.get_by_role("cell", name="Revoked")).to_be_visible()
    assert page.request.get("/api/v1/jobs/", headers=bearer).status == 401

    page.goto("/api/")
    page.get_by_placeholder("Filter by tag").fill("jobs")
    retry = page.get_by_text("/api/v1/jobs/{id}/retry/")
    expect(retry).to_be_visible()
    assert_accessible(page)
    retry.click()
    expect(page.get_by_text("Idempotency-Key")).to_be_visible()

    page.get_by_label("Menu of admin").click()
    press(page, "Sign out")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert_accessible(page)


def test_progress_is_live_and_pages_suit_a_keyboard_the_dark_and_a_phone(
    page, sign_in, live, settings, tmp_path
):
    job = jobs.start(GATED, by=sign_in("analyst"), batches=2, gate=str(tmp_path))
    page.goto(job.get_absolute_url())
    expect(page.get_by_text("0 of 2")).to_be_visible()
    (tmp_path / "open").touch()
    expect(page.get_by_text("2 of 2 · 100%")).to_be_visible()

    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to content")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("main")).to_be_focused()

    press(page, "Switch between light and dark")
    page.set_viewport_size(PHONE)
    press(page, "Menu")
    follow(page, "Jobs")
    expect(page.locator("html")).to_have_attribute("data-bs-theme", "dark")
    assert_accessible(page)

    sample.install(settings)
    drawn = browsing("analyst").get("/drawn/")
    page.route(
        "**/drawn/", lambda asked: asked.fulfill(body=drawn.text, headers=dict(drawn.headers))
    )
    page.goto("/drawn/")
    plot = page.locator(".u-over")
    at_17_30 = {"x": plot.bounding_box()["width"] * 35.5 / 48, "y": 50}
    plot.hover(position=at_17_30)
    expect(page.locator(".u-legend")).to_have_text("Time17:30Shop0.1 kWh</script><b>Oven2.75 kWh")
    assert_accessible(page)
    plot.click(position=at_17_30)
    expect(page).to_have_url(f"{live.url}/jobs/?q=35")

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.factories import at
from tests.market.factories import JUNE_8, three_sites
from tests.rating.factories import one_read, send, signed_off
from tests.replays.factories import sign, write
from tests.tariffs.factories import exception

pytestmark = pytest.mark.full


def click(page, role, name):
    page.get_by_role("main").get_by_role(role, name=name, exact=True).first.click()


def test_an_analyst_submits_a_day_and_later_drills_from_a_node_to_its_sites(page, live, sign_in):
    three_sites()
    live.wait()
    sign_in("analyst")
    page.goto("/market/")
    click(page, "link", "Submit days")
    click(page, "button", "Preview")
    assert_accessible(page)
    click(page, "button", "Submit to the market")
    live.wait()

    page.goto("/market/submissions/")
    page.get_by_label("Select every row on this page").check()
    assert_accessible(page)
    click(page, "button", "Record a receipt")
    page.get_by_label("Reference").fill("ACK-608")
    click(page, "button", "Save")
    click(page, "link", "N1")
    expect(page.get_by_text("ACK-608, recorded")).to_be_visible()
    assert_accessible(page)

    at("2026-07-20T09:00")
    late = send(one_read("A-M", JUNE_8, "08:00", "6.5"), one_read("B-M", JUNE_8, "08:00", "0"))
    declared = exception()
    live.wait()
    restate = write("RESTATE", declared.number, deliveries=[signed_off(late)])
    live.wait()
    restate.refresh_from_db()
    for role in ("analyst", "billing_lead"):
        sign(restate, role)
    live.wait()

    page.goto("/market/")
    assert_accessible(page)
    click(page, "link", "8 Jun 2026")
    assert_accessible(page)
    click(page, "link", "5")
    expect(page.get_by_role("link", name=f"Manifest {restate.pk}")).to_be_visible()
    assert_accessible(page)
    page.goto("/reconciliation/")
    expect(page.get_by_role("row").filter(has_text="Flagged")).to_contain_text("8.33")
    assert_accessible(page)
    plot = page.locator(".u-over")
    plot.click(position={"x": plot.bounding_box()["width"] / 4, "y": 100})
    expect(page).to_have_url(f"{live.url}/reconciliation/sites/?node=N1")
    expect(page.get_by_role("row").filter(has_text="-2.78")).to_contain_text("B")
    assert_accessible(page)


def test_an_admin_goes_live_and_moves_the_clock(page, live, sign_in):
    three_sites()
    live.wait()
    sign_in("admin")
    page.goto("/schedule/")
    assert_accessible(page)
    click(page, "link", "Set the go-live day")
    page.get_by_role("textbox", name="Go-live day").fill(JUNE_8)
    page.get_by_label("No. Larkspur bills every day").check()
    click(page, "button", "Preview")
    click(page, "button", "Set the go-live day")
    click(page, "link", "Move the clock")
    page.get_by_label("Move to").fill("2026-06-11T09:00")
    click(page, "button", "Preview")
    expect(page.get_by_text("3 days closed and submitted")).to_be_visible()
    assert_accessible(page)
    click(page, "button", "Move the clock")

    expect(page.get_by_label("Sandbox")).to_contain_text("11 Jun 2026, 09:00 UTC")
    expect(page.get_by_role("link", name="Submit 10 Jun 2026 to the market")).to_be_visible()
    assert_accessible(page)

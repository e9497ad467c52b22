"""An analyst's way from a strange file to a site-day, and from a late one to its deadlines."""

import pytest
from playwright.sync_api import expect

from tests import factories
from tests.browser.checks import assert_accessible
from tests.rating.factories import BAKERY, BAKERY_READS, bakery_rows, rows, send
from tests.tariffs.factories import exception, flex, site

pytestmark = pytest.mark.full


def choose(page, role, name):
    page.get_by_role(role, name=name, exact=True).first.click()
    page.wait_for_load_state()


def test_an_analyst_maps_a_strange_file_registers_its_site_and_finds_its_peak(page, sign_in):
    factories.at("2026-06-09T02:00")
    sign_in("analyst")
    lines = ["Wer,Wann,Menge,Art", *rows("M1", "2026-06-08", at={"08:00": "5", "09:00": "-1"})]
    file = {"name": "reads.csv", "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}

    page.goto("/deliveries/")
    choose(page, "link", "Upload reads")
    assert_accessible(page)
    page.locator("[name=file]").set_input_files(file)
    page.locator("[name=source]").fill("north")
    choose(page, "button", "Upload")
    choose(page, "link", "Map the columns")
    assert_accessible(page)
    for name, header in {"meter_point_id": "Wer", "interval_start": "Wann", "kwh": "Menge"}.items():
        page.locator(f"[name=column_{name}]").select_option(header)
    page.locator("[name=column_quality]").select_option("Art")
    page.locator("[name=unit]").select_option("kWh")
    choose(page, "button", "Preview")
    expect(page.locator("canvas")).to_be_visible()
    assert_accessible(page)
    choose(page, "button", "Save and read again")
    expect(page.get_by_text("Processed", exact=True)).to_be_visible()
    assert_accessible(page)
    choose(page, "link", "Register the sites")
    choose(page, "button", "Register")
    choose(page, "link", "M1")
    assert_accessible(page)
    choose(page, "link", "10.6 kW")

    expect(page.get_by_text("5.3 kWh in half an hour × 2 = 10.6 kW")).to_be_visible()
    expect(page.locator("canvas")).to_be_visible()
    assert_accessible(page)


def test_an_analyst_closes_a_day_and_sees_what_its_late_reads_will_miss(page, sign_in, live):
    factories.at("2026-06-09T02:00")
    flex()
    site(BAKERY, list(BAKERY_READS), exports=["SOLAR"])
    sun = {f"{hour}:00": "1.5" for hour in range(10, 16)}
    week = [rows(meter, "2026-06-01", "2026-06-07") for meter in BAKERY_READS]
    send(*week, bakery_rows("MP-88120", "MP-88122"), rows("SOLAR", "2026-06-08", kwh="0", at=sun))
    live.wait()
    exception()
    sign_in("analyst")

    page.goto("/site-days/")
    choose(page, "link", "Close days")
    choose(page, "button", "Preview")
    assert_accessible(page)
    choose(page, "button", "Close these days")
    live.wait()
    factories.at("2026-07-12T09:00")
    late = send(bakery_rows("MP-88121"))
    live.wait()
    page.goto("/parked/")

    expect(page.get_by_text("In 3 days")).to_be_visible()
    pages = ["/parked/", "/parked/reads/", late.get_absolute_url(), "/sources/gridpost/"]
    for width in (1366, 375):
        page.set_viewport_size({"width": width, "height": 900})
        for path in (*pages, "/site-days/", f"/site-days/{BAKERY}/2026-06-08/"):
            page.goto(path)
            assert_accessible(page)

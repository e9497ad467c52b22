"""The first admin goes from an empty installation to an invoice, by the checklist alone."""

from playwright.sync_api import expect

from larkspur.core.accounts.operations import setup
from tests.browser.checks import assert_accessible, go_home
from tests.factories import at
from tests.invoices.factories import totals
from tests.rating.factories import csv_file, rows


def fill(page, **values):
    for name, value in values.items():
        page.locator(f"main [name={name}]").fill(value)


def press(page, *names):
    for name in names:
        with page.expect_navigation():
            page.get_by_role("button", name=name, exact=True).click()


def test_the_first_admin_is_walked_to_a_first_invoice(page, live):
    def take_step(number, title):
        go_home(page, live)
        checklist = page.get_by_role("region", name="From here to your first invoice")
        expect(checklist).to_contain_text(f"{number - 1} of 7 done")
        with page.expect_navigation():
            checklist.get_by_role("link", name=title).click()

    at("2026-07-04T09:00")
    page.goto(setup.path())
    fill(page, name="admin", password="a long enough phrase")
    press(page, "Create the admin")
    expect(page.get_by_text("0 of 7 done")).to_be_visible()
    assert_accessible(page)

    take_step(1, "Give out the roles")
    for role in ("Tariff staff:", "Settlement analyst:", "Billing ops:"):
        page.get_by_label(role).check()
    press(page, "Save")

    take_step(2, "Add a calendar")
    fill(page, calendar="FLAT", first_day="2026-01-01", last_day="2026-12-31", reason="Set-up")
    press(page, "Preview", "Save")

    take_step(3, "Add a plan")
    prices = {f"price_{name}": "0.25" for name in ("off_peak", "shoulder", "peak", "critical_peak")}
    fill(page, code="BASIC", first_day="2026-01-01", reason="Set-up", **prices)
    fill(page, demand_price="0", daily_charge="1", export_price="0", tax_rate="0.1")
    page.locator("[name=calendar]").select_option("FLAT")
    press(page, "Preview", "Save")

    take_step(4, "Add a site")
    fill(page, code="SHOP", node="N1", first_day="2026-06-29", meter_points="M1", reason="Set-up")
    fill(page, customer="C-1", name="Corner Shop")
    page.locator("[name=plan]").select_option("BASIC")
    press(page, "Preview", "Save")

    take_step(5, "Upload reads")
    reads = csv_file(rows("M1", "2026-06-29", "2026-06-30")).read()
    upload = {"name": "june.csv", "mimeType": "text/csv", "buffer": reads}
    page.locator("[name=file]").set_input_files(upload)
    fill(page, source="agent")
    press(page, "Upload")

    take_step(6, "Close the days")
    press(page, "Preview", "Close these days")

    take_step(7, "Run the bills")
    press(page, "Start the run")
    go_home(page, live)

    # 48 kWh at 0.25 and two daily charges of 1 come to 14, before 10% tax.
    assert totals() == ["15.40"]
    expect(page.get_by_role("link", name="Set the go-live day")).to_be_visible()
    expect(page.get_by_text("From here to your first invoice")).to_have_count(0)
    assert_accessible(page)

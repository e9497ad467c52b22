"""Putting right a date, a start of supply, a direction or a sheet, on the pages and routes."""

import re
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags

from larkspur.core import jobs
from larkspur.core.engine.halfhours import Days
from tariffs import operations, queries
from tariffs.engine.time_of_use import RateClass
from tariffs.models import CalendarDay, Link, MeterPoint, PlanTerms
from tariffs.operations import NewCustomer, Span
from tariffs.queries import history, horizons
from tests.clients import browsing, calling, every_result
from tests.factories import at, user
from tests.rating.factories import close, deliver, rows, site_day
from tests.replays.factories import differences, drafts, previewed, publish
from tests.tariffs.factories import (
    CALENDAR,
    SETUP,
    by_class,
    contracts,
    flex,
    new_site,
    pattern,
    plan,
    site,
)
from tests.tariffs.pages import OpenForm

pytestmark = pytest.mark.full(after=6)

START = ("2026-01-01", "FLEX", "C-S")
RISEN = {"energy_prices": by_class("0.10 0.20 0.40 0.50")}
SITES = "site,node,plan,first_day,meter_point"


@pytest.fixture(autouse=True)
def shop(db):
    at("2026-06-15")
    flex()
    return site("S")


def post(url, role="billing_ops", **body):
    return calling(role).post(f"/api/v1/{url}", {"reason": "Because", **body})


def upload(url, role, content):
    body = {"file": SimpleUploadedFile("sheet.csv", content.encode()), "reason": "Because"}
    return calling(role).post(f"/api/v1/{url}", body, format="multipart")


def prices():
    terms = PlanTerms.objects.filter(plan__code="FLEX").order_by("first_day")
    return [f"{r.first_day} {r.price_peak:.2f} {r.daily_charge:.2f}" for r in terms]


def prices_form():
    return OpenForm(browsing("tariff"), "/plans/FLEX/terms/")


def test_change_prices_opens_with_todays_figures_and_pulls_no_later_ones_forward():
    plan(first_day="2026-07-01", **RISEN)
    form = prices_form()

    assert form.response.context["form"]["price_peak"].value() == "0.3"
    form.save(first_day="2026-06-20", daily_charge="2")

    assert prices()[1:] == ["2026-06-20 0.30 2.00", "2026-07-01 0.40 2.00"]


@pytest.mark.parametrize(("first_day", "peak"), [("2026-05-01", "0.30"), ("2026-09-10", "0.45")])
def test_untouched_figures_follow_the_day_that_is_chosen(first_day, peak):
    plan(first_day="2026-06-01", **RISEN)
    plan(first_day="2026-09-01", energy_prices=by_class("0.10 0.20 0.45 0.50"))
    form = prices_form()

    assert "Other terms apply on that day" in form.preview(first_day=first_day, daily_charge="2")
    form.confirm()

    assert f"{first_day} {peak} 2.00" in prices()


def test_a_rise_entered_again_for_a_later_day_is_offered_to_be_moved():
    plan(first_day="2026-06-01", **RISEN)
    form = prices_form()

    offer = form.preview(first_day="2026-06-10")
    form.save(moved_from="2026-06-01")

    assert "Move the change of peak price from 1 Jun 2026 to 10 Jun 2026" in offer
    assert prices() == ["2026-01-01 0.30 1.00", "2026-06-10 0.40 1.00"]


def test_a_move_in_moves_to_a_later_day_with_the_plan_that_it_named():
    arrival = {"customer": NewCustomer("NEW", "New"), "plan": "DEMAND"}
    operations.move_in(site="S", first_day=date(2026, 6, 5), **arrival, **SETUP)
    form = OpenForm(browsing("billing_ops"), "/sites/S/move-in/")

    assert "Move the move-in from 5 Jun" in form.preview(first_day="2026-06-11", customer="NEW")
    assert "No such move-in" in form.preview(moved_from="2026-06-04")
    assert "Move the move-in from 5 Jun" in form.preview()
    page = form.save(moved_from="2026-06-05")

    assert "on 11 Jun 2026 instead of 5 Jun 2026" in page
    assert contracts() == [START, ("2026-06-11", "DEMAND", "NEW")]


@pytest.mark.parametrize(("action", "plan_after"), [("move-out", "FLEX"), ("end-supply", None)])
def test_a_departure_moves_to_a_later_day(action, plan_after):
    post(f"sites/S/{action}/", last_day="2026-06-05")
    form = OpenForm(browsing("billing_ops"), f"/sites/S/{action}/")

    assert "from 5 Jun 2026 to 9 Jun 2026" in form.preview(last_day="2026-06-09")
    form.save(moved_from="2026-06-05")

    assert contracts() == [START, ("2026-06-10", plan_after, None)]


def test_a_route_offers_to_move_a_date_but_never_the_start_of_supply():
    change = {"site": "S", "plan": "DEMAND"}
    assert post("contracts/", site="S", plan="FLEX", first_day="2026-03-01").json()["offers"] == []
    post("contracts/", **change, first_day="2026-06-05")

    again = post("contracts/", **change, first_day="2026-06-09").json()
    post(
        "contracts/", **change, first_day="2026-06-09", moved_from=again["offers"][0]["moved_from"]
    )

    assert again["assertion"] is None
    assert contracts() == [START, ("2026-06-09", "DEMAND", "C-S")]


def test_a_change_of_plan_starts_supply_early_only_when_told_to():
    site("LATE", first_day="2026-06-01")
    early = {"plan": "FLEX", "first_day": "2026-05-01"}
    form = OpenForm(browsing("billing_ops"), "/sites/LATE/plan/")

    assert "Supply at site LATE began on 1 Jun 2026" in form.preview(**early)
    assert post("contracts/", site="LATE", **early).json()["code"] == "before_supply"
    assert contracts("LATE") == [("2026-06-01", "FLEX", "C-LATE")]

    assert "becomes supplied on 31 past days" in form.preview(starts_supply="on")
    form.confirm()
    assert contracts("LATE") == [("2026-05-01", "FLEX", "C-LATE")]
    assert Link.objects.filter(site__code="LATE").earliest("first_day").first_day == date(
        2026, 5, 1
    )


def test_an_older_download_names_the_colleague_whose_flex_day_it_undoes():
    export = f"/api/v1/calendars/{CALENDAR}/export/?first_day=2026-06-07&last_day=2026-06-09"
    older = calling("tariff").get(export).getvalue()
    operations.declare_exception(
        calendar=CALENDAR,
        day=date(2026, 6, 8),
        span=Span.parse("17:00", "20:00"),
        rate_class=RateClass.CRITICAL_PEAK,
        by=user("tariff", name="noor"),
        reason="Heatwave",
    )
    form = OpenForm(browsing("tariff"), f"/calendars/{CALENDAR}/sheet/")

    preview = form.preview(file=SimpleUploadedFile("older.csv", older))
    answer = upload(f"calendars/{CALENDAR}/sheets/", "tariff", older.decode()).json()

    assert "On 8 Jun 2026 it replaces a change by noor, who declared 8 Jun 2026" in preview
    assert answer["summary"].endswith("replacing changes by noor")
    assert "Heatwave" in answer["notes"][0]


def test_a_corrected_direction_rerates_open_days_and_drafts_closed_ones(shop):
    deliver(rows("S-M", "2026-06-08", "2026-06-09", kwh=1))
    close("2026-06-08")
    before = horizons.latest()
    form = OpenForm(browsing("billing_ops"), "/sites/S/direction/?meter_point=S-M")

    assert "direction from import to export" in form.preview(direction="export")
    form.confirm()
    jobs.drain()

    def energy(on):
        return site_day("S", on).import_kwh, site_day("S", on).export_kwh

    assert (energy("2026-06-08"), energy("2026-06-09")) == ((48, 0), (0, 48))
    assert queries.site_on(shop, date(2026, 6, 8), before).meter_points[0].direction == "import"
    (draft,) = drafts()
    publish(previewed(draft))
    assert energy("2026-06-08") == (0, 48)
    assert not differences()


def test_a_corrected_direction_can_be_reverted():
    number = post("direction-corrections/", meter_point="S-M", direction="export").json()[
        "assertion"
    ]

    undone = operations.revert(assertion=queries.assertions().get(number=number), **SETUP)

    assert MeterPoint.objects.get().direction == "import"
    assert history.sentences_of(undone) == ["Meter point S-M: direction from export to import."]


def test_a_reverted_site_leaves_the_lists_and_can_return_with_another_direction():
    operations.revert(assertion=operations.add_sites(sites=[new_site("T")], **SETUP), **SETUP)

    assert [each["code"] for each in every_result(calling("auditor"), "/api/v1/sites/")] == ["S"]
    assert "/sites/T/" not in browsing("auditor").get("/sites/").text

    operations.add_sites(sites=[new_site("T", [], exports=["T-M"])], **SETUP)
    assert MeterPoint.objects.get(code="T-M").direction == "export"


def test_reverted_plans_and_calendars_leave_the_lists():
    for mistake in (plan("TYPO"), pattern(calendar="TYPO")):
        operations.revert(assertion=mistake, **SETUP)

    for url in ("/plans/", "/calendars/", "/plans/new/"):
        assert "TYPO" not in browsing("tariff").get(url).text


def test_unknown_columns_of_a_sheet_of_sites_are_named():
    sheet = f"{SITES},import_export\nT,N1,FLEX,2026-01-01,T1,export"
    form = OpenForm(browsing("billing_ops"), "/sites/bulk/")

    preview = form.preview(file=SimpleUploadedFile("sites.csv", sheet.encode()))
    answer = upload("sites/bulk/sheet/", "billing_ops", sheet)

    assert "won't read them: import_export" in preview
    assert answer.headers["Larkspur-Ignored"] == "import_export"


def test_unknown_columns_of_a_calendar_sheet_are_named():
    lines = [f"2026-06-07,{index},OFF_PEAK,0.1" for index in range(48)]
    sheet = "\n".join(["calendar_date,half_hour_index,rate_class,price", *lines])

    answer = upload(f"calendars/{CALENDAR}/sheets/", "tariff", sheet)

    assert (answer.headers["Larkspur-Ignored"], answer.json()["assertion"]) == ("price", None)


@pytest.mark.parametrize(
    "line", ["1.20001E+12,N1,FLEX,2026-01-01,M", "T,N1,FLEX,2026-01-01,1.2E+12"]
)
def test_a_code_that_a_spreadsheet_rounded_is_refused(line):
    answer = upload("sites/bulk/sheet/", "billing_ops", f"{SITES}\n{line}")

    assert "a spreadsheet has rounded" in answer.json()["errors"]["line 2"][0]


def test_the_starter_calendar_grows_only_while_a_site_relies_on_it():
    may, june = (Days.month_of(date(2026, month, 1)) for month in (5, 6))
    assert operations.grow_starter_calendar(june) is None
    starter = operations.starter_plan(may)
    assert operations.grow_starter_calendar(june) is None
    site("T", plan=starter)

    operations.grow_starter_calendar(june)

    assert CalendarDay.objects.filter(calendar__code="STARTER").count() == 31 + 30
    assert operations.grow_starter_calendar(june) is None


def test_a_tax_of_ten_is_explained_and_ten_per_cent_is_taken():
    form = prices_form()

    assert "10 would mean 1,000%. For 10%, enter 0.1." in form.preview(tax_rate="10")
    page = form.save(tax_rate="15%")

    assert "tax rate from 0.1 to 0.15" in page


def test_an_untaxed_export_credit_shows_among_the_terms():
    row = r"Tax rate on the export credit\s+Changed to\s+0%"
    form, staff = prices_form(), browsing("tariff")
    assert "Tax rate on the export credit" not in staff.get("/plans/FLEX/").text

    form.save(export_tax_rate="0%")

    assert re.search(row, strip_tags(staff.get("/plans/FLEX/").text))


def test_a_horizon_written_with_slashes_is_not_guessed():
    staff = browsing("tariff")

    assert "Enter a day (15 Jun 2026)" in staff.get("/plans/FLEX/?horizon=6/15/2026").text
    assert not staff.get("/plans/FLEX/?horizon=15 Jun 2026").context["form"].errors


def test_editing_an_email_records_no_change_of_address():
    operations.update_customer(customer="C-S", address="1 High St\nTown", **SETUP)

    customer = operations.update_customer(
        customer="C-S", email="new@example.com", address="1 High St\r\nTown", **SETUP
    )

    assert history.contact_changes(customer)[0][1] == [
        "email from “cs@example.com” to “new@example.com”"
    ]

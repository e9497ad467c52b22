"""Tariff staff's pages: calendars, plans and assertions."""

from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from billing.rating.queries import change_impact
from larkspur.core import jobs
from larkspur.core.models import Job
from tariffs.models import Calendar, PlanTerms, Sheet
from tariffs.queries import horizons
from tests.clients import browsing
from tests.factories import at
from tests.rating.factories import close, deliver, figures, rows
from tests.tariffs.factories import by_class, exception, flex, plan, site
from tests.tariffs.pages import OpenForm, text_of

pytestmark = pytest.mark.full(after=3)

DECLARE = "/calendars/FLEX-CAL/exception/"
TERMS = "/plans/FLEX/terms/"


@pytest.fixture
def staff(db):
    at("2026-06-10T01:00")
    flex()
    return browsing("tariff")


def peak_prices():
    terms = PlanTerms.objects.filter(plan__code="FLEX").order_by("first_day")
    return [(str(each.first_day), each.price_peak) for each in terms]


def test_an_empty_installation_gets_its_first_calendar_and_plan(db):
    at("2026-06-10")
    staff = browsing("tariff")
    band = {"weekdays_1": "12345", "start_1": 14, "end_1": 22, "rate_class_1": "PEAK"}
    prices = {f"price_{name}": "0.2" for name in ("off_peak", "shoulder", "peak", "critical_peak")}
    charges = {"demand_price": 0, "daily_charge": 1, "export_price": 0, "tax_rate": "0.1"}
    assert "Build a plan from charges" in text_of(staff.get("/plans/"))

    year = OpenForm(staff, "/calendars/new/").save(calendar="C", default_class="OFF_PEAK", **band)
    terms = OpenForm(staff, "/plans/new/").save(code="P", calendar="C", **prices, **charges)

    assert "The time-of-use calendar runs from 1 Jan 2026 to 31 Dec 2026." in year
    assert "07:00–11:00 peak" in text_of(staff.get("/calendars/C/days/2026-06-08/"))
    assert "Plan P, from 1 Jan 2026: calendar C; off-peak multiplier 1;" in terms


def test_adding_a_calendar_never_overwrites_one_and_a_bad_band_is_named(staff):
    form = OpenForm(staff, "/calendars/new/")
    no_length = {"weekdays_1": "67", "start_1": 44, "end_1": 44, "rate_class_1": "PEAK"}

    form.preview(calendar="FLEX-CAL", default_class="OFF_PEAK", start_2=2, **no_length)

    assert set(form.errors) == {"calendar", "end_1", "weekdays_2"}


def test_a_form_counts_what_it_will_touch_and_saves_nothing_until_it_is_confirmed(staff):
    site("BAKERY")
    deliver(rows("BAKERY-M", "2026-06-08", "2026-06-09", at={"17:30": "5"}))
    close("2026-06-08")
    form, job_count = OpenForm(staff, "/calendars/FLEX-CAL/pattern/"), Job.objects.count()

    preview = form.preview(
        first_day="2026-06-01", last_day="2026-06-30", default_class="OFF_PEAK", rate_class_2="PEAK"
    )

    assert "Sites affected1 Open site-days1 Closed site-days1 When8 Jun 2026 to 9 Jun" in preview
    assert (horizons.latest(), Job.objects.count()) == (4, job_count)
    form.confirm()
    jobs.drain()
    assert figures("BAKERY", "2026-06-08")[2] == Decimal("1.06")
    assert figures("BAKERY", "2026-06-09")[2] == Decimal("10.6")


def test_a_count_that_was_cut_short_never_says_that_nothing_is_touched(staff, monkeypatch):
    monkeypatch.setattr(change_impact, "MOST_REPORTED", 1)
    site("WITHOUT-READS")
    site("BAKERY")
    deliver(rows("BAKERY-M", "2026-06-08"))

    preview = OpenForm(staff, DECLARE).preview(day="2026-06-08")

    assert "it may affect more site-days than this shows" in preview
    assert "affects no site-day" not in preview


def test_a_form_opened_before_someone_elses_price_rise_does_not_undo_it(staff):
    form = OpenForm(staff, TERMS)
    form.preview(price_peak="0.33")
    plan("FLEX", "2026-07-01", daily_charge=Decimal(2))

    refused = form.confirm()

    assert "Nothing was saved, because Larkspur set the terms of plan FLEX" in refused
    assert horizons.latest() == 4
    assert "peak price from 0.3 to 0.33 AUD; daily charge from 2 to 1 AUD." in form.preview()


def test_an_edit_to_another_day_does_not_stop_a_form(staff):
    form = OpenForm(staff, DECLARE)
    form.preview(day="2026-06-09")
    exception("2026-06-08")

    assert "Saved as assertion 5" in form.confirm()


def test_a_backdated_price_says_where_later_terms_end_it(staff):
    plan("FLEX", "2026-09-01", daily_charge=Decimal(2))
    plan("FLEX", "2026-10-01", energy_prices=by_class("0.1 0.2 0.35 0.5"))
    form = OpenForm(staff, TERMS)

    preview = form.preview(first_day="2026-03-01", price_peak="0.33")
    page = form.confirm()

    assert "the change of peak price stops on 1 Oct 2026, where a later entry has 0.35" in preview
    assert "from 1 Mar 2026 until 31 Aug 2026: peak price from 0.3 to 0.33 AUD." in page
    assert peak_prices() == [
        ("2026-01-01", Decimal("0.3")),
        ("2026-03-01", Decimal("0.33")),
        ("2026-09-01", Decimal("0.33")),
        ("2026-10-01", Decimal("0.35")),
    ]
    terms_then, _ = text_of(staff.get("/plans/FLEX/?horizon=4")).rsplit("All assertions", 1)
    assert "0.30 AUD" in terms_then
    assert "0.33 AUD" not in terms_then


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("price_peak", "0.123456789"),
        ("tax_rate", "10"),
        ("multiplier_peak", "1e999"),
        ("moves_to", "FLEX"),
    ],
)
def test_a_bad_figure_is_refused_beside_its_field(staff, field, typed):
    form = OpenForm(staff, TERMS)

    form.preview(**{field: typed})

    assert list(form.errors) == [field]


def test_the_sheet_template_makes_a_calendar_and_only_the_confirmed_file_is_kept(staff):
    template = staff.get("/calendars/new/template/").getvalue()
    form = OpenForm(staff, "/calendars/new/sheet/")

    preview = form.preview(calendar="NEW", file=SimpleUploadedFile("new.csv", template))

    assert "Calendar NEW, 10 Jun 2026: added." in preview
    assert (Calendar.objects.count(), Sheet.objects.count()) == (1, 0)
    form.confirm()
    assert staff.get(f"/calendars/NEW/sheets/{Sheet.objects.get().pk}/").getvalue() == template


def test_a_horizon_that_cannot_be_shown_says_why(staff):
    says = {
        "99": "is in the future",
        "2026-06-11": "is in the future",
        "2020-01-01": "before the first assertion",
        "last week": "Enter a day (15 Jun 2026)",
        "9999-12-31": "Enter a day from",
    }

    for typed, why in says.items():
        assert why in text_of(staff.get("/calendars/FLEX-CAL/2026/6/", {"horizon": typed}))
    for url in ("2026/13/", "99999/", "days/2026-02-30/"):
        assert staff.get(f"/calendars/FLEX-CAL/{url}").status_code in (400, 404)


def test_an_assertion_says_who_may_revert_it_and_then_that_it_was(staff):
    site("BAKERY")

    assert "Needs billing ops" in text_of(staff.get("/assertions/4/"))
    assert "billing ops" in OpenForm(staff, "/assertions/4/revert/").preview()
    assert horizons.latest() == 4
    OpenForm(browsing("billing_ops"), "/assertions/4/revert/").save()
    assert "Reverted byAssertion 5" in text_of(staff.get("/assertions/4/"))
    assert "the assertion that added this site was reverted" in text_of(staff.get("/sites/BAKERY/"))

"""Holidays, and the bands of a weekly pattern, as tariff staff enter them."""

from datetime import date

import pytest

from tariffs import operations
from tariffs.engine.time_of_use import RateClass
from tariffs.models import CalendarDay
from tariffs.operations import Span
from tests.clients import browsing, calling, csv_rows
from tests.factories import at, in_zone
from tests.tariffs.factories import CALENDAR, SETUP, exception, pattern
from tests.tariffs.pages import OpenForm, text_of

pytestmark = pytest.mark.django_db

ROUTES = f"/api/v1/calendars/{CALENDAR}"
CHRISTMAS = "2026-12-25"
WEEK = {"first_day": "2026-06-01", "last_day": "2026-06-07", "default_class": "OFF_PEAK"}


def post(route, **body):
    return calling("tariff").post(f"{ROUTES}/{route}/", {"reason": "Because", **body}).json()


def holidays(region="AU-NSW"):
    return post("holidays", region=region, year=2026, rate_class="OFF_PEAK")


def band(start, end, rate_class, weekdays=(1, 2, 3, 4, 5)):
    return {"weekdays": weekdays, "start": start, "end": end, "rate_class": rate_class}


def stored(day):
    return CalendarDay.objects.get(day=day)


def test_a_july_to_june_calendar_takes_the_holidays_that_it_has_and_keeps_their_names():
    pattern("2026-07-01", "2027-06-30")

    answer = holidays()
    pattern("2026-07-01", "2027-06-30", bands=[])

    assert CHRISTMAS in answer["changed_days"]
    assert "Australia Day (2026-01-26)" in answer["notes"][0]
    assert (
        calling("auditor").get(f"{ROUTES}/days/{CHRISTMAS}/").json()["holiday"] == "Christmas Day"
    )
    assert "Christmas Day" in text_of(browsing("auditor").get(f"/calendars/{CALENDAR}/2026/"))


@pytest.mark.parametrize(("region", "warns"), [("AU", True), ("GB", True), ("GB-ENG", False)])
def test_a_whole_country_says_that_its_states_have_more_holidays(region, warns):
    pattern()

    assert ("only the national holidays" in " ".join(holidays(region)["notes"])) == warns


@pytest.mark.parametrize("order", ["holiday, flex", "flex, holiday", "all day, flex"])
def test_taking_a_flex_day_off_a_holiday_leaves_the_holiday(order):
    pattern()
    steps = {
        "holiday": holidays,
        "flex": lambda: exception(CHRISTMAS),
        "all day": lambda: exception(CHRISTMAS, "00:00", "24:00", RateClass.OFF_PEAK),
    }
    for step in order.split(", "):
        steps[step]()

    exception(CHRISTMAS, rate_class=None)

    assert stored(CHRISTMAS).exceptions == "O" * 48
    exception(CHRISTMAS, "00:00", "24:00", None)
    assert (stored(CHRISTMAS).exceptions, stored(CHRISTMAS).holiday) == ("." * 48, "")


def test_a_holiday_can_be_named_by_hand_and_reverted():
    pattern()
    show_day = operations.declare_exception(
        calendar=CALENDAR,
        day=date(2026, 8, 12),
        span=Span(0, 48),
        rate_class=RateClass.OFF_PEAK,
        holiday="Show Day",
        **SETUP,
    )
    exception("2026-08-12")
    assert stored("2026-08-12").holiday == "Show Day"

    operations.revert(assertion=show_day, **SETUP)

    assert stored("2026-08-12").holiday == ""


def test_a_band_inside_a_higher_band_interrupts_it():
    post(
        "patterns",
        **WEEK,
        bands=[band("10:00", "14:00", "SHOULDER"), band("07:00", "22:00", "PEAK")],
    )

    assert stored("2026-06-01").regular == "O" * 14 + "P" * 6 + "S" * 8 + "P" * 16 + "O" * 4


def test_a_band_without_effect_is_named():
    bands = [band("07:00", "11:00", "SHOULDER"), band("07:00", "11:00", "PEAK")]

    assert (
        "shoulder band 07:00–11:00 has no effect"
        in post("patterns", **WEEK, bands=bands)["notes"][0]
    )


def test_a_band_crosses_midnight_into_the_next_morning():
    at("2026-06-01")
    pattern(bands=[])
    form = OpenForm(browsing("tariff"), f"/calendars/{CALENDAR}/pattern/")

    form.save(**WEEK, weekdays_1="7", start_1=44, end_1=14, rate_class_1="SHOULDER")

    assert stored("2026-06-07").regular == "O" * 44 + "S" * 4
    assert stored("2026-06-01").regular == "S" * 14 + "O" * 34


def test_a_download_gives_each_half_hour_its_clock_time():
    in_zone("Australia/Sydney")
    pattern("2026-10-04", "2026-10-04")

    rows = csv_rows(calling("tariff").get(f"{ROUTES}/export/"))

    assert [row[-1] for row in rows[:6]] == [
        "clock_time",
        "00:00",
        "00:30",
        "01:00",
        "01:30",
        "03:00",
    ]

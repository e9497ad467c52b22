from datetime import date
from zoneinfo import ZoneInfo

import pytest

from larkspur.core import clock
from larkspur.core.engine.halfhours import Days
from tariffs import operations, queries
from tariffs.engine.time_of_use import RateClass
from tariffs.models import Calendar
from tariffs.operations import Band, Span
from tariffs.queries import history, horizons
from tests.factories import at, instant
from tests.tariffs.factories import CALENDAR, SETUP, day, exception, flex, pattern, plan, site

pytestmark = pytest.mark.django_db

EVERY_DAY = range(1, 8)
WEEKDAY = "O" * 14 + "P" * 8 + "S" * 22 + "O" * 4
FLEX_DAY = "O" * 14 + "P" * 8 + "S" * 12 + "C" * 6 + "S" * 4 + "O" * 4


def version(on, horizon=None):
    calendar, days = Calendar.objects.get(code=CALENDAR), Days(day(on), day(on))
    return queries.calendar_days(calendar, days, horizon or horizons.latest()).get()


def classes(on, horizon=None):
    return "".join(rate_class.initial for rate_class in queries.day_classes(version(on, horizon)))


def running_out(today):
    found = queries.calendars_running_out(day(today))
    return [(each.calendar.code, str(each.last_day)) for each in found]


def test_an_instant_resolves_to_the_last_assertion_at_or_before_it():
    at("2025-12-01")
    flex()
    at("2026-06-19T09:00")
    exception()

    moments = ["2025-12-01", "2026-06-15", "2026-06-19T08:59:59.999999", "2026-06-19T19:00+10:00"]

    assert [horizons.resolve(instant(moment)) for moment in moments] == [3, 3, 3, 4]
    assert (classes("2026-06-08", 3), classes("2026-06-08", 4)) == (WEEKDAY, FLEX_DAY)


def test_a_new_pattern_leaves_exceptions_alone_and_shows_once_they_are_removed():
    pattern()
    exception()

    pattern(bands=[Band(EVERY_DAY, Span.parse("16:00", "21:00"), RateClass.PEAK)])

    assert classes("2026-06-08") == "O" * 32 + "PP" + "C" * 6 + "PP" + "O" * 6
    exception(rate_class=None)
    assert classes("2026-06-08") == "O" * 32 + "P" * 10 + "O" * 6


def test_a_pattern_gives_new_versions_only_to_the_days_that_it_changes():
    pattern()
    monday, saturday = version("2026-06-08"), version("2026-06-13")

    assert pattern() is None
    pattern(bands=[])

    assert version("2026-06-13") == saturday
    assert version("2026-06-08") != monday


def test_where_bands_overlap_the_higher_class_wins_in_either_order():
    peak = Band(EVERY_DAY, Span.parse("01:00", "02:00"), RateClass.PEAK)
    shoulder = Band(EVERY_DAY, Span.parse("00:00", "24:00"), RateClass.SHOULDER)

    pattern(bands=[peak, shoulder])

    assert classes("2026-06-08") == "SSPP" + "S" * 44
    assert pattern(bands=[shoulder, peak]) is None


def test_clock_change_days_have_46_and_50_classes_by_the_wall_clock(monkeypatch):
    monkeypatch.setattr(clock, "zone", lambda: ZoneInfo("Europe/London"))

    pattern(bands=[Band(EVERY_DAY, Span.parse("01:30", "03:00"), RateClass.PEAK)])

    assert classes("2026-03-29") == "OO" + "PP" + "O" * 42
    assert classes("2026-10-25") == "OO" + "OP" + "OP" + "PP" + "O" * 42


def test_a_calendar_runs_out_when_a_plan_with_sites_needs_a_missing_day_within_60_days():
    flex()
    assert running_out("2026-12-01") == []
    site("BAKERY")

    assert running_out("2026-11-01") == []
    assert running_out("2026-11-02") == [(CALENDAR, "2026-12-31")]
    assert running_out("2027-03-01") == [(CALENDAR, "2026-12-31")]
    pattern("2027-01-02", "2027-12-31")
    assert running_out("2026-12-01") == [(CALENDAR, "2026-12-31")]


def test_a_calendar_that_its_plans_will_have_left_does_not_run_out():
    flex()
    site("BAKERY")
    pattern("2027-01-01", "2027-12-31", calendar="NEXT")

    plan("FLEX", "2027-01-01", calendar="NEXT")

    assert running_out("2026-12-01") == []


def test_history_names_scattered_days_and_counts_a_run_of_them():
    whole_year = pattern()
    mondays = pattern("2026-06-01", "2026-06-01", bands=[])
    undone = operations.revert(assertion=mondays, **SETUP)

    assert history.sentences_of(whole_year) == [
        "Calendar FLEX-CAL, 365 days from 2026-01-01 to 2026-12-31: added."
    ]
    assert history.sentences_of(undone) == [
        "Calendar FLEX-CAL, 2026-06-01: 07:00–11:00 from off-peak to peak; "
        "11:00–22:00 from off-peak to shoulder."
    ]
    (told,) = history.sentences_of(pattern(date(2026, 6, 4), date(2026, 6, 9), bands=[]))
    assert "2026-06-04, 2026-06-05, 2026-06-08 and 2026-06-09: 07:00–11:00 from peak" in told

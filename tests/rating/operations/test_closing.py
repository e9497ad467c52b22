from decimal import Decimal as D

import pytest

from billing.metering.engine.meterdays import Quality
from billing.metering.store import reads
from billing.rating.models import UnratedDay
from billing.rating.refusals import DayNotOver
from larkspur.core import jobs
from larkspur.core.engine.columns import day_keys, ints
from larkspur.core.engine.halfhours import day_number
from tariffs import operations
from tariffs.models import MeterPoint
from tariffs.queries import horizons
from tests.factories import at
from tests.rating.factories import close, deliver, one_read, revisions, rows, site_day
from tests.tariffs.factories import SETUP, day, exception, flex, pattern, site

MONDAY = "2026-06-08"


@pytest.fixture(autouse=True)
def shop(db):
    at("2026-06-09T01:00")
    flex()
    return site("SHOP", ["M1"])


def held(on, index, meter="M1"):
    key = day_keys(ints([MeterPoint.objects.get(code=meter).pk]), ints([day_number(day(on))]))
    found = reads.current(key)
    return found.energy[0, index], Quality(found.quality[0, index])


def test_a_gap_is_the_mean_of_like_days_rounded_half_up():
    deliver(
        one_read("M1", "2026-06-01", "08:00", "1.000001"),
        one_read("M1", "2026-05-25", "08:00", "2"),
        one_read("M1", "2026-05-18", "08:00", "50", "estimated"),
        one_read("M1", "2026-05-04", "08:00", "50"),
        one_read("M1", "2026-06-07", "08:00", "50"),
        rows("M1", MONDAY, at={"08:00": None}),
    )

    assert close(MONDAY) == {"closed": 1, "estimated": 1}
    assert held(MONDAY, 16) == (1_500_001, Quality.ESTIMATED_FROM_LIKE_DAYS)
    found = site_day("SHOP", MONDAY)
    assert (found.import_kwh, found.estimated_intervals) == (D("25.000001"), 1)
    assert (found.peak_kw, found.firm_peak_pico_kw) == (D("3.18000212"), 1_060_000_000_000)


def test_estimates_fall_back_on_recent_days_then_on_estimates_then_on_zero():
    deliver(
        one_read("M1", "2026-06-05", "08:00", "3"),
        one_read("M1", "2026-06-07", "09:00", "4", "estimated"),
    )
    close(MONDAY)

    assert [held(MONDAY, index) for index in (16, 18, 20)] == [
        (3_000_000, Quality.ESTIMATED_FROM_RECENT_DAYS),
        (4_000_000, Quality.ESTIMATED_FROM_ESTIMATES),
        (0, Quality.ESTIMATED_AS_ZERO),
    ]


def test_a_long_outage_never_decays_to_zero():
    deliver(rows("M1", "2026-04-01", "2026-04-07"))
    close("2026-04-08", MONDAY)
    assert site_day("SHOP", MONDAY).import_kwh == 24


def test_estimates_are_not_recomputed_when_earlier_days_fill_in():
    close(MONDAY)
    deliver(rows("M1", "2026-06-01"), one_read("M1", MONDAY, "08:00", "2"))
    assert (site_day("SHOP", MONDAY).import_kwh, site_day("SHOP", MONDAY).estimated_intervals) == (
        2,
        47,
    )


def test_nothing_is_estimated_before_the_first_read_or_after_the_last():
    site("POP-UP", ["P"], first_day="2026-06-07")
    operations.end_supply(site="POP-UP", last_day=day(MONDAY), **SETUP)
    deliver(one_read("P", "2026-06-07", "22:00", "1"), one_read("P", MONDAY, "01:00", "1"))
    at("2026-06-10T01:00")
    close("2026-06-06", "2026-06-09")

    days = [site_day("POP-UP", f"2026-06-0{n}") for n in (6, 7, 8, 9)]
    assert [found and found.estimated_intervals for found in days] == [None, 3, 2, None]


def test_the_close_fixes_the_horizons_under_which_later_reads_are_rated():
    close(MONDAY)
    exception()
    deliver(one_read("M1", MONDAY, "17:30", "10"))

    found = site_day("SHOP", MONDAY)
    assert found.horizons == {"calendars": 4, "plans": 4, "contracts": 4}
    assert (found.kwh_by_class["SHOULDER"], found.peak_kw) == (10, 0)


def test_closing_again_changes_nothing():
    close(MONDAY)
    assert close(MONDAY) == {}
    assert len(revisions("SHOP", MONDAY)) == 1


def test_a_day_that_has_not_ended_cannot_be_closed():
    with pytest.raises(DayNotOver):
        close(MONDAY, "2026-06-09")


def test_a_day_without_a_calendar_is_listed_and_closes_once_that_is_mended():
    at("2027-01-02T01:00")
    deliver(rows("M1", "2026-12-31", "2027-01-01"))

    assert close("2026-12-31", "2027-01-01") == {"closed": 1, "unrated": 1}
    assert UnratedDay.objects.get().get_obstacle_display() == "Its calendar has no row for that day"
    assert site_day("SHOP", "2027-01-01") is None

    pattern("2027-01-01", "2027-12-31")
    jobs.drain()

    assert (site_day("SHOP", "2027-01-01").closed, site_day("SHOP", "2027-01-01").import_kwh) == (
        True,
        24,
    )
    assert not UnratedDay.objects.exists()


def test_the_schedule_leaves_open_the_history_of_a_site_added_later():
    known_at = horizons.latest()
    site("NEWCOMER")

    assert close(MONDAY, known_at=known_at)["closed"] == 1
    assert site_day("NEWCOMER", MONDAY) is None

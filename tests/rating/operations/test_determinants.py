"""What a plan's charges measure in a site-day, and how that follows its reference data."""

import pytest

from billing.rating import store
from billing.rating.engine.rater import Obstacle
from billing.rating.models import UnratedDay
from billing.rating.store import loads
from billing.rating.store.sites import all_sites
from larkspur.core import jobs
from larkspur.core.engine.halfhours import Days
from replays.operations import verification
from tariffs import operations
from tariffs.engine.charges import ChargeList
from tariffs.engine.time_of_use import RateClass
from tariffs.models import Calendar, PriceSeries, SeriesDay
from tariffs.operations.asserting import asserting
from tests.clients import browsing
from tests.factories import at
from tests.rating.factories import close, deliver, rows, site_day
from tests.rating.reading import words
from tests.replays.factories import corrupt, differences, drafts, previewed, publish
from tests.tariffs.factories import CALENDAR, SETUP, day, flex, site

MONDAY = "2026-06-08"
KWH = 10**6
EVENING = {"windows": [{"weekdays": [1, 2, 3, 4, 5], "start": "17:00", "end": "20:00"}]}


def charge(key, kind="energy", **options):
    price = {} if "series" in options else {"price": "0.1"}
    return {"key": key, "name": key, "kind": kind, "tax_rate": "0", **price, **options}


def set_prices(cents, on=MONDAY):
    """Give every half-hour of a day of the series SPOT one price."""
    series = PriceSeries.objects.get_or_create(code="SPOT")[0]
    with asserting(None, "Prices", "loaded prices") as change:
        change.put(SeriesDay, [(series.pk, day(on), " ".join([str(cents * 10**6)] * 48))])
    return change.assertion


def supply(*charges, **terms):
    """Site A uses 1 kWh a half-hour (3 at 18:00) and 2 for hot water, and exports 0.5."""
    operations.set_plan(code="P", first_day=day(MONDAY), charges=list(charges), **terms | SETUP)
    site("A", ["MAIN", "WATER"], exports=["SOLAR"], plan="P", first_day=MONDAY)
    deliver(
        rows("MAIN", MONDAY, kwh=1, at={"18:00": 3}),
        rows("WATER", MONDAY, kwh=2),
        rows("SOLAR", MONDAY),
    )


def control_hot_water():
    where = {"meter_point": "WATER", "site": "A", "first_day": day(MONDAY)}
    operations.relink(**where, register="controlled_1", **SETUP)
    jobs.drain()


def stored():
    return store.site_days(all_sites(), Days(day(MONDAY), day(MONDAY)), snapshot=store.LATEST)


@pytest.fixture(autouse=True)
def june(db):
    at("2026-06-10T01:00")
    flex(MONDAY, "2026-06-09")


def test_each_charge_is_measured_and_old_terms_store_nothing_twice():
    site("OLD", first_day=MONDAY)
    deliver(rows("OLD-M", MONDAY))
    supply(
        charge("evening", when=EVENING),
        charge("water", register="controlled_1"),
        charge("solar", "export"),
        charge("demand", "demand"),
        charge("supply", "fixed", per="day"),
    )
    control_hot_water()
    close(MONDAY)

    expected = [8 * KWH, 96 * KWH, 24 * KWH, 6 * 10**12, 36]
    assert (site_day("A", MONDAY).determinants, site_day("OLD", MONDAY).determinants) == (
        expected,
        None,
    )
    assert stored().determinants.tolist() == [[0] * 5, expected]
    assert differences() == []


def test_a_change_of_register_on_a_closed_day_waits_for_its_draft():
    supply(charge("usage"), charge("water", register="controlled_1"))
    close(MONDAY)
    control_hot_water()
    assert site_day("A", MONDAY).determinants == [146 * KWH, 0]

    publish(previewed(drafts()[0]))

    assert (site_day("A", MONDAY).determinants, drafts()) == ([50 * KWH, 96 * KWH], [])


def test_a_register_that_the_plan_does_not_price_counts_as_general_and_its_draft_converges():
    supply(charge("usage"))
    close(MONDAY)
    control_hot_water()

    publish(previewed(drafts()[0]))

    assert (site_day("A", MONDAY).determinants, drafts(), differences()) == ([146 * KWH], [], [])


def test_a_day_without_its_prices_is_listed_and_closes_once_they_come():
    set_prices(10, "2026-06-09")
    supply(charge("spot", series="SPOT"))
    close(MONDAY)
    assert (site_day("A", MONDAY), UnratedDay.objects.get().obstacle) == (None, Obstacle.NO_PRICES)

    set_prices(10)
    jobs.drain()

    assert site_day("A", MONDAY).closed
    assert site_day("A", MONDAY).determinants == [146 * KWH, 146 * 10**7, 0]
    page = words(browsing("analyst").get(f"/site-days/A/{MONDAY}/"))
    assert ("Prices SPOT on 8 Jun 2026" in page, "Calendar FLEX" in page) == (True, False)


def test_a_revised_price_on_a_closed_day_changes_it_only_once_signed():
    set_prices(10)
    supply(charge("spot", series="SPOT"))
    close(MONDAY)

    revised = set_prices(-3)

    [draft] = drafts()
    assert (draft.subjects, site_day("A", MONDAY).determinants[1]) == (["plans"], 146 * 10**7)
    assert loads.of_site_days(stored()).series["SPOT"][0, 0] == 10**7
    assert publish(previewed(draft)).preview.brought_in == [revised.number]
    assert site_day("A", MONDAY).determinants[1] == -3 * 146 * 10**6
    assert (drafts(), differences()) == ([], [])


def test_a_holiday_counts_as_a_weekend_where_the_plan_says_so():
    supply(charge("evening", when=EVENING | {"holidays_as_weekends": True}), calendar=CALENDAR)
    assert site_day("A", MONDAY).determinants == [20 * KWH]

    all_day = operations.Span.parse("00:00", "24:00")
    operations.declare_exception(
        calendar=CALENDAR, day=day(MONDAY), span=all_day, rate_class=RateClass.OFF_PEAK,
        holiday="King's Birthday", **SETUP,
    )  # fmt: skip
    jobs.drain()

    assert site_day("A", MONDAY).determinants == [0]


def test_a_load_can_be_measured_under_another_plans_calendar_and_prices():
    supply(charge("usage"))
    load, repricer = loads.of_site_days(stored()), loads.Repricer(Days(day(MONDAY), day(MONDAY)))
    by_class = ChargeList.parse([charge("peak", when={"classes": ["PEAK"]})])
    wholesale = ChargeList.parse([charge("spot", series="SPOT")])
    terms = {"calendar": Calendar.objects.get().pk, "multipliers": [KWH] * 4}

    other, complete = repricer.under(load, by_class, **terms)

    assert (by_class.measure(other).tolist(), complete.tolist()) == ([[24 * KWH]], [True])
    assert repricer.under(load, wholesale, **terms)[1].tolist() == [False]


@pytest.mark.parametrize("wrong", ["ARRAY[1]", "NULL", "determinants || 0::bigint"])
def test_verify_names_a_wrong_determinant(wrong):
    supply(charge("usage"))

    corrupt(f"UPDATE rating_revision SET determinants = {wrong}")

    assert [verification.FIGURES in found for found in differences()] == [True]

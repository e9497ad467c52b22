import pytest

from larkspur.core import jobs
from tests import factories
from tests.clients import browsing, csv_rows
from tests.rating.factories import (
    BAKERY,
    BAKERY_READS,
    bakery_rows,
    close,
    deliver,
    one_read,
    rows,
    site_day,
)
from tests.rating.reading import queries_for, words
from tests.tariffs.factories import charge, charge_plan, exception, flex, site

EIGHTH = f"/site-days/{BAKERY}/2026-06-08/"


@pytest.fixture
def analyst(db):
    factories.at("2026-06-09T02:00")
    flex()
    site(BAKERY, list(BAKERY_READS), exports=["SOLAR"])
    return browsing("analyst")


def test_a_site_day_shows_its_working_and_what_each_revision_replaced(analyst):
    deliver(bakery_rows(*BAKERY_READS), rows("SOLAR", "2026-06-08", kwh="0.25"))
    declared = exception()
    jobs.drain()

    now, first = analyst.get(EIGHTH), analyst.get(f"{EIGHTH}?revision=1")

    assert "MP-88120 Critical peak 5.6 × 1.09 6.104" in words(now)
    assert "14.279 kWh in half an hour × 2 = 28.558 kW" in words(now)
    assert "28.558 was 18.02" in words(now)
    assert now.context["citations"][0].assertion == declared
    assert "9.01 kWh in half an hour × 2 = 18.02 kW" in words(first)
    assert "These figures have been replaced" in words(first)
    assert first.context["citations"][0].assertion.number == 1
    drawn = now.context["drawn"]
    assert (drawn.marks[0].at, drawn.series[-1].values[0]) == (35, -0.25)
    assert [(b.first, b.last) for b in drawn.bands if b.tone == "CRITICAL_PEAK"] == [(34, 39)]


def test_a_gap_is_incomplete_then_estimated_and_its_late_read_is_parked(analyst):
    site("SHOP", ["M1"])
    deliver(rows("M1", "2026-06-07"), rows("M1", "2026-06-08", at={"12:00": None}))
    url = "/site-days/SHOP/2026-06-08/"
    assert "Incomplete: 1 half-hour of its meter points has no read" in words(analyst.get(url))

    close("2026-06-08")
    factories.at("2026-06-10T00:00")
    deliver(one_read("M1", "2026-06-08", "12:00", "3"))

    shown = words(analyst.get(url))
    assert "12:00 UTC to 12:30 UTC 1 Estimated the mean of actual reads on the six days" in shown
    assert "1 parked half-hour is not in these figures" in shown
    assert "Incomplete:" not in shown
    actual, estimated = analyst.get(url).context["drawn"].series
    assert (actual.values[23:26], actual.hatched) == ([0.5, None, 0.5], False)
    assert (estimated.values[23:26], estimated.hatched) == ([None, 0.5, None], True)


def test_a_day_without_figures_says_why(analyst):
    factories.at("2027-01-02T02:00")
    deliver(rows("MP-88120", "2027-01-01"))

    assert "No figures for this day" in analyst.get(EIGHTH).text
    for url in (f"/site-days/{BAKERY}/2027-01-01/", "/site-days/unrated/"):
        assert "Its calendar has no row for that day" in analyst.get(url).text
    assert "1 day of this site can't be computed" in words(analyst.get(f"/sites/{BAKERY}/"))
    for url in (f"{EIGHTH}?revision=1", f"{EIGHTH}?revision=x", "/site-days/NONE/2026-06-08/"):
        assert analyst.get(url).status_code == 404


def test_a_site_shows_its_totals_and_the_chosen_day(analyst):
    deliver(bakery_rows(*BAKERY_READS), rows("MP-88120", "2026-06-06"))

    def shown(query=""):
        return words(analyst.get(f"/sites/{BAKERY}/{query}"))

    assert "Imported 124.2 kWh" in shown()
    assert "Highest peak, 8 Jun 2026, 08:00 UTC 18.02 kW" in shown()
    assert "MP-88120, import 61.2 kWh" in shown()
    assert "Half-hours of 6 Jun 2026" in shown("?day=2026-06-06")
    assert "Half-hours of 8 Jun 2026" in shown("?day=junk")


def test_the_list_sorts_and_exports(analyst):
    deliver(bakery_rows(*BAKERY_READS), rows("MP-88120", "2026-06-06"))

    found = csv_rows(analyst.get(f"/site-days/?site={BAKERY}&sort=peak_kw&export=csv"))

    assert [" ".join(row) for row in found[1:]] == [
        f"2026-06-06 {BAKERY} Open Incomplete 24 0 0 0 24 0 0 1",
        f"2026-06-08 {BAKERY} Open Incomplete 27 54.2 19 0 100.2 0 18.02 1",
    ]


def test_more_days_take_no_more_queries(analyst):
    urls = ("/site-days/", f"/sites/{BAKERY}/", EIGHTH)
    deliver(rows("MP-88120", "2026-06-08"))
    few = [queries_for(analyst, url) for url in urls]

    deliver(*(rows(meter, "2026-05-25", "2026-06-08") for meter in BAKERY_READS))

    assert [queries_for(analyst, url) for url in urls] == few


def test_closing_shows_what_it_will_do_first(analyst):
    site("SHOP", ["M1"])
    deliver(rows("M1", "2026-06-08", at={"12:00": None}), bakery_rows("MP-88120"))
    sent = {"first_day": "2026-06-08", "last_day": "2026-06-08", "sites": "SHOP"}

    preview = analyst.post("/site-days/close/", sent)
    jobs.drain()
    assert preview.context["preview"].half_hours_to_estimate == 1
    assert not site_day("SHOP", "2026-06-08").closed
    digest = preview.context["confirmation"].digest
    analyst.post("/site-days/close/", sent | {"confirm": "", "previewed": digest})
    jobs.drain()

    assert [site_day(code, "2026-06-08").closed for code in ("SHOP", BAKERY)] == [True, False]
    too_soon = analyst.post("/site-days/close/", sent | {"last_day": "2026-06-09"})
    assert "has not ended yet" in too_soon.text


def test_a_site_is_found_in_the_lists_in_any_letter_case(analyst):
    factories.at("2027-01-02T02:00")
    deliver(rows("MP-88120", "2026-06-08"), rows("MP-88120", "2027-01-01"))

    assert "8 Jun 2026" in words(analyst.get("/site-days/?site=site-4471"))
    assert "1 Jan 2027" in words(analyst.get("/site-days/unrated/?site=site-4471"))


def test_a_plan_with_its_own_times_and_no_calendar_is_not_shown_as_all_off_peak(analyst):
    evening = {"windows": [{"start": "15:00", "end": "21:00"}]}
    charge_plan("TIMED", charge("evening", "energy", price="0.45", when=evening))
    site("HOME", plan="TIMED")
    deliver(rows("HOME-M", "2026-06-08"), bakery_rows(*BAKERY_READS))

    for url in ("/sites/{}/", "/site-days/{}/2026-06-08/"):
        assert "Off-peak" in words(analyst.get(url.format(BAKERY)))
        page = words(analyst.get(url.format("HOME")))
        assert "Imported 24 kWh" in page and "Off-peak" not in page

import pytest

from larkspur.core import jobs
from tests import factories
from tests.clients import calling, every_result
from tests.rating.factories import BAKERY, BAKERY_READS, bakery_rows, deliver, one_read, rows
from tests.tariffs.factories import exception, flex, site


@pytest.fixture
def analyst(db):
    factories.at("2026-06-09T02:00")
    flex()
    site(BAKERY, list(BAKERY_READS))
    return calling("analyst")


def test_a_site_day_has_exact_figures(analyst):
    deliver(bakery_rows(*BAKERY_READS))

    assert analyst.get(f"/api/v1/site-days/?site={BAKERY}&first_day=&snapshot=").json() == {
        "snapshot": 1,
        "next": None,
        "results": [
            {
                "site": BAKERY,
                "day": "2026-06-08",
                "revision": 1,
                "snapshot": 1,
                "closed": False,
                "horizons": {"calendars": 4, "plans": 4, "contracts": 4},
                "import_kwh": "100.2",
                "export_kwh": "0",
                "kwh_by_class": {
                    "OFF_PEAK": "27",
                    "SHOULDER": "54.2",
                    "PEAK": "19",
                    "CRITICAL_PEAK": "0",
                },
                "peak_kw": "18.02",
                "peak_at": "2026-06-08T08:00:00+00:00",
                "estimated_intervals": 0,
                "missing_intervals": 0,
            }
        ],
    }


def test_every_page_is_read_at_the_first_ones_snapshot(analyst):
    site("SHOP", ["M1"])
    deliver(rows("M1", "2026-06-06", "2026-06-08"), rows("MP-88120", "2026-06-07"))
    first = analyst.get("/api/v1/site-days/?page_size=2").json()

    deliver(rows("M1", "2026-06-05", "2026-06-08", kwh="1"))

    found = first["results"] + every_result(analyst, first["next"])
    assert [(each["day"][-1], each["site"], each["import_kwh"]) for each in found] == [
        ("6", "SHOP", "24"),
        ("7", BAKERY, "24"),
        ("7", "SHOP", "24"),
        ("8", "SHOP", "24"),
    ]
    narrow = "/api/v1/site-days/?site=SHOP&first_day=2026-06-06&last_day=2026-06-07"
    assert [each["import_kwh"] for each in every_result(analyst, narrow)] == ["48", "48"]
    assert every_result(analyst, "/api/v1/site-days/?site=NOWHERE") == []
    assert analyst.get("/api/v1/site-days/?snapshot=3").json()["code"] == "no_such_snapshot"


def test_a_day_of_47_reads_is_incomplete_until_the_last_one_comes(analyst):
    site("SHOP", ["M1"])
    deliver(rows("M1", "2026-06-08", at={"12:00": None}))
    (short,) = every_result(analyst, "/api/v1/site-days/?incomplete=true")

    deliver(one_read("M1", "2026-06-08", "12:00", "0.5"))

    assert short["missing_intervals"] == 1
    assert every_result(analyst, "/api/v1/site-days/?incomplete=true") == []


def test_each_revision_names_its_cause_and_what_it_replaced(analyst):
    deliver(bakery_rows(*BAKERY_READS))
    exception()
    jobs.drain()
    closing = analyst.post("/api/v1/closes/", {"first_day": "2026-06-08", "last_day": "2026-06-08"})
    jobs.drain()

    found = every_result(analyst, f"/api/v1/site-days/{BAKERY}/2026-06-08/revisions/?page_size=2")

    assert closing.status_code == 202
    assert [(r["cause"], r["peak_kw"], r["closed"]) for r in found] == [
        ("delivery", "18.02", False),
        ("assertion", "28.558", False),
        ("close", "28.558", True),
    ]
    assert (found[0]["previous"], found[1]["previous"]["peak_kw"]) == (None, "18.02")
    assert found[2]["cause_id"] == closing.json()["job"]


def test_rated_intervals_cite_their_decision_at_any_snapshot(analyst):
    deliver(bakery_rows(*BAKERY_READS))
    factories.at("2026-06-09T03:00")
    exception()
    jobs.drain()
    url = "/api/v1/rated-intervals/?meter_point=MP-88121&day=2026-06-08"

    before, after = every_result(analyst, f"{url}&snapshot=1"), every_result(analyst, url)

    named = ("interval_start", "kwh", "quality", "rate_class", "band_multiplier", "decided_at")
    assert (len(before), before[35]["site_id"], before[35]["supersedes"]) == (48, BAKERY, None)
    assert [" ".join(each[35][name] for name in named) for each in (before, after)] == [
        "2026-06-08T17:30:00+00:00 4.1 actual SHOULDER 1.02 2026-06-09T02:00:00+00:00",
        "2026-06-08T17:30:00+00:00 4.1 actual CRITICAL_PEAK 1.09 2026-06-09T03:00:00+00:00",
    ]
    assert after[35]["supersedes"] == before[35]["decision_id"]
    assert every_result(analyst, f"{url}&snapshot=0") == []
    assert every_result(analyst, url.replace("MP-88121", "NONE")) == []


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        ({"last_day": "2026-06-09"}, "day_not_over"),
        ({"last_day": "2026-06-01"}, "days_out_of_order"),
        ({"last_day": "2026-06-08", "sites": ["NOWHERE"]}, "unknown_sites"),
        ({"last_day": "2026-06-08", "sites": []}, "invalid"),
    ],
)
def test_a_bad_close_is_refused(analyst, sent, code):
    answer = analyst.post("/api/v1/closes/", {"first_day": "2026-06-08", **sent})

    assert (answer.status_code, answer.json()["code"]) == (400, code)


def test_a_day_without_a_calendar_is_listed_with_its_cause(analyst):
    factories.at("2027-01-02T02:00")
    deliver(rows("MP-88120", "2027-01-01"))

    (listed,) = every_result(analyst, "/api/v1/unrated-site-days/")

    assert (listed["site"], listed["day"], listed["code"]) == (BAKERY, "2027-01-01", "no_calendar")

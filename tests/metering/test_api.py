import io
import json
from datetime import date

import pytest

from larkspur.core import jobs
from tariffs import operations as tariffs
from tests import factories
from tests.clients import calling, every_result
from tests.rating.factories import close, csv_file, deliver, one_read, rows, site_day, source
from tests.tariffs.factories import SETUP, flex, site


@pytest.fixture(autouse=True)
def shop(db):
    factories.at("2026-06-09T02:00")
    flex()
    site("SHOP", ["M1"])
    source()


def post(client, file, **fields):
    sent = {"source": "gridpost", "file": file, **fields}
    answer = client.post("/api/v1/deliveries/", sent, format="multipart")
    jobs.drain()
    return answer


def test_a_source_has_defaults_and_its_settings_can_change():
    analyst = calling("analyst")

    made = analyst.post("/api/v1/sources/", {"code": "north"})
    changed = analyst.patch("/api/v1/sources/north/", {"allowed_lateness_hours": "1.5"}).json()

    assert (made.status_code, made.json()["allowed_lateness_hours"]) == (201, "6")
    assert (changed["allowed_lateness_hours"], changed["time_zone"]) == ("1.5", "UTC")


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        ({"code": "gridpost"}, "source_exists"),
        ({"code": "a/b"}, "bad_code"),
        ({"code": "x", "allowed_lateness_hours": -1}, "invalid"),
        ({"code": "x", "encoding": "zip"}, "unknown_encoding"),
        ({"code": "x", "columns": {"colour": "Farbe"}}, "unknown_column"),
    ],
)
def test_a_bad_source_is_refused(sent, code):
    assert calling("analyst").post("/api/v1/sources/", sent).json()["code"] == code


def test_a_file_is_counted_kept_and_taken_only_once():
    feed = calling("feed")
    content = csv_file(
        rows("M1", "2026-06-08", at={"01:00": "-1"}), rows("M9", "2026-06-08")
    ).read()

    first, again = (post(feed, io.BytesIO(content)) for _ in range(2))

    url = f"/api/v1/deliveries/{first.json()['id']}/"
    found = feed.get(url).json()
    assert (first.status_code, again.json()) == (202, first.json())
    assert (found["state"], found["error"], found["sign_off"]) == ("processed", None, None)
    assert found["counts"] == {
        "rejected": 1,
        "unmatched": 48,
        "duplicate": 0,
        "outranked": 0,
        "parked": 0,
        "applied": 47,
    }
    assert feed.get(f"{url}file/").getvalue() == content
    assert [(r["line"], r["cause"]) for r in every_result(feed, f"{url}rejected/")] == [
        (4, "negative")
    ]
    assert every_result(feed, f"{url}unmatched/") == [
        {"meter_point": "M9", "first_day": "2026-06-08", "last_day": "2026-06-08", "half_hours": 48}
    ]
    assert feed.get(f"/api/v1/jobs/{first.json()['job']}/").json()["state"] == "done"


def test_a_feed_sees_only_its_own_and_does_nothing_else():
    made = post(calling("feed"), csv_file(rows("M1", "2026-06-08"))).json()
    other, url = calling("feed", name="other"), f"/api/v1/deliveries/{made['id']}/"

    assert every_result(other, "/api/v1/deliveries/") == []
    for part in ("", "file/", "rejected/", "unmatched/", "first-rows/"):
        assert other.get(url + part).status_code == 404
    for elsewhere in ("sources/", "parked-reads/", "site-days/"):
        assert other.get(f"/api/v1/{elsewhere}").status_code == 403
    assert calling("feed").post(f"{url}sign-off/", {}).status_code == 403
    assert post(other, csv_file(), register_plan="FLEX").status_code == 403
    assert post(calling("auditor"), csv_file()).status_code == 403


def test_a_json_batch_is_kept_as_it_was_sent():
    feed = calling("feed")
    read = '{"meter_point_id": "M1", "interval_start": "2026-06-08T08:00:00Z", "kwh": 4.250}'
    body = f'{{"source": "gridpost", "reference": "b-1", "reads": [{read}]}}'

    def send(text):
        return feed.post("/api/v1/deliveries/", text, content_type="application/json")

    made = send(body).json()
    jobs.drain()

    assert str(site_day("SHOP", "2026-06-08").import_kwh) == "4.25"
    assert feed.get(f"/api/v1/deliveries/{made['id']}/file/").getvalue() == body.encode()
    assert send(body).json() == made
    assert send(body.replace("4.250", "5")).json()["code"] == "reference_reused"
    assert send(body[:-1]).json()["code"] == "bad_json"
    assert send(json.dumps({"source": "gridpost"})).json()["code"] == "not_a_batch"
    assert "no source called" in send(body.replace("gridpost", "x")).json()["detail"]


def test_an_upload_past_the_limit_is_refused_before_it_is_read():
    answer = calling("feed").post("/api/v1/deliveries/", CONTENT_LENGTH=str(600 * 2**20))

    assert (answer.status_code, answer.json()["code"]) == (413, "file_too_large")


def test_a_refused_file_is_read_again_once_its_columns_are_mapped():
    analyst = calling("analyst")
    made = post(analyst, io.BytesIO(b"Wer,Wann,Menge\nM1,2026-06-08 08:00,1500\n")).json()
    url = f"/api/v1/deliveries/{made['id']}/"
    assert analyst.get(url).json()["error_code"] == "unknown_columns"
    assert analyst.get(f"{url}first-rows/").json()["rows"][0] == ["Wer", "Wann", "Menge"]

    columns = {"meter_point_id": "Wer", "interval_start": "Wann", "kwh": "Menge"}
    analyst.patch("/api/v1/sources/gridpost/", {"columns": columns, "unit": "Wh"})
    analyst.post(f"{url}read-again/")
    jobs.drain()

    assert str(site_day("SHOP", "2026-06-08").import_kwh) == "1.5"


def test_unmatched_reads_page_and_are_taken_up_once_registered():
    analyst = calling("analyst")
    delivery = deliver(*(rows(code, "2026-06-08") for code in ("N1", "N2", "N3")))
    url = f"/api/v1/deliveries/{delivery.pk}/"
    listed = every_result(analyst, f"{url}unmatched/?page_size=2")
    assert [row["meter_point"] for row in listed] == ["N1", "N2", "N3"]

    analyst.post(f"{url}register/", {"register_plan": "FLEX"})
    jobs.drain()

    assert every_result(analyst, f"{url}unmatched/") == []
    assert site_day("N2", "2026-06-08").import_kwh == 24


def test_parked_reads_show_their_deadlines_and_are_signed_off_or_rejected():
    analyst = calling("analyst")
    close("2026-06-07", "2026-06-08")
    factories.at("2026-07-12T09:00")
    late = deliver(rows("M1", "2026-06-07"), one_read("M1", "2026-06-08", "08:00", "2"))
    url = f"/api/v1/deliveries/{late.pk}/"

    signed = analyst.post(f"{url}sign-off/", {"signed_by": "Gridpost", "reference": "DQ-1"})
    (waiting,) = every_result(analyst, "/api/v1/parked-deliveries/?unsigned=false")
    (read,) = every_result(analyst, "/api/v1/parked-reads/?day=2026-06-08")
    rejected = analyst.post(f"{url}reject-parked/", {"reason": "A spike", "reads": [read["id"]]})

    assert (signed.status_code, waiting["half_hours"], waiting["signed_off"]) == (201, 49, True)
    assert [(d["name"], d["on"], d["days_left"]) for d in waiting["deadlines"]] == [
        ("Bill run", "2026-07-04", -8),
        ("Market window", "2026-07-15", 3),
        ("Eligibility run", "2026-07-21", 9),
    ]
    assert (read["kwh"], read["why"], rejected.json()) == ("2", "late", {"half_hours": 1})
    assert [r["day"] for r in every_result(analyst, "/api/v1/parked-reads/")] == ["2026-06-07"]


def test_delays_are_weighed_by_half_hours_and_a_tie_with_the_allowance_is_late():
    deliver(rows("M1", "2026-06-08"))
    deliver(rows("M1", "2026-06-07", kwh=None, at={"08:00": "1", "08:30": "1"}))
    deliver(rows("M1", "2026-06-08"))

    def measured(query=""):
        return calling("auditor").get(f"/api/v1/sources/gridpost/delays/{query}").json()

    assert measured() == {
        "half_hours": 50,
        "delay_hours": {"p50": "2", "p95": "2", "p99": "26", "worst": "26"},
        "allowed_lateness_hours": "6",
        "late_half_hours": 2,
    }
    assert measured("?allowed_lateness_hours=2")["late_half_hours"] == 50


def test_a_silent_meter_point_is_listed_under_the_site_that_it_had_when_it_was_due():
    for code in "BARN", "SHED", "GONE":
        site(code, [f"{code}-1"])
    deliver(*(rows(f"{code}-1", "2026-06-06") for code in ("BARN", "SHED", "GONE")))
    for day, to in (7, "SHED"), (20, "GONE"):
        tariffs.relink(meter_point="BARN-1", site=to, first_day=date(2026, 6, day), **SETUP)
    tariffs.relink(meter_point="SHED-1", site=None, first_day=date(2026, 6, 7), **SETUP)
    tariffs.end_supply(site="GONE", last_day=date(2026, 6, 6), **SETUP)

    factories.at("2026-06-09T06:00")

    assert every_result(calling("auditor"), "/api/v1/sources/gridpost/silent/") == [
        {"meter_point": "BARN-1", "site": "SHED", "last_day": "2026-06-06"}
    ]


def test_a_meter_point_is_silent_once_its_day_is_overdue():
    site("BARN", ["M2"])
    deliver(rows("M1", "2026-06-08"), rows("M2", "2026-06-07"))
    auditor, url = calling("auditor"), "/api/v1/sources/gridpost/silent/"
    assert every_result(auditor, url) == []

    factories.at("2026-06-09T06:00")

    assert every_result(auditor, url) == [
        {"meter_point": "M2", "site": "BARN", "last_day": "2026-06-07"}
    ]

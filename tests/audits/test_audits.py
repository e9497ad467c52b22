import io
from decimal import Decimal as D

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from billing.metering.formats import spill
from billing.rating.models import Snapshot
from larkspur.console.monitoring import metrics
from larkspur.core import jobs
from larkspur.core.jobs import runner
from larkspur.core.jobs.operations import JobRefusedItsInput
from larkspur.core.jobs.runner import take_step
from replays.audits.models import Audit, Piece
from tariffs.engine.time_of_use import RateClass
from tariffs.models import Site
from tariffs.queries import horizons
from tests.clients import browsing, calling, csv_rows, every_result
from tests.factories import at
from tests.tariffs.factories import by_class, exception, flex, plan, site

HEADER = "meter_point_id,site_id,interval_start,kwh,rate_class"
BAKERY = """\
MP-88120,SITE-4471,2026-06-08T08:00Z,4.90,PEAK
MP-88121,SITE-4471,2026-06-08T08:00Z,3.20,PEAK
MP-88122,SITE-4471,2026-06-08T08:00Z,0.40,PEAK
MP-88120,SITE-4471,2026-06-08T17:30Z,5.60,CRITICAL_PEAK
MP-88121,SITE-4471,2026-06-08T17:30Z,4.10,CRITICAL_PEAK
MP-88122,SITE-4471,2026-06-08T17:30Z,3.40,SHOULDER
MP-88120,SITE-4471,2026-06-08T19:00Z,4.20,CRITICAL_PEAK
MP-88121,SITE-4471,2026-06-08T19:00Z,3.00,CRITICAL_PEAK
MP-88122,SITE-4471,2026-06-08T19:00Z,3.90,SHOULDER""".splitlines()


@pytest.fixture(autouse=True)
def flex_day_declared(db):
    """Assertion 3 is what was known on 8 June, and 4 the flex day. No site is registered."""
    at("2026-06-01T00:00")
    flex()
    at("2026-06-19T09:00")
    exception()


def upload(lines, header=HEADER, **fields):
    file = io.BytesIO("\n".join([header, *lines]).encode())
    file.name = "export.csv"
    return {"file": file, "plan": "FLEX", "original_horizon": 3, "current_horizon": 4} | fields


def post(*args, role="analyst", **fields):
    return calling(role).post("/api/v1/audits/", upload(*args, **fields), format="multipart")


def audit(*args, **fields):
    answer = post(*args, **fields)
    assert answer.status_code == 202, answer.json()
    jobs.drain()
    return f"/api/v1/audits/{answer.json()['id']}/"


def found(url, what="site-days"):
    return every_result(calling("auditor"), f"{url}{what}/?page_size=2")


def peaks(row):
    return row["reproduced_kw"], row["as_rated_kw"], row["restated_kw"]


def row(meter, time, kwh, rate_class, day="2026-06-08"):
    return f"{meter},{meter[0]},{day}T{time}Z,{kwh},{rate_class}"


def test_the_bakery_three_ways_and_nothing_changes():
    url = audit(BAKERY, original_horizon="2026-06-09T00:00:00Z")

    [day] = found(url)
    assert (day["site"], day["day"], day["mixed"]) == ("SITE-4471", "2026-06-08", True)
    assert peaks(day) == ("18.02", "28.082", "28.558")
    assert (day["reproduced_at"][11:16], day["as_rated_at"][11:16]) == ("08:00", "17:30")
    assert (horizons.latest(), Site.objects.count(), Snapshot.objects.count()) == (4, 0, 0)
    assert not Piece.objects.filter(of_file=False).exists()
    assert calling("auditor").get(f"{url}file/").getvalue() == upload(BAKERY)["file"].read()


def test_sites_are_grouped_by_their_side_of_the_threshold_across_batches(monkeypatch):
    monkeypatch.setattr(spill, "GROUP_ROWS", 2)
    url = audit(
        [
            row("C1", "17:30", 6, "CRITICAL_PEAK"),
            row("A1", "08:00", 12, "PEAK", "2026-06-09"),
            row("B1", "17:30", 12, "CRITICAL_PEAK"),
            row("A1", "17:30", 1, "CRITICAL_PEAK"),
            row("D1", "17:30", 1, "SHOULDER"),
            row("E1", "03:00", 12, "PEAK"),
            row("C2", "17:30", "5.5", "SHOULDER"),
        ]
    )

    assert [(s["site"], s["side"], *peaks(s)) for s in found(url, "sites")] == [
        ("A", "regardless", "25.44", "25.44", "25.44"),
        ("B", "through_the_change", "0", "26.16", "26.16"),
        ("C", "hidden", "0", "24.3", "25.07"),
        ("D", "below", "0", "0", "2.18"),
        ("E", "only_as_rated", "0", "25.44", "0"),
    ]
    summary = calling("auditor").get(url).json()["summary"]
    assert summary["findings"] == {"mixed": 1, "rerated": 2, "original": 2, "neither": 1}
    assert summary["above"] == {"reproduced": 1, "as_rated": 3, "restated": 3}


def test_a_peak_exactly_on_the_threshold_is_below_it():
    plan(threshold_kw=D("25.44"))

    url = audit([row("A1", "08:00", 12, "PEAK")], current_horizon=5)

    assert [site["side"] for site in found(url, "sites")] == ["below"]


def test_a_day_rerated_halfway_is_mixed_unless_the_calendar_once_said_so():
    exception(start="21:00", end="22:00", rate_class=RateClass.PEAK)
    halfway = [row("A1", "17:30", 1, "CRITICAL_PEAK"), row("A1", "19:00", 1, "SHOULDER")]
    between = [row("B1", "17:30", 1, "CRITICAL_PEAK"), row("B1", "21:00", 1, "SHOULDER")]

    days = found(audit(halfway + between, current_horizon=5))

    assert [day["finding"] for day in days] == ["mixed", "neither"]


def test_each_horizon_has_its_own_multipliers_and_the_file_may_state_those_it_used():
    plan(multipliers=by_class("1 1 1.5 2"))
    lines = [row("A1", "08:00", 10, "PEAK")]

    [unstated] = found(audit(lines, current_horizon=5))
    [stated] = found(audit([f"{lines[0]},1.2"], f"{HEADER},band_multiplier", current_horizon=5))

    assert (peaks(unstated), peaks(stated)) == (("21.2", "21.2", "30"), ("21.2", "24", "30"))


def test_nodes_and_exports_come_from_the_file_or_else_from_the_register():
    site("A", ["A1"], exports=["A2"], node="NORTH")
    lines = [
        row("A1", "17:30", 100, "CRITICAL_PEAK") + ",,",
        row("A2", "17:30", 50, "CRITICAL_PEAK") + ",,",
        row("B1", "03:00", 100, "OFF_PEAK") + ",NORTH,import",
        row("B2", "03:00", 70, "OFF_PEAK") + ",NORTH,Export",
        row("C1", "08:00", 0, "PEAK") + ",,",
    ]

    nowhere, north = found(audit(lines, f"{HEADER},node,direction", current_horizon=5), "nodes")

    assert (nowhere["node"], nowhere["variance_percent"]) == ("", None)
    assert north == {
        "node": "NORTH",
        "sites": 2,
        "dependent_sites": 1,
        "reproduced_weighted_kwh": "203",
        "as_rated_weighted_kwh": "210",
        "restated_weighted_kwh": "210",
        "variance_kwh": "7",
        "variance_percent": "3.4483",
    }


def test_a_spreadsheet_with_a_repeated_row_gives_the_same_result():
    saved = [
        line.replace(",", ";").replace(".", ",").replace("2026-06-08T", "08/06/2026 ")
        for line in [*BAKERY, BAKERY[3]]
    ]
    lines = [line.replace("Z;", ";").replace("CRITICAL_PEAK", "Critical peak") for line in saved]
    header = "\ufeffRated intervals\r\n\r\nMeter point;Site;Interval start;kWh;Rate class"

    [day] = found(audit(lines, header, date_order="day_first"))

    assert peaks(day) == ("18.02", "28.082", "28.558")


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"plan": "NONE"}, "unknown_plan"),
        ({"original_horizon": 1}, "plan_not_yet_known"),
        ({"original_horizon": 4, "current_horizon": 3}, "horizons_out_of_order"),
        ({"current_horizon": 9}, "horizon_in_the_future"),
        ({"current_horizon": "now"}, "bad_horizon"),
        ({"header": "meter_point_id,site_id,interval_start,kwh,note"}, "unknown_columns"),
        ({"encoding": "klingon"}, "unknown_encoding"),
        ({"role": "billing_ops"}, "wrong_role"),
    ],
)
def test_a_wrong_request_is_refused_at_once(fields, code):
    assert post(BAKERY, **fields).json()["code"] == code
    assert not Audit.objects.exists()


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "is empty"),
        ([row("A1", "08:00", 1, "DEAR")], "Line 2, column rate_class: 'DEAR' is not one of"),
        ([row("A1", "08:15", 1, "PEAK")], "is not the start of a half-hour"),
        ([row("A1", "08:00", -1, "PEAK")], "'-1' is negative"),
        ([row("A1", "08:00", "", "PEAK")], "the value is missing"),
        ([row("A1", "08:00", 10**12, "PEAK")], "more than the 9 GW"),
        ([row("A1", "08:00", 1, "PEAK", "1950-01-01")], "is outside the days"),
        ([row("A1", "08:00", 1, "PEAK", "2025-01-01")], "had no terms at assertion 3"),
        ([row("A1", "08:00", 1, "PEAK", "2027-01-01")], "had no calendar at assertion 3"),
        ([row("A1", "08:00", n, "PEAK") for n in (1, 2)], "Line 3: line 2 gives the same"),
    ],
)
def test_a_bad_row_fails_the_audit_with_its_cause_and_shows_no_findings(lines, cause):
    url = f"/api/v1/audits/{post(lines).json()['id']}/"
    while runner.take_step("bulk"):
        pass

    assert cause in calling("auditor").get(url).json()["error"]
    assert calling("auditor").get(f"{url}site-days/").status_code == 409
    assert "Try another file" in browsing("analyst").get(url.removeprefix("/api/v1")).text


def test_the_pages_export_exact_figures_in_a_fixed_number_of_queries():
    analyst = browsing("analyst")
    few = analyst.post("/audits/add/", upload(BAKERY)).url
    many = analyst.post(
        "/audits/add/", upload([f"M,S{n},2026-06-08T08:00Z,1,PEAK" for n in range(30)])
    ).url
    jobs.drain()

    exported = csv_rows(analyst.get(f"{few}site-days/?finding=mixed&export=csv"))
    assert exported[1][:6] == ["SITE-4471", "2026-06-08", "", "Mixed", "3", "18.02"]
    assert len(set(exported[0])) == len(exported[0])
    for page in ("", "site-days/", "sites/", "nodes/"):
        with CaptureQueriesContext(connection) as short:
            assert analyst.get(few + page).status_code == 200
        expected = len(short)
        with CaptureQueriesContext(connection) as long:
            analyst.get(many + page)
        assert len(long) == expected


def test_a_bad_export_is_no_fault_of_the_system_and_cannot_be_retried():
    jobs.drain()
    post(["MP-1,SITE-1,2026-06-08T08:00Z,-1,PEAK"])
    while take_step("bulk"):
        pass
    refused = Audit.objects.get()

    page = browsing("analyst").get(refused.get_absolute_url()).content.decode()

    assert "is negative" in page and "Try another file" in page and "/retry/" not in page
    assert (refused.job.state, metrics.failed_jobs()) == ("failed", 0)
    with pytest.raises(JobRefusedItsInput):
        jobs.retry(refused.job, by=None)

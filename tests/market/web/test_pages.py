"""The market's pages and routes."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from billing.market.models import Submission, UnreconciledLine
from larkspur.core import jobs
from tests.clients import browsing, calling, csv_rows, every_result
from tests.factories import at
from tests.market.factories import JUNE_8, restated_reads, submissions, submit, three_sites
from tests.rating.factories import one_read
from tests.tariffs.factories import site

DAY = {"first_day": JUNE_8, "last_day": JUNE_8}
LISTS = [
    "/market/",
    f"/market/days/{JUNE_8}/",
    "/market/submissions/",
    "/market/unreconciled-lines/",
    "/market/omitted-sites/",
    "/reconciliation/",
    "/reconciliation/sites/",
]


@pytest.fixture
def settled(db):
    three_sites()
    site("LATE")
    submit()
    at("2026-07-20T09:00")


def results(path):
    return every_result(calling("auditor"), f"/api/v1/{path}")


def test_a_program_submits_fetches_the_file_and_records_the_receipt(db):
    three_sites()
    site("LATE")
    analyst = calling("analyst")

    assert calling("auditor").post("/api/v1/submission-runs/", DAY).status_code == 403
    assert analyst.post("/api/v1/submission-runs/", DAY).status_code == 202
    jobs.drain()

    first, second = results(f"submissions/?day={JUNE_8}&page_size=1")
    assert (first["node"], first["revision"], first["net_kwh"]) == ("N1", 1, "60")
    assert (second["node"], second["net_kwh"], second["receipt"]) == ("N2", "96", None)
    file = csv_rows(analyst.get(f"/api/v1/submissions/{first['id']}/file/"))
    assert file[1] == [
        "NEM",
        "N1",
        JUNE_8,
        "1",
        "2",
        "half_hour",
        f"{JUNE_8}T00:00:00+00:00",
        "1.25",
    ]
    assert [row[5:] for row in file[-3:]] == [
        ["class", "CRITICAL_PEAK", "0"],
        ["total", "", "60"],
        ["omitted_site", "LATE", ""],
    ]
    assert len(csv_rows(analyst.get(f"/api/v1/submitted-days/{JUNE_8}/file/"))) == 1 + 54 + 53
    assert results("omitted-sites/") == [{"node": "N1", "day": JUNE_8, "site": "LATE"}]
    assert results("submitted-days/")[0]["window_closes"] == "2026-07-16T00:00:00+00:00"

    def record(reference):
        return analyst.post(f"/api/v1/submissions/{first['id']}/receipt/", {"reference": reference})

    assert record("R-1").json()["receipt"] == record("R-1").json()["receipt"]
    assert record("R-2").json()["code"] == "receipt_already_recorded"
    assert [each["node"] for each in results("submissions/?awaiting_receipt=true")] == ["N2"]


def test_a_node_is_flagged_only_beyond_one_per_cent_and_every_site_is_listed(settled):
    restate = restated_reads(
        one_read("A-M", JUNE_8, "08:00", "6.5"),
        one_read("B-X", JUNE_8, "08:00", "5.65"),
        one_read("C-M", JUNE_8, "08:00", "1.039999"),
    )

    line = results(f"unreconciled-lines/?day={JUNE_8}&page_size=1")[0]
    assert (line["net_kwh"], line["manifest"]) == ("0.6", restate.pk)
    assert line["kwh_by_class"] == {
        "OFF_PEAK": "0",
        "SHOULDER": "0",
        "PEAK": "0.6",
        "CRITICAL_PEAK": "0",
    }
    shown = ("node", "settled_kwh", "current_kwh", "variance_percent", "flagged", "differing_sites")
    assert [[row[name] for name in shown] for row in results("reconciliation/?page_size=1")] == [
        ["N1", "60", "60.6", "1", False, 2],
        ["N2", "96", "95.039999", "-1.000001", True, 1],
    ]
    assert [row["node"] for row in results("reconciliation/?flagged=true")] == ["N2"]
    exported = csv_rows(browsing("auditor").get("/reconciliation/sites/?node=N1&export=csv"))
    assert exported[1:] == [
        ["A", JUNE_8, "N1", "24", "6", "25", "6", "0"],
        ["B", JUNE_8, "N1", "36", "-5.4", "-15", "5.4", "0"],
    ]
    assert len(results("reconciliation/sites/?page_size=1")) == 3


def test_the_form_warns_that_a_late_submission_is_settled_at_once(db):
    three_sites()
    at("2026-07-20T09:00")
    analyst = browsing("analyst")

    assert "Closed, and not submitted: 8 Jun 2026." in analyst.get("/market/").text
    assert "The window has closed for 8 Jun 2026." in analyst.post("/market/submit/", DAY).text
    assert submissions() == []


def test_pages_make_no_more_queries_for_more_rows(settled):
    auditor = browsing("auditor")

    def query_counts():
        for url in LISTS:
            with CaptureQueriesContext(connection) as made:
                assert auditor.get(url).status_code == 200
            yield url, len(made)

    restated_reads(one_read("A-M", JUNE_8, "08:00", "1"))
    few = dict(query_counts())
    restated_reads(one_read("B-M", JUNE_8, "08:00", "2"), one_read("C-M", JUNE_8, "08:00", "3"))

    assert dict(query_counts()) == few
    for entry in (Submission.objects.first(), UnreconciledLine.objects.first()):
        assert auditor.get(entry.get_absolute_url()).status_code == 200
    assert auditor.get("/reconciliation/?day=never").status_code == 400
    assert auditor.get("/market/days/2026-06-09/").status_code == 404

import pytest

from larkspur.core import jobs
from tests.clients import calling, every_result
from tests.notices.factories import BY_POST, notice, run, sites_with_peaks

pytestmark = pytest.mark.usefixtures("db")


def test_a_run_its_notice_and_their_retraction_through_the_api():
    sites_with_peaks(A="12", B="13", customers={"B": BY_POST})
    ops, analyst, lead = map(calling, ("billing_ops", "analyst", "billing_lead"))
    assert analyst.post("/api/v1/eligibility-runs/").status_code == 403
    started = ops.post("/api/v1/eligibility-runs/")
    jobs.drain()
    assert started.status_code == 202
    findings = every_result(ops, f"/api/v1/eligibility-runs/{started.json()['id']}/findings/")
    assert [(f["site"], f["peak_kw"]) for f in findings] == [("B", "27.56"), ("A", "25.44")]
    [sent] = every_result(ops, "/api/v1/notices/?site=A")
    assert (sent["state"], sent["effective_on"]) == ("sent", "2026-08-04")
    [letter] = every_result(ops, "/api/v1/notices/?to_post=true")
    posted = ops.post("/api/v1/notices/posted/", {"notices": [letter["id"]]}).json()["results"]
    assert [(n["site"], n["state"]) for n in posted] == [("B", "sent")]

    asked = ops.post("/api/v1/retractions/", {"notices": [sent["id"]], "reason": "Faulty"}).json()
    url, digest = f"/api/v1/retractions/{asked['id']}/signatures/", asked["digest"]
    assert analyst.post(url, {"role": "billing_lead", "digest": digest}).status_code == 403
    assert (
        analyst.post(url, {"role": "analyst", "digest": digest}).json()["state"] == asked["state"]
    )
    signed = lead.post(url, {"role": "billing_lead", "digest": digest}).json()

    assert (signed["state"], signed["notices"]) == ("completed", [sent["id"]])
    [error] = every_result(ops, "/api/v1/notice-errors/")
    assert (error["notice"]["state"], error["reason"]) == ("retracted", "Faulty")
    assert ops.get(f"/api/v1/notice-errors/{error['id']}/pdf/").getvalue().startswith(b"%PDF")


def test_bad_requests_get_named_refusals_and_an_unsent_notice_can_be_withdrawn():
    sites_with_peaks(A="12", customers={"A": BY_POST})
    run()
    ops, pending = calling("billing_ops"), notice("A").pk

    codes = [
        ops.post("/api/v1/retractions/", {"notices": ids, "reason": "Faulty"}).json()["code"]
        for ids in ([], [pending, 10**18], [pending])
    ]

    assert codes == ["no_notices_chosen", "unknown_notices", "notice_not_sent"]
    withdrawn = ops.post(f"/api/v1/notices/{pending}/withdraw/", {"reason": "Disputed"}).json()
    assert (withdrawn["state"], withdrawn["void_cause"]) == ("void", "Disputed")

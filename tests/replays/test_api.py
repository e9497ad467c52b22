import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from billing.metering.models import Delivery
from billing.rating.models import Boundary
from larkspur.core import jobs
from replays.models import Manifest
from replays.operations import manifests
from tariffs.models import Site
from tests.clients import calling, csv_rows, every_result
from tests.factories import user
from tests.rating.factories import BAKERY, deliver, one_read, site_day
from tests.replays.factories import bakery_after_outage, corrupt, drafts, manifest, publish, sign

pytestmark = pytest.mark.full(after=2)

MANIFESTS = "/api/v1/manifests/"
JUNE_8 = "2026-06-08"


@pytest.fixture
def asked(db):
    """The backfill of the two meter points behind the concentrator."""
    return {
        "mode": "RESTATE",
        "knowledge_horizon": 5,
        "first_day": JUNE_8,
        "last_day": JUNE_8,
        "reason": "Backfill",
        "deliveries": [bakery_after_outage().pk],
        "meter_points": ["MP-88120", "MP-88121"],
    }


def written(body):
    analyst = calling("analyst")
    answer = analyst.post(MANIFESTS, body)
    assert answer.status_code == 202, answer.text
    jobs.drain()
    assert analyst.get(f"/api/v1/jobs/{answer.json()['job']}/").json()["state"] == "done"
    url = f"{MANIFESTS}{answer.json()['id']}/"
    return url, analyst.get(url).json()


def signature(url, found, role, **changes):
    body = {"role": role, "digest": found["digest"], "boundaries": found["boundaries"]}
    return calling(role).post(f"{url}signatures/", body | changes)


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def invoice_the_bakery():
    site = Site.objects.get(code=BAKERY)
    Boundary.objects.create(kind="INVOICE", site=site, first_day=JUNE_8, last_day=JUNE_8)


def test_two_people_restate_the_bakery(asked):
    url, found = written(asked)

    assert {name: found[name] for name in asked} == asked
    assert (found["state"], found["refusal"], found["snapshot"]) == (
        "awaiting_signatures",
        None,
        None,
    )
    assert found["scope"] == {
        "sites": 1,
        "meter_points": 3,
        "added_meter_points": 1,
    }
    assert (found["changed_site_days"], found["invoice_difference"]) == (1, "0.00")
    assert signature(url, found, "analyst").json()["state"] == "awaiting_signatures"

    published = signature(url, found, "billing_lead").json()

    assert (published["state"], published["snapshot"]) == (
        "published",
        site_day(BAKERY, JUNE_8).snapshot,
    )
    assert [(s["signer"], s["via"]) for s in published["signatures"]] == [
        ("analyst", "token"),
        ("billing_lead", "token"),
    ]
    assert calling("auditor").get(MANIFESTS).json()["results"][0] == published
    assert str(site_day(BAKERY, JUNE_8).peak_kw) == "28.558"


def test_what_the_request_alone_shows_to_be_wrong_has_its_own_code(asked):
    unsigned = deliver(one_read("MP-88120", JUNE_8, "01:00", 2))
    cases = [
        *(({"mode": mode}, "mode_required") for mode in (..., None, "", "REPLAY")),
        *(({"knowledge_horizon": h}, "horizon_required") for h in (..., None, " ")),
        *(
            ({"knowledge_horizon": h}, "horizon_in_the_future")
            for h in (6, 10**40, "9999-12-31T23:00:00-10:00")
        ),
        *(
            ({"knowledge_horizon": h}, "horizon_before_history")
            for h in (0, "2020-01-01T00:00:00Z", "0001-01-01T00:00:00+10:00")
        ),
        *(({"knowledge_horizon": h}, "bad_horizon") for h in ("latest", "2026-06-15T00:00")),
        *(({"reason": reason}, "reason_required") for reason in (..., None, " ")),
        *(({"subjects": subjects}, "bad_subjects") for subjects in ([], ["reads"])),
        ({"last_day": "2026-06-07"}, "days_out_of_order"),
        ({"sites": ["NOWHERE"]}, "unknown_in_scope"),
        ({"deliveries": [10**15]}, "unknown_in_scope"),
        ({"deliveries": [unsigned.pk]}, "no_sign_off"),
        ({"meter_points": ..., "meterpoints": ["MP-88120"]}, "invalid"),
    ]
    analyst = calling("analyst")
    for changes, code in cases:
        body = {name: value for name, value in (asked | changes).items() if value is not ...}
        assert refusal(analyst.post(MANIFESTS, body)) == (400, code), changes

    assert refusal(calling("billing_lead").post(MANIFESTS, asked)) == (403, "wrong_role")
    assert [found.state for found in Manifest.objects.all()] == ["draft"]


def test_what_the_preview_finds_refuses_the_manifest(asked):
    url, found = written(asked | {"mode": "REPRODUCE"})

    assert (found["state"], found["refusal"]["code"]) == ("refused", "horizon_changes_meaning")
    assert (found["digest"], found["changed_site_days"], found["crossing_up"]) == (None, None, [])
    assert refusal(signature(url, found, "analyst", digest="x")) == (409, "not_awaiting_signatures")
    for part in ("consequences/", "verification/", "differences/csv/"):
        assert refusal(calling("auditor").get(url + part)) == (409, "not_previewed")


def test_each_wrong_signature_has_its_own_code(asked, settings):
    url, found = written(asked)
    both = calling("analyst", "billing_lead")
    body = {"role": "analyst", "digest": found["digest"], "boundaries": found["boundaries"]}

    assert refusal(signature(url, found, "admin")) == (403, "wrong_role")
    assert refusal(
        calling("analyst").post(f"{url}signatures/", body | {"role": "billing_lead"})
    ) == (403, "wrong_role")
    assert refusal(signature(url, found, "analyst", digest="0" * 64)) == (409, "wrong_digest")
    assert refusal(signature(url, found, "analyst", boundaries=["MARKET"])) == (
        400,
        "wrong_boundaries",
    )
    assert both.post(f"{url}signatures/", body).status_code == 200
    assert refusal(both.post(f"{url}signatures/", body | {"role": "billing_lead"})) == (
        409,
        "signed_twice",
    )
    settings.LARKSPUR_SIGNERS_NEED_TOTP = True
    assert refusal(signature(url, found, "billing_lead")) == (403, "second_factor_required")


@pytest.mark.parametrize("read", ["{url}", MANIFESTS, MANIFESTS + "?state=stale"])
def test_a_stale_manifest_is_never_shown_as_awaiting_signatures(asked, read):
    url, found = written(asked)
    signature(url, found, "analyst")
    invoice_the_bakery()

    answer = calling("auditor").get(read.format(url=url)).json()

    assert answer.get("results", [answer])[0]["state"] == "stale"
    assert refusal(signature(url, found, "billing_lead")) == (409, "manifest_stale")
    assert calling("analyst").post(f"{url}preview/").status_code == 202
    jobs.drain()
    again = calling("auditor").get(url).json()
    assert (again["state"], again["signatures"]) == ("awaiting_signatures", [])
    assert again["digest"] != found["digest"]


def test_the_difference_as_a_list_a_file_and_half_hours(asked):
    publish(manifest("REPRODUCE", "as_rated", deliveries=Delivery.objects.exclude(parked=0)))
    url, _ = written(asked | {"deliveries": []})
    auditor = calling("auditor")

    [row] = every_result(auditor, f"{url}differences/?site={BAKERY}")
    [line] = _records(auditor.get(f"{url}differences/csv/"))
    evening = auditor.get(f"{url}differences/{BAKERY}/{JUNE_8}/").json()["half_hours"][35]

    assert (row["before"]["peak_kw"], row["after"]["peak_kw"]) == ("18.02", "28.558")
    assert (line["site"], line["peak_kw_before"], line["peak_kw_after"]) == (
        BAKERY,
        "18.02",
        "28.558",
    )
    # Four plain half-hours of 1.5 kWh, with 13.1 at 17:30 and 11.1 at 19:00.
    assert (line["critical_peak_kwh_before"], line["critical_peak_kwh_after"]) == ("0", "30.2")
    assert evening["interval_start"] == "2026-06-08T17:30:00+00:00"
    assert [
        (evening[side]["rate_class"], evening[side]["demand_kw"]) for side in ("before", "after")
    ] == [
        ("SHOULDER", "26.724"),
        ("CRITICAL_PEAK", "28.558"),
    ]
    assert every_result(auditor, f"{url}differences/?day=2026-06-09") == []
    assert auditor.get(f"{url}differences/{BAKERY}/2026-06-09/").status_code == 404
    assert [m["code"] for m in every_result(auditor, f"{url}added-meter-points/")] == ["MP-88122"]
    assert [c["site_days"] for c in auditor.get(f"{url}verification/").json()["checks"]] == [
        1,
        1,
        1,
    ]


def _records(response):
    header, *lines = csv_rows(response)
    return [dict(zip(header, line, strict=True)) for line in lines]


def test_an_assertion_once_declined_is_flagged(asked):
    [draft] = drafts()
    cancelled = calling("billing_lead").post(
        f"{MANIFESTS}{draft.pk}/cancel/", {"reason": "Keep June"}
    )
    url, _ = written(asked)

    found = calling("auditor").get(f"{url}consequences/").json()

    assert (cancelled.json()["state"], cancelled.json()["state_detail"]) == (
        "cancelled",
        "Keep June",
    )
    assert [(a["number"], a["effect"], a["declined_in"]) for a in found["assertions"]] == [
        (5, "brought_in", draft.pk)
    ]
    assert [(due["job"], due["day"]) for due in found["upcoming"]] == [
        ("bill_run", "2026-07-04"),
        ("market_window", "2026-07-15"),
        ("eligibility_run", "2026-07-21"),
    ]


def test_choosing_one_of_two_modes_cancels_the_other(asked):
    del asked["mode"]
    analyst = calling("analyst")
    pair = analyst.post(f"{MANIFESTS}comparisons/", asked).json()
    jobs.drain()
    reproduce, restate = (f"{MANIFESTS}{pair[mode]['id']}/" for mode in ("reproduce", "restate"))
    peaks = [
        every_result(analyst, f"{url}differences/")[0]["after"]["peak_kw"]
        for url in (reproduce, restate)
    ]

    assert peaks == ["18.02", "28.558"]
    assert analyst.post(f"{reproduce}choose/").json()["state"] == "awaiting_signatures"
    assert analyst.get(restate).json()["state"] == "cancelled"
    assert refusal(analyst.post(f"{restate}choose/")) == (409, "already_decided")
    assert refusal(analyst.post(f"{MANIFESTS}{drafts()[0].pk}/choose/")) == (409, "no_alternative")


def test_a_longer_list_takes_no_more_queries(asked):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert auditor.get(MANIFESTS).status_code == 200
        return len(made)

    auditor = calling("auditor")
    queries()
    few = queries()
    for _ in range(3):
        signed = sign(manifest("RESTATE", 5))
        manifests.cancel_manifest(manifest=signed, reason="Not now", by=user("analyst"))

    assert queries() == few


def test_a_verification_names_a_planted_corruption(asked):
    corrupt("UPDATE rating_revision SET import_peak = import_peak + 1 WHERE number = 2")
    auditor = calling("auditor")

    url = f"/api/v1/verifications/{auditor.post('/api/v1/verifications/').json()['id']}/"
    assert auditor.get(url).json()["count"] is None
    jobs.drain()

    found = auditor.get(url).json()
    assert (found["revisions"], found["count"]) == (2, 1)
    assert found["differences"][0].startswith("SITE-4471 on 2026-06-08, revision 2, fails")
    assert calling("tariff").post("/api/v1/verifications/").status_code == 403

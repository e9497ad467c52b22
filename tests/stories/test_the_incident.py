"""The incident with a small population, which has the same 8, 33 and 9 sites near the threshold."""

from datetime import date
from decimal import Decimal

import pytest

from billing.invoices.models import WaitingInvoice
from larkspur.console.demo.queries import demo
from tests.clients import browsing, calling, csv_rows
from tests.replays.factories import differences
from tests.stories.incident import BAKERY, Office, billed, june_totals
from tests.support.incident import SITES

pytestmark = [pytest.mark.starts_from("twentieth_of_july"), pytest.mark.usefixtures("committed")]
NOW = "2026-07-20T09:00:00Z"
FLEX_DAY = {"first_day": "2026-06-08", "last_day": "2026-06-08"}
office = Office()


def net_kwh(rows):
    return sum(Decimal(row["net_kwh"]) for row in rows)


def metered_kwh(incident):
    return Decimal(int(incident.loads.on(date(2026, 6, 8)).sum())) / 1000


@pytest.mark.starts_from("end_of_june")
def test_before_the_bill_run_a_restatement_crosses_nothing_and_revises_the_market(incident):
    sign_off = f"deliveries/{office.backlog()['id']}/sign-off/"
    office.send("analyst", sign_off, signed_by="Gridpost", reference="DQ-1")

    manifest = office.preview("RESTATE", "2026-06-30T09:00:00Z")
    office.publish(manifest)

    assert (manifest["boundaries"], office.flex_day()["peak_kw"]) == ([], "28.558")
    submitted = office.all("submissions/?day=2026-06-08")
    assert sorted(each["revision"] for each in submitted) == [1] * 6 + [2] * 6
    assert net_kwh(each for each in submitted if each["revision"] == 2) == metered_kwh(incident)
    assert office.all("unreconciled-lines/") == office.all("invoices/") == office.drafts() == []


def test_everything_waits_for_a_decision(incident):
    [draft], late = office.drafts(), int(incident.loads.late.sum())

    assert (draft["mode"], draft["first_day"], draft["last_day"]) == (
        "RESTATE",
        *FLEX_DAY.values(),
    )
    assert office.backlog()["counts"]["parked"] == late * 26 * 48
    invoices = office.all("invoices/")
    assert [(i["month"], i["estimated"]) for i in invoices] == [("2026-06", True)] * SITES
    assert len({each["day"] for each in office.all("submissions/")}) == 30 + 19
    assert office.all("notices/") == []
    assert len(csv_rows(browsing("analyst").get(demo().export_url))) == 1 + 48 * len(
        incident.loads.meters
    )


def test_reproducing_sends_8_notices_and_leaves_the_bakery_on_flex(incident):
    manifest = office.keep_the_meaning_of_june()
    office.wait_until("2026-07-21")

    assert len(manifest["crossing_up"]) == 8
    assert office.notices() == {("sent", "2026-08-04"): 8}
    assert (office.plan(BAKERY, "2026-08-04"), office.flex_day()["peak_kw"]) == (
        "FLEX",
        "18.02",
    )
    peaks = [Decimal(day["peak_kw"]) for day in office.all(f"site-days/?site={BAKERY}")]
    assert max(peaks) == Decimal("19.5994")
    rebilled = max(office.all(f"invoices/?site={BAKERY}"), key=lambda each: each["number"])
    demand = [line["quantity"] for line in rebilled["lines"] if line["kind"] == "demand"]
    assert (demand, rebilled["estimated"]) == (["18.02"], False)
    assert billed(office.all("invoices/")) == june_totals(incident.loads, flex_day=False)


def test_restating_sends_50_notices_and_leaves_the_settled_position(incident):
    settled = office.all("submissions/?day=2026-06-08")
    manifest = office.preview("RESTATE", NOW)
    assert (manifest["boundaries"], len(manifest["crossing_up"])) == (["INVOICE", "MARKET"], 50)
    partly = {"role": "analyst", "digest": manifest["digest"], "boundaries": ["INVOICE"]}
    refused = calling("analyst").post(f"/api/v1/manifests/{manifest['id']}/signatures/", partly)
    assert 400 <= refused.status_code < 500 and "MARKET" in refused.json()["detail"]

    office.publish(manifest)
    office.wait_until("2026-07-21")

    assert office.notices() == {("sent", "2026-08-04"): 50}
    assert (office.plan(BAKERY, "2026-08-04"), office.flex_day()["peak_kw"]) == (
        "DEMAND",
        "28.558",
    )
    assert office.all("submissions/?day=2026-06-08") == settled
    lines = office.all("unreconciled-lines/?day=2026-06-08")
    assert net_kwh(settled) + net_kwh(lines) == metered_kwh(incident)
    assert {line["manifest"] for line in lines} == {manifest["id"]}
    assert billed(office.all("invoices/")) == june_totals(incident.loads, flex_day=True)


@pytest.mark.full
def test_undoing_a_restatement_retracts_42_notices_for_good(incident):
    office.publish(office.preview("RESTATE", NOW))
    office.wait_until("2026-07-22")
    undoing = office.preview("RESTATE", demo().original_horizon, subjects=["calendars"], **FLEX_DAY)
    assert (len(undoing["crossing_down"]), "NOTICE" in undoing["boundaries"]) == (42, True)
    office.publish(undoing)
    [retraction] = office.all("retractions/")
    assert (len(retraction["notices"]), retraction["state"]) == (42, "awaiting_signatures")
    june = billed(office.all("invoices/?month=2026-06"))
    assert june == june_totals(incident.loads, flex_day=False)

    office.wait_until("2026-08-07")
    assert office.plan(BAKERY, "2026-08-05") == "DEMAND"
    for role in ("analyst", "billing_lead"):
        path = f"retractions/{retraction['id']}/signatures/"
        office.send(role, path, role=role, digest=retraction["digest"])
    assert office.plan(BAKERY, "2026-08-05") == "FLEX"
    [draft] = office.drafts()
    assert (draft["first_day"], draft["last_day"]) == ("2026-08-04", "2026-08-06")

    office.wait_until("2026-09-04")
    assert office.notices() == {("sent", "2026-08-04"): 8, ("retracted", "2026-08-04"): 42}
    assert WaitingInvoice.objects.filter(manifest=draft["id"]).count() == 42
    assert len(office.all("invoices/?month=2026-08")) == SITES - 42

    office.send("analyst", f"manifests/{draft['id']}/preview/")
    office.publish(office.get(f"manifests/{draft['id']}/"))
    office.wait_until("2026-09-05")
    assert len(office.all("invoices/?month=2026-08")) == SITES
    [august] = office.all(f"invoices/?month=2026-08&site={BAKERY}")
    assert {line["plan"] for line in august["lines"]} == {"FLEX"}
    assert differences() == []

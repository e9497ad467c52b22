"""The incident at its full size, on real workers."""

import io
import re
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from billing.market.queries import to_send
from larkspur.console.demo.queries import demo
from tests.clients import browsing, calling
from tests.factories import user
from tests.stories.incident import BAKERY, Office


def load_demo():
    printed = io.StringIO()
    call_command("load_demo", stdout=printed)
    return printed.getvalue()


def audit_the_faulty_pipeline(office):
    export = io.BytesIO(browsing("analyst").get(demo().export_url).getvalue())
    export.name = "export.csv"
    horizons = {name: getattr(demo(), name) for name in ("original_horizon", "current_horizon")}
    sent = {"file": export, "plan": "FLEX", **horizons}
    made = calling("analyst").post("/api/v1/audits/", sent, format="multipart").json()
    office.settle()
    return f"audits/{made['id']}/"


@pytest.mark.full
def test_the_demo_is_played_audited_and_reproduced(workers):
    office = Office(lambda: workers.wait(600))
    load_demo()
    password = re.search(r"password (\S+)", load_demo())[1]
    assert all(
        Client().login(username=name, password=password) for name in ("analyst", "billing_lead")
    )
    assert office.backlog()["counts"]["parked"] == 1842 * 26 * 48
    assert office.all("submissions/") and not to_send().exists()

    audit = audit_the_faulty_pipeline(office)

    summary = office.get(audit)["summary"]
    assert (summary["sites"], summary["mixed_sites"], summary["rerated_sites"]) == (1206, 389, 817)
    assert summary["above"] == {"reproduced": 8, "as_rated": 41, "restated": 50}
    sides = {side: sites for side, sites in summary["sides"].items() if sites}
    assert sides == {"regardless": 8, "through_the_change": 33, "hidden": 9, "below": 1156}
    [bakery] = office.all(f"{audit}site-days/?site={BAKERY}")
    peaks = [bakery[f"{way}_kw"] for way in ("reproduced", "as_rated", "restated")]
    assert peaks == ["18.02", "28.082", "28.558"]
    variances = [Decimal(node["variance_percent"]) for node in office.all(f"{audit}nodes/")]
    assert len(variances) == 6 and all(Decimal("0.35") < v < Decimal("0.5") for v in variances)

    manifest = office.keep_the_meaning_of_june()
    office.wait_until("2026-07-21")

    assert manifest["scope"] == {"sites": 1206, "meter_points": 2231, "added_meter_points": 389}
    assert office.notices() == {("sent", "2026-08-04"): 8}
    regardless = {site["site"] for site in office.all(f"{audit}sites/?side=regardless")}
    assert {notice["site"] for notice in office.all("notices/")} == regardless


def test_the_demo_keeps_out_of_a_sandbox_that_is_in_use(db):
    user("analyst")

    with pytest.raises(CommandError, match="needs an empty sandbox"):
        load_demo()
    assert browsing("analyst").get("/demo/export/").status_code == 404

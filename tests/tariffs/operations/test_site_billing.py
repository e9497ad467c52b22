"""A site's supply address, billing cycle, first day to bill and earlier contracts."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from larkspur.core import jobs
from tariffs import operations
from tariffs.engine.cycles import NewCycle
from tariffs.models import BillingCycle, Link, Site
from tests.clients import browsing, calling
from tests.factories import at
from tests.tariffs.factories import SETUP, contracts, flex, site
from tests.tariffs.pages import OpenForm


@pytest.fixture(autouse=True)
def _plans(db):
    at("2026-06-15")
    flex()


def cycles():
    rows = BillingCycle.objects.order_by("first_day")
    return [f"{row.first_day}: {row.months} from {row.starts_on}" for row in rows]


def load(*lines):
    body = {"file": SimpleUploadedFile("s.csv", "\n".join(lines).encode()), "reason": "Switch"}
    return calling("billing_ops").post("/api/v1/sites/bulk/sheet/", body, format="multipart").json()


@pytest.mark.parametrize(("months", "anchor"), [(1, "03-31"), (2, "08-31"), (3, "05-31")])
def test_a_cycle_from_the_31st_survives_february(months, anchor):
    assert str(NewCycle(months, 31).anchor(date(2026, 2, 10))) == f"2026-{anchor}"


@pytest.mark.parametrize("starts_on", ["2026-01-15", 15])
def test_a_site_is_added_by_route_with_how_it_is_billed(starts_on):
    details = {"address": "1 High St", "bills_from": "2026-06-20"}
    new = {"code": "S", "node": "N", "plan": "FLEX", "first_day": "2026-01-01", "meter_points": []}
    new |= details | {"billing_cycle": {"months": 3, "starts_on": starts_on}}

    calling("billing_ops").post("/api/v1/sites/bulk/", {"sites": [new], "reason": "Won"})
    jobs.drain()

    shown = calling("auditor").get("/api/v1/sites/S/").json()
    assert {name: shown[name] for name in details} == details
    assert shown["billing_cycle"] == {"months": 3, "starts_on": "2026-01-15"}


def test_a_cycle_is_changed_from_a_day_and_reverted():
    site("S")
    monthly = {"site": "S", "months": 1, "starts_on": 1, "first_day": date(2026, 7, 1)}
    assert operations.set_billing_cycle(**monthly, **SETUP) is None

    page = OpenForm(browsing("billing_ops"), "/sites/S/billing-cycle/").save(
        first_day="2026-07-10", months=3
    )
    jobs.drain()

    assert "every 3 months, counted from 10 Jul 2026" in page
    assert "before that" in browsing("billing_ops").get("/sites/S/").text
    assert cycles() == ["2026-07-10: 3 from 2026-07-10"]
    operations.revert(assertion=BillingCycle.objects.get().assertion, **SETUP)
    assert cycles() == []


def test_the_address_and_the_first_day_to_bill_are_changed_one_at_a_time():
    site("S")
    ops = calling("billing_ops")

    ops.patch("/api/v1/sites/S/", {"bills_from": "2026-06-20", "reason": "Switch"})
    ops.patch("/api/v1/sites/S/", {"address": "2 Low St", "reason": "Renumbered"})

    assert Site.objects.values_list("address", "bills_from").get() == (
        "2 Low St",
        date(2026, 6, 20),
    )
    browsing("billing_ops").post("/sites/S/details/", {"address": "2 Low St", "reason": "All ours"})
    assert Site.objects.get().bills_from is None


def test_a_sheet_takes_addresses_cycles_registers_and_earlier_contracts():
    answer = load(
        "site,node,plan,first_day,meter_point,register,customer,name,supply_address,bills_from,cycle_months,cycle_starts_on",
        "S,N,DEMAND,2026-05-01,M1,,NEW,Newcomer,1 High St,2026-06-20,2,2026-05-12",
        "S,,,,M2,Controlled 1,,,,,,",
        "S,,FLEX,2026-01-01,M1,,OLD,Leaver,,,,",
        "S,,FLEX,2026-04-01,,,vacant,,,,,",
    )

    assert answer.get("assertion"), answer
    assert contracts() == [
        ("2026-01-01", "FLEX", "OLD"),
        ("2026-04-01", "FLEX", None),
        ("2026-05-01", "DEMAND", "NEW"),
    ]
    links = Link.objects.order_by("meter_point__code")
    assert [(str(each.first_day), each.register_name) for each in links] == [
        ("2026-01-01", "general"),
        ("2026-01-01", "controlled_1"),
    ]
    assert cycles() == ["2026-01-01: 2 from 2026-05-12"]
    assert Site.objects.values_list("address", "bills_from").get() == (
        "1 High St",
        date(2026, 6, 20),
    )


def test_a_bad_cycle_or_earlier_contract_is_named_by_line():
    answer = load(
        "site,node,plan,first_day,meter_point,cycle_months",
        "S,N,FLEX,2026-05-01,M1,6",
        "S,,FLEX,2025-01-01,,",
    )

    assert "1, 2 or 3 months" in answer["errors"]["line 2"][0]
    assert "no terms on 2025-01-01" in answer["errors"]["line 3"][0]

"""A and B each use 9 kWh off-peak, 11 shoulder and 4 peak on 29 and 30 June: 11.66 on FLEX.

On DEMAND that is 2 × (0.72 + 1.65 + 1.00 + 1.00) = 8.74, and 1.06 kW × 12 × 2/30 = 0.85, so 9.59
and 10.55 with tax. On a flat 0.25 with 1.00 a day it is 14.00, and 15.40.
"""

from decimal import Decimal

import pytest
from django.db import connection

from billing.invoices.comparisons.engine import band_of
from billing.invoices.comparisons.models import UNSAVED
from larkspur.core import jobs
from tariffs.queries import horizons
from tests.clients import browsing, calling, csv_rows, every_result
from tests.invoices.factories import bill, end_of_june, totals
from tests.rating.factories import close, deliver
from tests.rating.factories import rows as reads
from tests.tariffs.factories import pattern, plan

pytestmark = [pytest.mark.django_db, pytest.mark.full(after=3)]
JUNE = {"first_day": "2026-06-01", "last_day": "2026-06-30"}
FLAT = [
    {"key": "use", "name": "Usage", "kind": "energy", "price": "0.25", "tax_rate": "0.1"},
    {
        "key": "supply",
        "name": "Supply",
        "kind": "fixed",
        "per": "day",
        "price": "1",
        "tax_rate": "0.1",
    },
]


@pytest.fixture(autouse=True)
def sites():
    return end_of_june("A", "B")


def compare(**sent):
    client = calling("tariff")
    made = client.post("/api/v1/plan-comparisons/", JUNE | sent)
    assert made.status_code == 202, made.json()
    jobs.drain()
    address = f"/api/v1/plan-comparisons/{made.json()['id']}/"
    return client.get(address).json(), every_result(client, f"{address}sites/")


def test_sites_are_priced_under_other_plans_as_invoices_are_and_nothing_changes():
    before = horizons.latest()

    comparison, rows = compare(plans=["DEMAND", "FLEX"], charges=FLAT)

    assert {r["plan"]: (r["total"], r["current_total"]) for r in rows if r["site"] == "A"} == {
        UNSAVED: ("15.40", "11.66"),
        "DEMAND": ("10.55", "11.66"),
        "FLEX": ("11.66", "11.66"),
    }
    assert {row["cheapest_plan"] for row in rows} == {"DEMAND"}
    names = ("revenue_change", "paying_more", "paying_less", "cheapest_for")
    assert [[each[name] for name in names] for each in comparison["summary"]] == [
        ["6.80", 2, 0, 0],
        ["-2.02", 0, 2, 2],
        ["0.00", 0, 0, 0],
    ]
    assert (horizons.latest(), totals()) == (before, [])
    bill()
    assert totals() == ["11.66", "11.66"]


def test_the_reads_are_fetched_once_however_many_plans_there_are():
    def reads_fetched(**sent):
        statements = []
        with connection.execute_wrapper(
            lambda run, sql, *a: (statements.append(sql), run(sql, *a))[1]
        ):
            compare(**sent)
        return sum("metering_read" in sql for sql in statements)

    assert (
        reads_fetched(plans=["DEMAND", "FLEX"], charges=FLAT) == reads_fetched(plans=["FLEX"]) > 0
    )


def test_a_plan_has_its_terms_of_each_day_and_its_first_ones_before_it_began():
    plan("DEMAND", "2026-06-30", daily_charge=Decimal(2), demand_price=Decimal(0))
    plan("LATER", "2026-07-15", demand_price=Decimal(0))

    _, rows = compare(plans=["DEMAND", "LATER"], sites=["B"])

    # DEMAND: 4.37 and 0.42 of demand on the 29th, 5.37 on the 30th. LATER: 4.37 twice.
    assert [(r["site"], r["total"]) for r in rows] == [("B", "11.18"), ("B", "9.61")]


def test_a_ratchet_reads_the_days_before_the_comparison():
    deliver(reads("A-M", "2026-07-01", kwh="0.1"))
    close("2026-07-01")
    ratchet = {"share": "0.8", "months": 1}
    demand = {"key": "kw", "name": "Demand", "kind": "demand", "price": "31", "tax_rate": "0"}

    _, [row] = compare(
        charges=[demand | {"ratchet": ratchet}],
        sites=["A"],
        first_day="2026-07-01",
        last_day="2026-07-01",
    )

    assert row["total"] == "0.80"  # 80% of June's 1 kW, and not July's 0.2 kW, for 1 day of 31.


def test_a_site_with_a_day_that_a_plan_cannot_price_has_no_total():
    pattern("2026-06-30", "2026-07-31", calendar="SHORT")
    plan("GAPPED", "2026-06-30", calendar="SHORT")

    comparison, rows = compare(plans=["GAPPED"])

    assert [(r["total"], r["unpriced_days"], r["cheapest_plan"]) for r in rows] == [
        (None, 1, "FLEX")
    ] * 2
    assert (comparison["summary"][0]["unpriced_sites"], comparison["summary"][0]["sites"]) == (2, 0)
    assert compare(plans=["DEMAND"], on_plan="GAPPED")[1] == []


def test_bad_input_is_named():
    for sent, field in (
        ({}, "plans"),
        ({"plans": ["NOPE"]}, "plans"),
        ({"plans": ["FLEX"], "sites": ["Z"]}, "sites"),
        ({"plans": ["FLEX"], "last_day": "2031-01-01"}, "last_day"),
        ({"charges": [FLAT[0] | {"price": "lots"}]}, "charges.0.price"),
        ({"charges": [FLAT[0] | {"when": {"classes": ["PEAK"]}}]}, "calendar"),
    ):
        answer = calling("tariff").post("/api/v1/plan-comparisons/", JUNE | sent)
        assert (answer.status_code, list(answer.json()["errors"])) == (400, [field])


def test_the_pages_show_the_histogram_the_movers_and_a_csv():
    client = browsing("tariff")
    address = client.post("/plan-comparisons/add/", JUNE | {"plans": ["DEMAND"]}).url
    assert client.get(f"{address}sites/").status_code == 409
    jobs.drain()

    page = client.get(address)

    assert page.context["drawn"].series[0].values[:5] == [0, 0, 2, 0, 0]  # 9.5% less
    assert [row.record.change for row in page.context["movers"].rows] == [Decimal("-1.11")] * 2
    assert csv_rows(client.get(f"{address}sites/?band=-2&export=csv"))[1][:7] == [
        *("A", "FLEX", "DEMAND", "2", "11.66", "10.55", "-1.11")
    ]


def test_a_site_says_what_it_would_have_paid_on_the_others():
    found = calling("auditor").get("/api/v1/sites/A/other-plans/").json()

    assert (found["current_total"], found["first_day"]) == ("11.66", "2026-06-29")
    assert [(p["plan"], p["total"], p["change"]) for p in found["plans"]] == [
        ("DEMAND", "10.55", "-1.11")
    ]
    assert "10.55" in browsing("auditor").get("/sites/A/other-plans/").text


def test_a_band_includes_its_upper_edge_and_a_credit_counts_by_its_size():
    changes = [("105", "100"), ("105.01", "100"), ("100", "100"), ("-130", "-100"), ("1", "0")]

    assert [band_of(Decimal(a), Decimal(b)) for a, b in changes] == [1, 2, 0, -4, 4]

"""The books of two sites that are supplied from Monday 29 June, at 0.5 kWh a half-hour.

A weekday costs 0.90 off-peak, 2.20 shoulder, 1.20 peak and 1.00 daily: 5.30 before 10% tax.
"""

from collections import Counter
from decimal import Decimal as D

import pytest

from billing.invoices.books import operations, queries, refusals
from larkspur.core import jobs
from larkspur.core.roles import WrongRole
from tariffs import operations as tariffs
from tests.clients import browsing, calling, csv_rows, every_result
from tests.factories import at, user
from tests.invoices.factories import bill, end_of_june, reread
from tests.rating.factories import close, deliver, one_read, rows
from tests.rating.reading import words
from tests.replays.factories import corrupt, differences, publish
from tests.tariffs.factories import SETUP, day, plan


@pytest.fixture(autouse=True)
def two_sites(db):
    end_of_june("A", "B")


def journal(query=""):
    return every_result(calling("auditor"), f"/api/v1/journal/?{query}")


def balances(query="", by="account"):
    found = Counter()
    for entry in journal(query):
        found[entry[by]] += D(entry["debit"]) - D(entry["credit"])
    return {name: str(amount) for name, amount in found.items()}


def unbilled(on, **query):
    return calling("auditor").get("/api/v1/unbilled/", {"day": on, **query}).json()


def close_month(month):
    closed = operations.close_month(month=day(f"{month}-01"), by=user("billing_lead"))
    jobs.drain()
    return closed


def set_code(code, account="revenue", charge=""):
    sent = {"account": account, "charge": charge, "code": code}
    assert calling("billing_lead").post("/api/v1/account-codes/", sent).status_code == 201


def test_the_journal_balances_and_is_posted_on_the_day_of_issue():
    bill()

    assert balances() == {"receivables": "23.32", "revenue": "-21.20", "tax": "-2.12"}
    assert balances("account=revenue&document=1", by="charge") == {
        "off_peak": "-1.80",
        "shoulder": "-4.40",
        "peak": "-2.40",
        "daily": "-2.00",
    }
    assert {(entry["day"], entry["month"]) for entry in journal()} == {("2026-07-04", "2026-06")}
    assert journal("last_day=2026-07-03") == []
    assert journal("page_size=2") == journal()


def test_the_journal_downloads_in_detail_or_by_day_and_account():
    bill()
    set_code("1100", "receivables")
    client = browsing("auditor")

    detail = csv_rows(client.get("/journal/?export=csv&document=2&account=receivables"))
    totals = csv_rows(client.get("/journal/totals/?export=csv"))

    assert detail[1:] == [
        ["2026-07-04", "2", "B", "2026-06", "receivables", "1100", "", "", "11.66", "0.00"]
    ]
    assert totals[1:] == [
        ["2026-07-04", "receivables", "1100", "23.32", "0.00"],
        ["2026-07-04", "revenue", "", "0.00", "21.20"],
        ["2026-07-04", "tax", "", "0.00", "2.12"],
    ]


def test_a_correction_to_a_closed_month_posts_to_the_open_one_and_names_its_own():
    bill()
    set_code("4000")
    set_code("4010", charge="peak")
    at("2026-08-03T09:00")
    close_month("2026-06")
    close_month("2026-07")
    july = journal()
    set_code("", charge="peak")

    correction = reread("2026-06-29", "10.5")
    page = words(browsing("analyst").get(correction.get_absolute_url()))
    publish(correction)

    assert "The accounts of June 2026 are closed" in page
    assert journal("last_day=2026-07-31") == july
    assert balances("last_day=2026-07-31&account=revenue", by="code") == {
        "4000": "-16.40",
        "4010": "-4.80",
    }
    assert balances("first_day=2026-08-01&account=revenue", by="code") == {"4000": "-3.00"}
    assert {(e["month"], e["correction"]) for e in journal("first_day=2026-08-01")} == {
        ("2026-06", True)
    }
    months = [(m.billed, m.restated, m.kwh) for m in queries.report()]
    assert months == [(0, 0, 0), (D("21.20"), 0, 96), (3, 3, 10)]
    assert differences() == []


def test_unbilled_revenue_at_a_day_and_snapshot_never_changes():
    first = unbilled("2026-06-30")
    assert (first["total"], first["on_open_days"], unbilled("2026-06-29")["total"]) == (
        "21.20",
        "0.00",
        "10.60",
    )

    bill()
    publish(reread("2026-06-29", "10.5"))
    plan("FLEX", "2026-06-01", daily_charge=D(9))
    jobs.drain()

    assert unbilled("2026-06-30", snapshot=first["snapshot"]) == first
    assert unbilled("2026-06-30")["total"] == "24.20"


def test_open_days_are_priced_as_read_or_estimated_and_said_to_be():
    bill()
    tariffs.end_supply(site="B", last_day=day("2026-06-30"), **SETUP)
    deliver(rows("A-M", "2026-07-01", kwh=1), one_read("A-M", "2026-07-02", "08:00", 1))
    close("2026-07-01")

    found = unbilled("2026-07-04")

    # 1 July cost 9.60. The three days since lack reads, and are taken to be like it.
    assert (found["total"], found["on_open_days"]) == ("38.40", "28.80")
    assert (found["estimated_days"], found["unpriced_days"]) == (3, 0)


def test_revenue_is_what_was_billed_plus_the_growth_of_what_is_unbilled():
    june = close_month("2026-06")
    bill()
    for code in "AB":
        tariffs.end_supply(site=code, last_day=day("2026-07-01"), **SETUP)
    deliver(rows("A-M", "2026-07-01"), rows("B-M", "2026-07-01"))
    at("2026-08-01T09:00")
    close_month("2026-07")

    report = every_result(calling("auditor"), "/api/v1/revenue/")

    figures = [(m["month"], m["billed"], m["unbilled"], m["revenue"]) for m in report]
    assert figures[:2] == [
        ("2026-06", "0.00", "21.20", None),
        ("2026-07", "21.20", "10.60", "10.60"),
    ]
    client = browsing("auditor")
    assert "FLEX Shoulder 44" in words(client.get("/revenue/"))
    assert "Customer C-A 29 Jun 2026 30 Jun 2026" in words(
        client.get(june.valuation.get_absolute_url())
    )


def test_months_close_in_order_once_they_have_ended_and_only_for_a_billing_lead():
    with pytest.raises(refusals.MonthNotOver):
        close_month("2026-07")
    with pytest.raises(WrongRole):
        operations.close_month(month=day("2026-06-01"), by=user("billing_ops"))
    close_month("2026-05")
    for month in ("2026-04", "2026-05"):
        with pytest.raises(refusals.MonthOutOfTurn):
            close_month(month)
    assert unbilled("2026-07-05")["code"] == "day_to_come"


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        (
            "UPDATE invoices_invoice SET lines = lines - 0 WHERE number = 1",
            "document 1 are out by 1.80",
        ),
        ("UPDATE books_monthfigure SET amount = amount + 1", "The figures fixed for July 2026"),
    ],
)
def test_verify_names_books_that_differ_from_the_documents(sql, words):
    bill()
    at("2026-08-01T09:00")
    close_month("2026-07")

    corrupt(sql)

    assert [found for found in differences() if words in found]

"""The books of two sites that are supplied from Monday 29 June, at 0.5 kWh a half-hour.

A weekday costs 0.90 off-peak, 2.20 shoulder, 1.20 peak and 1.00 daily: 5.30 before 10% tax.
"""

import re
from collections import Counter
from decimal import Decimal as D
from html import unescape

import pytest

from billing.invoices.adjustments.operations.entering import add_adjustment
from billing.invoices.books import operations, refusals
from billing.invoices.books.queries import report
from billing.invoices.operations.actions import issue_final_bill
from larkspur.console.schedule.operations import set_bills_from
from larkspur.core import jobs
from larkspur.core.roles import WrongRole
from tariffs import operations as tariffs
from tariffs.models import Site
from tariffs.operations.site_billing import set_billing_cycle
from tests.clients import browsing, calling, csv_rows, every_result
from tests.factories import at, user
from tests.invoices.factories import NEWCOMER, bill, end_of_june, reread, restate, totals
from tests.rating.factories import close, deliver, one_read, rows
from tests.rating.reading import words
from tests.replays.factories import corrupt, differences, publish
from tests.tariffs.factories import SETUP, charge, charge_plan, day, plan, site

pytestmark = pytest.mark.full(after=2)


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

    assert [",".join(row) for row in detail[1:]] == [
        "2026-07-04,2,B,2026-06,receivables,1100,,,11.66,0.00,0,C-B,2026-06-29,2026-06-30"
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
    months = [(m.billed, m.restated, m.kwh) for m in report.months()]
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

    months = every_result(calling("auditor"), "/api/v1/revenue/")

    figures = [(m["month"], m["billed"], m["unbilled"], m["revenue"]) for m in months]
    assert figures[:2] == [
        ("2026-06", "0.00", "21.20", "21.20"),
        ("2026-07", "21.20", "10.60", "10.60"),
    ]
    client = browsing("auditor")
    assert "Shoulder energy 44" in words(client.get("/revenue/"))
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


def test_days_that_were_billed_elsewhere_are_not_unbilled_and_a_later_change_alters_no_answer():
    before = unbilled("2026-06-30")
    set_bills_from(bills_from=day("2026-06-30"), by=None)
    deliver(rows("A-M", "2026-07-01"))

    assert unbilled("2026-06-30")["total"] == "10.60"
    assert unbilled("2026-06-30", snapshot=before["snapshot"]) == before


def test_the_rest_of_a_period_that_was_begun_is_unbilled_whatever_bills_from_becomes():
    tariffs.move_in(site="A", customer=NEWCOMER, first_day=day("2026-06-30"), **SETUP)
    publish(restate())
    issue_final_bill(site=Site.objects.get(code="A"), by=None)
    set_bills_from(bills_from=day("2026-08-01"), by=None)

    assert unbilled("2026-07-04")["total"] == "5.30"
    bill()
    assert totals() == ["5.83", "5.83"]


def test_a_quarter_is_valued_as_one_bill_and_its_kwh_are_counted_once():
    charge_plan(
        "SPLIT",
        charge("network", "energy", price="0.10"),
        charge("retail", "energy", price="0.20"),
        charge("least", "minimum", price="5", per="day", of=["network", "retail"]),
    )
    site("Q", plan="SPLIT", first_day="2026-06-30")
    quarterly = {"months": 3, "starts_on": day("2026-05-01"), "first_day": day("2026-05-01")}
    set_billing_cycle(site="Q", **quarterly, **SETUP)
    for code, last_day in {"A": "2026-06-30", "B": "2026-06-30", "Q": "2026-07-01"}.items():
        tariffs.end_supply(site=code, last_day=day(last_day), **SETUP)
    deliver(rows("Q-M", "2026-06-30", kwh="0.1"), rows("Q-M", "2026-07-01", kwh=1))
    close("2026-06-30", "2026-07-01")
    bill()
    at("2026-08-04T06:00")

    # 52.8 kWh at 0.30 is above two days' minimum, though 30 June alone would be below its own.
    assert unbilled("2026-07-31")["total"] == "15.84"
    bill("2026-07")
    august = report.months()[-1]
    assert (august.billed, august.kwh) == (D("15.84"), D("52.8"))
    assert [each["charged_kwh"] for each in august.charges] == [D("52.8"), D("52.8")]
    assert unbilled("2026-08-04")["total"] == "0.00"


def test_a_code_is_refused_for_a_charge_that_no_plan_has():
    sent = {"account": "revenue", "charge": "paek", "code": "4010"}
    refused = calling("billing_lead").post("/api/v1/account-codes/", sent).json()
    assert refused["code"] == "unknown_charge" and "peak" in refused["detail"]


def test_the_first_close_takes_earlier_months_with_it():
    bill()
    at("2026-09-01T09:00")
    close_month("2026-08")
    set_code("4000")

    assert [month.is_closed for month in report.months()] == [True, True, True, False]
    assert {entry["code"] for entry in journal()} == {""}


def test_each_amount_in_the_report_opens_rows_that_add_up_to_it():
    fee = {"tax_rate": D("0.1"), "description": "Paper bill", "reason": "Asked for", "by": None}
    add_adjustment(site="A", day=day("2026-06-30"), amount=D(5), **fee)
    bill()
    at("2026-08-03T09:00")
    publish(reread("2026-06-29", "10.5"))
    page = browsing("auditor").get("/revenue/").content.decode()

    links = re.findall(r'href="/journal/\?([^"]+)">([0-9]+\.[0-9]{2})\sAUD<', page)

    assert {"26.20", "3.00", "5.00", "24.20"} <= {amount for _, amount in links}
    for query, amount in links:
        entries = journal(unescape(query))
        assert sum(D(each["credit"]) - D(each["debit"]) for each in entries) == D(amount)


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        (
            "UPDATE invoices_invoice SET lines = lines - 0 WHERE number = 1",
            "document 1 are out by 1.80",
        ),
        ("UPDATE books_closedmonth SET billed = 20", "closed with 20.00 billed, and now has 21.20"),
        ("UPDATE books_daytotal SET credit = 9 WHERE account = 'tax'", "for tax on 2026-07-04"),
        ("DELETE FROM books_unbilledamount", "is not the sum of its amounts"),
    ],
)
def test_verify_names_books_that_differ_from_the_documents(sql, words):
    bill()
    at("2026-08-01T09:00")
    close_month("2026-07")

    corrupt(sql)

    assert [found for found in differences() if words in found]

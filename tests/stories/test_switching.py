"""A retailer leaves its old system on 20 June, with nothing but that system's files.

Energy costs 0.25 a kWh and a day 1.00, with 10% tax. So a day of 24 kWh comes to 7.70, and the
shop's 48 kWh to 14.30. At 0.20 a kWh they come to 6.38 and 11.66.
"""

from collections import Counter
from datetime import date, timedelta
from decimal import Decimal as D

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from larkspur.core import jobs
from larkspur.core.engine.halfhours import Days
from tests.clients import calling, every_result
from tests.factories import at
from tests.rating.factories import close, deliver, rows
from tests.replays.factories import differences, drafts, previewed, publish
from tests.tariffs.factories import by_class, flex, plan

pytestmark = [pytest.mark.django_db, pytest.mark.full]

SITES = """\
Site,Node,Plan,Start date,Meter point,Customer,Name,Email,Supply address,Bills from,Cycle starts on
HOME,N1,FLEX,16/05/2026,HOME-M,C-NEW,Newcomer,new@example.com,1 High St,,
HOME,,FLEX,01/05/2026,,C-GONE,Leaver,gone@example.com,,,
SHOP,N1,FLEX,01/05/2026,SHOP-M,C-SHOP,Shop,shop@example.com,2 High St,,
FLAT,N1,FLEX,10/05/2026,FLAT-M,C-FLAT,Flat,flat@example.com,3 High St,10/06/2026,10
"""
# The old system left the daily charge off the shop's May invoice.
OLD_INVOICES = [
    ("HOME", "2026-05-01", "2026-05-15", "115.50"),
    ("HOME", "2026-05-16", "2026-05-31", "123.20"),
    ("HOME", "2026-06-01", "2026-06-19", "146.30"),
    ("SHOP", "2026-05-01", "2026-05-31", "409.20"),
    ("SHOP", "2026-06-01", "2026-06-19", "271.70"),
    ("FLAT", "2026-05-10", "2026-06-09", "238.70"),
]
KWH_A_HALF_HOUR = {"HOME": "0.5", "SHOP": "1", "FLAT": "0.5"}


def call(role, method, path, **body):
    form = "multipart" if "file" in body else "json"
    answer = getattr(calling(role), method)(f"/api/v1/{path}", body, format=form)
    assert answer.status_code < 300, answer.content
    jobs.drain()
    return answer.json()


def listed(path):
    return every_result(calling("auditor"), f"/api/v1/{path}")


def upload(path, text, **more):
    file = SimpleUploadedFile("export.csv", text.replace("\n", "\r\n").encode("utf-8-sig"))
    return call("billing_ops", "post", path, file=file, **more)


def reads_arrive(first_day, last_day):
    at(f"{date.fromisoformat(last_day) + timedelta(days=1)}T01:00")
    starts = dict.fromkeys(KWH_A_HALF_HOUR, first_day) | {"FLAT": max(first_day, "2026-05-10")}
    deliver(*(rows(f"{s}-M", starts[s], last_day, kwh=kwh) for s, kwh in KWH_A_HALF_HOUR.items()))


def days(first, last):
    return Days(date.fromisoformat(first), date.fromisoformat(last))


def load_history_and_compare():
    at("2026-06-20T00:30")
    flex("2026-05-01", "2026-08-31", energy_prices=by_class("0.25 0.25 0.25 0.25"))
    upload("sites/bulk/sheet/", SITES, reason="From the old system")
    reads_arrive("2026-05-01", "2026-06-19")
    close("2026-05-01", "2026-06-19")
    sheet = "".join(
        f"{site}-M,{first},{last},${total}\n" for site, first, last, total in OLD_INVOICES
    )
    run = upload("parallel-runs/", f"Invoice register\n\nNMI,From,To,Total inc GST\n{sheet}")["id"]

    [wrong] = listed(f"parallel-runs/{run}/bills/?result=differs")
    assert (wrong["site"], wrong["difference"], wrong["cause"]) == ("SHOP", "34.10", "one_charge")
    assert [bill["result"] for bill in listed(f"parallel-runs/{run}/bills/")[1:]] == ["agrees"] * 5
    assert listed("invoices/") == listed("earlier-corrections/") == []


def cut_over():
    def forecast(bills_from):
        body = {"go_live": "2026-06-20", "bills_from": bills_from, "dry_run": True}
        return call("admin", "put", "schedule/", **body)["forecast"]

    assert forecast("2026-06-01")["handover"] == {"overlapping": ["HOME", "SHOP"], "short": []}
    assert forecast("2026-06-21")["handover"] == {"overlapping": [], "short": ["HOME", "SHOP"]}
    foreseen = forecast("2026-06-20")
    assert foreseen["handover"] == {"overlapping": [], "short": []}
    assert [(row["days"]["first_day"], row["by_email"]) for row in foreseen["billing"]] == [
        ("2026-06-20", 2)
    ]
    call("admin", "put", "schedule/", go_live="2026-06-20", bills_from="2026-06-20")


def restate_the_price_from_the_15th_of_june():
    plan("FLEX", "2026-06-15", energy_prices=by_class("0.20 0.20 0.20 0.20"))
    publish(previewed(*drafts()))

    # Five days of that were the old system's, at 1.32 and 2.64 a day too much.
    owed = listed("earlier-corrections/")
    assert {each["site"]: each["difference"] for each in owed} == {
        "HOME": "-6.60",
        "SHOP": "-13.20",
    }
    for each in owed:
        path = f"earlier-corrections/{each['id']}/adjust/"
        assert len(call("billing_ops", "post", path, reason="Overpaid")["adjustments"]) == 1


def test_from_the_old_systems_files_to_two_months_of_bills_and_a_restatement():
    load_history_and_compare()
    cut_over()
    reads_arrive("2026-06-20", "2026-07-03")
    call("admin", "put", "clock/", now="2026-07-04T09:00Z", run_schedule=True)
    restate_the_price_from_the_15th_of_june()
    reads_arrive("2026-07-04", "2026-08-03")
    call("admin", "put", "clock/", now="2026-08-04T09:00Z", run_schedule=True)

    documents = sorted(listed("invoices/"), key=lambda each: (each["site"], int(each["number"])))
    assert [(d["site"], d["first_day"][5:], d["last_day"][5:], d["total"]) for d in documents] == [
        ("FLAT", "06-10", "07-09", "198.00"),  # 5 days at 7.70 and 25 at 6.38
        ("HOME", "06-20", "06-30", "84.70"),
        ("HOME", "06-20", "06-30", "-84.70"),
        ("HOME", "06-20", "06-30", "70.18"),
        ("HOME", "07-01", "07-31", "191.18"),  # 31 days at 6.38, less 6.60
        ("SHOP", "06-20", "06-30", "157.30"),
        ("SHOP", "06-20", "06-30", "-157.30"),
        ("SHOP", "06-20", "06-30", "128.26"),
        ("SHOP", "07-01", "07-31", "348.26"),  # 31 days at 11.66, less 13.20
    ]

    times_billed = Counter(
        (site, day) for site, first, last, _ in OLD_INVOICES for day in days(first, last)
    )
    for each in documents:
        for day in days(each["first_day"], each["last_day"]):
            times_billed[each["site"], day] += -1 if each["kind"] == "credit_note" else 1
    to_bill = dict.fromkeys(("HOME", "SHOP"), days("2026-05-01", "2026-07-31"))
    to_bill["FLAT"] = days("2026-05-10", "2026-07-09")
    assert dict(times_billed) == {(site, day): 1 for site, some in to_bill.items() for day in some}

    totals = {int(each["number"]): D(each["total"]) for each in documents}
    events = [e["data"] for e in listed("events/") if e["type"].endswith(".issued")]
    assert [(int(e["number"]), D(e["total"])) for e in events] == sorted(totals.items())
    journal, receivable = listed("journal/?first_day=2026-05-01&last_day=2026-08-31"), Counter()
    for entry in (each for each in journal if each["account"] == "receivables"):
        receivable[int(entry["document"])] += D(entry["debit"]) - D(entry["credit"])
    assert dict(receivable) == totals
    assert sum(D(each["debit"]) - D(each["credit"]) for each in journal) == 0
    assert listed("waiting-invoices/") == listed("unbilled-days/") == differences() == []

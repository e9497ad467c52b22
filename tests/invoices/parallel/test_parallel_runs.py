"""Comparing an old system's invoices. Each site's two days are 48 kWh: 10.60 and 1.06 of tax."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from billing.invoices.models import Invoice
from larkspur.core import jobs
from tariffs import operations as tariffs
from tests.clients import browsing, calling, every_result
from tests.factories import at
from tests.invoices.factories import end_of_june
from tests.invoices.operations.test_periods import cycle, supplied_from
from tests.rating.factories import close, deliver, rows
from tests.tariffs.factories import SETUP, day, site
from tests.tariffs.pages import text_of

pytestmark = [pytest.mark.django_db, pytest.mark.full(after=6)]

HEADER = "site,first_day,last_day,total,tax,kwh"
JUNE = "2026-06-29,2026-06-30"


def sheet(*lines):
    return SimpleUploadedFile("old.csv", "\n".join(lines).encode())


def start(*lines, **more):
    body = {"file": sheet(*lines), **more}
    answer = calling("billing_ops").post("/api/v1/parallel-runs/", body, format="multipart")
    jobs.drain()
    return answer


def compare(*lines, **more):
    made = start(*lines, **more).json()
    assert "id" in made, made
    url = f"/api/v1/parallel-runs/{made['id']}/"
    return calling("auditor").get(url).json(), every_result(calling("auditor"), f"{url}bills/")


def test_each_period_gets_its_result_and_cause_and_nothing_is_issued():
    end_of_june("SAME", "CENT", "KWH", "TAX", "DAILY", "PRICE", "FORGOTTEN")
    site("OPEN", first_day="2026-06-29")
    site("VACANT", first_day="2026-06-29", customer=None)

    run, bills = compare(
        HEADER,
        f"SAME,{JUNE},11.66,1.06,48",
        f"CENT,{JUNE},11.67,1.07,48",
        f"KWH,{JUNE},26.00,2.36,120",
        f"TAX,{JUNE},10.60,0,48",
        f"DAILY,{JUNE},9.46,0.86,48",
        f"PRICE,{JUNE},12.00,1.09,48",
        f"OPEN,{JUNE},5,,",
        f"VACANT,{JUNE},3,,",
        f"STRANGER,{JUNE},200,,",
    )

    assert [(b["site"], b["result"], b["cause"], b["difference"]) for b in bills] == [
        ("STRANGER", "only_old", "", "-200.00"),
        ("KWH", "differs", "energy", "-14.34"),
        ("FORGOTTEN", "only_new", "", "11.66"),
        ("VACANT", "only_old", "", "-3.00"),
        ("DAILY", "differs", "one_charge", "2.20"),
        ("TAX", "differs", "tax", "1.06"),
        ("PRICE", "differs", "prices", "-0.34"),
        ("CENT", "differs", "rounding", "-0.01"),
        ("SAME", "agrees", "", "0.00"),
        ("OPEN", "not_closed", "", "0.00"),
    ]
    summary = run["summary"]
    assert (summary["percent_agreeing"], summary["new_total"]) == ("16.6", "69.96")
    assert (summary["net_difference"], summary["gross_difference"]) == ("-11.43", "17.95")
    assert [(band["higher"], band["lower"]) for band in summary["by_size"]] == [
        (0, 1), (0, 1), (2, 0), (0, 1), (0, 0),
    ]  # fmt: skip
    assert not Invoice.objects.exists()


@pytest.mark.parametrize(
    ("lines", "more"),
    [
        (
            [
                "Invoice register",
                "",
                "NMI,From,To,Total (inc GST),GST",
                "A-M,29/06/2026,30/06/2026,$11.66,$1.06",
            ],
            {},
        ),
        (["Site;Start date;End date;Amount", "A;29.06.2026;30.06.2026;11,66 €"], {}),
        (["site,period,total", "A,2026-06,11.66"], {}),
        (["site,period,total", "A,Jun 2026,11.66"], {}),
        (["site,period,total", "A,2026-06-29 to 2026-06-30,11.66"], {}),
        (["site,from,to,total", "A,2026-06-29,2026-07-01,11.66"], {"end_excluded": True}),
        (
            [
                "site,from,to,total",
                f'A,{JUNE},"$1,200.00"',
                f'A,{JUNE},"($1,000.00)"',
                f"A,{JUNE},188.34 CR",
            ],
            {},
        ),
        (
            [
                "Site ID,Bill from,Bill to,Amount,Total incl. GST,Amount due",
                f"A,{JUNE},10.6,11.66,90",
            ],
            {},
        ),
        (["site,from,to,total,GST,Peak kWh,Off-peak kWh", f"A,{JUNE},AUD 11.66 DR,n/a,8,40"], {}),
        (["site,from,to,total", f"A,{JUNE},11.660000000000002"], {}),
        (["Invoice no,site,from,to,total", *[f"7,A,{JUNE},$11.66"] * 2, "Total,,,,$23.32"], {}),
        (
            ["Konto,from,to,Brutto", f"A,{JUNE},11.66"],
            {"site_column": "Konto", "total_column": "Brutto"},
        ),
    ],
    ids=[
        *("Australian", "European", "month", "named month", "range", "end excluded", "credited"),
        *("three amounts", "kWh by band", "float", "copy and sum", "headers given"),
    ],
)
def test_sheets_as_people_save_them_agree(lines, more):
    end_of_june("A")

    _, [bill] = compare(*lines, **more)

    assert (bill["site"], bill["result"], bill["old_total"]) == ("A", "agrees", "11.66")


def test_days_between_two_old_invoices_are_listed_and_a_move_is_one_period():
    end_of_june("A", closed=False)
    tariffs.move_in(
        site="A", customer=tariffs.NewCustomer("N", "N"), first_day=day("2026-06-30"), **SETUP
    )
    deliver(rows("A-M", "2026-07-01", "2026-07-02"))
    close("2026-06-29", "2026-07-02")

    _, bills = compare("site,from,to,total", f"A,{JUNE},11.66", "A,2026-07-02,2026-07-02,5.83")

    assert [(b["first_day"], b["result"], b["new_total"]) for b in bills] == [
        ("2026-07-01", "only_new", "5.83"),
        ("2026-06-29", "agrees", "11.66"),
        ("2026-07-02", "agrees", "5.83"),
    ]


def test_a_month_that_the_old_system_missed_is_listed_but_not_a_quarter_that_is_still_running():
    supplied_from("2026-05-01", "BOTH", "MAY", "QUARTERLY")
    cycle(3, "2026-05-01", "QUARTERLY")
    at("2026-07-04T06:00")
    close("2026-05-01", "2026-06-30")

    _, bills = compare(
        "site,period,total", "BOTH,2026-05,34.10", "BOTH,2026-06,33", "MAY,2026-05,31"
    )

    # A day costs 1.00, and 1.10 with tax.
    assert [
        (b["site"], b["first_day"], b["result"], b["cause"], b["difference"]) for b in bills[:2]
    ] == [
        ("MAY", "2026-06-01", "only_new", "", "33.00"),
        ("MAY", "2026-05-01", "differs", "tax", "3.10"),
    ]
    assert [b["result"] for b in bills[2:]] == ["agrees"] * 2


def test_comparing_again_finds_what_has_been_put_right_and_leaves_the_first_run_alone():
    end_of_june("A", closed=False)
    first, _ = compare(HEADER, f"A,{JUNE},11.66,,", f"LATE,{JUNE},2.20,,")
    site("LATE", first_day="2026-06-29")
    close("2026-06-29", "2026-06-30")
    url = f"/api/v1/parallel-runs/{first['id']}/"

    again = calling("billing_ops").post(f"{url}again/").json()
    jobs.drain()

    summary = calling("auditor").get(f"/api/v1/parallel-runs/{again['id']}/").json()["summary"]
    assert summary["by_plan"] == [{"plan": "FLEX", "count": 2, "differing": 0, "net": "0.00"}]
    assert calling("auditor").get(url).json() == first


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (f"A,{JUNE},lots,,", "ine 2"),
        ("A,2026-06-30,2026-06-01,1,,", "not a period of 1 to 366 days"),
        (f"1.20001E+12,{JUNE},1,,", "a spreadsheet has rounded"),
        (f"A,{JUNE},1.2345,,", "parts of a cent"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(line, why):
    assert why in start(HEADER, line).json()["detail"]


def test_the_pages_lead_from_the_share_to_the_lines():
    end_of_june("A", "B")
    ops = browsing("billing_ops")
    old = sheet(f"{HEADER},clerk", f"A,{JUNE},11.66,1.06,48,Sam", f"B,{JUNE},9.46,0.86,48,Sam")

    run = ops.post("/parallel-runs/new/", {"file": old}).url
    jobs.drain()

    page = ops.get(f"{run}?cause=one_charge")
    assert "50% agree to the cent" in text_of(page).replace("50.0", "50")
    assert "These columns were not read: clerk." in text_of(page)
    [row] = page.context["table"].page.object_list
    detail = text_of(ops.get(row.record.get_absolute_url()))
    assert "It equals “Daily charge” with its tax." in detail
    assert "+2.20" in detail
    assert "old.csv" in text_of(ops.get("/parallel-runs/"))


def test_a_site_on_another_cycle_that_the_sheet_leaves_out_is_listed():
    supplied_from("2026-05-01", "LISTED", "MIDMONTH")
    cycle(1, "2026-05-16", "MIDMONTH")
    at("2026-07-04T06:00")
    close("2026-05-01", "2026-06-30")

    _, bills = compare("site,period,total", "LISTED,2026-06,33")

    # 1 to 15 June, at 1.10 a day.
    assert [(b["site"], b["result"], b["difference"]) for b in bills] == [
        ("MIDMONTH", "only_new", "16.50"),
        ("LISTED", "agrees", "0.00"),
    ]


def test_one_month_that_ends_on_the_first_of_the_next_is_asked_about():
    end_of_june("A")
    lines = ["site,from,to,total", "A,2026-06-01,2026-07-01,11.66"]

    (note,) = compare(*lines)[0]["notes"]

    assert "If the old system doesn't bill a period's end date" in note
    assert compare(*lines, end_excluded=True)[0]["notes"] == []


@pytest.mark.parametrize(("total", "warns"), [("20.00", True), ("10.00", False)])
def test_more_kwh_for_less_money_points_to_the_prices_too(total, warns):
    end_of_june("A")
    _, [bill] = compare(HEADER, f"A,{JUNE},{total},,40")
    page = text_of(browsing("auditor").get(f"/parallel-runs/bills/{bill['id']}/"))
    assert ("Larkspur has 8 kWh more." in page, "check the prices too" in page) == (True, warns)

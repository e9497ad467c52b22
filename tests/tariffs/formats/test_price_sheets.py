"""Sheets of prices, and the pages and routes of a series."""

from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tariffs import operations, queries
from tariffs.engine.prices import per_kwh
from tariffs.models import SeriesDay
from tariffs.store.affected_sites import affected_by
from tests.clients import browsing, calling
from tests.factories import at, in_zone
from tests.tariffs.factories import SETUP, charge, charge_plan, flex, site
from tests.tariffs.pages import OpenForm, text_of

pytestmark = pytest.mark.django_db

ROUTES = "/api/v1/price-series/NSW1"
AEMO = "REGION,SETTLEMENTDATE,TOTALDEMAND,RRP,PERIODTYPE"


def sheet(*lines):
    return SimpleUploadedFile("prices.csv", "\n".join(lines).encode())


def load(*lines, **more):
    body = {"file": sheet(*lines), "reason": "Published", **more}
    return calling("tariff").post(f"{ROUTES}/sheets/", body, format="multipart").json()


def whole_day(price, minutes=30, form="2026-06-08 {}:{:02},{}"):
    return [form.format(m // 60, m % 60, price) for m in range(0, 24 * 60, minutes)]


def stored(day="2026-06-08"):
    return per_kwh(SeriesDay.objects.get(day=day).prices)


@pytest.mark.parametrize(
    ("lines", "more"),
    [
        (["interval_start,price", *whole_day("0.125")], {}),
        (["Prices for June", "", "Start,Price ($/MWh)", *whole_day("125")], {}),
        (["interval_start,Price (c/kWh)", *whole_day("12.5")], {}),
        (["interval_start,price", *whole_day("125")], {"unit": "per_mwh"}),
        (
            ["Date;Time;EUR/MWh", *whole_day("125,0", form="08.06.2026;{:02}:{:02};{}")],
            {"date_order": "day_first"},
        ),
        (["interval_start,price", *whole_day("0.125", minutes=60)], {}),
        (["interval_start,price", *whole_day("0.125", minutes=5)], {}),
        (["interval_start,Most recent price", *whole_day("0.125")], {}),
    ],
    ids=["plain", "MWh", "cents", "told", "European", "hourly", "five minutes", "not cents"],
)
def test_sheets_as_people_save_them_give_the_same_prices(lines, more):
    answer = load(*lines, **more)

    assert answer.get("changed_days") == ["2026-06-08"], answer
    assert stored() == [Decimal("0.125")] * 48


def test_a_unit_is_never_guessed_but_a_doubt_is_raised():
    answer = load("interval_start,price", *whole_day("48.06"))

    assert stored()[0] == Decimal("48.06")
    assert "very high for a kWh" in answer["notes"][0]


def test_aemo_gives_the_end_of_each_interval_in_standard_time_and_the_next_file_fills_the_day():
    in_zone("Australia/Sydney")
    january = [
        f'NSW1,"2015/01/01 {m // 60:02}:{m % 60:02}:00",1,48.06,TRADE' for m in range(30, 1410, 30)
    ]

    first = load(AEMO, *january, 'VIC1,"2015/01/01 00:30:00",1,9,TRADE')

    assert stored("2015-01-01") == [None, None, *[Decimal("0.04806")] * 46]
    assert "still missing on 2015-01-01" in first["notes"][-1]
    load(AEMO, "NSW1,2014/12/31 23:30:00,1,-20,TRADE", "NSW1,2015/01/01 00:00:00,1,30,TRADE")
    assert stored("2015-01-01")[:3] == [Decimal("-0.02"), Decimal("0.03"), Decimal("0.04806")]


def test_shorter_intervals_are_averaged():
    load("interval_start,price", "2026-06-08 00:00,0.1", "2026-06-08 00:15,0.4")

    assert stored()[:2] == [Decimal("0.25"), None]


@pytest.mark.parametrize(
    ("lines", "more", "why"),
    [
        (["interval_start,price", "2026-06-08 00:00,dear"], {}, "ine 2"),
        (["interval_start,price", "2026-06-08 00:00,1", "2026-06-08 00:00,2"], {}, "another price"),
        (["interval_start,price", "2026-06-08 00:10,1"], {}, "not the start of a half-hour"),
        (["interval_start,price", "2026-06-08 00:00,14000"], {}, "If it is per MWh, say so"),
        (["interval_start,price", *whole_day(1, minutes=5)[1:]], {}, "lacks some of its 5-minute"),
        (["interval_start,$/MWh", "2026-06-08 00:00,1"], {"unit": "per_kwh"}, "Correct one"),
        (["note,price", "a,1"], {}, "interval_start"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(lines, more, why):
    assert why in load(*lines, **more)["detail"]
    assert not SeriesDay.objects.exists()


def test_a_revision_affects_the_sites_that_read_it_and_can_be_reverted():
    flex()
    charge_plan("SPOT", charge("spot", "energy", series="NSW1"))
    reads, _ = site("S", plan="SPOT"), site("T")
    first = load("interval_start,price", *whole_day("0.1"))["assertion"]

    revised = load("interval_start,price", "2026-06-08 01:00,0.9")["assertion"]

    assert list(affected_by(revised).site_ids) == [reads.pk]
    assert calling("auditor").get(f"/api/v1/assertions/{revised}/").json()["changes"] == [
        "Price series NSW1, 2026-06-08: 1 price revised from 0.1 to 0.9 AUD per kWh."
    ]
    [then] = calling("auditor").get(f"{ROUTES}/days/?horizon={first}").json()["results"]
    assert then["prices"][2]["price"] == "0.1"
    operations.revert(assertion=queries.assertions().get(number=revised), **SETUP)
    assert stored() == [Decimal("0.1")] * 48


def test_a_series_is_added_charted_and_downloaded_on_its_pages():
    at("2026-06-15")
    staff = browsing("tariff")
    form = OpenForm(staff, "/price-series/new/")

    form.preview(series="NSW1", file=sheet("interval_start,price", *whole_day("-0.25")))
    month = form.confirm()

    assert "NSW1 in June 2026" in month
    assert "-0.25" in text_of(staff.get("/price-series/NSW1/days/2026-06-08/")).replace(
        "\N{MINUS SIGN}", "-"
    )
    download = staff.get("/price-series/NSW1/?export=csv").getvalue().decode("utf-8-sig")
    assert load(*download.splitlines())["assertion"] is None

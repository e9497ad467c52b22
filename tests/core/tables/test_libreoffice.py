"""Sheets typed into LibreOffice Calc and saved as xlsx, with its own dates and formulas."""

import io
import subprocess
from datetime import date, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import openpyxl
import pytest

from larkspur.core.tables import TableOptions
from tariffs.engine.new_sites import SiteErrors
from tariffs.formats.calendar_sheets import filled, read_sheet
from tariffs.formats.price_sheets import read_prices
from tariffs.formats.site_sheets import read_sites
from tests.metering.formats.reading import read, refusal
from tests.support.programs import require

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("libreoffice")]

SYDNEY = ZoneInfo("Australia/Sydney")
# Commas, quotes, UTF-8, Australian English. What is quoted is text; Calc works out all the rest.
AS_IF_TYPED = "CSV:44,34,76,1,,3081,true,true,false,false,false,,true"

TIMES = [f"{n // 2}:{n % 2 * 30:02}" for n in range(48)]
KWH = [Decimal(1001 + 37 * n) / 1000 for n in range(7 * 48)]
MONDAY = ["Off peak"] * 14 + ["Peak"] * 8 + ["Shoulder"] * 22 + ["Off peak"] * 4


def filled_down(column, first, count):
    """Each stamp is the one above and half an hour, so its rounding errors add up."""
    return [first, *(f"={column}{row}+1/48" for row in range(2, count + 1))]


SHEETS = {
    "reads": [
        "Meter,Start,kWh",
        *(
            f'"00123",{stamp},={kwh * 1000:.0f}/1000'
            for stamp, kwh in zip(filled_down("B", "8/6/2026 0:00", len(KWH)), KWH, strict=True)
        ),
        f"Total,,=SUM(C2:C{len(KWH) + 1})",
    ],
    "reads_by_date_and_time": [
        "Meter,Date,Time,kWh",
        *(f"4102000001,8/6/2026,{time},{kwh}" for time, kwh in zip(TIMES, KWH, strict=False)),
    ],
    "reads_by_day": [
        ",".join(["Meter", "Date", *TIMES[1:], "24:00"]),
        ",".join(["1200012345678", "8/6/2026", *map(str, KWH[:48])]),
    ],
    "reads_with_an_error": ["Meter,Start,kWh", "M,8/6/2026 0:00,1", "M,8/6/2026 0:30,=1/0"],
    "reads_with_a_long_code": ["Meter,Start,kWh", "541448820012345678,8/6/2026 0:00,1"],
    "sites": [
        "Site,Node,Plan,First day,Meter point,Customer,Name,Address,Cycle months,Cycle starts on",
        '4102000001,NSW1,FLEX,1/2/2026,"00123",7,"Zoë’s Café, Pty","1 High St\nNewtown",3,15',
        "4102000001,,,,1200012345678,,,,,",
        "4102000002,=B2,=C2,=D2+28,MP-3,,,,3,1/4/2026",
    ],
    "calendar": [
        "Date,Half hour index,Rate class",
        *(f"1/6/2026,=ROW()-2,{name}" for name in MONDAY),
    ],
    "prices": [
        "Start,Price",
        *(
            f"{stamp},{price}"
            for stamp, price in zip(
                filled_down("A", "1/6/2026 0:00", 5),
                ["$0.1125", "-0.05", "=0.1+0.2", "1.234", "0.00000007"],
                strict=True,
            )
        ),
    ],
    "prices_from_aemo": [
        "REGION,SETTLEMENTDATE,RRP",
        *(f"NSW1,1/6/2026 0:{5 * n:02},{100 + n}.25" for n in range(1, 7)),
    ],
}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    soffice = require("soffice", "libreoffice-calc-nogui")
    folder = tmp_path_factory.mktemp("libreoffice")
    for name, lines in SHEETS.items():
        (folder / f"{name}.csv").write_text("\n".join(lines) + "\n", "utf-8")
    alone = ["--headless", f"-env:UserInstallation={(folder / 'profile').as_uri()}"]
    converting = [f"--infilter={AS_IF_TYPED}", "--convert-to", "xlsx", *folder.glob("*.csv")]
    subprocess.run([soffice, *alone, *converting], cwd=folder, check=True, timeout=300)
    return {name: (folder / f"{name}.xlsx").read_bytes() for name in SHEETS}


def reads_of(meter, count):
    return {
        (meter, str(date(2026, 6, 8) + timedelta(days=n // 48)), n % 48): KWH[n]
        for n in range(count)
    }


def test_calc_has_made_dates_numbers_and_formulas_of_what_was_typed(saved):
    def kinds(name, row):
        cells = openpyxl.load_workbook(io.BytesIO(saved[name])).active[row]
        return "".join(cell.data_type for cell in cells)

    assert (kinds("reads", 3), kinds("reads_by_date_and_time", 3)) == ("sff", "nddn")


@pytest.mark.parametrize(
    ("name", "meter", "count"),
    [
        ("reads", "00123", 7 * 48),
        ("reads_by_date_and_time", "4102000001", 48),
        ("reads_by_day", "1200012345678", 48),
    ],
)
def test_reads(saved, name, meter, count):
    result = read(saved[name], zone=SYDNEY.key)

    assert (result.reads, result.causes) == (reads_of(meter, count), [])


@pytest.mark.parametrize(
    ("name", "says"), [("reads_with_an_error", "#DIV/0!"), ("reads_with_a_long_code", "round")]
)
def test_reads_that_calc_has_spoilt_are_refused(saved, name, says):
    assert says in str(refusal(saved[name]))


def test_sites(saved):
    faults = SiteErrors()

    cafe, vacant = read_sites(io.BytesIO(saved["sites"]), TableOptions(SYDNEY), faults)

    assert faults.count == 0
    assert [(s.code, s.node, s.plan, s.first_day) for s in (cafe, vacant)] == [
        ("4102000001", "NSW1", "FLEX", date(2026, 2, 1)),
        ("4102000002", "NSW1", "FLEX", date(2026, 3, 1)),
    ]
    assert [meter.code for meter in cafe.meter_points] == ["00123", "1200012345678"]
    assert (cafe.customer.code, cafe.customer.name) == ("7", "Zoë’s Café, Pty")
    assert cafe.customer.address.split() == ["1", "High", "St", "Newtown"]
    assert [s.billing_cycle.starts_on for s in (cafe, vacant)] == [15, date(2026, 4, 1)]


def test_a_calendar(saved):
    days = read_sheet(io.BytesIO(saved["calendar"]), TableOptions(SYDNEY), SYDNEY)

    assert {day: filled(classes) for day, classes in days.items()} == {
        date(2026, 6, 1): "O" * 14 + "P" * 8 + "S" * 22 + "O" * 4
    }


@pytest.mark.parametrize(
    ("name", "per_kwh"),
    [
        ("prices", ["0.1125", "-0.05", "0.3", "1.234", "0.00000007"]),
        ("prices_from_aemo", ["0.10375"]),
    ],
)
def test_prices(saved, name, per_kwh):
    days = read_prices(io.BytesIO(saved[name]), TableOptions(SYDNEY), SYDNEY, series="NSW1")

    assert days == {date(2026, 6, 1): {n: Decimal(p) * 10**8 for n, p in enumerate(per_kwh)}}

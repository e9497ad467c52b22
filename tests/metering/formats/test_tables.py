"""Reads in a table: layouts, units, stamps and clock changes."""

import io
from datetime import UTC, datetime, time, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from billing.metering.formats import first_rows
from tests.core.tables.files import workbook
from tests.metering.formats.reading import HEADER, options, read, refusal

TIMES = [f"{slot // 2}:{slot % 2 * 30:02}" for slot in range(48)]


def test_the_plain_layout_with_quality_and_sites():
    result = read(
        [
            f"{HEADER},quality,site_id",
            "B,2026-06-08T17:30+01:00,1.5,Estimated,S-1",
            "A,2026-06-09T00:00Z,2,,",
            "B,2026-06-10T00:00Z,3,actual,S-2",
        ]
    )

    assert result.parsed.format == "table"
    assert result.meters == [("B", "S-1", "import"), ("A", "A", "import")]
    assert result.estimated == {("B", "2026-06-08", 33)}
    assert result.parsed.first_days.tolist() == [20612, 20613]
    assert result.parsed.last_days.tolist() == [20614, 20613]
    assert result.parsed.day_counts.tolist() == [2, 1]
    assert "more than one site" in result.notes


def test_a_stamp_without_an_offset_is_in_the_sources_zone():
    rows = [HEADER, "A,2025-07-12 23:00,1"]

    assert list(read(rows, source_zone="Europe/Amsterdam").reads) == [("A", "2025-07-12", 42)]
    assert list(read(rows, zone="Europe/Amsterdam").reads) == [("A", "2025-07-12", 46)]


@pytest.mark.parametrize(
    ("header", "settings"),
    [("Interval End", {}), ("Period ending", {}), ("interval_start", {"stamps": "end"})],
)
def test_an_end_at_midnight_belongs_to_the_day_before(header, settings):
    result = read([f"meter,{header},kWh", "A,2024-02-01 00:00,1"], **settings)

    assert list(result.reads) == [("A", "2024-01-31", 47)]


@pytest.mark.parametrize(
    "rows",
    [
        ["MPAN,Start (UTC),Consumption (kWh)", "A,2026-06-08 16:30,1"],
        ["NMI,Date,Time,Energy (Wh)", "A,8 Jun 2026,5:30 PM,1000"],
        ["meter,from,to,usage_mwh", "A,2026-06-08 17:30,2026-06-08 17:59:59,0.001"],
        ["meter,date,start,end,avgKw", "A,2026-06-08,17:30,17:45,1", "A,2026-06-08,17:45,18:00,3"],
        ["meter,timestamp,Power (W)", "A,2026-06-08 17:30,2000"],
        ["meter,timestamp,value,unit", "A,2026-06-08 17:30,2,kW"],
        ["meter,start,kW,kWh,Unit", "A,2026-06-08 17:30,9,1,Flat 2"],
        workbook([["meter", "Date", "Start", "kWh"], ["A", datetime(2026, 6, 8), time(17, 30), 1]]),
    ],
    ids=range(8),
)
def test_headers_say_the_unit_and_the_time(rows):
    result = read(rows, zone="Europe/London")

    assert (result.reads, result.estimated) == ({("A", "2026-06-08", 35): 1}, set())


@pytest.mark.parametrize(
    ("header", "kwh"),
    [
        ("Energy(K Wh/Hh)", "2"),
        ("energy_k_wh", "2"),
        ("Energy (kW·h)", "2"),
        ("Energy (kW h)", "2"),
        ("Kilowatt-hours", "2"),
        ("Watt hours", "0.002"),
        ("Energy (M Wh)", "2000"),
        ("Kilowatts", "1"),
        ("Average watts", "0.001"),
        ("kW / half hour", "1"),
    ],
)
def test_a_unit_is_never_read_by_half(header, kwh):
    rows = [f"meter,start,{header}", "A,2026-06-08 17:30,2"]

    assert read(rows, columns={"kwh": header}).values == [kwh]


def test_average_power_over_five_minutes_is_divided_only_after_summing():
    rows = [f"A,2026-06-08 00:{minute:02},0.000007" for minute in range(0, 30, 5)]

    assert read(["meter,start,kW", *rows]).values == ["0.000004"]


def test_unknown_headers_are_mapped_once():
    rows = ["Zähler;Bis;Menge", "A;08.06.2026 18:00;1500"]
    columns = {"meter_point_id": "Zähler", "interval_end": "Bis", "kwh": "Menge"}

    assert refusal(rows).code == "unknown_columns"
    assert first_rows(io.BytesIO("\n".join(rows).encode()), options())[0] == list(columns.values())
    assert read(rows, columns=columns, unit="Wh").reads == {("A", "2026-06-08", 35): Decimal("1.5")}


def test_londons_own_layout_with_nulls_and_repeated_midnights():
    result = read(
        [
            "LCLid,stdorToU,DateTime,KWH/hh (per half hour) ",
            "MAC1,Std,2013-03-31 00:00:00.0000000, 0.1 ",
            "MAC1,Std,2013-03-31 00:00:00.0000000, 0.1 ",
            "MAC1,Std,2013-03-31 00:15:00.0000000,Null",
            "MAC1,Std,2013-03-31 01:00:00.0000000, 1.9220001 ",
            "MAC1,Std,2013-03-31 15:13:37.0000000,Null",
        ],
        zone="Europe/London",
    )

    assert (result.values, result.estimated) == (["0.1", "1.922"], set())
    assert result.causes == [(4, "no value"), (6, "no value")]


def quarter_hours(day, count, ends):
    vienna = ZoneInfo("Europe/Vienna")
    first = datetime.fromisoformat(day).replace(tzinfo=vienna).astimezone(UTC)
    stamps = (first + timedelta(minutes=15 * (step + ends)) for step in range(count))
    return [f"{m},{stamp.astimezone(vienna):%F %R},0.25" for stamp in stamps for m in "AB"]


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("ends", [False, True])
@pytest.mark.parametrize(("day", "hours"), [("2024-03-31", 23), ("2024-10-27", 25)])
def test_clock_change_days_have_no_gap_and_no_duplicate(day, hours, ends, backwards):
    rows = quarter_hours(day, 4 * hours, ends)[:: -1 if backwards else 1]
    result = read([f"meter,{'end' if ends else 'start'},kwh", *rows], zone="Europe/Vienna")

    assert result.by_day() == {day: (4 * hours, 2 * hours)}
    assert (result.rejected, result.estimated) == (0, set())


@pytest.mark.parametrize(
    ("header", "times"),
    [
        ("start", ["01:00", "01:30", "01:00", "01:30"]),
        ("end", ["01:30", "01:00", "01:30", "02:00"]),
        ("end", ["01:30", "02:00", "01:30", "02:00"]),
    ],
)
def test_row_order_settles_the_repeated_hour(header, times):
    rows = [f"A,2025-10-26 {at},{kwh}" for kwh, at in enumerate(times, 2)]
    result = read([f"meter,{header},kwh", *rows], zone="Europe/London")

    assert result.reads == {("A", "2025-10-26", slot): slot for slot in (2, 3, 4, 5)}


@pytest.mark.parametrize(
    ("stamps", "code"),
    [
        (["2025-10-26 01:00", "2025-10-26 01:30"], "ambiguous_time"),
        (["2025-10-26 01:00"] * 3 + ["2025-10-26 01:30"] * 2, "ambiguous_time"),
        (["2025-03-30 01:30"], "skipped_time"),
    ],
)
def test_a_clock_change_that_rows_cannot_settle_is_refused(stamps, code):
    rows = [HEADER, *(f"A,{stamp},1" for stamp in stamps)]
    error = refusal(rows, zone="Europe/London")

    assert (error.code, error.line, error.setting) == (code, 2, "time_zone")
    assert len(read(rows, zone="Europe/London", source_zone="UTC").reads) == len(set(stamps))


@pytest.mark.parametrize(
    "times",
    [
        TIMES,
        [*TIMES[1:], "0:00"],
        [*TIMES[1:], "24:00"],
        [f"{start} - {end}" for start, end in zip(TIMES, [*TIMES[1:], "0:00"], strict=True)],
    ],
)
def test_a_row_per_day(times):
    rows = [f"meter,date,{','.join(times)}", "A,2026-06-08," + ",".join(map(str, range(48)))]

    assert read(rows).reads == {("A", "2026-06-08", slot): slot for slot in range(48)}


def test_ausgrids_layout_has_channels_and_puts_the_day_first():
    header = f"Customer,Postcode,Consumption Category,date,{','.join(TIMES[1:])},0:00,Row Quality"
    result = read(
        [header, f"7,2076,GC,1/07/2012{',1' * 48},", f"7,2076,GG,1/07/2012{',2' * 48},NA"]
    )

    assert result.meters == [("7-GC", "7", "import"), ("7-GG", "7", "export")]
    assert result.by_day() == {"2012-07-01": (96, 144)}
    assert {meter for meter, _, _ in result.estimated} == {"7-GG"}


def test_a_row_per_day_when_the_clocks_change():
    header = f"meter,date,{','.join(TIMES)}"
    spring, autumn = f"A,2025-03-30,1,1,0,{',1' * 44}", f"A,2025-10-26{',1' * 48}"

    assert read([header, spring], zone="Europe/London").by_day() == {"2025-03-30": (46, 46)}
    assert refusal([header, autumn], zone="Europe/London").code == "ambiguous_time"


@pytest.mark.parametrize(
    ("rows", "line", "words"),
    [
        ([f"{HEADER}\ufeff", "A,2026-06-08 00:00,x"], 2, r"column 'kwh\ufeff'"),
        ([HEADER], None, "no reads"),
        ([HEADER, f"{'M' * 65},2026-06-08 00:00,1"], 2, "longer than 64"),
        ([HEADER, ",2026-06-08 00:00,1"], 2, "code is missing"),
        ([HEADER, "1.20001E+12,2026-06-08 00:00,1"], 2, "a spreadsheet has rounded"),
        (["meter,start,kW/h", "A,2026-06-08 00:00,1"], 1, "the unit of 'kW/h'"),
        (["Customer,Consumption Category,start,kwh", "1,GG.,2026-06-08 00:00,1"], 2, "GC, CL"),
        (["Customer,Consumption Category,start,kwh", "1,,2026-06-08 00:00,1"], 2, "GC, CL"),
        ([HEADER, "A,2026-06-08 00:00,lots"], 2, "'lots' is not a number"),
        ([f"{HEADER},quality", "A,2026-06-08 00:00,1,good"], 2, "actual or estimated"),
        ([f"{HEADER},unit", "A,2026-06-08 00:00,1,Wh"], 2, "the unit is 'Wh'"),
        (["meter,start,value", "A,2026-06-08 00:00,1"], 1, "No column was found for kwh"),
        (["customer,start,kwh", "A,2026-06-08 00:00,1"], 1, "found for meter_point_id"),
        (["meter,start,Import kWh,Usage kWh"], 1, "both 'Import kWh' and 'Usage kWh'"),
        (["meter,start,end,kwh", "A,2026-06-08 00:00,2026-06-08 01:00,1"], 2, "60 minutes"),
        ([f"meter,date,{','.join(TIMES[::2])}", f"A,2026-06-08{',1' * 24}"], 2, "60 minutes"),
        ([f"meter,date,{','.join(TIMES[1:])}"], 1, "don't cover a day"),
    ],
)
def test_a_bad_table_is_refused_with_its_line_and_cause(rows, line, words):
    error = refusal(rows)

    assert error.line == line
    assert words in error.detail

"""Files from metering providers and public data sets, against an independent reader's totals."""

import csv
from collections import Counter, defaultdict
from decimal import Decimal

import pytest

from tests.metering.formats.reading import read, refusal

MARKET_TIME = "Etc/GMT-10"


def rows_by_file(path):
    files = defaultdict(list)
    with path.open() as file:
        for row in csv.DictReader(file):
            files[row["file"]].append(row)
    return files


def code_of(row):
    channel = "" if row["channel"] == "import" else f"-{row['channel']}"
    return row["meter_point"] + channel


def test_every_real_file_gives_the_expected_totals(shared_data):
    files = rows_by_file(shared_data / "expected.csv")
    assert len(files) > 90
    for name, rows in files.items():
        zone = MARKET_TIME if name.startswith("nem12") else "UTC"
        result = read((shared_data / name).read_bytes(), zone=zone)
        rows = [row for row in rows if row["total_kwh"]]
        assert {code for code, _, _ in result.meters} == set(map(code_of, rows)), name
        assert all(cause == "no value" for _, cause in result.causes), name
        days, totals = defaultdict(list), Counter()
        for (code, day, _), kwh in result.reads.items():
            days[code].append(day)
            totals[code, day] += kwh
        for rejection in result.parsed.rejections:
            days[rejection.meter_code].append(None)
        for code in days:
            check_meter(name, code, [r for r in rows if code_of(r) == code], result, days, totals)


def check_meter(name, code, rows, result, days, totals):
    half_hours = sum(int(r["intervals"]) * int(r["interval_minutes"]) for r in rows) // 30
    assert len(days[code]) == half_hours, name
    # The London files have seven decimals here and there, and each half-hour is rounded to six.
    allowed = Decimal("0.0000005") * half_hours if name.startswith("london") else 0
    total = sum(kwh for (meter, _), kwh in totals.items() if meter == code)
    assert abs(total - sum(Decimal(row["total_kwh"]) for row in rows)) <= allowed, name
    if None not in days[code]:
        assert days[code][0] == min(row["first_day"] for row in rows), name
        assert days[code][-1] == max(row["last_day"] for row in rows), name
    not_actual = sum(meter == code for meter, _, _ in result.estimated) + days[code].count(None)
    parts = sum(int(row["non_actual_intervals"] or 0) for row in rows)
    most_parts = max(30 // int(row["interval_minutes"]) for row in rows)
    assert not_actual <= parts <= not_actual * most_parts, name


REFUSED = {
    "Example_NEM12_15min_200_30min_300.csv": (3, "48 values, expected 96"),
    "Example_NEM12_15min_200_30min_400.csv": (3, "cover 48 of its 96"),
    "Example_NEM12_30min_200_15min_300.csv": (3, "96 values, expected 48"),
    "Example_NEM12_30min_200_15min_400.csv": (3, "96 values, expected 48"),
    "Example_NEM12_empty.csv": (None, "nothing to import"),
    "Example_NEM12_incomplete_interval.csv": (3, "0 values, expected 48"),
    "Example_empty_file.csv": (None, "empty"),
    "NEM12#000000000000021#CNRGYMDP#NEMMCO": (2, "no 200 row"),
    "NEM12#000000000000023#CNRGYMDP#NEMMCO": (4, "quality is 'V'"),
    "NEM12#000000000000024#CNRGYMDP#NEMMCO": (4, "quality is 'T'"),
    "NEM12#000000000000025#CNRGYMDP#NEMMCO": (3, "no 900 row"),
    "NEM12#EmptyCells300Record#CNRGYMDP#NEMMCO.csv": (3, "are empty"),
    "NEM12#EmptyCells400Record#CNRGYMDP#NEMMCO.csv": (7, "first and last intervals"),
    "NEM12#InvalidIntervalDataLength#CNRGYMDP#NEMMCO.csv": (3, "44 values, expected 48"),
    "NEM12#Scenario10#ETSAMDP#NEMMCO.zip": (27, "no quality flag"),
}


def test_every_irregular_file_has_its_outcome(shared_data):
    files = rows_by_file(shared_data / "irregular.csv")
    assert len(files) == 21
    for name, (row,) in files.items():
        data = (shared_data / name).read_bytes()
        if row["outcome"].startswith("refuse"):
            line, cause = REFUSED[name.rpartition("/")[2]]
            error = refusal(data)
            assert (error.line, cause in error.detail) == (line, True), (name, error)
        else:
            result = read(data)
            contradicted = "contradicted" in row["outcome"]
            assert result.notes, name
            assert (result.rejected, bool(result.reads)) == (48 * contradicted, not contradicted)


@pytest.mark.parametrize("zone", ["UTC", "Europe/London"])
def test_london_stamps_ignore_clock_changes_in_any_zone(shared_data, zone):
    data = (shared_data / "london/MAC000003.csv").read_bytes()
    values = [Decimal(row[2]) for row in list(csv.reader(data.decode().splitlines()))[1:]]

    assert list(read(data, zone=zone).reads.values()) == [
        value.quantize(Decimal("0.000001"), "ROUND_HALF_UP") for value in values
    ]

from datetime import UTC, datetime
from decimal import Decimal

import pytest

from tests.core.tables.files import zipped
from tests.metering.formats.reading import read, refusal

MARKET = "Etc/GMT-10"
START = "100,NEM12,202607010000,MDP,RETAILER"


def channel(suffix="E1", unit="kWh", minutes=30, nmi="NMI1"):
    return f"200,{nmi},E1B1Q1,1,{suffix},N1,SERIAL,{unit},{minutes},"


def day(values=("0.5",) * 48, on="20260608", quality="A", updated="20260609010000"):
    return f"300,{on},{','.join(values)},{quality},,,{updated},"


def nem12(*rows):
    return [START, *rows, "900"]


def test_import_and_export_are_read_and_other_channels_noted():
    rows = nem12(channel(), day(), channel("Q1", "kVArh"), day(), channel("B1", "WH"), day())
    result = read(rows, zone=MARKET)

    assert result.parsed.format == "nem12"
    assert result.meters == [("NMI1-E1", "NMI1", "import"), ("NMI1-B1", "NMI1", "export")]
    assert result.values == ["0.5"] * 48 + ["0.0005"] * 48
    assert "Q1 was skipped" in result.notes


def test_a_file_of_reactive_energy_alone_has_no_reads():
    result = read(nem12(channel("Q1", "kVArh"), day()))

    assert (result.meters, result.reads, result.rejected) == ([], {}, 0)


@pytest.mark.parametrize(
    "content",
    [
        [channel(), day(), "900"],
        [channel().rstrip(","), day().partition(",,,")[0]],
        ["Your usage", "", *(row + ",,,," for row in nem12(channel(), "", day()))],
        [row.replace(",", ";").replace(".", ",") for row in nem12(channel(), day())],
        ['"' + row.replace(",", '", "') + '"' for row in nem12(channel(), day())],
        nem12(channel(), day(("5E-1",) * 48)) + nem12(channel(), day()),
        zipped({"NEM12": "\r\n".join(nem12(channel(), day()))}),
    ],
    ids=["no 100", "last fields absent", "title", "semicolons", "quotes", "joined", "zipped"],
)
def test_a_file_that_bends_the_rules_is_read_in_full(content):
    result = read(content, zone=MARKET)

    assert (result.by_day(), result.rejected) == ({"2026-06-08": (48, 24)}, 0)


def test_market_time_is_placed_in_a_zone_with_daylight_saving():
    days = [day(on=on) for on in ("20260404", "20260405", "20251004", "20251005")]

    assert read(nem12(channel(), *days), zone="Australia/Sydney").by_day() == {
        "2025-10-04": (48, 24),
        "2025-10-05": (46, 23),
        "2025-10-06": (2, 1),
        "2026-04-04": (46, 23),
        "2026-04-05": (50, 25),
    }


def test_shorter_intervals_are_summed_before_rounding():
    thirds = ["0.00000016666666667"] * 3 + ["0.00000016666666666"] * 3 + ["0.0000004"] * 138
    result = read(nem12(channel(minutes=10), day(thirds)), zone=MARKET)

    assert result.values[:3] == ["0.000001", "0", "0.000001"]


def test_400_rows_give_each_interval_its_quality():
    ranges = ["400,1,1,S14,,", "400,2,2,A,,", "400,3,5,N,,", "400,6,96,A,,"]
    result = read(nem12(channel(minutes=15), day(["1"] * 96, quality="V"), *ranges), zone=MARKET)

    assert result.values[:3] == ["2", "1", "2"]
    assert sorted(slot for _, _, slot in result.estimated) == [0, 2]
    assert result.causes == [(3, "no value")]
    assert result.parsed.rejections[0].start == datetime(2026, 6, 7, 14, 30, tzinfo=UTC)


def test_the_later_version_of_a_day_wins_wherever_it_stands():
    later = day(["1"] * 96, quality="E52", updated="202606100100")
    result = read(nem12(channel(minutes=15), later, channel(), day()), zone=MARKET)

    assert (result.by_day(), len(result.estimated)) == ({"2026-06-08": (48, 96)}, 48)
    assert result.rejected == 0


def test_a_day_repeated_with_the_same_update_time_loses_only_what_differs():
    result = read(nem12(channel(), day(), day(["0.7"] + ["0.50"] * 47)), zone=MARKET)

    assert result.by_day() == {"2026-06-08": (47, Decimal("23.5"))}
    assert result.causes == [(4, "contradicted within the file")]


@pytest.mark.parametrize(
    ("rows", "line", "words"),
    [
        (nem12(channel(), day(["1"] * 96)), 3, "96 values, expected 48"),
        (nem12(channel(minutes=60), day(["1"] * 24)), 2, "60 minutes"),
        (nem12(channel(unit="kW"), day()), 2, "expected Wh, kWh or MWh"),
        (nem12(channel(nmi="N" * 62), day()), 2, "longer than 64"),
        (nem12(channel(), day(on="20260230")), 3, "expected YYYYMMDD"),
        (nem12(channel(), day(["1.2.3"] * 48)), 3, "not a number"),
        (nem12(channel(), day(quality="V")), 3, "cover 0 of its 48"),
        (nem12(channel(), day(quality="V"), "400,1,9,A", "400,9,48,A"), 5, "expected 10"),
        (nem12(channel(), day(quality="V"), "400,1,9,A", "400,11,48,A"), 5, "expected 10"),
        ([START, channel(), day(), *nem12(channel(), day())], 4, "cut short"),
        (["100,NEM13,202607010000,MDP,RETAILER", "900"], 1, "only NEM12"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(rows, line, words):
    error = refusal(rows)

    assert error.line == line
    assert words in error.detail

"""Files in the shapes that providers export, with totals summed by hand."""

from collections import Counter
from decimal import Decimal as D

import pytest

from billing.metering.formats.options import Layout, fixed_zone
from tests.core.tables.files import zipped
from tests.metering.formats.reading import HEADER, read, refusal
from tests.metering.formats.test_nem12 import MARKET, channel, day, nem12

SYDNEY, DUBLIN, LONDON = "Australia/Sydney", "Europe/Dublin", "Europe/London"
IRISH = {"meter_point_id": "MPRN", "kwh": "Read Value", "interval_end": "Read Date and End Time"}
REGISTERS = {
    "interval_start": "StartDate",
    "interval_end": "EndDate",
    "kwh": "ProfileReadValue",
    "meter_channel": "RegisterCode",
}
AT = "2026-06-08 00:00"


@pytest.fixture
def sample(request):
    folder = request.config.rootpath / "tests" / "inputs"
    return lambda number: next(folder.glob(f"{number}-*")).read_bytes()


def totals(result):
    directions, found = {code: way for code, _, way in result.meters}, Counter()
    for (code, _, _), kwh in result.reads.items():
        found[directions[code]] += kwh
    return found["import"], found["export"]


@pytest.mark.parametrize(
    ("number", "settings", "imported", "exported", "half_hours", "estimated"),
    [
        ("02", {"zone": DUBLIN, "columns": IRISH}, "3.38", 0, 8, 0),
        ("03", {"zone": DUBLIN, "columns": IRISH}, "1.62", "7.56", 16, 0),
        ("03", {"columns": IRISH | {"direction": "Read Type"}}, "1.62", "7.56", 16, 0),
        ("03", {"columns": IRISH | {"meter_channel": "Read Type"}}, "1.62", "7.56", 16, 0),
        ("04", {"zone": SYDNEY}, "10.41", "13.3", 96, 0),
        ("05", {"zone": SYDNEY}, 0, "13.3", 48, 0),
        ("06", {"zone": SYDNEY}, "10.41", 0, 48, 48),
        ("07", {"zone": SYDNEY}, "1.14", "5.69", 12, 0),
        ("09", {"zone": LONDON, "meter_point": "M1"}, "1.25", 0, 6, 0),
        ("10", {"zone": "Europe/Brussels"}, "2.49", 0, 6, 0),
        ("11", {"zone": "America/Chicago"}, "1.66", 0, 4, 0),
        ("12", {"zone": LONDON}, "10.41", 0, 48, 0),
        ("13", {"zone": LONDON}, "10.41", 0, 48, 0),
        ("14", {"zone": SYDNEY, "net_values": True}, "6.35", "9.24", 96, 0),
        ("15", {}, "1.69", "7.56", 8, 0),
        ("22", {"columns": {"kwh": "#6", "unit": "#7"}}, "1.69", 0, 4, 0),
        ("25", {"zone": SYDNEY, "columns": REGISTERS}, "1.22", "5.09", 12, 0),
        ("27", {"zone": "Europe/Vienna"}, "1.25", 0, 6, 2),
    ],
)
def test_a_providers_file_gives_its_right_totals(
    sample, number, settings, imported, exported, half_hours, estimated
):
    result = read(sample(number), **settings)

    assert totals(result) == (D(imported), D(exported))
    assert (len(result.reads), len(result.estimated), result.rejected) == (half_hours, estimated, 0)


def test_generation_has_the_same_code_with_or_without_consumption(sample):
    export = ("6305550011-EXPORT", "6305550011", "export")
    assert read(sample("04")).meters == [("6305550011", "6305550011", "import"), export]
    assert read(sample("05")).meters == [export]


def test_reads_fall_in_the_right_half_hours(sample):
    assert read(sample("08"), zone=SYDNEY).reads["6305550011", "2026-01-20", 28] == 3
    pairs = read(sample("10"), zone="Europe/Brussels").reads
    assert [pairs["541400000000000011", "2025-10-26", n] for n in (4, 6)] == [D("0.41"), D("0.55")]
    for number, code in (("12", "2300000000010"), ("13", "2200000000020")):
        assert read(sample(number), zone=LONDON).reads[code, "2026-01-20", 0] == D("0.11")


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("23", "hourly"),
        ("29", ".xls"),
        ("30", "XML"),
        (b"%PDF-1.7\n\xe2\xe3", "PDF"),
        (zipped({"a.pdf": "%PDF-1.7"}), "PDF"),
        (b'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "XML"),
        ("\n".join([HEADER, *(f"A,2026-06-08 0{h}:00,1" for h in range(8))]).encode(), "hourly"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_refused_by_name_without_false_advice(sample, content, name):
    error = refusal(sample(content) if isinstance(content, str) else content)

    assert name in error.detail and not error.setting
    assert "encoding" not in error.detail and "30 minutes" not in error.detail


@pytest.mark.parametrize(
    ("header", "values", "words"),
    [
        ("Tariff", ["Solar export 2"], "may give the direction"),
        ("Note", ["Average (kW)"], "may give the unit"),
        ("Status", ["E"], "may give the quality"),
        ("Element", ["1", "2"], "tells two reads of one interval apart"),
    ],
)
def test_an_unused_column_that_may_carry_meaning_is_asked_about(header, values, words):
    rows = [f"{HEADER},{header}", *(f"A,{AT},{n},{value}" for n, value in enumerate(values, 1))]
    error = refusal(rows)
    ignoring = Layout(rows[0].split(","), ignored=[header])

    assert (error.code, error.setting) == ("unclear_column", "columns")
    assert words in error.detail
    assert read(rows, layouts=[ignoring]).parsed.ignored_columns == [header]


def test_harmless_columns_are_only_listed():
    rows = [f"{HEADER},Name,Meter type,Cost", f"A,{AT},1,Solar Cafe,E,0.31"]
    assert read(rows).parsed.ignored_columns == ["Name", "Meter type", "Cost"]


def test_a_mapping_says_what_a_columns_values_mean():
    rows = ["meter,start,kwh,Art,Q", f"A,{AT},1,Bezug,L1", f"A,{AT},2,Ein,L3", f"A,{AT},9,Blind,L1"]
    layout = Layout(
        rows[0].split(","),
        {"direction": "Art", "quality": "Q"},
        {
            "direction": {"Bezug": "import", "Ein": "export", "Blind": "skip"},
            "quality": {"L1": "actual", "L3": "estimated"},
        },
    )
    result = read(rows, layouts=[layout])

    assert refusal(rows, columns=layout.columns).code == "unknown_word"
    assert (totals(result), result.estimated) == ((1, 2), {("A-EXPORT", "2026-06-08", 0)})
    assert "'Blind' were skipped" in result.notes


def test_a_unit_is_never_assumed_and_never_overrides_a_file_that_it_was_not_set_for(sample):
    strange, plain = ["Wer,Wann,Menge", f"A,{AT},1500"], [HEADER, f"A,{AT},2"]
    columns = {"meter_point_id": "Wer", "interval_start": "Wann", "kwh": "Menge"}
    saved = [Layout(["WER", "Wann", "Menge"], columns, unit="Wh")]

    assert refusal(strange, columns=columns).code == "unclear_unit"
    assert read(strange, layouts=saved).values == ["1.5"]
    assert (
        read(plain, layouts=saved).values == read(plain, columns=columns, unit="Wh").values == ["2"]
    )
    assert refusal(plain, unit="Wh").code == "unclear_unit"
    assert "(kW)" in refusal(sample("02"), columns=IRISH, unit="kWh").detail


def test_a_file_without_a_meter_column_asks_for_its_meter_point(sample):
    assert "name that meter point" in refusal(sample("09")).detail
    assert "M9 was not used" in read([HEADER, f"A,{AT},1"], meter_point="M9").notes


def test_a_row_of_units_under_the_header_gives_the_unit():
    rows = ["meter,start,Energy", ",yyyy-mm-dd hh:mm,[Wh]", f"A,{AT},1500"]
    assert read(rows).values == ["1.5"]


def test_a_row_of_dashes_under_the_header_says_nothing():
    assert read([HEADER, "-,-,-", f"A,{AT},1.5"]).values == ["1.5"]


def test_a_unit_given_twice_and_a_serial_date_beside_a_time_are_read():
    rows = ["meter,date,start,Import (kWh)", ",,,kWh", "A,46181,10:00,2"]
    assert read(rows).reads == {("A", "2026-06-08", 20): 2}


def test_ends_alone_may_be_the_last_minute():
    rows = ["meter,end,kwh", "A,2026-06-08 10:14,1", "A,2026-06-08 10:29,2"]
    assert read(rows).reads == {("A", "2026-06-08", 20): 3}


def test_numbered_columns_count_from_midnight_when_the_clocks_change():
    def rows(columns, on, filled):
        header = ",".join(f"kWh_{n}" for n in range(1, columns + 1))
        return [f"meter,date,{header}", f"A,{on}{',1' * filled}{',' * (columns - filled)}"]

    for on, count in (("2025-03-30", 46), ("2025-06-01", 48), ("2025-10-26", 50)):
        result = read(rows(50, on, count), zone=LONDON)
        assert (result.by_day(), result.rejected) == ({on: (count, count)}, 0)
    for on in ("2025-03-30", "2025-10-26"):
        error = refusal(rows(48, on, 48), zone=LONDON)
        assert error.setting == "time_zone" and "UTC" not in error.detail


@pytest.mark.parametrize(
    ("name", "hours"), [("UTC+10", 10), ("gmt -5", -5), ("+09:30", 9.5), ("UTC+0545", 5.75)]
)
def test_a_zone_may_be_typed_as_an_offset(name, hours):
    assert fixed_zone(name).utcoffset(None).total_seconds() == hours * 3600


def enveloped(*files):
    data = "".join(f"<CSVIntervalData>{chr(10).join(rows)}</CSVIntervalData>\n" for rows in files)
    return f'<?xml version="1.0"?>\n<ase:aseXML xmlns:ase="urn:aseXML:r38">\n{data}</ase:aseXML>'


def test_nem12_is_read_from_its_envelope_and_from_a_zip_of_several():
    one, other = nem12(channel(), day()), nem12(channel(nmi="NMI2"), day())

    assert totals(read(enveloped(one, other), zone=MARKET)) == (48, 0)
    assert totals(read(zipped({"a.csv": "\n".join(one), "b.xml": enveloped(other)}))) == (48, 0)
    assert refusal(enveloped(nem12(channel(), day(["1"])))).line == 5
    broken = zipped({"a.csv": "\n".join(one), "b.csv": "\n".join(other[:-1])})
    assert "In 'b.csv': Line 3" in refusal(broken).detail


def configured(listed, suffix, unit="kWh"):
    return f"200,NMI1,{listed},1,{suffix},N1,SERIAL,{unit},30,"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([configured("D1A1", "D1"), day(), configured("D1A1", "A1"), day(["1"] * 48)], (24, 48)),
        ([configured("N1", "N1"), day(["2", "-0.5"] * 24)], (48, 12)),
        (
            [configured("D1E1F1", s) if s else day() for s in ("D1", "", "E1", "", "F1", "")],
            (24, 0),
        ),
    ],
)
def test_mean_and_net_channels_are_read_and_no_energy_counts_twice(rows, expected):
    result = read(nem12(*rows))
    assert (totals(result), result.rejected) == (expected, 0)


@pytest.mark.parametrize("row", [configured("E1F1", "F1"), configured("Q1", "Q1", "kVArh")])
def test_a_site_with_no_usable_channel_is_refused(row):
    assert "NMI1 has no usable channel" in refusal(nem12(row, day())).detail


def test_nem12_says_which_half_hours_have_no_data(sample):
    nulls = read(sample("28"), zone=SYDNEY).parsed.nulls
    assert (set(nulls.day.tolist()), nulls.slot.tolist()) == ({20619}, list(range(48)))

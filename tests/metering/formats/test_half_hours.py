"""From intervals to half-hours: their length, their rejection, and files too large to hold."""

import random
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from billing.metering.formats import Rejection, files, gathering, rejections, spill
from larkspur.core.tables import uploads
from tests.metering.formats.reading import HEADER, read, refusal


def series(minutes, count, first="2026-06-08 00:00", meter="A", kwh="1"):
    stamps = (datetime.fromisoformat(first) + timedelta(minutes=minutes * n) for n in range(count))
    return [f"{meter},{stamp},{kwh}" for stamp in stamps]


def at(*times):
    return [HEADER, *(f"A,2026-06-08 {time},1" for time in times)]


@pytest.mark.parametrize(
    "rows",
    [
        at("08:00"),
        at("08:00", "19:00"),
        at("08:00", "17:30", "19:00"),
        at("01:00", "04:00", "08:00", "09:00", "17:00", "19:00", "22:00"),
        [HEADER, *series(1440, 7, "2026-06-08 18:00")],
    ],
)
def test_scattered_rows_are_half_hours(rows):
    result = read(rows)

    assert (result.values, result.estimated) == (["1"] * (len(rows) - 1), set())


def test_a_missing_half_hour_stays_missing():
    assert read([HEADER, *series(30, 47)]).by_day() == {"2026-06-08": (47, 47)}


@pytest.mark.parametrize(
    "rows",
    [
        series(60, 24),
        series(30, 48, "2026-06-07 00:00") + series(60, 24),
        series(1440, 7),
        series(1440, 30, "2026-06-08 06:00"),
        ["A,2026-06-08,12"],
    ],
)
def test_longer_intervals_are_refused_unless_the_source_says_half_hours(rows):
    error = refusal([HEADER, *rows])

    assert (error.code, error.setting) == ("interval_too_long", "")
    assert len(read([HEADER, *rows], interval_minutes=30).reads) == len(rows)


def test_a_source_set_to_hours_is_refused():
    assert refusal(at("08:00"), interval_minutes=60).code == "bad_interval_length"


def test_a_half_hour_with_a_part_missing_or_estimated_is_an_estimate():
    rows = [f"{row}," for row in series(15, 7)]
    rows[2] += "estimated"
    result = read([f"{HEADER},quality", *rows])

    assert result.values == ["2", "2", "2", "1"]
    assert sorted(slot for _, _, slot in result.estimated) == [1, 3]


def test_the_length_may_differ_by_meter_and_change_by_day():
    changing = series(30, 48, "2026-01-07 00:00") + series(15, 97, "2026-01-08 00:00")
    result = read([HEADER, *changing, *series(5, 6, meter="B")], zone="Europe/Vienna")

    assert result.values == ["1"] * 48 + ["2"] * 48 + ["1", "6"]
    assert result.estimated == {("A", "2026-01-09", 0)}


@pytest.mark.parametrize("time", ["08:15", "08:17", "08:00:07"])
def test_one_stray_stamp_does_not_make_the_day_estimates(time):
    rows = [HEADER, *series(30, 48), f"A,2026-06-08 {time},5"]
    error, settled = refusal(rows), read(rows, interval_minutes=30)

    assert (error.code, error.line) == ("unclear_interval_length", 50)
    assert (settled.values, settled.estimated) == (["1"] * 48, set())
    assert settled.causes == [(50, "not at the start or end of an interval")]


def test_a_null_off_the_grid_says_nothing_about_length():
    result = read([*at("08:00"), "A,2026-06-08 08:15,Null"])

    assert (result.values, result.estimated, result.causes) == (["1"], set(), [(3, "no value")])


def test_each_kind_of_bad_half_hour_is_rejected_with_its_line():
    result = read(
        [
            HEADER,
            "A,2026-06-08 00:00,",
            "A,2026-06-08 00:30,-0.0000001",
            "A,2026-06-08 01:00,1",
            "A,2026-06-08 01:00,2",
            "A,2026-06-08 01:30,1000000.000001",
            "A,2026-06-08 02:00,1000000",
            "A,2026-06-08 11:30,0.0000005",
            "A,2026-06-08 11:30,0.00000050",
            "A,2026-06-08 12:00,1",
            "A,1989-12-31 00:00,1e99",
            "B,2999-01-01 00:00,1",
        ],
        now=datetime(2026, 6, 8, 12, tzinfo=UTC),
    )

    assert result.values == ["1000000", "0.000001"]
    assert result.causes == [
        (2, "no value"),
        (3, "negative"),
        (5, "contradicted within the file"),
        (6, "above 1,000,000 kWh"),
        (10, "in the future"),
        (11, "above 1,000,000 kWh"),
        (12, "in the future"),
    ]
    assert result.parsed.rejections[0] == Rejection(
        2, "A", datetime(2026, 6, 8, tzinfo=UTC), "no value"
    )
    assert result.parsed.last_days.tolist() == [20612, 20612]
    assert result.parsed.day_counts.tolist() == [1, 0]


def test_an_actual_beats_an_estimate_or_a_blank_in_the_same_file():
    rows = ["A,2026-06-08 00:00,5,actual", "A,2026-06-08 00:00,7,estimated", "A,2026-06-08 00:00,,"]
    result = read([f"{HEADER},quality", *rows])

    assert (result.values, result.estimated, result.rejected) == (["5"], set(), 0)


def test_all_rejections_are_counted_and_the_first_are_listed(monkeypatch):
    monkeypatch.setattr(rejections, "MOST_LISTED", 3)
    monkeypatch.setattr(spill, "GROUP_ROWS", 2)
    pairs = zip(series(30, 5, kwh="-1"), series(30, 5, meter="B", kwh="-1"), strict=True)
    result = read([HEADER, *(row for pair in pairs for row in pair)])

    assert (result.rejected, [line for line, _ in result.causes]) == (10, [2, 3, 4])


def test_rows_in_any_order_come_back_by_meter_through_many_pieces(monkeypatch):
    monkeypatch.setattr(uploads, "PIECE_BYTES", 4000)
    monkeypatch.setattr(spill, "GROUP_ROWS", 500)
    monkeypatch.setattr(files, "BLOCK_ROWS", 4)
    chance = random.Random(1)
    expected = {
        (f"M{meter}", f"2026-06-0{day}", slot): Decimal(chance.randrange(10**10)) / 10**6
        for meter in range(20)
        for day in (1, 2, 3)
        for slot in range(48)
    }
    rows = [f"{m},{d} {s // 2}:{s % 2 * 30:02},{kwh}" for (m, d, s), kwh in expected.items()]
    rows += chance.sample(rows, 200)
    chance.shuffle(rows)
    result = read([HEADER, *rows])

    assert (result.reads, result.rejected) == (expected, 0)
    first_seen = dict.fromkeys(row.split(",")[0] for row in rows)
    assert [code for code, _, _ in result.meters] == list(first_seen)


def test_one_meter_point_has_a_limit_of_values(monkeypatch):
    monkeypatch.setattr(gathering, "MOST_VALUES_PER_METER", 47)

    assert refusal([HEADER, *series(30, 48)]).code == "too_many_rows"

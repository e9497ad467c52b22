import json
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from billing.metering.formats import ReadRecord, UnreadableFile, parse_message, parse_record
from larkspur.core.tables import uploads
from tests.metering.formats.reading import options, read, refusal

READ = {"meter_point_id": "A", "interval_start": "2026-06-08T17:30:00Z", "kwh": "1.5"}
ONE = json.dumps(READ)
OTHER = (
    '{"meter_point_id": 7, "interval_start": "2026-06-08T00:00:00+00:00", '
    '"kwh": 0.00000049999999999999999, "quality": "estimated", "site_id": "S-1"}'
)


@pytest.mark.parametrize(
    "text",
    [
        f'{{"offsets": [1, 2], "reads": [{ONE}, {OTHER}], "sent": "today"}}',
        f"\ufeff [\n{ONE},\n{OTHER}\n]\n",
        f"{ONE}\n{OTHER}\n",
    ],
    ids=["object", "list", "a read per line"],
)
def test_a_batch_is_read_exactly(text):
    result = read(text)

    assert result.parsed.format == "json"
    assert result.meters == [("A", "A", "import"), ("7", "S-1", "import")]
    assert result.reads == {("A", "2026-06-08", 35): Decimal("1.5"), ("7", "2026-06-08", 0): 0}
    assert result.estimated == {("7", "2026-06-08", 0)}


def test_a_batch_on_one_long_line_is_read_in_pieces(monkeypatch):
    monkeypatch.setattr(uploads, "PIECE_BYTES", 1000)
    reads = [READ | {"meter_point_id": f"M{number}"} for number in range(2000)]

    assert read(json.dumps({"reads": reads})).values == ["1.5"] * 2000


def test_a_rejection_names_the_reads_position():
    reads = [
        READ,
        READ | {"meter_point_id": "B", "kwh": None},
        READ | {"meter_point_id": "C", "kwh": -1},
    ]

    assert read(json.dumps(reads)).causes == [(2, "no value"), (3, "negative")]


def test_a_batch_may_state_its_interval_length():
    reads = [READ | {"interval_start": f"2026-06-08T0{hour}:00Z"} for hour in range(8)]

    assert refusal(json.dumps(reads)).code == "interval_too_long"
    assert len(read(json.dumps({"reads": reads, "interval_minutes": 30})).reads) == 8


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"reads": []}', "no reads"),
        (f'{{"reads": [{ONE},\n{ONE}', "Line 2 is not valid JSON"),
        (f"[{ONE}] x", "more text follows"),
        (f"[{ONE}, 3]", "Read 2: it is not an object"),
        ('[{"kwh": 1}]', "no meter_point_id and no interval_start"),
        ("[" * 5000, "nested too deeply"),
        (json.dumps([READ | {"note": "x" * 70_000}]), "longer than the limit"),
    ],
    ids=range(7),
)
def test_a_bad_batch_is_refused(text, words):
    assert words in refusal(text).detail


def test_one_record_is_checked_for_a_consumer():
    expected = ReadRecord("A", datetime(2026, 6, 8, 17, 30, tzinfo=UTC), Decimal("1.5"), False, "")

    assert parse_message(ONE.encode(), options()) == expected
    assert parse_record(READ | {"kwh": Decimal("1.50")}, options()) == expected


@pytest.mark.parametrize(
    "change",
    [
        {"kwh": True},
        {"kwh": "1,500"},
        {"meter_point_id": "A\0"},
        {"meter_point_id": "\ud800"},
        {"site_id": "S" * 65},
        {"quality": "good"},
        {"interval_start": "2025-10-26 01:30"},
        {"interval_start": "01/02/2026 10:00"},
    ],
    ids=range(8),
)
def test_a_bad_message_is_refused(change):
    with pytest.raises(UnreadableFile) as caught:
        parse_message(json.dumps(READ | change).encode(), options("Europe/London"))

    assert caught.value.code == "bad_record"
    assert caught.value.detail.isprintable()

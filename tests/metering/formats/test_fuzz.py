"""However a good file is damaged, it is read soundly or gets a named refusal."""

import io
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from billing.metering.formats import UnreadableFile, first_rows
from tests.core.tables.files import workbook, zipped
from tests.metering.formats.reading import HEADER, options, read
from tests.metering.formats.test_json import ONE, OTHER
from tests.metering.formats.test_nem12 import channel, day, nem12
from tests.metering.formats.test_tables import TIMES

pytestmark = pytest.mark.full(after=3)

TEXTS = {
    "nem12": nem12(
        channel(), day(quality="V"), "400,1,9,A,,", "400,10,48,N,,", channel("B1"), day()
    ),
    "plain": [
        f"{HEADER},quality,site_id",
        *(f"A,2025-10-26 {time},1.5,actual,S" for time in ("00:30", "01:00", "01:00", "02:00")),
    ],
    "ends": ["meter;Date;End;kW", "A;13/02/2024;00:15;0,5", "A;01/02/2024;00:30;1,234"],
    "both": ["meter,start,end,value,unit", "A,2026-06-08 00:00,2026-06-08 00:15,1,Wh"],
    "days": [f"meter,date,{','.join(TIMES)}", f"A,2026-06-08{',1' * 48}"],
    "json": [f'{{"interval_minutes": 30, "reads": [{ONE},', f"{OTHER}]}}"],
}
ARCHIVES = [
    zipped({"reads": "\n".join(TEXTS["nem12"])}),
    workbook([HEADER.split(","), ["A", "2026-06-08 00:00", 1.5]]),
]
PIECES = st.sampled_from(
    [
        *',;\t\n\r"\0 -:.#[]{}\ufeff²٣',
        *("", "0", "1", "-1", "15", "60", "100", "200", "300", "400", "900", "N", "V", "Null"),
        *("1e999", "9" * 30, "9" * 5000, "0.0000005", "1,234", "24:00", "Total", "kwh", "date"),
        *("19000101", "29991231", "2999-12-31 24:00", "1900-01-01 00:00+23:59", "2025-03-30 01:30"),
    ]
) | st.text(max_size=3)
EDITS = st.lists(st.tuples(st.integers(-170, 170), PIECES), min_size=1, max_size=4)


def read_or_refuse(data, zone="Europe/London"):
    with suppress(UnreadableFile):
        first_rows(io.BytesIO(data), options())
    try:
        read(data, zone=zone)
    except UnreadableFile as error:
        assert error.detail.isprintable() and len(error.detail) < 1000


@pytest.mark.parametrize("kind", TEXTS)
@settings(max_examples=100)
@given(
    edits=EDITS, zone=st.sampled_from(["Europe/London", "Australia/Lord_Howe", "Asia/Kathmandu"])
)
def test_a_damaged_text(kind, edits, zone):
    parts = re.split(r'([,;\n"])', "\n".join(TEXTS[kind]))
    for place, piece in edits:
        parts[place % len(parts)] = piece

    read_or_refuse("".join(parts).encode(), zone)


@pytest.mark.parametrize("archive", ARCHIVES, ids=["zip", "xlsx"])
@settings(max_examples=60)
@given(edits=st.lists(st.tuples(st.integers(-700, 700), st.integers(0, 255)), max_size=3))
def test_a_damaged_archive(archive, edits):
    data = bytearray(archive)
    for place, byte in edits:
        data[place % len(data)] = byte

    read_or_refuse(bytes(data))


@given(st.binary(max_size=200))
def test_any_bytes(data):
    read_or_refuse(data)

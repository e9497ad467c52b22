"""A sheet as people save it gives the same rows as a clean one, or a refusal that says why not."""

import io
import zipfile
from datetime import UTC, date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from larkspur.core.tables import (
    Column,
    TableOptions,
    UnreadableFile,
    first_rows,
    read_table,
    uploads,
)
from tests.core.tables.files import workbook, zipped

COLUMNS = [
    Column("site"),
    Column("first_day", aliases=("from",)),
    Column("price"),
    Column("note", required=False),
]
CLEAN = "site,first_day,price\nS-1,2026-06-08,0.25\nS-2,2026-06-18,1234.5\n"
ROWS = [("S-1", date(2026, 6, 8), Decimal("0.25")), ("S-2", date(2026, 6, 18), Decimal("1234.5"))]
CELLS = [
    ["site", "first_day", "price"],
    ["S-1", datetime(2026, 6, 8), 0.25],
    ["S-2", date(2026, 6, 18), 1234.5],
]


def each_row(content, take, **settings):
    data = content.encode() if isinstance(content, str) else content
    with read_table(io.BytesIO(data), COLUMNS, TableOptions(**settings)) as table:
        return [take(row) for row in table.rows()]


def rows(content, **settings):
    def take(row):
        return row.text("site"), row.day("first_day"), row.decimal("price")

    return each_row(content, take, **settings)


def refusal(content, **settings):
    with pytest.raises(UnreadableFile) as caught:
        rows(content, **settings)
    return caught.value


SAVED = {
    "clean": CLEAN,
    "semicolons": "site;first_day;price\nS-1;08.06.2026;0,25\nS-2;18.06.2026;1.234,5\n",
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "header spelling": CLEAN.replace("site,first_day,price", " SITE ,First Day,Price"),
    "order and extras": "x,price,from,site\n9,0.25,2026-06-08,S-1\n,1234.5,2026-06-18,S-2\n",
    "titles": "sep=,\nSites, by price\nSite,all\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "total and comment": CLEAN + "---,---,---\nTotal,,1234.75\n# saved on Monday\n",
    "header again": CLEAN.replace("S-2", "site,first_day,price\nS-2"),
    "trailing separators": CLEAN.replace("5\n", "5,,\n"),
    "quotes": 'site,from,price\n"S-1", "Jun 8, 2026",0.25\nS-2,18-Jun-26,"1,234.5"\n',
    "day first": CLEAN.replace("2026-06-08", "8/6/2026").replace("2026-06-18", "18/6/2026"),
    "month first": CLEAN.replace("2026-06-08", "6/8/26").replace("2026-06-18", "6/18/26"),
    "serial dates": CLEAN.replace("2026-06-08", "46181").replace("2026-06-18", "46191"),
    "zipped": zipped({"sites.csv": CLEAN, "__MACOSX/._sites.csv": "x"}),
    "xlsx": workbook(CELLS),
    "xlsx, second sheet": workbook([["Read me"]], [["Sites"], [], *CELLS]),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("piece_bytes", [7, uploads.PIECE_BYTES])
def test_a_sheet_reads_the_same_however_it_was_saved(way, piece_bytes, monkeypatch):
    monkeypatch.setattr(uploads, "PIECE_BYTES", piece_bytes)

    assert rows(SAVED[way]) == ROWS


@pytest.mark.parametrize("piece_bytes", [5, uploads.PIECE_BYTES])
def test_lines_are_numbered_as_in_an_editor(piece_bytes, monkeypatch):
    monkeypatch.setattr(uploads, "PIECE_BYTES", piece_bytes)
    text = 'Title\r\nsite,from,price,note\r\n\r\nA,,,"two\r\nlines"\r\nB,,,5" pipe\r\nC\r\n'

    assert each_row(text, lambda row: (row.line, row.text("note"))) == [
        (4, "two\nlines"),
        (6, '5" pipe'),
        (7, ""),
    ]


def test_a_row_gives_integers_and_instants():
    def take(row):
        return row.integer("price"), row.instant("first_day"), row.has("note")

    text = "site,from,price\nA,2026-10-25 01:30,3.0\nA,2026-10-25 01:30,-4\n"

    assert each_row(text, take, zone=ZoneInfo("Europe/London")) == [
        (3, datetime(2026, 10, 25, 0, 30, tzinfo=UTC), False),
        (-4, datetime(2026, 10, 25, 1, 30, tzinfo=UTC), False),
    ]
    with pytest.raises(UnreadableFile, match=r"Line 2, column price: '0\.25' is not a whole"):
        each_row(CLEAN, take)


def test_a_batch_gives_arrays():
    text = CLEAN + "S-1,1990-01-02,-0.0000005\n"
    with read_table(io.BytesIO(text.encode()), COLUMNS) as table:
        (batch,) = table.batches()

        assert batch.lines.tolist() == [2, 3, 4]
        assert batch.texts("site").mapped(["S-2", "S-1"].index).tolist() == [1, 0, 1]
        assert batch.days("first_day").tolist() == [20612, 20622, 7306]
        assert batch.micros("price").tolist() == [250_000, 1_234_500_000, -1]


@pytest.mark.parametrize(
    ("text", "code", "settled_by", "day", "price"),
    [
        ("A,01/02/2024,1", "ambiguous_date", {"date_order": "day_first"}, "2024-02-01", "1"),
        ("A,01/02/2024,1", "ambiguous_date", {"date_order": "month_first"}, "2024-01-02", "1"),
        ('A,2024-02-01,"1,234"', "ambiguous_number", {"decimal_mark": ","}, "2024-02-01", "1.234"),
        ('A,2024-02-01,"1,234"', "ambiguous_number", {"decimal_mark": "."}, "2024-02-01", "1234"),
        ("Café,2024-02-01,1", "wrong_encoding", {"encoding": "windows-1252"}, "2024-02-01", "1"),
    ],
)
def test_what_is_ambiguous_is_refused_until_a_setting_settles_it(
    text, code, settled_by, day, price
):
    data = f"site,from,price\n{text}\n".encode("windows-1252")
    error = refusal(data)

    assert (error.code, error.line, [error.setting]) == (code, 2, list(settled_by))
    assert error.setting.replace("_", " ") in error.detail
    assert rows(data, **settled_by)[0][1:] == (date.fromisoformat(day), Decimal(price))


def test_utf16_needs_its_setting():
    assert refusal(CLEAN.encode("utf-16")).setting == "encoding"
    assert rows(CLEAN.encode("utf-16"), encoding="utf-16") == ROWS


def test_a_number_in_a_workbook_is_never_taken_for_thousands():
    cells = [CELLS[0], ["A", "2026-06-08", "0,5"], ["B", "2026-06-08", 1.234]]

    assert refusal(workbook(cells)).line == 3
    assert [row[2] for row in rows(workbook(cells), decimal_mark=",")] == [
        Decimal("0.5"),
        Decimal("1.234"),
    ]


def test_unknown_headers_can_be_seen_and_then_mapped():
    text = "Bericht\n\nOrt;Ab;Preis\nS-1;8.6.2026;0,25\nS-2;18.6.2026;1234,5\n"
    error = refusal(text)

    assert (error.code, error.line) == ("unknown_columns", 3)
    assert "'Ort', 'Ab', 'Preis'" in error.detail
    assert first_rows(io.BytesIO(text.encode()), TableOptions())[:2] == [
        ["Ort", "Ab", "Preis"],
        ["S-1", "8.6.2026", "0,25"],
    ]
    mapping = {"site": "Ort", "first_day": "ab", "price": "Preis"}
    assert rows(text, columns=mapping) == rows(CLEAN, columns=mapping) == ROWS


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ("", None, "empty"),
        (CLEAN + "S-3,2026-06-08,1,5\n", 4, "4 values, but the header has 3"),
        (CLEAN + 'S-3,"2026-06-08,1\nS-4,2026-06-08,1\n', 4, "never properly closed"),
        (CLEAN + '"S-3,2026-06-08,1\n"S-4",2026-06-08,1\n', 4, "never properly closed"),
        (CLEAN + "S-3,2026-02-30,1\n", 4, "'2026-02-30' is not a real date"),
        (CLEAN + "S-3,26-06-08,1\n", 4, "four digits"),
        (CLEAN + "S-3,13/1/2026,1\nS-4,1/13/2026,1\n", 5, "when read day first"),
        (CLEAN + "S-3,1900-01-01,1\n", 4, "outside the days"),
        (CLEAN + "S-3,2026-06-08,\n", 4, "the value is missing"),
        (CLEAN + 'S-3,2026-06-08,"0,5"\n', 4, "not a number with a decimal point"),
        (CLEAN + "S\0,2026-06-08,1\n", 4, "NUL byte"),
        (CLEAN + "x" * 65_537, 4, "longer than the limit"),
        ("site,price,from,Price\n", 1, "both 'price' and 'Price'"),
        (zipped({"a.csv": CLEAN, "b.csv": CLEAN}), None, "holds 2 files"),
        (zipped({"a.csv": CLEAN})[:-9], None, "cut short"),
        (zipped({"[Content_Types].xml": "<"}), None, "not a workbook"),
        (workbook(CELLS, CELLS), None, "more than one of its sheets"),
    ],
    ids=lambda value: "" if len(str(value)) > 40 else None,
)
def test_a_bad_file_is_refused_with_its_line_and_cause(content, line, words):
    error = refusal(content)

    assert error.line == line
    assert words in error.detail


def test_a_file_over_512_mb_is_refused_unread(tmp_path):
    with (tmp_path / "large.csv").open("w+b") as file:
        file.truncate(512 * 2**20 + 1)
        with pytest.raises(UnreadableFile, match="512 MB"), read_table(file, COLUMNS):
            pass


@pytest.mark.parametrize("name", ["sites.csv", "[Content_Types].xml"])
def test_an_archive_over_2_gb_unzipped_is_refused_unread(name):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, CLEAN)
        archive.getinfo(name).file_size = 2 * 2**30 + 1

    assert "2 GB" in refusal(data.getvalue()).detail

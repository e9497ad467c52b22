"""Finding the sheet, the separator and the header row, and which column is which."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import IO

from larkspur.core.tables.options import TableOptions
from larkspur.core.tables.refusals import (
    AmbiguousColumns,
    EmptyFile,
    UnknownColumns,
    UnreadableFile,
    WrongFormat,
    quoted,
)
from larkspur.core.tables.uploads import Upload, looks_like_xml
from larkspur.core.tables.workbooks import Worksheet, worksheets

SEPARATORS = ",;\t|"
MOST_COLUMNS = 2000
PREVIEW_ROWS = 6
_UNIT = re.compile(r"[(\[]?([km]?wh?|[km]?var?h?)[)\]]?", re.IGNORECASE)
_BESIDE_A_UNIT = re.compile(r"[dmyhs/:. -]*|[(\[]\D*[)\]]|[%$€£]", re.IGNORECASE)
_NOT_A_LETTER_OR_DIGIT = re.compile(r"[\W_]+")


def simplified(header: str) -> str:
    """Return a header as it is compared: its letters and digits alone, in lower case."""
    return _NOT_A_LETTER_OR_DIGIT.sub("", unicodedata.normalize("NFKC", header).casefold())


@dataclass(frozen=True)
class Column:
    """The name beats the aliases, an earlier alias a later one, and those the `pattern`.

    The pattern is a regular expression for the whole of a simplified header.
    """

    name: str
    aliases: tuple[str, ...] = ()
    required: bool = True
    pattern: str = ""

    @cached_property
    def _spellings(self) -> list[str]:
        return [simplified(spelling) for spelling in (self.name, *self.aliases)]

    def places(self, headers: Mapping[int, str]) -> list[int]:
        """Return the places of the best matches among simplified headers."""
        for spelling in self._spellings:
            if found := [place for place, header in headers.items() if header == spelling]:
                return found
        return [
            p
            for p, header in headers.items()
            if self.pattern and re.fullmatch(self.pattern, header)
        ]


@dataclass(frozen=True)
class Header:
    """`filled_below` holds the places at which the first rows under the header have values."""

    sheet: Upload | Worksheet
    separator: str
    line: int
    cells: list[str]
    filled_below: frozenset[int] = frozenset()

    def matches(
        self, columns: Sequence[Column], mapping: Mapping[str, str]
    ) -> dict[str, list[int]]:
        free = {place: simplified(cell) for place, cell in enumerate(self.cells) if cell}
        found = {}
        for column in sorted(columns, key=lambda column: not mapping.get(column.name)):
            mapped = mapping.get(column.name)
            places = (self._named(mapped) or Column(mapped).places(free)) if mapped else []
            if places := places or column.places(free):
                found[column.name] = places
                free.pop(places[0], None)
        return found

    def unknown(self, missing: Sequence[str]) -> UnknownColumns:
        found = ", ".join(quoted(cell) for cell in self.cells[:12] if cell)
        return UnknownColumns(line=self.line, missing=", ".join(missing), found=found)

    def _named(self, header: str) -> list[int]:
        """Return the places of a header, which may be given by its place, as "#3"."""
        cells = list(enumerate(self.cells))
        named = [place for place, cell in cells if cell == header]
        return named or [place for place, cell in cells if cell and header == f"#{place + 1}"]


def find_header(
    upload: Upload, columns: Sequence[Column], options: TableOptions, stack: ExitStack
) -> tuple[Header, dict[str, int]]:
    """Return the first row that names the most columns, and where each of them is."""
    readings = _readings(upload, options, stack)
    required = [column.name for column in columns if column.required]

    def score(row: Header) -> tuple[int, int]:
        found = row.matches(columns, options.columns)
        return sum(name in found for name in required), len(found)

    scored = [(score(row), row) for rows in readings for row in rows]
    best, header = max(scored, key=lambda pair: pair[0])
    found = header.matches(columns, options.columns)
    if missing := [name for name in required if name not in found]:
        raise (header if len(found) > 1 else _likeliest_table(readings)[0]).unknown(missing)
    if any(points == best and row.sheet is not header.sheet for points, row in scored):
        raise UnreadableFile(
            cause="more than one of its sheets has these columns. Send each on its own"
        )
    for name, places in found.items():
        if len(places) > 1:
            first, second = (quoted(header.cells[place]) for place in places[:2])
            raise AmbiguousColumns(line=header.line, name=name, first=first, second=second)
    header = replace(header, filled_below=_filled_below(header, readings))
    return header, {name: places[0] for name, places in found.items()}


def _filled_below(header: Header, readings: list[list[Header]]) -> frozenset[int]:
    rows = next(rows for rows in readings if header in rows)
    below = (row for row in rows if row.line > header.line and _filled(row) > 1)
    return frozenset(place for row in below for place, cell in enumerate(row.cells) if cell)


def first_rows(stream: IO[bytes], options: TableOptions) -> list[list[str]]:
    """Return what looks like the header, and the rows below it, for a person to map."""
    with ExitStack() as stack:
        readings = _readings(Upload(stream, options.encoding), options, stack)
        rows = [row.cells for row in _likeliest_table(readings)[:PREVIEW_ROWS]]
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def head_rows(stream: IO[bytes], options: TableOptions) -> list[list[str]]:
    """Return every row that could be the header, under each separator and on each sheet."""
    with ExitStack() as stack:
        readings = _readings(Upload(stream, options.encoding), options, stack)
    return [row.cells for rows in readings for row in rows]


def _readings(upload: Upload, options: TableOptions, stack: ExitStack) -> list[list[Header]]:
    """Return the first rows of each sheet of a workbook, or of a text under each separator."""
    if upload.is_workbook:
        sheets = worksheets(upload, options.decimal_mark, stack)
        readings = [list(_rows(sheet, sheet.head(), ",")) for sheet in sheets]
    else:
        head = upload.head()
        if looks_like_xml("\n".join(head[:3])):
            raise WrongFormat(name="XML")
        readings = [list(_rows(upload, head, separator)) for separator in SEPARATORS]
    if not any(readings):
        raise EmptyFile
    return [_with_units(rows) for rows in readings if rows]


def _with_units(rows: list[Header]) -> list[Header]:
    """Return the rows, with each row of units joined to the header above it: "Energy (kWh)"."""
    joined = rows[:1]
    for row in rows[1:]:
        units = [match[1] if (match := _UNIT.fullmatch(cell)) else "" for cell in row.cells]
        rest = (cell for cell, unit in zip(row.cells, units, strict=True) if not unit)
        above = joined[-1].cells
        says_units = any(units) or set("".join(row.cells)) == {"-"}  # A dash says "no unit".
        if says_units and len(units) <= len(above) and all(map(_BESIDE_A_UNIT.fullmatch, rest)):
            pairs = zip_longest(above, units)
            cells = [_joined(cell, unit) for cell, unit in pairs]
            joined[-1] = replace(row, cells=cells)
        else:
            joined.append(row)
    return joined


def _joined(header: str, unit: str | None) -> str:
    is_new = unit and unit.casefold() not in _NOT_A_LETTER_OR_DIGIT.split(header.casefold())
    return f"{header} ({unit})" if is_new else header


def _rows(sheet: Upload | Worksheet, lines: list[str], separator: str) -> Iterator[Header]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    try:
        for record in reader:
            cells = [" ".join(cell.split()) for cell in record[:MOST_COLUMNS]]
            if any(cells):
                yield Header(sheet, separator, reader.line_num, cells)
    except csv.Error:
        return


def _likeliest_table(readings: list[list[Header]]) -> list[Header]:
    def usual_width(rows: list[Header]) -> tuple[int, int]:
        widths = Counter(_filled(row) for row in rows if _filled(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 1))

    rows = max(readings, key=usual_width)
    _, width = usual_width(rows)
    return rows[next(place for place, row in enumerate(rows) if _filled(row) >= width) :]


def _filled(row: Header) -> int:
    return sum(map(bool, row.cells))

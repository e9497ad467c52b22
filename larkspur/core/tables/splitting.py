"""Splitting lines into columns: by Arrow where they are regular, else by `csv`."""

import csv
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from larkspur.core.engine.halfhours import Ints
from larkspur.core.tables.headers import MOST_COLUMNS, Header
from larkspur.core.tables.refusals import BadRow
from larkspur.core.tables.uploads import LONGEST_LINE

Split = tuple[Ints, dict[int, Any]]

_MOST_CELLS = 500_000
_OPEN_QUOTE = "a quotation mark opens a value and is never properly closed"


def split(header: Header, places: Sequence[int]) -> Iterator[Split]:
    """Yield each run of rows as line numbers and the texts of the columns at `places`."""
    line, unfinished = 0, ""
    for first_line, chunk in _runs(header, _MOST_CELLS // len(places)):
        line, text = line if unfinished else first_line, unfinished + chunk
        rows, unfinished = _split_regular(header, places, line, text), ""
        if rows is None:
            rows, line, unfinished = _split_irregular(header, places, line, text)
        if len(unfinished) > LONGEST_LINE:
            break
        yield rows
    if unfinished:
        raise BadRow(line=line, cause=_OPEN_QUOTE)


def _runs(header: Header, most_lines: int) -> Iterator[tuple[int, str]]:
    """Cut the text into runs of rows.

    Short rows are padded, so a chunk's size alone doesn't bound its number of cells.
    """
    for line, text in _below(header):
        if text.count("\n") <= most_lines:
            yield line, text
            continue
        lines = text[:-1].split("\n")
        for start in range(0, len(lines), most_lines):
            yield line + start, "\n".join(lines[start : start + most_lines]) + "\n"


def _below(header: Header) -> Iterator[tuple[int, str]]:
    for line, text in header.sheet.chunks():
        if line <= header.line:
            parts = text.split("\n", header.line - line + 1)
            line, text = header.line + 1, parts[-1]
        if text:
            yield line, text


def _split_regular(header: Header, places: Sequence[int], line: int, text: str) -> Split | None:
    import pyarrow as pa
    import pyarrow.compute as pc
    from pyarrow import csv as arrow_csv

    if '"' in text and (text.count('"') % 2 or ' "' in text):
        return None
    width = text.count(header.separator, 0, text.index("\n")) + 1
    width = len(header.cells) if '"' in text else width
    if not max(places) < width <= MOST_COLUMNS:
        return None
    names = [str(place) for place in range(width)]
    surplus = names[len(header.cells) :]
    wanted = [names[place] for place in places] + surplus
    data = text.encode()
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(data),
            arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
            arrow_csv.ParseOptions(delimiter=header.separator, ignore_empty_lines=False),
            arrow_csv.ConvertOptions(
                column_types=dict.fromkeys(wanted, pa.string()),
                include_columns=wanted,
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid:
        return None
    if '"' in text and len(table) != text.count("\n"):
        return None
    if any(pc.any(pc.not_equal(table[name], "")).as_py() for name in surplus):
        return None
    return line + np.arange(len(table)), {
        place: table[names[place]].combine_chunks() for place in places
    }


def _split_irregular(
    header: Header, places: Sequence[int], line: int, text: str
) -> tuple[Split, int, str]:
    """Split rows one by one, and return any last row whose quoted value runs on past `text`."""
    lines = [f"{part}\n" for part in text.split("\n")]
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True)
    numbers, columns, start = [], {place: list[str]() for place in places}, 0
    try:
        for record in reader:
            if reader.line_num == len(lines):
                break
            if reader.line_num > start + 1:
                # A stray quotation mark must not swallow the rows after it.
                list(csv.reader(lines[start : reader.line_num], reader.dialect, strict=True))
            if record:
                _require_width(header, record, line + start)
                numbers.append(line + start)
                for place, column in columns.items():
                    column.append(record[place] if place < len(record) else "")
            start = reader.line_num
    except csv.Error:
        raise BadRow(line=line + start, cause=_OPEN_QUOTE) from None
    return (np.array(numbers, np.int64), columns), line + start, "".join(lines[start:-1])


def _require_width(header: Header, record: list[str], line: int) -> None:
    width = len(header.cells)
    if len(record) > width and "".join(record[width:]).strip() and not record[0].startswith("#"):
        cause = f"{len(record)} values, but the header has {width}"
        raise BadRow(
            line=line,
            cause=f"{cause}. A value that holds {header.separator!r} needs quotation marks",
        )

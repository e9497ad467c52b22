"""Columns that no header gave a part, and whose values may carry meaning all the same.

One that plainly gives a channel, direction, unit or quality is read as that. One that only
hints at it, or that tells two reads of an interval apart, stops the file until a person says.
"""

import re
from collections.abc import Callable, Collection

import numpy as np

from billing.metering.formats import words
from billing.metering.formats.gathering import Gathering
from billing.metering.formats.intervals import ABSENT, ACTUAL, Intervals, run_starts
from billing.metering.formats.options import Unit
from billing.metering.formats.refusals import UnclearColumn
from larkspur.core.tables import Batch, Cells, Table
from larkspur.core.tables.headers import simplified
from larkspur.core.tables.refusals import quoted

_MOST_LABELS = 20
_KIND = re.compile("type|kind|flow|register|channel|suffix|stream|descr|categ|status|flag|unit")
_OF_QUALITY = re.compile("quality|estimat|substitut")
_MAYBE_OF_QUALITY = re.compile("status|flag|read(ing)?type")
_NOT_ACTUAL = r"(?i)^(estimated?|substituted?)\b"
_NOT_ACTUAL_LETTER = r"(?i)^([esfn]\d{0,2}|est|sub)$"
_FIGURE_OR_TIME = r"\d[.,:]\d"
_PARTS: dict[str, Callable[[str], object]] = {
    "meter_channel": re.compile(r"(.*#)?[EBQK]\d").fullmatch,
    "direction": words.direction_in,
    "unit": words.unit_in,
    "quality": lambda text: text == "A" or (len(text) > 3 and words.grade_in(text) is not None),
}


def watch(table: Table, ignored: Collection[str], file: Gathering) -> None:
    """Have the table read its other columns too, and give a part to those that plainly have one."""
    for place, header in enumerate(table.header.cells):
        if header and header not in ignored and place not in table.places.values():
            table.also_read[f"other_{place}"] = place
    labels = [name for name in ("meter_channel", "direction") if table.has(name)]
    first = next(table.batches(), None) if labels or table.also_read else None
    if first is None:
        return
    for name in labels:
        if _is_all(first.texts(name), words.unit_in):
            table.places.setdefault("unit", table.places[name])
    for name, place in list(table.also_read.items()):
        cells = first.texts(name)
        if not _KIND.search(simplified(cells.header)):
            continue
        for part, fits in _PARTS.items():
            if not _has_part(table, part) and _is_all(cells, fits):
                table.places[part] = place
                table.also_read.pop(name, None)
                what = part.removeprefix("meter_")
                file.note(f"The column {quoted(cells.header)} was read as the {what}.")


def _has_part(table: Table, part: str) -> bool:
    others = {"direction": "meter_channel", "quality": "estimated"}
    return table.has(part) or table.has(others.get(part, ""))


def _is_all(cells: Cells, fits: Callable[[str], object]) -> bool:
    return len(cells.distinct) <= _MOST_LABELS and all(map(fits, cells.values))


def require_no_meaning(table: Table, batch: Batch, unit: Unit, *, has_direction: bool) -> None:
    """Refuse the file if an unused column speaks of another direction, unit or quality."""
    for name in table.also_read:
        cells = batch.texts(name)
        hints = {"the unit": _other_units(cells, unit)}
        if not (has_direction or _has_part(table, "direction")):
            hints["the direction"] = np.flatnonzero(cells.matching(words.EXPORT_WORDS)).tolist()
        if not _has_part(table, "quality"):
            hints["the quality"] = _other_qualities(cells)
        for what, places in hints.items():
            if places:
                cause = f"says {quoted(cells.values[places[0]])}, which may give {what}"
                line = cells.line_of(places[0])
                raise UnclearColumn(line=line, column=quoted(cells.header), cause=cause)


def _other_units(cells: Cells, unit: Unit) -> list[int]:
    named = np.flatnonzero(cells.matching(words.UNIT_WORDS)).tolist()
    return [p for p in named if len(cells.values[p]) > 1 and words.unit_in(cells.values[p]) != unit]


def _other_qualities(cells: Cells) -> list[int]:
    header = simplified(cells.header)
    if _OF_QUALITY.search(header) and not cells.matching(_FIGURE_OR_TIME).any():
        return [p for p, text in enumerate(cells.values) if words.grade_of_flag(text) != ACTUAL]
    hinted = cells.matching(_NOT_ACTUAL)
    if _MAYBE_OF_QUALITY.search(header):
        hinted = hinted | cells.matching(_NOT_ACTUAL_LETTER)
    return list(np.flatnonzero(hinted).tolist())


def require_one_series(table: Table, batch: Batch, rows: Intervals) -> None:
    """Refuse the file if an unused column differs wherever an interval has two values."""
    if not table.also_read or not len(rows := rows[rows.grade != ABSENT]):
        return
    rows = rows[np.lexsort((rows.stamp, rows.meter))]
    again = ~run_starts(rows.meter, rows.stamp, rows.grade.astype(np.int64)) & run_starts(
        rows.micros
    )
    if not len(second := np.flatnonzero(again)):
        return
    one, other = (np.searchsorted(batch.lines, rows.line[at]) for at in (second - 1, second))
    for name in table.also_read:
        cells = batch.texts(name)
        differs = cells.index[one] != cells.index[other]
        if differs.all() and not cells.matching(_FIGURE_OR_TIME).any():
            labels = f"{quoted(cells[one[0]])} and {quoted(cells[other[0]])}"
            cause = f"tells two reads of one interval apart, as {labels}"
            line = int(batch.lines[other[0]])
            raise UnclearColumn(line=line, column=quoted(cells.header), cause=cause)

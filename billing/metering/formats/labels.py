"""The columns of a table that say whose a read is and how good."""

import re
from functools import reduce

import numpy as np

from billing.metering.formats.intervals import ABSENT, ACTUAL, ESTIMATED, UNKNOWN_LENGTH
from billing.metering.formats.meters import EXPORT, IMPORT, MeterList
from billing.metering.formats.options import Unit, unit_named
from larkspur.core.engine.halfhours import Ints
from larkspur.core.tables import Batch, Cells
from larkspur.core.tables.codes import unrounded
from larkspur.core.tables.headers import simplified
from larkspur.core.tables.refusals import Unparsed, quoted

SERIES = ("meter_point_id", "meter_channel")
_LABELS = ("meter_point_id", "meter_channel", "site_id", "direction")
COLUMNS = (*_LABELS, "quality")
_GRADES = {
    ACTUAL: re.compile(r"actual|a|"),
    ESTIMATED: re.compile(r"estimated?|substituted?|[esf]\d{0,2}"),
    ABSENT: re.compile(r"missing|n"),
}
_DIRECTIONS = {"": "", IMPORT: IMPORT, EXPORT: EXPORT}
# Ausgrid's gross generation, and NEM12's suffixes for export.
_EXPORT_CHANNEL = re.compile(r"GG|B\d")


def meter_numbers(batch: Batch, meter_list: MeterList, usual_direction: str) -> Ints:
    """Return each row's meter point number, looking up each combination of labels once."""
    codes, *others = labels = [batch.texts(name) for name in _LABELS]
    if not any(name in batch.columns for name in _LABELS[1:]):
        return meter_list.numbers(codes, usual_direction)
    if simplified(others[0].header) == "consumptioncategory":
        others[0].parsed(_require_category)
    combination = reduce(_combined, others, codes.index)
    _, rows, index = np.unique(combination, return_index=True, return_inverse=True)
    numbers, order = np.empty(len(rows), np.int64), np.argsort(rows)
    texts = zip(*(cells.at(rows[order]) for cells in labels), strict=True)
    for place, row_texts in zip(order.tolist(), texts, strict=True):
        try:
            numbers[place] = meter_list.number(*_meter(usual_direction, *row_texts))
        except Unparsed as fault:
            raise fault.at(batch.lines[rows[place]], codes.header) from None
    return numbers[index]


def grade_of(word: str) -> int:
    for grade, spelling in _GRADES.items():
        if spelling.fullmatch(word.lower()):
            return grade
    raise Unparsed(f"the quality is {quoted(word)}, expected actual or estimated")


def grades(batch: Batch) -> Ints | int:
    if "quality" not in batch.columns:
        return ACTUAL
    cells = batch.texts("quality")
    # Ausgrid's "Row Quality" is NA for a day that is not actual.
    not_actual = "NA" if simplified(cells.header) == "rowquality" else None
    return cells.mapped(lambda word: ESTIMATED if word == not_actual else grade_of(word))


def stated_seconds(batch: Batch) -> Ints | int:
    def seconds(text: str) -> int:
        minutes = re.fullmatch(r"(?:pt)?(\d{0,6}) ?(?:m|mins?|minutes)?", text.lower(), re.ASCII)
        if minutes is None:
            raise Unparsed(f"{quoted(text)} is not a whole number of minutes")
        return int(minutes[1] or UNKNOWN_LENGTH) * 60

    cells = batch.columns.get("interval_minutes")
    return cells.mapped(seconds) if cells else UNKNOWN_LENGTH


def one_unit(cells: Cells, known: Unit | None) -> Unit:
    """Return the unit that a column of units gives for every row of the file."""
    unit = known or unit_named(cells.values[0])
    others = [place for place, word in enumerate(cells.values) if unit_named(word) != unit]
    if unit is None or others:
        place = others[0] if unit else 0
        cause = "expected one of kWh, Wh, MWh, kW or W, the same in the header and every row"
        raise cells.refusal(place, f"the unit is {quoted(cells.values[place])}, {cause}")
    return unit


def _meter(usual: str, code: str, channel: str, site: str, word: str) -> tuple[str, str, str]:
    if word.lower() not in _DIRECTIONS:
        raise Unparsed(f"the direction is {quoted(word)}, expected import or export")
    if code and channel:
        unrounded(code, "meter point's code")
        usual = EXPORT if _EXPORT_CHANNEL.fullmatch(channel.upper()) else usual
        code, site = f"{code}-{channel.upper()}", site or code
    return code, site, _DIRECTIONS[word.lower()] or usual


def _require_category(word: str) -> None:
    """Refuse an unknown category, which would count as import though it may mean generation."""
    if word.upper() not in ("GC", "CL", "GG"):
        raise Unparsed(f"the category is {quoted(word)}, expected GC, CL or GG")


def _combined(index: Ints, cells: Cells) -> Ints:
    return index * len(cells.distinct) + cells.index

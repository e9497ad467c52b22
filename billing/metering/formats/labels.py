"""The columns of a table that say whose a read is and how good."""

import re
from functools import reduce

import numpy as np

from billing.metering.formats.intervals import ABSENT, ACTUAL, ESTIMATED, UNKNOWN_LENGTH
from billing.metering.formats.meters import EXPORT, IMPORT, MeterList, checked_code
from billing.metering.formats.options import Unit, unit_named
from larkspur.core.halfhours import Ints
from larkspur.core.tables import Batch, Cells
from larkspur.core.tables.headers import simplified
from larkspur.core.tables.refusals import Unparsed, quoted

SERIES = ("meter_point_id", "meter_channel")
_LABELS = ("meter_point_id", "meter_channel", "site_id", "direction")
_GRADES = {
    ACTUAL: re.compile(r"actual|a|"),
    ESTIMATED: re.compile(r"estimated?|substituted?|[esf]\d{0,2}"),
    ABSENT: re.compile(r"missing|n"),
}
# Ausgrid's gross generation, and NEM12's suffixes for export.
_EXPORT_CHANNEL = re.compile(r"GG|B\d")


def meter_numbers(batch: Batch, meter_list: MeterList, usual_direction: str) -> Ints:
    codes = batch.texts("meter_point_id")
    if not any(name in batch.columns for name in _LABELS[1:]):
        return codes.mapped(lambda code: meter_list.number(code, "", usual_direction))
    labels = [batch.texts(name) for name in _LABELS]
    combination = reduce(
        _combined, (cells.index for cells in labels if len(cells.distinct) > 1), codes.index
    )
    _, rows, index = np.unique(combination, return_index=True, return_inverse=True)
    numbers, order = np.empty(len(rows), np.int64), np.argsort(rows)
    texts = zip(*(cells.at(rows[order]) for cells in labels), strict=True)
    for place, (code, channel, site, direction) in zip(order.tolist(), texts, strict=True):
        try:
            usual = (
                EXPORT
                if channel and _EXPORT_CHANNEL.fullmatch(channel.upper())
                else usual_direction
            )
            if channel:
                code, site = f"{checked_code(code, 'meter')}-{channel.upper()}", site or code
            numbers[place] = meter_list.number(code, site, _direction(direction) or usual)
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
        if not re.fullmatch(r"\d{0,6}", text, re.ASCII):
            raise Unparsed(f"{quoted(text)} is not a whole number of minutes")
        return int(text or UNKNOWN_LENGTH) * 60

    cells = batch.columns.get("interval_minutes")
    return cells.mapped(seconds) if cells else UNKNOWN_LENGTH


def one_unit(cells: Cells, known: Unit | None) -> Unit:
    """The unit that a column of units gives for every row of the file."""
    known = known or unit_named(cells.values[0])
    for place, word in enumerate(cells.values):
        if unit_named(word) is None or unit_named(word) != known:
            cause = f"the unit is {quoted(word)}, expected one of kWh, Wh, MWh, kW or W throughout"
            raise cells.refusal(place, cause)
    assert known is not None
    return known


def _direction(word: str) -> str:
    if word.lower() not in ("", IMPORT, EXPORT):
        raise Unparsed(f"the direction is {quoted(word)}, expected import or export")
    return {IMPORT: IMPORT, EXPORT: EXPORT}.get(word.lower(), "")


def _combined(left: Ints, right: Ints) -> Ints:
    """Equal where both are. Three columns of a batch always fit; a fourth has a few values."""
    return left if right is left else left * (right.max() + 1) + right

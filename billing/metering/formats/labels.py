"""The columns of a table that say whose a read is and how good."""

import re
from collections.abc import Callable, Mapping
from functools import reduce

import numpy as np

from billing.metering.formats import words
from billing.metering.formats.intervals import ACTUAL, UNKNOWN_LENGTH
from billing.metering.formats.meters import EXPORT, EXPORT_SUFFIX, MeterList
from billing.metering.formats.options import Unit
from billing.metering.formats.refusals import UnknownWord
from larkspur.core.engine.halfhours import Flags, Ints
from larkspur.core.tables import Batch, Cells
from larkspur.core.tables.codes import unrounded
from larkspur.core.tables.headers import simplified
from larkspur.core.tables.refusals import Unparsed, quoted

SERIES = ("meter_point_id", "meter_channel", "direction")
_LABELS = ("meter_point_id", "meter_channel", "site_id", "direction")
COLUMNS = (*_LABELS, "quality", "estimated")
# Ausgrid's gross generation, and NEM12's suffixes for export and for reactive energy.
_EXPORT_CHANNEL = re.compile(r"GG|(.*\W)?B\d")
_REACTIVE_CHANNEL = re.compile(r"(.*\W)?[QK]\d")
Meanings = Mapping[str, str]


def meter_numbers(
    batch: Batch,
    meter_list: MeterList,
    usual_direction: str,
    *,
    meanings: Meanings | None = None,
    own_codes: bool = True,
    side: str = "",
) -> Ints:
    """Return each row's meter point number, looking up each combination of labels once.

    Without `own_codes`, a row that is labelled as export belongs to `CODE-EXPORT`. Where each row
    has both directions, `side` says which is wanted.
    """
    codes, *others = labels = [batch.texts(name) for name in _LABELS]
    if side != EXPORT and not any(name in batch.columns for name in _LABELS[1:]):
        return meter_list.numbers(codes, usual_direction)
    if simplified(others[0].header) == "consumptioncategory":
        others[0].parsed(_require_category)
    stated = others[-1].parsed(lambda word: _direction(word, meanings or {}))
    combination = reduce(_combined, others, codes.index)
    _, rows, index = np.unique(combination, return_index=True, return_inverse=True)
    numbers, order = np.empty(len(rows), np.int64), np.argsort(rows)
    texts = zip(*(cells.at(rows[order]) for cells in labels[:-1]), strict=True)
    for place, (code, channel, site) in zip(order.tolist(), texts, strict=True):
        direction = side or stated[others[-1].index[rows[place]]]
        shares_code = direction == EXPORT and (side or not (own_codes or channel))
        suffix = (channel and f"-{channel.upper()}") + (EXPORT_SUFFIX if shares_code else "")
        try:
            if code and suffix:
                code, site = unrounded(code, "meter point's code") + suffix, site or code
            direction = direction or _direction_of_channel(channel) or usual_direction
            numbers[place] = meter_list.number(code, site, direction)
        except Unparsed as fault:
            raise fault.at(batch.lines[rows[place]], codes.header) from None
    return numbers[index]


def exports_have_own_codes(batch: Batch) -> bool:
    """Return whether this is Larkspur's own column "direction", with one for each code."""
    codes, directions = batch.texts("meter_point_id"), batch.texts("direction")
    if simplified(directions.header) != "direction":
        return False
    exports = directions.matching("(?i)^export$")[directions.index]
    is_plain = directions.matching("(?i)^(import|export|)$").all()
    return bool(is_plain and not np.isin(codes.index[exports], codes.index[~exports]).any())


def skipped_rows(batch: Batch, meanings: Meanings) -> tuple[Flags, str]:
    """Return the rows that measure something other than import or export, and one's label."""
    tests: dict[str, Callable[[str], object]] = {
        "meter_channel": _REACTIVE_CHANNEL.fullmatch,
        "direction": lambda word: meanings.get(word) == words.SKIP,
    }
    skipped, label = np.zeros(len(batch), bool), ""
    for name in tests.keys() & batch.columns.keys():
        cells = batch.texts(name)
        rows = np.array([bool(tests[name](word)) for word in cells.values])[cells.index]
        if rows.any():
            skipped, label = skipped | rows, cells[int(rows.argmax())] or "(empty)"
    return skipped, label


def grade_of(word: str) -> int:
    return _known(words.grade_in(word), word)


def _known(grade: int | None, word: str) -> int:
    if grade is None:
        raise Unparsed(f"the quality is {quoted(word)}, expected actual or estimated", UnknownWord)
    return grade


def grades(batch: Batch, meanings: Meanings | None = None) -> Ints | int:
    """Return each row's grade, from a column of qualities or of answers to "estimated?"."""
    cells = batch.columns.get("quality") or batch.columns.get("estimated")
    if cells is None:
        return ACTUAL
    header = simplified(cells.header)
    # Ausgrid's "Row Quality" is NA for a day that is not actual.
    mapped = {"NA": "estimated"} if header == "rowquality" else {}
    mapped |= meanings or {}
    read = words.grade_of_flag if "estimate" in header else words.grade_in
    return cells.mapped(
        lambda word: words.GRADES[mapped[word]] if word in mapped else _known(read(word), word)
    )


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
    unit = known or words.unit_in(cells.values[0])
    others = [place for place, word in enumerate(cells.values) if words.unit_in(word) != unit]
    if unit is None or others:
        place = others[0] if unit else 0
        cause = "expected one of kWh, Wh, MWh, kW or W, the same in header, settings and rows"
        fault = Unparsed(f"the unit is {quoted(cells.values[place])}, {cause}", UnknownWord)
        raise fault.at(cells.line_of(place), cells.header)
    return unit


def _direction(word: str, meanings: Meanings) -> str:
    direction = meanings.get(word) or words.direction_in(word)
    if word and not direction:
        raise Unparsed(f"the direction is {quoted(word)}, expected import or export", UnknownWord)
    return direction


def _direction_of_channel(channel: str) -> str:
    is_export = _EXPORT_CHANNEL.fullmatch(channel.upper()) or re.search(words.EXPORT_WORDS, channel)
    return EXPORT if is_export else ""


def _require_category(word: str) -> None:
    """Refuse an unknown category, which would count as import though it may mean generation."""
    if word.upper() not in ("GC", "CL", "GG"):
        raise Unparsed(f"the category is {quoted(word)}, expected GC, CL or GG")


def _combined(index: Ints, cells: Cells) -> Ints:
    return index * len(cells.distinct) + cells.index

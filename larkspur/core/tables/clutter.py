"""Rows that hold no data: empty ones, rules, comments, totals and the header again."""

import re

import numpy as np

from larkspur.core.engine.halfhours import Flags
from larkspur.core.tables.cells import Cells

_EMPTY = r"^([-=_* ]{3,})?$"
_COMMENT = r"^#( |$)"
_TOTAL = r"(?i)^((grand |sub)?totals?|sum):?$"
_NUMBER_OR_EMPTY = r"^-?[\d., ]*$"


def clutter(first: Cells, wanted: list[Cells]) -> Flags:
    """Return the rows that are not data. `first` is the file's first column, wanted or not."""
    suspects = first.matching(f"{_EMPTY}|{_COMMENT}|{_TOTAL}|{_itself(first)}")
    if not suspects.any() and (wanted[0] is first or not wanted[0].matching(_EMPTY).any()):
        return np.zeros(len(first.index), bool)
    others = [cells for cells in wanted if cells is not first]
    empty = np.array([_rows(cells, _EMPTY) for cells in wanted])
    header_again = np.all([_rows(cells, _itself(cells)) for cells in wanted], axis=0)
    only_numbers = np.all([_rows(cells, _NUMBER_OR_EMPTY) for cells in others], axis=0)
    total = _rows(first, _TOTAL) & only_numbers & empty.any(axis=0)
    comment = _rows(first, _COMMENT) & empty.any(axis=0)
    return np.asarray(empty.all(axis=0) | header_again | total | comment)


def _itself(cells: Cells) -> str:
    spelt = re.sub(r"[^0-9A-Za-z]", ".", cells.header[:100])
    return f"^\ufeff?{spelt}$"


def _rows(cells: Cells, pattern: str) -> Flags:
    return cells.matching(pattern)[cells.index]

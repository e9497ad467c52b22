"""Telling apart, by row order, the two passes through the hour that the clocks repeat."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from larkspur.core.engine.columns import Columns
from larkspur.core.engine.halfhours import Ints
from larkspur.core.tables.cells import Cells
from larkspur.core.tables.stamps import Stamps

_SAME_NIGHT_SECONDS = 86_400


@dataclass(frozen=True, eq=False)
class _Repeated(Columns):
    series: Ints
    wall: Ints
    line: Ints


@dataclass(frozen=True)
class Passes:
    """The lines known to be in the first pass, and those known to be in the second, both sorted."""

    first: Ints
    second: Ints


def find_passes(batches: Iterable[tuple[Stamps, Cells]]) -> Passes:
    """Tell the two passes of a repeated hour apart.

    A series' night is settled when its stamps run with the file's and turn back exactly once,
    or when each comes twice in a row, the first pass first.
    """
    rows, forwards = _repeated_rows(batches)
    rows = rows[np.lexsort((rows.wall, rows.series))]
    begins = np.r_[True, (np.diff(rows.series) != 0) | (np.diff(rows.wall) > _SAME_NIGHT_SECONDS)]
    night = np.cumsum(begins) - 1
    rows = rows[np.lexsort((rows.line if forwards else -rows.line, night))]
    turns = np.r_[False, np.diff(rows.wall) <= 0] & ~begins
    settled = (np.bincount(night, turns) == 1)[night]
    turned = np.cumsum(turns)
    second = turned > turned[begins][night]
    step, place = np.diff(rows.wall, prepend=0), np.arange(len(rows))
    is_odd = (place - place[begins][night]) % 2 == 1
    unpaired = np.where(is_odd, step != 0, (step <= 0) & ~begins)
    paired = ((np.bincount(night, unpaired) == 0) & (np.bincount(night) % 2 == 0))[night]
    second, settled = np.where(paired, is_odd, second), settled | paired
    return Passes(np.sort(rows.line[settled & ~second]), np.sort(rows.line[settled & second]))


def _repeated_rows(batches: Iterable[tuple[Stamps, Cells]]) -> tuple[_Repeated, bool]:
    """Return the rows in repeated hours, and whether the file runs forwards in time."""
    numbers: dict[str, int] = {}
    found, steps, last = [], 0, np.empty(0, np.int64)
    for stamps, series in batches:
        steps += np.sign(np.diff(np.r_[last, stamps.wall])).sum()
        last = stamps.wall[-1:]
        named = series.only(stamps.repeated)
        ids = named.mapped(lambda name: numbers.setdefault(name, len(numbers)))
        found.append(_Repeated(ids, stamps.wall[stamps.repeated], named.lines))
    return _Repeated.join(found), steps >= 0

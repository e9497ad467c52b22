"""A temporary file that takes rows in any order and gives them back by their owner."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import IO, Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from larkspur.core.engine.columns import Columns
from larkspur.core.engine.halfhours import Ints

GROUP_ROWS = 100_000
Rows = TypeVar("Rows", bound=Columns)


@dataclass(frozen=True)
class _StoredColumn:
    """Kept as differences from its least value, in as few bytes as they need: often none."""

    offset: int
    least: Any
    narrow: np.dtype | None

    @classmethod
    def write(cls, file: IO[bytes], values: NDArray[Any]) -> "_StoredColumn":
        least, most, offset = values.min(), values.max(), file.seek(0, io.SEEK_END)
        if least == most:
            return cls(offset, least, None)
        narrow = np.min_scalar_type(most - least)
        file.write((values - least).astype(narrow).data)
        return cls(offset, least, narrow)

    def read(self, file: IO[bytes], first: int, end: int) -> NDArray[Any]:
        if self.narrow is None:
            return np.broadcast_to(self.least, end - first)
        file.seek(self.offset + first * self.narrow.itemsize)
        stored = np.frombuffer(file.read((end - first) * self.narrow.itemsize), self.narrow)
        return np.add(stored, self.least, dtype=self.least.dtype, casting="unsafe")


def _group_bounds(rows_by_owner: Ints) -> Ints:
    """Return the first owner of each group, and then the number of owners."""
    group = (np.cumsum(rows_by_owner) - rows_by_owner) // GROUP_ROWS
    return np.append(np.flatnonzero(np.diff(group, prepend=-1)), len(group))


class Spill(Generic[Rows]):
    """The column `owner` numbers, from 0, the meter points or sites that the rows belong to."""

    def __init__(self, file: IO[bytes], kind: type[Rows], owner: str) -> None:
        self._file, self._kind, self._owner = file, kind, owner
        self._pieces: list[tuple[int, dict[str, _StoredColumn]]] = []

    def add(self, piece: Rows) -> None:
        """Set aside a piece, which must be sorted by owner."""
        arrays = piece.arrays()
        columns = {name: _StoredColumn.write(self._file, arrays[name]) for name in arrays}
        self._pieces.append((len(piece), columns))

    def groups(self, rows_by_owner: Ints) -> Iterator[Rows]:
        """Yield all rows of some owners at a time. Each one's rows keep the file's order."""
        bounds = _group_bounds(rows_by_owner)
        cuts = [
            np.searchsorted(columns[self._owner].read(self._file, 0, length), bounds)
            for length, columns in self._pieces
        ]
        for firsts, ends in pairwise(np.array(cuts).T):
            if held := np.flatnonzero(ends > firsts).tolist():
                yield self._kind.join([self._read(p, firsts[p], ends[p]) for p in held])

    def _read(self, piece: int, first: int, end: int) -> Rows:
        _, columns = self._pieces[piece]
        return self._kind(**{name: columns[name].read(self._file, first, end) for name in columns})

"""Tables stored as one NumPy array per column."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from larkspur.core.engine.halfhours import Flags, Ints

_DAY_BITS = 20


@dataclass(frozen=True, eq=False)
class Columns:
    """Subclasses declare arrays of one length. Indexing picks the same rows from each."""

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    def __getitem__(self, rows: Ints | Flags | slice) -> Self:
        picked = np.arange(len(self))[rows]  # `take` is faster than indexing each column.
        return type(self)(**{name: array.take(picked, 0) for name, array in self.arrays().items()})

    def at(self, rows: Ints) -> Self:
        """Return these rows, with a row of zeros wherever `find` gave -1."""
        found = rows >= 0
        if found.all():
            return self[rows]
        picked = {}
        for name, array in self.arrays().items():
            picked[name] = np.zeros((len(rows), *array.shape[1:]), array.dtype)
            picked[name][found] = array[rows[found]]
        return type(self)(**picked)

    def differ_from(self, other: "Columns", ignoring: Container[str] = ()) -> Flags:
        """Return which rows differ from the other's, in any of this table's columns."""
        differs = np.zeros(len(self), bool)
        for name, array in self.arrays().items():
            if name not in ignoring:
                one, another = _equally_wide([array, getattr(other, name)])
                unequal = one != another
                differs |= unequal.any(axis=1) if unequal.ndim > 1 else unequal
        return differs

    def with_rows(self, rows: Ints | Flags, replacements: Self) -> Self:
        arrays = {}
        for name, array in self.arrays().items():
            arrays[name], new = _equally_wide([array.copy(), getattr(replacements, name)])
            arrays[name][rows] = new
        return type(self)(**arrays)

    @classmethod
    def join(cls, tables: Sequence[Self]) -> Self:
        parts = {name: [getattr(table, name) for table in tables] for name in tables[0].arrays()}
        return cls(**{name: np.concatenate(_equally_wide(each)) for name, each in parts.items()})


def _equally_wide(arrays: list[NDArray[Any]]) -> list[NDArray[Any]]:
    """Return these parts of one column, padded with zeros if they are matrices of unequal width."""
    widths = {array.shape[1] for array in arrays if array.ndim == 2}
    if len(widths) < 2:
        return arrays
    return [np.pad(array, [(0, 0), (0, max(widths) - array.shape[1])]) for array in arrays]


def day_keys(ids: Ints, days: Ints) -> Ints:
    """Return one sortable integer for a site or meter point and a day number."""
    return (ids << _DAY_BITS) | days


def split_keys(keys: Ints) -> tuple[Ints, Ints]:
    return keys >> _DAY_BITS, keys & ((1 << _DAY_BITS) - 1)


def every_key(ids: Ints, days: Ints) -> Ints:
    return day_keys(ids[:, None], days[None, :]).ravel()


def find(wanted: Ints, among: Ints) -> Ints:
    """Return the position of each wanted value, or -1."""
    if not len(among):
        return np.full(len(wanted), -1)
    order = np.argsort(among, kind="stable")
    position = order[np.searchsorted(among, wanted, sorter=order).clip(max=len(among) - 1)]
    return np.where(among[position] == wanted, position, -1)


def pairs(left: Ints, right: Ints) -> tuple[Ints, Ints]:
    """Return an equi-join: the positions of every pair of equal values, in the order of `left`."""
    order = np.argsort(right, kind="stable")
    first = np.searchsorted(right[order], left, side="left")
    matches = np.searchsorted(right[order], left, side="right") - first
    left_rows = np.repeat(np.arange(len(left)), matches)
    within = np.arange(len(left_rows)) - np.repeat(np.cumsum(matches) - matches, matches)
    return left_rows, order[first[left_rows] + within]


def ints(values: Any = ()) -> Ints:
    return (
        values.astype(np.int64) if isinstance(values, np.ndarray) else np.fromiter(values, np.int64)
    )

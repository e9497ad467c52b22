"""Tables stored as one NumPy array per column."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from larkspur.core.engine.halfhours import Flags, Ints

_DAY_BITS = 20


@dataclass(frozen=True, eq=False)
class Columns:
    """Subclasses declare arrays of one length. Indexing picks the same rows from each."""

    @property
    def _names(self) -> list[str]:
        table: Any = type(self)
        return _column_names(table)

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {name: getattr(self, name) for name in self._names}

    def __len__(self) -> int:
        return len(getattr(self, self._names[0]))

    def __getitem__(self, rows: Ints | Flags | slice) -> Self:
        picked = np.arange(len(self))[rows]  # `take` is faster than indexing each column.
        return type(self)(**{name: array.take(picked, 0) for name, array in self.arrays().items()})

    def where(self, rows: Flags) -> Self:
        """Return these rows, for reading only: if that is all of them, nothing is copied."""
        return self if rows.all() else self[rows]

    def at(self, rows: Ints) -> Self:
        """Return these rows, with a row of zeros wherever `find` gave -1."""
        found = rows >= 0
        if found.all():
            return self[rows]
        picked, places = {}, np.flatnonzero(found)
        rows = rows[places]
        for name, array in self.arrays().items():
            picked[name] = np.zeros((len(found), *array.shape[1:]), array.dtype)
            picked[name][places] = array.take(rows, 0)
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


@cache
def _column_names(table: Any) -> list[str]:
    return [field.name for field in fields(table)]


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


def distinct(values: Ints) -> Ints:
    """Return the values in order, each once. `np.unique` hashes them, and is many times slower."""
    values = np.sort(values, axis=None, kind="stable")
    return np.concatenate([values[:1], values[1:][values[1:] != values[:-1]]])


def find(wanted: Ints, among: Ints) -> Ints:
    """Return the first position of each wanted value, or -1."""
    if not len(among):
        return np.full(len(wanted), -1)
    order = np.argsort(among, kind="stable")
    in_order = among.take(order)
    if np.array_equal(wanted, among) and (in_order[1:] != in_order[:-1]).all():
        return np.arange(len(wanted))
    place = np.searchsorted(in_order, wanted)
    found = in_order.take(place, mode="clip") == wanted
    return np.where(found, order.take(place, mode="clip"), -1)


def is_among(wanted: Ints, among: Ints) -> Flags:
    """Return which values are among the others. For `day_keys` it is faster than `np.isin`."""
    return find(wanted, among) >= 0


def pairs(left: Ints, right: Ints) -> tuple[Ints, Ints]:
    """Return an equi-join: the positions of every pair of equal values, in the order of `left`."""
    if not len(left) or not len(right):
        return ints(), ints()
    order = np.argsort(right, kind="stable")
    in_order = right.take(order)
    bounds = np.flatnonzero(np.concatenate([[True], in_order[1:] != in_order[:-1], [True]]))
    values = in_order.take(bounds[:-1])
    run = np.searchsorted(values[:-1], left)
    found = values.take(run) == left
    if len(values) == len(right):
        left_rows = np.flatnonzero(found)
        return left_rows, order.take(run.take(left_rows))
    matches = np.diff(bounds).take(run) * found
    left_rows = np.repeat(np.arange(len(left)), matches)
    offsets = bounds.take(run) - (np.cumsum(matches) - matches)
    return left_rows, order.take(offsets.take(left_rows) + np.arange(len(left_rows)))


def ints(values: Any = ()) -> Ints:
    return (
        values.astype(np.int64) if isinstance(values, np.ndarray) else np.fromiter(values, np.int64)
    )

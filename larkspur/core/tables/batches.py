"""Typed values from a table's rows: a batch at a time in arrays, or a row at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Protocol, TypeVar

import numpy as np

from larkspur.core.engine.halfhours import Flags, Ints, day_number
from larkspur.core.tables.cells import Cells
from larkspur.core.tables.codes import unrounded
from larkspur.core.tables.numbers import Amounts, NumberReader
from larkspur.core.tables.refusals import AmbiguousTime, BadValue, SkippedTime, Unparsed, quoted
from larkspur.core.tables.repeats import Passes
from larkspur.core.tables.stamps import StampReader, Stamps

T = TypeVar("T")
_LARGEST_INTEGER = 10**18
_MISSING = "the value is missing"


class WholeTable(Protocol):
    """What a batch asks of its table, since only the whole file settles how some values read."""

    numbers: NumberReader
    stamps: StampReader
    dated_by: dict[str, str]

    def has(self, name: str) -> bool: ...

    def settle_decimal_mark(self, cells: Cells, names: Sequence[str]) -> None: ...

    def passes(self, name: str, series: tuple[str, ...], ends: bool) -> Passes: ...


@dataclass(frozen=True, eq=False)
class Batch:
    """Some thousands of rows. Each method gives a value per row, or refuses the first bad one."""

    table: WholeTable
    lines: Ints
    columns: dict[str, Cells] = field(repr=False)

    def __len__(self) -> int:
        return len(self.lines)

    def only(self, rows: Flags) -> "Batch":
        columns = {name: cells.only(rows) for name, cells in self.columns.items()}
        return Batch(self.table, self.lines[rows], columns)

    def texts(self, name: str) -> Cells:
        """Return a column's texts, which are empty if the file lacks the column."""
        return self.columns.get(name) or Cells.blank(name, self.lines)

    def amounts(self, name: str, shift: int = 0) -> Amounts:
        """Return unrounded numbers times ten to the power of `shift`. Some may be absent."""
        self.table.settle_decimal_mark(self.texts(name), [name])
        return self.table.numbers.amounts(self.texts(name), shift)

    def micros(self, name: str) -> Ints:
        """Return the numbers in millionths, rounded half up."""
        amounts, cells = self.amounts(name), self.texts(name)
        if not amounts.present.all():
            raise cells.refusal(cells.index[amounts.present.argmin()], _MISSING)
        return amounts.rounded()

    def days(self, name: str) -> Ints:
        """Return the dates as day numbers."""
        return self.texts(name).mapped(lambda text: day_number(self.table.stamps.day(text)))

    def stamps(self, name: str, *, ends: bool = False) -> Stamps:
        cells = self.texts(name)
        return self.table.stamps.stamps(cells, ends=ends)[cells.index]

    def instants(self, name: str, *, series: tuple[str, ...] = (), ends: bool = False) -> Ints:
        """Return seconds since 1970. The `series` columns say which rows follow each other."""
        stamps = self.stamps(name, ends=ends)
        if stamps.skipped.any():
            raise self._clock_refusal(SkippedTime, name, int(stamps.skipped.argmax()))
        if not stamps.repeated.any():
            return stamps.early
        passes = self.table.passes(name, series, ends)
        first, second = _among(self.lines, passes.first), _among(self.lines, passes.second)
        if (unsettled := stamps.repeated & ~first & ~second & self.stamps(name).repeated).any():
            raise self._clock_refusal(AmbiguousTime, name, int(unsettled.argmax()))
        return np.where(first, stamps.early, stamps.late)

    def _clock_refusal(self, refusal: type[BadValue], name: str, row: int) -> BadValue:
        cells = self.texts(name)
        fault = Unparsed(quoted(cells[row]), refusal, zone=self.table.stamps.zone)
        return fault.at(self.lines[row], cells.header)


@dataclass(frozen=True)
class Row:
    """Only `text` and `code` accept an empty cell, so ask `has` first where one may be."""

    _batch: Batch
    _row: int

    @property
    def line(self) -> int:
        return int(self._batch.lines[self._row])

    def has(self, name: str) -> bool:
        return bool(self.text(name))

    def text(self, name: str) -> str:
        return self._batch.columns[name][self._row] if name in self._batch.columns else ""

    def code(self, name: str) -> str:
        """Return the text of a code, refusing one that a spreadsheet has rounded."""
        return self._parsed(name, unrounded)

    def decimal(self, name: str) -> Decimal:
        table = self._batch.table
        if "." in self.text(name) or "," in self.text(name):
            table.settle_decimal_mark(self._batch.texts(name), [name])
        number = self._parsed(name, table.numbers.decimal)
        if number is None:
            raise self.refusal(name, _MISSING)
        return number

    def integer(self, name: str) -> int:
        number = self.decimal(name)
        if number.copy_abs() > _LARGEST_INTEGER or number != int(number):
            raise self.refusal(
                name, f"{quoted(self.text(name))} is not a whole number of up to 18 digits"
            )
        return int(number)

    def day(self, name: str) -> date:
        return self._parsed(name, self._batch.table.stamps.day)

    def instant(self, name: str, *, series: tuple[str, ...] = ()) -> datetime:
        """Return the instant in UTC."""
        _, early, late = self._parsed(
            name, lambda text: self._batch.table.stamps.instants(text, False)
        )
        if early != late:
            here = np.arange(len(self._batch)) == self._row
            alone = Batch(
                self._batch.table,
                self._batch.lines[here],
                {name: self._batch.texts(name).only(here)},
            )
            early = int(alone.instants(name, series=series)[0])
        return datetime.fromtimestamp(early, UTC)

    def refusal(self, name: str, cause: str) -> BadValue:
        """Return a refusal about one of this row's values."""
        return Unparsed(cause).at(self.line, self._batch.texts(name).header)

    def _parsed(self, name: str, parse: Callable[[str], T]) -> T:
        try:
            return parse(self.text(name))
        except Unparsed as fault:
            raise fault.at(self.line, self._batch.texts(name).header) from None


def _among(lines: Ints, sorted_lines: Ints) -> np.ndarray:
    return np.searchsorted(sorted_lines, lines, "right") > np.searchsorted(
        sorted_lines, lines, "left"
    )

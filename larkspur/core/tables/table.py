"""A table whose header has been found, to be read from the top as often as needed."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import reduce
from typing import IO

from larkspur.core.tables.batches import Batch, Row
from larkspur.core.tables.cells import Cells
from larkspur.core.tables.clutter import clutter
from larkspur.core.tables.headers import Column, Header, find_header
from larkspur.core.tables.numbers import NumberReader
from larkspur.core.tables.options import TableOptions
from larkspur.core.tables.repeats import Passes, find_passes
from larkspur.core.tables.splitting import split
from larkspur.core.tables.stamps import StampReader
from larkspur.core.tables.uploads import Upload

_MIDNIGHT = "[ T]0?0:00(:00)?$"


@contextmanager
def read_table(
    stream: IO[bytes], columns: Sequence[Column], options: TableOptions | None = None
) -> Iterator["Table"]:
    """Open a seekable file as a table. `UnreadableFile` may be raised on entry, or by any row."""
    options = options or TableOptions()
    with ExitStack() as stack:
        yield Table(
            *find_header(Upload(stream, options.encoding), columns, options, stack), options
        )


class Table:
    """`places` says where each column is. `dated_by` pairs a column of times with one of dates.

    `also_read` places columns that batches carry, but that don't decide which rows are data.
    """

    def __init__(self, header: Header, places: dict[str, int], options: TableOptions) -> None:
        self.header, self.places = header, places
        self.dated_by: dict[str, str] = {}
        self.also_read: dict[str, int] = {}
        self.numbers = NumberReader(
            options.decimal_mark, usual="," if header.separator == ";" else "."
        )
        self.stamps = StampReader(
            options.zone, options.date_order, lambda: self._whole(list(self.places))
        )
        self._passes: dict[tuple[str, tuple[str, ...], bool], Passes] = {}

    def has(self, name: str) -> bool:
        return name in self.places

    def header_of(self, name: str) -> str:
        """Return the column's header as the file spells it."""
        return self.header.cells[self.places[name]] if self.has(name) else ""

    @property
    def ignored_columns(self) -> list[str]:
        """Return the headers, as the file spells them, of the columns that were not asked for."""
        return self.columns_other_than(self.places)

    def columns_other_than(self, names: Iterable[str]) -> list[str]:
        """Return the headers of all other columns, for a reader that uses only some it asked for.

        A column without a header is named by its place, if the first rows have values in it.
        """
        used = {self.places[name] for name in names if self.has(name)}
        return [
            cell or f"column {place + 1} (no header)"
            for place, cell in enumerate(self.header.cells)
            if place not in used and (cell or place in self.header.filled_below)
        ]

    def rows(self) -> Iterator[Row]:
        return (Row(batch, row) for batch in self.batches() for row in range(len(batch)))

    def batches(self) -> Iterator[Batch]:
        places = self.also_read | self.places
        for lines, texts in split(self.header, sorted({0, *places.values()})):
            cells = {
                place: Cells.of(self.header.cells[place], texts[place], lines) for place in texts
            }
            columns = {name: cells[place] for name, place in places.items()}
            wanted = [columns[name] for name in self.places] or [cells[0]]
            if (skipped := clutter(cells[0], wanted)).any():
                lines, columns = (
                    lines[~skipped],
                    {name: c.only(~skipped) for name, c in columns.items()},
                )
            columns |= {
                times: columns[times].after(columns[dates].without(_MIDNIGHT))
                for times, dates in self.dated_by.items()
            }
            if len(lines):
                yield Batch(self, lines, columns)

    def settle_decimal_mark(self, cells: Cells, names: Sequence[str]) -> None:
        self.numbers.settle(cells, lambda: self._whole(names))

    def passes(self, name: str, series: tuple[str, ...], ends: bool) -> Passes:
        if (name, series, ends) not in self._passes:
            self._passes[name, series, ends] = find_passes(
                (
                    batch.stamps(name, ends=ends),
                    reduce(Cells.after, map(batch.texts, series or ("",))),
                )
                for batch in self.batches()
            )
        return self._passes[name, series, ends]

    def _whole(self, names: Sequence[str]) -> Iterator[Cells]:
        return (batch.texts(name) for batch in self.batches() for name in names)

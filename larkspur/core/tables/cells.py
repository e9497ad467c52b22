"""A column of text stored as its distinct values, so that each is parsed once.

pyarrow is imported where it is used, since most processes never read a file.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from larkspur.core.engine.halfhours import Flags, Ints
from larkspur.core.tables.refusals import BadValue, Unparsed

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Cells:
    """Row `r` holds `values[index[r]]`, stripped, and is on line `lines[r]`.

    `distinct` is the Arrow array of the values, in order of first appearance. Two may be equal
    where the file padded them differently.
    """

    header: str
    distinct: Any
    index: Ints
    lines: Ints

    @classmethod
    def of(cls, header: str, texts: Any, lines: Ints) -> "Cells":
        """Build a column from a list or an Arrow array of strings."""
        import pyarrow as pa
        import pyarrow.compute as pc

        encoded = pc.dictionary_encode(
            pa.array(texts, pa.string()) if isinstance(texts, list) else texts
        )
        index = encoded.indices.to_numpy().astype(np.int64)
        return cls(header, pc.utf8_trim_whitespace(encoded.dictionary), index, lines)

    @classmethod
    def blank(cls, header: str, lines: Ints) -> "Cells":
        return cls(
            header, cls.of(header, [""], lines).distinct, np.zeros(len(lines), np.int64), lines
        )

    @cached_property
    def values(self) -> list[str]:
        return list(self.distinct.to_pylist())

    def __getitem__(self, row: int) -> str:
        return self.values[self.index[row]]

    def at(self, rows: Ints) -> list[str]:
        return list(self.distinct.take(self.index[rows]).to_pylist())

    def without(self, pattern: str) -> "Cells":
        """Return the column with every match of a regular expression taken out."""
        import pyarrow.compute as pc

        return replace(self, distinct=pc.replace_substring_regex(self.distinct, pattern, ""))

    def only(self, rows: Flags) -> "Cells":
        return Cells.of(self.header, self.distinct.take(self.index[rows]), self.lines[rows])

    def after(self, other: "Cells") -> "Cells":
        """Return each row's text with the other column's, and a space, before it."""
        import pyarrow.compute as pc

        joined = pc.binary_join_element_wise(
            other.distinct.take(other.index), self.distinct.take(self.index), " "
        )
        return Cells.of(self.header, joined, self.lines)

    def matching(self, pattern: str) -> Flags:
        """Return which of the distinct values match this regular expression."""
        import pyarrow.compute as pc

        return np.asarray(pc.match_substring_regex(self.distinct, pattern))

    def parsed(self, parse: Callable[[str], T], places: Sequence[int] | None = None) -> list[T]:
        """Parse each distinct value, or those at `places`. The parser may raise `Unparsed`."""
        results = []
        for place in range(len(self.values)) if places is None else places:
            try:
                results.append(parse(self.values[place]))
            except Unparsed as fault:
                raise fault.at(self.line_of(place), self.header) from None
        return results

    def mapped(self, parse: Callable[[str], int]) -> Ints:
        """Return an integer for each row."""
        return np.array(self.parsed(parse), np.int64)[self.index]

    def line_of(self, place: int) -> int:
        return int(self.lines[np.argmax(self.index == place)])

    def refusal(self, place: int, cause: str) -> BadValue:
        """Return a refusal about `values[place]`, naming the first line that holds it."""
        return Unparsed(cause).at(self.line_of(place), self.header)

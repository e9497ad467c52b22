"""Everything that a document says, as plain data that can be stored and drawn later.

A part is the name of a block in `blocks`, followed by its arguments.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

Part: TypeAlias = list[Any]


@dataclass(frozen=True)
class Content:
    """`to` are the lines of the address, and `reference` those opposite it: a number, a date."""

    title: str
    parts: Sequence[Part]
    to: Sequence[str] = ()
    reference: Sequence[str] = ()


def text(words: object) -> Part:
    return ["text", str(words)]


def heading(words: str) -> Part:
    return ["heading", words]


def small(words: str) -> Part:
    return ["small", words]


def note(words: str) -> Part:
    """Return a tinted call-out, for what the reader must not miss."""
    return ["note", words]


def facts(pairs: Iterable[tuple[str, object]]) -> Part:
    return ["facts", _as_text(pairs)]


def table(
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    widths: Sequence[int],
    figures: Collection[int] = (),
    totals: Iterable[Sequence[object]] = (),
) -> Part:
    """`widths` are shares of the page. Columns numbered in `figures` are set to the right."""
    return ["table", list(header), _as_text(rows), list(widths), list(figures), _as_text(totals)]


def _as_text(rows: Iterable[Sequence[object]]) -> list[list[str]]:
    return [list(map(str, row)) for row in rows]

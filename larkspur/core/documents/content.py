"""Everything that a document says, as plain data that can be stored and drawn later.

A part is a name that the document's layout knows, followed by its arguments.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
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


def title(words: str) -> Part:
    return ["title", words]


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


def figures(pairs: Iterable[tuple[str, object]]) -> Part:
    """Return a row of large figures, each under its label."""
    return ["figures", _as_text(pairs)]


def amount(label: str, figure: str, beneath: str, pairs: Iterable[tuple[str, object]]) -> Part:
    """Return the figure that matters most, in a box, with some facts beside it."""
    return ["amount", label, figure, beneath, _as_text(pairs)]


def usage_chart(
    labels: Mapping[int, str],
    kwh: Sequence[float],
    estimated: Sequence[int],
    last_year: float | None,
) -> Part:
    """Return a bar for each day. `labels` and `estimated` go by position from 0.

    `last_year` is a daily average.
    """
    return ["usage_chart", list(labels.items()), kwh, estimated, last_year]


def totals(pairs: Iterable[tuple[str, object]]) -> Part:
    """Return amounts that are summed under a table. The last one is the total."""
    return ["totals", _as_text(pairs)]


def together(parts: Iterable[Part]) -> Part:
    """Return parts that stay on one page if they fit on one."""
    return ["together", list(parts)]


def new_page() -> Part:
    return ["new_page"]


def how_to_pay(reference: str) -> Part:
    """Return the letterhead's ways to pay, with this reference."""
    return ["how_to_pay", reference]


def contacts() -> Part:
    """Return whom to call, if the letterhead names anyone."""
    return ["contacts"]


def message() -> Part:
    """Return the letterhead's message to all customers, if it has one."""
    return ["message"]


def _as_text(rows: Iterable[Sequence[object]]) -> list[list[str]]:
    return [list(map(str, row)) for row in rows]

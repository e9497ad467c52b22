"""A plan's terms as a table: a row for each figure, and a column for each first day."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from larkspur.core.web import formats
from tariffs.figures import FIGURES, Unit

_SHOWN: dict[Unit, Callable[[Any], str]] = {
    Unit.MONEY: formats.money,
    Unit.FRACTION: lambda rate: f"{formats.number(rate * 100)}%",
    Unit.FACTOR: formats.number,
    Unit.KW: formats.kw,
}
_ROWS: list[tuple[str, str, Callable[[Any], Any]]] = [
    ("Calendar", "calendar", lambda calendar: calendar),
    *(
        (f"{each.label}, per {each.per}" if each.per else each.label, name, _SHOWN[each.unit])
        for name, each in FIGURES.items()
    ),
    ("Sites above it move to", "moves_to", lambda plan: plan or formats.NOTHING),
]


@dataclass(frozen=True)
class Cell:
    value: Any
    changed: bool


def term_sheet(versions: Sequence[Any]) -> dict[str, Any]:
    """Return a plan's terms as a table, newest first, marking each figure that changed."""
    rows = []
    for label, name, show in _ROWS:
        values = [show(getattr(version, name)) for version in versions]
        cells = [
            Cell(new, new != old) for old, new in zip(values[:1] + values, values, strict=False)
        ]
        rows.append((label, cells[::-1]))
    return {"versions": versions[::-1], "rows": rows}

"""What a document is made of. Every string is set as it stands, with its line breaks."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import TypeAlias
from xml.sax.saxutils import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, Paragraph, Table

from larkspur.core.documents import styles

Block: TypeAlias = Flowable

FLUSH = [
    ("VALIGN", (0, 0), (-1, -1), "TOP"),
    ("LEFTPADDING", (0, 0), (0, -1), 0),
    ("RIGHTPADDING", (-1, 0), (-1, -1), 0),
]
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def text(words: object, style: ParagraphStyle = styles.TEXT) -> Block:
    return Paragraph(escape(_CONTROLS.sub(" ", str(words))).replace("\n", "<br/>"), style)


def heading(words: str) -> Block:
    return text(words, styles.HEADING)


def small(words: str) -> Block:
    return text(words, styles.SMALL)


def note(words: str) -> Block:
    """A tinted call-out, for what the reader must not miss."""
    padding = [(f"{side}PADDING", (0, 0), (0, 0), 9) for side in ("TOP", "BOTTOM", "LEFT", "RIGHT")]
    look = [("BACKGROUND", (0, 0), (0, 0), styles.TINT), *padding]
    return grid([[text(words)]], [1], look)


def facts(pairs: Iterable[tuple[str, object]]) -> Block:
    label = styles.CELL.clone("label", textColor=styles.GREY)
    rows = [[text(name, label), text(value, styles.CELL)] for name, value in pairs]
    return grid(rows, [1, 2], FLUSH)


def table(
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    widths: Sequence[int],
    figures: Collection[int] = (),
    totals: Iterable[Sequence[object]] = (),
) -> Block:
    """`widths` are shares of the page. Columns numbered in `figures` are set to the right."""

    def set_in(style: ParagraphStyle, some: Iterable[Sequence[object]]) -> list[list[Block]]:
        looks = [styles.right(style) if n in figures else style for n in range(len(widths))]
        return [[text(*pair) for pair in zip(row, looks, strict=True)] for row in some]

    cells = set_in(styles.SMALL, [header]) + set_in(styles.CELL, rows)
    rules = ("LINEBELOW", (0, 0), (-1, len(cells) - 1), 0.5, styles.RULE)
    return grid(cells + set_in(styles.STRONG, totals), widths, [*FLUSH, rules], repeated=1)


def grid(
    cells: list[list[Block]], widths: Sequence[int], look: Sequence[object], repeated: int = 0
) -> Block:
    return Table(
        cells,
        [styles.WIDTH * share / sum(widths) for share in widths],
        style=[("FONTNAME", (0, 0), (-1, -1), styles.REGULAR), *look],
        repeatRows=repeated,
        splitInRow=1,
        spaceAfter=10,
    )

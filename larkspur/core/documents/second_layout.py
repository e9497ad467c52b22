"""The layout of documents since release 1.0.0. Issued documents cite it, so it never changes.

Each method of `_Parts` draws the part of `content` that has its name.
"""

from collections.abc import Collection, Sequence
from functools import partial
from io import BytesIO
from typing import Any

from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.shapes import Drawing, Line, Rect, String
from reportlab.lib.colors import HexColor, white
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Frame,
    Image,
    KeepTogether,
    PageBreak,
    PageTemplate,
    Spacer,
    Table,
)

from larkspur.core.documents import styles
from larkspur.core.documents.blocks import FLUSH, Block, grid
from larkspur.core.documents.content import Content, Part
from larkspur.core.documents.letterhead import Letterhead
from larkspur.core.documents.scripts import paragraph

Rows = Sequence[Sequence[str]]

_AMBER = HexColor("#d97706")
_HEADING = styles.HEADING.clone("spaced-heading", spaceBefore=17)
_LABEL = styles.CELL.clone("label", textColor=styles.GREY)
_REMARK = styles.SMALL.clone("remark", fontSize=7.5, leading=10, spaceAfter=0)
_FIGURE = styles.STRONG.clone("figure", fontSize=12, leading=16)
_ON_ACCENT = styles.CELL.clone("on-accent", textColor=white, fontSize=10, leading=14)
_AMOUNT = styles.STRONG.clone("amount", textColor=white, fontSize=21, leading=28)
_AMOUNT_WIDTH, _CHART_HEIGHT = 174, 135
# A note is kept on one page, unless it might not fit on any.
_LONGEST_WHOLE_NOTE = 1000


def draw(content: Content, letterhead: Letterhead, logo: bytes | None = None) -> bytes:
    file, margin = BytesIO(), styles.MARGIN
    frame = Frame(margin, margin, styles.WIDTH, A4[1] - 2 * margin, 0, 0, 0, 0)
    footer = partial(_footer, letterhead, content.title)
    document = BaseDocTemplate(
        file,
        pagesize=A4,
        pageTemplates=[PageTemplate(frames=[frame], onPage=footer)],
        title=content.title,
        author=letterhead.name,
        creator="Larkspur",
        lang="en",
        initialFontName=styles.REGULAR,
        invariant=True,
    )
    title = paragraph(content.title, styles.TITLE)
    body = _Parts(letterhead).drawn(content.parts)
    document.build([*_head(content, letterhead, logo), title, *body])
    return file.getvalue()


def _head(content: Content, letterhead: Letterhead, logo: bytes | None) -> list[Block]:
    mark = paragraph(letterhead.name, styles.RETAILER)
    details = list(letterhead.details)
    if logo:
        mark = Image(BytesIO(logo), 60 * mm, 16 * mm, kind="proportional", hAlign="LEFT")
        details.insert(0, letterhead.name)
    sender = [mark, paragraph("\n".join(details), styles.right(styles.SMALL))]
    recipient = [
        paragraph("\n".join(filter(None, content.to)), styles.TEXT),
        paragraph("\n".join(content.reference), styles.right(styles.TEXT)),
    ]
    rule = ("LINEBELOW", (0, 0), (-1, 0), 1, styles.ACCENT)
    return [
        grid([sender], [1, 1], [*FLUSH, rule, ("BOTTOMPADDING", (0, 0), (-1, 0), 10)]),
        Spacer(0, 14),
        grid([recipient], [3, 2], FLUSH),
        Spacer(0, 14),
    ]


def _footer(letterhead: Letterhead, title: str, canvas: Canvas, document: BaseDocTemplate) -> None:
    origin = "Made in a sandbox: not a real document" if letterhead.sandbox else letterhead.name
    page = f"Page {document.page}" if document.page == 1 else f"{title}, page {document.page}"
    for words, style, left in ((origin, _REMARK, 0), (page, styles.right(_REMARK), 0.5)):
        drawn = paragraph(words, style)
        _, height = drawn.wrap(styles.WIDTH / 2, styles.MARGIN)
        drawn.drawOn(canvas, styles.MARGIN + left * styles.WIDTH, styles.MARGIN * 0.7 - height)


def _padded(points: int) -> list[tuple[Any, ...]]:
    sides = ("TOP", "BOTTOM", "LEFT", "RIGHT")
    return [(f"{side}PADDING", (0, 0), (-1, -1), points) for side in sides]


class _Parts:
    def __init__(self, letterhead: Letterhead) -> None:
        self.letterhead = letterhead

    def drawn(self, parts: Sequence[Part]) -> list[Block]:
        blocks = (getattr(self, name)(*arguments) for name, *arguments in parts)
        return [block for block in blocks if block is not None]

    def text(self, words: str) -> Block:
        return paragraph(words, styles.TEXT)

    def title(self, words: str) -> Block:
        return paragraph(words, styles.TITLE)

    def heading(self, words: str) -> Block:
        return paragraph(words, _HEADING)

    def small(self, words: str) -> Block:
        return paragraph(words, styles.SMALL)

    def new_page(self) -> Block:
        return PageBreak()

    def together(self, parts: Sequence[Part]) -> Block:
        return KeepTogether(self.drawn(parts))

    def note(self, words: str) -> Block:
        look = [("BACKGROUND", (0, 0), (0, 0), styles.TINT), *_padded(9)]
        note = grid([[self.text(words)]], [1], look)
        note.splitInRow = len(words) > _LONGEST_WHOLE_NOTE or words.count("\n") > 30
        return note

    def facts(self, pairs: Rows) -> Block:
        rows = [[paragraph(name, _LABEL), paragraph(value, styles.CELL)] for name, value in pairs]
        return grid(rows, [1, 2], FLUSH)

    def figures(self, pairs: Rows) -> Block:
        cells: Any = [[paragraph(name, _LABEL), paragraph(value, _FIGURE)] for name, value in pairs]
        return grid([cells], [1] * len(pairs), FLUSH)

    def amount(self, label: str, figure: str, beneath: str, pairs: Rows) -> Block:
        rows = [[paragraph(name, _LABEL), paragraph(value, styles.CELL)] for name, value in pairs]
        facts = Table(
            rows, ["36%", "64%"], style=[("FONTNAME", (0, 0), (-1, -1), styles.REGULAR), *FLUSH]
        )
        fitting = min(_AMOUNT.fontSize, _AMOUNT_WIDTH / stringWidth(figure, styles.BOLD, 1))
        looks = (_ON_ACCENT, _AMOUNT.clone("fitting", fontSize=fitting), _ON_ACCENT)
        lines = zip((label, figure, beneath), looks, strict=True)
        box: Any = [paragraph(words, style) for words, style in lines]
        look = [
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            ("BACKGROUND", (0, 0), (0, 0), styles.ACCENT),
            ("BACKGROUND", (1, 0), (1, 0), styles.TINT),
            *_padded(13),
        ]
        return Table(
            [[box, facts]],
            [styles.WIDTH * 0.42, styles.WIDTH * 0.58],
            style=[("FONTNAME", (0, 0), (-1, -1), styles.REGULAR), *look],
            spaceAfter=12,
        )

    def how_to_pay(self, reference: str) -> Block:
        ways = [self.text(self.letterhead.how_to_pay)] if self.letterhead.how_to_pay else []
        quoted = self.figures([["Quote this reference with your payment", reference]])
        return KeepTogether([self.heading("How to pay"), *ways, quoted])

    def contacts(self) -> Block | None:
        if not (contacts := self.letterhead.contacts):
            return None
        cells: Any = [
            [paragraph(why, styles.STRONG), paragraph(who, styles.CELL)] for why, who in contacts
        ]
        pairs = [[*cells[n : n + 2], ""][:2] for n in range(0, len(cells), 2)]
        look = [*FLUSH, ("BOTTOMPADDING", (0, 0), (-1, -1), 6)]
        return KeepTogether([self.heading("Need help?"), grid(pairs, [1, 1], look)])

    def message(self) -> Block | None:
        return self.note(self.letterhead.message) if self.letterhead.message else None

    def table(
        self,
        header: Sequence[str],
        rows: Rows,
        widths: Sequence[int],
        figures: Collection[int],
        totals: Rows,
    ) -> Block:
        def set_in(style: Any, some: Rows) -> list[list[Any]]:
            return [
                [_cell(words, style, n in figures) for n, words in enumerate(row)] for row in some
            ]

        headed = set_in(styles.SMALL, [header] if any(header) else [])
        cells = headed + set_in(styles.CELL, rows)
        rules = ("LINEBELOW", (0, 0), (-1, len(cells) - 1), 0.5, styles.RULE)
        look = [*FLUSH, rules] if cells else FLUSH
        return grid(cells + set_in(styles.STRONG, totals), widths, look, repeated=len(headed))

    def totals(self, pairs: Rows) -> Block:
        looks = [*[styles.CELL] * (len(pairs) - 1), _FIGURE]
        cells = [
            [self.text(""), paragraph(name, look), paragraph(amount, styles.right(look))]
            for (name, amount), look in zip(pairs, looks, strict=True)
        ]
        rule = ("LINEABOVE", (1, -1), (-1, -1), 1, styles.ACCENT)
        return KeepTogether([grid(cells, [9, 7, 7], [*FLUSH, rule])])

    def usage_chart(
        self,
        labels: Sequence[tuple[int, str]],
        kwh: Sequence[float],
        estimated: Sequence[int],
        last_year: float | None,
    ) -> Block:
        drawing, bars = (
            Drawing(styles.WIDTH, _CHART_HEIGHT + 8, initialFontName=styles.REGULAR),
            VerticalBarChart(),
        )
        bars.x, bars.y, bars.width, bars.height = 34, 34, styles.WIDTH - 40, _CHART_HEIGHT - 40
        bars.data, bars.groupSpacing, bars.barWidth = [list(kwh)], 2, 8
        bars.bars[0].fillColor, bars.bars.strokeColor = styles.ACCENT, None
        for position in estimated:
            bars.bars[0, position].fillColor = white
            bars.bars[0, position].strokeColor = styles.ACCENT
            bars.bars[0, position].strokeWidth = 0.6
        bars.categoryAxis.categoryNames = [dict(labels).get(n, "") for n in range(len(kwh))]
        bars.categoryAxis.visibleTicks = bars.valueAxis.visibleTicks = False
        bars.valueAxis.valueMin, bars.valueAxis.valueMax = 0, max(*kwh, last_year or 0, 1) * 1.05
        bars.valueAxis.visibleGrid, bars.valueAxis.visibleAxis = True, False
        bars.valueAxis.gridStrokeColor = bars.categoryAxis.strokeColor = styles.RULE
        for axis in (bars.categoryAxis, bars.valueAxis):
            axis.labels.fontName, axis.labels.fontSize = styles.REGULAR, 7
            axis.labels.fillColor = styles.GREY
        drawing.add(bars)
        key = [(Rect(0, 4, 7, 7, fillColor=styles.ACCENT, strokeColor=None), "kWh each day")]
        if estimated:
            key.append((Rect(0, 4, 7, 7, fillColor=white, strokeColor=styles.ACCENT), "Estimated"))
        if last_year is not None:
            level = bars.y + bars.height * last_year / bars.valueAxis.valueMax
            drawing.add(
                Line(bars.x, level, bars.x + bars.width, level, strokeColor=_AMBER, strokeWidth=1.5)
            )
            key.append(
                (
                    Rect(0, 6.5, 7, 1.5, fillColor=_AMBER, strokeColor=None),
                    "Daily average in the same period last year",
                )
            )
        for place, (swatch, words) in enumerate(key):
            swatch.x = bars.x + 90 * place
            drawing.add(swatch)
            drawing.add(
                String(
                    swatch.x + 11,
                    5,
                    words,
                    fontName=styles.REGULAR,
                    fontSize=7.5,
                    fillColor=styles.GREY,
                )
            )
        drawing.translate(0, 8)
        return drawing


def _cell(words: str, style: Any, is_figure: bool) -> list[Block]:
    """Return a table's cell. Lines after its first are a remark, in small print."""
    first, _, remark = words.partition("\n")
    looks = [styles.right(look) if is_figure else look for look in (style, _REMARK)]
    return [paragraph(first, looks[0]), *([paragraph(remark, looks[1])] if remark else [])]

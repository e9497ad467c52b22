"""The look of every document."""

from pathlib import Path

from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
for _font in (REGULAR, BOLD):
    pdfmetrics.registerFont(TTFont(_font, Path(__file__).parent / "fonts" / f"{_font}.ttf"))

INK, GREY, RULE = HexColor("#1d2433"), HexColor("#5b6474"), HexColor("#d5d9e2")
ACCENT, TINT = HexColor("#4b3fb5"), HexColor("#f1f0fb")

MARGIN = 20 * mm
WIDTH = A4[0] - 2 * MARGIN

CELL = ParagraphStyle("cell", fontName=REGULAR, fontSize=9, leading=12.5, textColor=INK)
TEXT = CELL.clone("text", fontSize=9.5, leading=14, spaceAfter=8)
SMALL = CELL.clone("small", fontSize=8, leading=11, textColor=GREY, spaceAfter=4)
STRONG = CELL.clone("strong", fontName=BOLD)
HEADING = STRONG.clone("heading", fontSize=11, spaceBefore=12, spaceAfter=6, keepWithNext=True)
TITLE = STRONG.clone("title", fontSize=16, leading=21, spaceAfter=10)
RETAILER = STRONG.clone("retailer", fontSize=14, leading=18, textColor=ACCENT)


def right(style: ParagraphStyle) -> ParagraphStyle:
    return style.clone(f"{style.name}-right", alignment=TA_RIGHT)

"""The page around a document: who it is from, who it is for, and its numbered footer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import Any, Self

from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Spacer

from larkspur.core.documents import styles
from larkspur.core.documents.blocks import FLUSH, Block, grid, text

LATEST_LAYOUT = 2


@dataclass(frozen=True)
class Letterhead:
    """Who a document is from. These are stored, so a new field needs a default."""

    name: str
    details: Sequence[str]
    sandbox: bool
    layout: int = 1
    logo: int | None = None
    how_to_pay: str = ""
    contacts: Sequence[Sequence[str]] = ()
    message: str = ""

    @classmethod
    def current(cls) -> Self:
        # Django imports this package before any model can be loaded.
        from larkspur.core.documents.models import Retailer

        return cls.of(Retailer.current())

    @classmethod
    def of(cls, retailer: Any) -> Self:
        from larkspur.core import clock

        return cls(
            name=retailer.name,
            details=retailer.details.splitlines(),
            sandbox=clock.is_sandbox(),
            layout=LATEST_LAYOUT,
            logo=retailer.logo_id,
            how_to_pay=retailer.how_to_pay,
            contacts=retailer.contacts,
            message=retailer.message,
        )


def render(
    title: str,
    blocks: Iterable[Block],
    *,
    to: Sequence[str] = (),
    reference: Sequence[str] = (),
    letterhead: Letterhead | None = None,
) -> bytes:
    """`to` are the lines of the address, and `reference` those opposite it: a number, a date."""
    letterhead = letterhead or Letterhead.current()
    file = BytesIO()
    margin = styles.MARGIN
    frame = Frame(margin, margin, styles.WIDTH, A4[1] - 2 * margin, 0, 0, 0, 0)
    document = BaseDocTemplate(
        file,
        pagesize=A4,
        pageTemplates=[PageTemplate(frames=[frame], onPage=partial(_footer, letterhead))],
        title=title,
        author=letterhead.name,
        creator="Larkspur",
        lang="en",
        initialFontName=styles.REGULAR,
        invariant=True,
    )
    document.build([*_head(letterhead, to, reference), text(title, styles.TITLE), *blocks])
    return file.getvalue()


def _head(letterhead: Letterhead, to: Sequence[str], reference: Sequence[str]) -> list[Block]:
    sender = [
        text(letterhead.name, styles.RETAILER),
        text("\n".join(letterhead.details), styles.right(styles.SMALL)),
    ]
    recipient = [
        text("\n".join(filter(None, to))),
        text("\n".join(reference), styles.right(styles.TEXT)),
    ]
    rule = ("LINEBELOW", (0, 0), (-1, 0), 1, styles.ACCENT)
    return [
        grid([sender], [1, 1], [*FLUSH, rule, ("BOTTOMPADDING", (0, 0), (-1, 0), 10)]),
        Spacer(0, 14),
        grid([recipient], [3, 2], FLUSH),
        Spacer(0, 14),
    ]


def _footer(letterhead: Letterhead, canvas: Canvas, document: BaseDocTemplate) -> None:
    canvas.setFont(styles.REGULAR, 7.5)
    canvas.setFillColor(styles.GREY)
    origin = "Made in a sandbox: not a real document" if letterhead.sandbox else letterhead.name
    canvas.drawString(styles.MARGIN, styles.MARGIN / 2, origin)
    canvas.drawRightString(A4[0] - styles.MARGIN, styles.MARGIN / 2, f"Page {document.page}")

"""Sets text in any script, by taking each character from the first font that has it."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

FONTS = Path(__file__).parent / "fonts"
HAN_KANA_AND_HANGUL = "wqy-microhei.ttc"
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_JOINERS = re.compile("[\u200c\u200d]")


def paragraph(words: object, style: ParagraphStyle) -> Paragraph:
    """Return the words as they stand, with their line breaks. None of them is read as markup."""
    lines = _CONTROLS.sub(
        " ", unicodedata.normalize("NFC", str(words).replace("\r\n", "\n"))
    ).split("\n")
    runs = [list(_runs(_left_to_right(line), style.fontName)) for line in lines]
    if any(
        _is_right_to_left(text) or font.startswith("Noto") for line in runs for font, text in line
    ):
        style = style.clone(f"{style.name}-shaped", shaping=1)  # Such letters join and reorder.
    markup = (
        "".join(f'<font name="{font}">{escape(text)}</font>' for font, text in line)
        for line in runs
    )
    return Paragraph("<br/>".join(markup), style)


def _runs(line: str, usual_font: str) -> Iterator[tuple[str, str]]:
    """Yield each font with its text.

    A word is shaped in one font, so a space parts a word that needs shaping from its punctuation.
    """
    before, ended_a_word = usual_font, True
    for font, characters in groupby(_JOINERS.sub("", line), partial(_font_for, usual_font)):
        text = "".join(characters)
        is_shaped = font.startswith("Noto") or before.startswith("Noto")
        if is_shaped and not (ended_a_word or text.startswith(" ")):
            yield usual_font, " "
        yield font, text
        before, ended_a_word = font, text.endswith(" ")


@cache
def _font_for(usual_font: str, character: str) -> str:
    """Noto's file names have the script that begins the Unicode name of each of its letters."""
    if ord(character) in pdfmetrics.getFont(usual_font).face.charToGlyph:
        return usual_font
    script = unicodedata.name(character, "?").split()[0].title()
    for file in (*FONTS.glob(f"Noto*{script}-Regular.ttf"), FONTS / HAN_KANA_AND_HANGUL):
        if ord(character) in _loaded(file).face.charToGlyph:
            return file.stem
    return usual_font


@cache
def _loaded(file: Path) -> TTFont:
    font = TTFont(file.stem, str(file))
    pdfmetrics.registerFont(font)
    return font


def _left_to_right(line: str) -> str:
    """Reverse each run of Arabic or Hebrew words. Shaping reverses the letters within them."""
    runs = groupby(line.split(" "), _is_right_to_left)
    return " ".join(
        word for backwards, run in runs for word in list(run)[:: -1 if backwards else 1]
    )


def _is_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)

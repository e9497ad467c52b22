"""Exact numbers, with a decimal point or a decimal comma."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import ROUND_DOWN, Context, Decimal
from typing import Any

import numpy as np

from larkspur.core.engine.columns import Columns
from larkspur.core.engine.halfhours import Flags, Ints
from larkspur.core.tables.cells import Cells
from larkspur.core.tables.refusals import AmbiguousNumber, BadValue, Unparsed, quoted

REST_DIGITS = 15
REST_SCALE = 10**REST_DIGITS
LARGEST_MICROS = 10**15
NO_VALUE = frozenset({"", "-", "--", "–", "—", "null", "none", "nan", "na", "n/a", "#n/a", "\\n"})

_EITHER_WAY = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"
_EXACT = Context(prec=60, rounding=ROUND_DOWN)
_MARK_NAMES = {".": "point", ",": "comma"}
_GRAMMARS = {
    mark: re.compile(
        rf"[-+]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{group} '’]\d{{2,3}})*[{group} '’]\d{{3}})"
        rf"([{mark}]\d*)?([eE][-+]?\d{{1,3}})?",
        re.ASCII,
    )
    for mark, group in (".,", ",.")
}


@dataclass(frozen=True, eq=False)
class Amounts(Columns):
    """A size is `micros` millionths and `rest / REST_SCALE` of one, up to `LARGEST_MICROS`."""

    micros: Ints
    rest: Ints
    present: Flags
    negative: Flags

    def of_sign(self, *, negative: bool) -> "Amounts":
        """Return the sizes of the numbers of one sign, and zero for the others."""
        kept = self.negative == negative
        return Amounts(self.micros * kept, self.rest * kept, self.present, np.zeros_like(kept))

    def rounded(self) -> Ints:
        """Return signed millionths, rounded half up."""
        size = self.micros + (2 * self.rest >= REST_SCALE)
        return np.where(self.negative, -size, size)


def parse_number(text: str, mark: str) -> Decimal | None:
    """Parse a number, or return None for a cell that says that it has no value."""
    if text.lower() in NO_VALUE:
        return None
    plain = _tidied(text)
    if len(plain) > 400 or not _GRAMMARS[mark].fullmatch(plain):
        other = any(grammar.fullmatch(plain[:400]) for grammar in _GRAMMARS.values())
        hint = f" with a decimal {_MARK_NAMES[mark]}, the mark of this file or its source"
        raise Unparsed(f"{quoted(text)} is not a number{hint if other else ''}")
    return Decimal(re.sub(rf"[^-+\deE{mark}]", "", plain).replace(",", "."))


def split_amount(number: Decimal | None, shift: int = 0) -> tuple[int, int, bool, bool]:
    """Return the fields of `Amounts` for `number` times ten to the power of `shift`."""
    if number is None:
        return 0, 0, False, False
    size = min(number.copy_abs(), Decimal(LARGEST_MICROS))
    micros, rest = divmod(int(size.scaleb(6 + shift + REST_DIGITS, _EXACT)), REST_SCALE)
    return min(micros, LARGEST_MICROS), rest, True, number < 0


class NumberReader:
    """Reads a file's numbers under one decimal mark: the one given, else the one that they show.

    `usual` is the mark that goes with the file's separator. It decides where no number does.
    """

    def __init__(self, mark: str = "", usual: str = ".") -> None:
        self.mark, self._usual = mark, usual
        self._doubts: dict[str, BadValue] = {}

    def settle(self, cells: Cells, whole_column: Callable[[], Iterable[Cells]]) -> None:
        if self.mark:
            return
        # A caller that lists the faults of every row must not search the file again for each.
        if cells.header not in self._doubts and cells.matching("[.,]").any():
            shown = (_mark_shown(part) for parts in ([cells], whole_column()) for part in parts)
            self.mark = next(filter(None, shown), "") or self._usual_unless_doubtful(cells)
        if cells.header in self._doubts:
            raise self._doubts[cells.header].with_traceback(None)

    def _usual_unless_doubtful(self, cells: Cells) -> str:
        doubtful = cells.matching(_EITHER_WAY) & ~cells.matching(f"[{self._usual}]")
        if not doubtful.any():
            return self._usual
        place = int(doubtful.argmax())
        fault = Unparsed(quoted(cells.values[place]), AmbiguousNumber)
        self._doubts[cells.header] = fault.at(cells.line_of(place), cells.header)
        return ""

    def decimal(self, text: str) -> Decimal | None:
        return parse_number(text, self.mark or self._usual)

    def amounts(self, cells: Cells, shift: int = 0) -> Amounts:
        """Return each row's number times ten to the power of `shift`, from -3 to 3."""
        import pyarrow.compute as pc

        mark = self.mark or self._usual
        plain = cells.matching(rf"^\d{{1,{9 - shift}}}([{mark}]\d{{1,{21 + shift}}})?$")
        texts = cells.distinct if plain.all() else pc.if_else(plain, cells.distinct, "0")
        micros, rest = _split_plain(
            texts if mark == "." else pc.replace_substring(texts, ",", "."), shift
        )
        amounts = Amounts(micros, rest, plain.copy(), np.zeros(len(plain), bool))
        if others := np.flatnonzero(~plain).tolist():
            parts = cells.parsed(lambda text: split_amount(self.decimal(text), shift), others)
            for array, values in zip(
                amounts.arrays().values(), zip(*parts, strict=True), strict=True
            ):
                array[others] = values
        return amounts[cells.index]


def _tidied(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
    if plain.startswith("(") and plain.endswith(")"):
        return "-" + plain[1:-1]
    return "-" + plain[:-1] if plain.endswith("-") else plain


def _mark_shown(cells: Cells) -> str:
    """Return the mark of the first number that can be read only one way."""
    for place in np.flatnonzero(cells.matching("[.,]") & ~cells.matching(_EITHER_WAY)):
        text = _tidied(cells.distinct[place].as_py())[:400]
        marks = [mark for mark, grammar in _GRAMMARS.items() if grammar.fullmatch(text)]
        if len(marks) == 1:
            return marks[0]
    return ""


def _split_plain(texts: Any, shift: int) -> tuple[Ints, Ints]:
    import pyarrow as pa

    try:
        micros = _scaled(texts, 6 + shift, truncate=False)
        return micros, np.zeros_like(micros)
    except pa.ArrowInvalid:
        micros = _scaled(texts, 6 + shift, truncate=True)
        # Both terms overflow 64 bits alike, and their difference fits.
        return micros, _scaled(texts, 6 + shift + REST_DIGITS, truncate=False) - micros * REST_SCALE


def _scaled(texts: Any, places: int, *, truncate: bool) -> Ints:
    """Return the low 64 bits of each number times ten to the power of `places`."""
    import pyarrow as pa
    import pyarrow.compute as pc

    cast = pc.cast(
        texts, options=pc.CastOptions(pa.decimal128(38, places), allow_decimal_truncate=truncate)
    )
    return np.frombuffer(cast.buffers()[1], np.int64, 2 * len(cast))[::2].copy()

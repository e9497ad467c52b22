"""The meter points that a file names."""

import unicodedata
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from larkspur.core.engine.halfhours import Ints
from larkspur.core.tables import Cells
from larkspur.core.tables.codes import unrounded
from larkspur.core.tables.refusals import Unparsed, quoted

LONGEST_CODE = 64
IMPORT, EXPORT = "import", "export"
# Where one code has both directions, its export is a meter point with this after the code.
EXPORT_SUFFIX = "-EXPORT"


@dataclass(frozen=True, slots=True)
class Meter:
    code: str
    site_code: str
    direction: str


def checked_code(text: str, what: str) -> str:
    if not text:
        raise Unparsed(f"the {what} is missing")
    if len(text) > LONGEST_CODE:
        raise Unparsed(f"the {what} {quoted(text)} is longer than {LONGEST_CODE} characters")
    unrounded(text, what)
    if text.isascii() and text.isprintable():
        return text
    code = unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
    if not code.isprintable():
        raise Unparsed(f"the {what} {quoted(text)} holds a character that can't be printed")
    return code


class MeterList:
    """Numbers the meter points in order of first appearance. The first site named for one holds.

    `moved` is the code of one that was also listed under another site.
    """

    def __init__(self) -> None:
        self.codes: list[str] = []
        self.moved = ""
        self._sites: list[str] = []
        self._directions: list[str] = []
        self._numbers: dict[str, int] = {}

    def number(self, code: str, site_code: str = "", direction: str = IMPORT) -> int:
        number = self._numbers.get(code)
        if number is None:
            number = self._add(checked_code(code, "meter point's code"), direction)
        if direction != self._directions[number]:
            raise Unparsed(f"{quoted(code)} is both import and export. Give each its own code")
        if site_code and site_code != self._sites[number]:
            site_code = checked_code(site_code, "site's code")
            self._sites[number] = self._sites[number] or site_code
            if site_code != self._sites[number]:
                self.moved = code
        return number

    def has(self, code: str) -> bool:
        return code in self._numbers

    def site_codes(self) -> set[str]:
        return set(self._sites)

    def numbers(self, codes: Cells, direction: str) -> Ints:
        """Return each row's meter point number, for a table that gives only their codes."""
        known = map(self._numbers.get, codes.values, repeat(-1))
        numbers = np.fromiter(known, np.int64, len(codes.values))
        new = np.flatnonzero(numbers < 0).tolist()
        numbers[new] = codes.parsed(lambda code: self.number(code, "", direction), new)
        return numbers[codes.index]

    def close(self) -> list[Meter]:
        """Return the meter points, first freeing the index, which is as large as the result."""
        self._numbers = {}
        rows = zip(self.codes, self._sites, self._directions, strict=True)
        return [Meter(code, site_code or code, direction) for code, site_code, direction in rows]

    def _add(self, code: str, direction: str) -> int:
        number = self._numbers.setdefault(code, len(self.codes))
        if number == len(self.codes):
            self.codes.append(code)
            self._sites.append("")
            self._directions.append(direction)
        return number

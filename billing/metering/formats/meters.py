"""The meter points that a file names."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np

from larkspur.core.engine.halfhours import Flags, Ints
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


class MeterList(Sequence[Meter]):
    """Numbers the meter points in order of first appearance. The first site named for one holds.

    `moved` is the code of one that was also listed under another site. A file may name a million,
    so a `Meter` is made only when asked for, and a site's code that begins its meter point's is
    kept as a length.
    """

    def __init__(self) -> None:
        self.codes: list[str] = []
        self.moved = ""
        self._sites: list[str | int] = []
        self._exports = bytearray()
        self._numbers: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, number: Any) -> Any:
        if isinstance(number, slice):
            return [self[each] for each in range(len(self))[number]]
        code, direction = self.codes[number], EXPORT if self._exports[number] else IMPORT
        return Meter(code, self._site(number) or code, direction)

    @property
    def exports(self) -> Flags:
        return np.array(self._exports, bool)

    def number(self, code: str, site_code: str = "", direction: str = IMPORT) -> int:
        number = self._numbers.get(code)
        if number is None:
            number = self._add(checked_code(code, "meter point's code"), direction)
        if (direction == EXPORT) != self._exports[number]:
            raise Unparsed(f"{quoted(code)} is both import and export. Give each its own code")
        if site_code and site_code != (known := self._site(number)):
            site_code = checked_code(site_code, "site's code")
            if not known:
                begins = self.codes[number].startswith(site_code)
                self._sites[number] = len(site_code) if begins else site_code
            elif site_code != known:
                self.moved = code
        return number

    def rename(self, number: int, code: str) -> None:
        """Give a meter point another code, once the file has been read. Its site stays."""
        self._sites[number], self.codes[number] = self[number].site_code, code

    def has(self, code: str) -> bool:
        return code in self._numbers

    def not_named(self, site_codes: Iterable[str]) -> set[str]:
        """Return those of these sites that have no meter point here."""
        return set(site_codes).difference(map(self._site, range(len(self))))

    def numbers(self, codes: Cells, direction: str) -> Ints:
        """Return each row's meter point number, for a table that gives only their codes."""
        known = map(self._numbers.get, codes.values, repeat(-1))
        numbers = np.fromiter(known, np.int64, len(codes.values))
        new = np.flatnonzero(numbers < 0).tolist()
        numbers[new] = codes.parsed(lambda code: self.number(code, "", direction), new)
        return numbers[codes.index]

    def free_index(self) -> None:
        """Give back the memory that finds a meter point by its code, once the file is read."""
        self._numbers = {}

    def close(self) -> list[Meter]:
        self.free_index()
        return list(self)

    def _site(self, number: int) -> str:
        site = self._sites[number]
        return site if isinstance(site, str) else self.codes[number][:site]

    def _add(self, code: str, direction: str) -> int:
        number = self._numbers.setdefault(code, len(self.codes))
        if number == len(self.codes):
            self.codes.append(code)
            self._sites.append("")
            self._exports.append(direction == EXPORT)
        return number

"""The meter points that a file names."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from billing.metering.formats.codes import NOT_FOUND, CodeList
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
    if not text.isalnum():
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
        self.codes = CodeList()
        self.moved = ""
        self._sites: list[str | int] = []
        self._exports = bytearray()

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
        if (number := self.codes.find(code)) == NOT_FOUND:
            checked = checked_code(code, "meter point's code")
            if checked == code or (number := self.codes.find(checked)) == NOT_FOUND:
                return self._add(checked, site_code, direction)
        if (direction == EXPORT) != self._exports[number]:
            raise Unparsed(f"{quoted(code)} is both import and export. Give each its own code")
        if site_code and site_code != (known := self._site(number)):
            if not known:
                self._sites[number] = _site_to_keep(site_code, self.codes[number])
            elif checked_code(site_code, "site's code") != known:
                self.moved = code
        return number

    def rename(self, number: int, code: str) -> None:
        """Give a meter point another code, once the file has been read. Its site stays."""
        self._sites[number] = self[number].site_code
        self.codes.replace(number, code)

    def has(self, code: str) -> bool:
        return self.codes.find(code) != NOT_FOUND

    def not_named(self, site_codes: Iterable[str]) -> set[str]:
        """Return those of these sites that have no meter point here."""
        return set(site_codes).difference(map(self._site, range(len(self))))

    def numbers(self, codes: Cells, direction: str) -> Ints:
        """Return each row's meter point number, for a table that gives only their codes."""
        numbers = self.codes.find_each(codes.values)
        new = np.flatnonzero(numbers < 0).tolist()
        numbers[new] = codes.parsed(lambda code: self.number(code, "", direction), new)
        return numbers[codes.index]

    def close(self) -> list[Meter]:
        return list(self)

    def _site(self, number: int) -> str:
        site = self._sites[number]
        return site if isinstance(site, str) else self.codes[number][:site]

    def _add(self, code: str, site_code: str, direction: str) -> int:
        self._sites.append(site_code and _site_to_keep(site_code, code))
        self._exports.append(direction == EXPORT)
        return self.codes.add(code)


def _site_to_keep(site_code: str, code: str) -> str | int:
    site_code = checked_code(site_code, "site's code")
    return len(site_code) if code.startswith(site_code) else site_code

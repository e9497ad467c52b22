"""The meter points that a file names."""

import unicodedata
from dataclasses import dataclass

from larkspur.core.tables.refusals import Unparsed, quoted

LONGEST_CODE = 64
IMPORT, EXPORT = "import", "export"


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
    if text.isascii() and text.isprintable():
        return text
    code = unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
    if not code.isprintable():
        raise Unparsed(f"the {what} {quoted(text)} holds a character that can't be printed")
    return code


class MeterList:
    """Numbers the meter points in order of first appearance. The first site named for one holds."""

    def __init__(self) -> None:
        self.meters: list[Meter] = []
        self.moved: Meter | None = None
        self._numbers: dict[str, int] = {}

    def number(self, code: str, site_code: str = "", direction: str = IMPORT) -> int:
        number = self._numbers.get(code)
        if number is None:
            return self._add(checked_code(code, "meter point's code"), site_code, direction)
        known = self.meters[number]
        if direction != known.direction:
            raise Unparsed(f"{quoted(code)} is both import and export. Give each its own code")
        if site_code and site_code != known.site_code:
            self._name_site(number, checked_code(site_code, "site's code"))
        return number

    def close(self) -> None:
        self._numbers = {}

    def _add(self, code: str, site_code: str, direction: str) -> int:
        if code in self._numbers:
            return self.number(code, site_code, direction)
        self._numbers[code] = len(self.meters)
        site_code = checked_code(site_code, "site's code") if site_code else code
        self.meters.append(Meter(code, site_code, direction))
        return len(self.meters) - 1

    def _name_site(self, number: int, site_code: str) -> None:
        known = self.meters[number]
        if known.site_code == known.code:
            self.meters[number] = Meter(known.code, site_code, known.direction)
        elif site_code != known.site_code:
            self.moved = self.moved or known

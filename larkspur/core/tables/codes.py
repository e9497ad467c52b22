"""Codes that a spreadsheet has taken for numbers."""

import re

from larkspur.core.tables.refusals import Unparsed

_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,20}[Ee]\+?|[Ee]\+)\d{2,3}")


def is_rounded(code: str) -> bool:
    """Return whether this is a long number as a spreadsheet shortens it, such as 1.20001E+12.

    Its last digits are lost, so many codes would become one.
    """
    return _SCIENTIFIC.fullmatch(code) is not None


def unrounded(code: str, what: str = "code") -> str:
    """Return the code, or raise `Unparsed` if a spreadsheet has rounded it."""
    if is_rounded(code):
        raise Unparsed(f"a spreadsheet has rounded the {what} to {code}. Save its column as text")
    return code

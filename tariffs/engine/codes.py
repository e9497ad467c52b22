"""The codes that name calendars, plans, sites, customers, nodes and meter points."""

from urllib.parse import quote

from larkspur.core.refusals import Refusal

LONGEST = 64


class BadCode(Refusal):
    code = "bad_code"
    message = "{text!r} can't be a code: {why}."


def require_code(text: str, field: str = "code") -> str:
    """Return the text if it is one short, printable line, and refuse it otherwise."""
    if not text or text != text.strip():
        raise BadCode(text=text, why="it is empty, or has a space at one end", field=field)
    if len(text) > LONGEST:
        why = f"it is longer than {LONGEST} characters"
        raise BadCode(text=f"{text[:LONGEST]}…", why=why, field=field)
    if not text.isprintable():
        raise BadCode(text=text, why="it has a character that can't be printed", field=field)
    return text


def require_page_code(text: str, field: str = "code") -> str:
    """Also refuse a code that can't be part of a page's address, however it is escaped."""
    if "/" in require_code(text, field):
        raise BadCode(text=text, why="it has a slash; write a dash instead", field=field)
    if text in (".", "..", "bulk", "new"):
        raise BadCode(text=text, why="it has another meaning in a web address", field=field)
    return text


def page_url(section: str, code: str) -> str:
    return f"/{section}/{quote(code, safe='')}/"

"""The words by which providers' files give a direction, a quality or a unit."""

import re

from billing.metering.formats.intervals import ABSENT, ACTUAL, ESTIMATED, FINAL, SUBSTITUTE
from billing.metering.formats.meters import EXPORT, IMPORT
from billing.metering.formats.options import Unit, unit_named

SKIP = "skip"
GRADES = {
    "actual": ACTUAL,
    "estimated": ESTIMATED,
    "substitute": SUBSTITUTE,
    "final_substitute": FINAL,
    "missing": ABSENT,
}
# What a mapping may say that a value of each of these columns means.
MEANINGS = {"direction": (IMPORT, EXPORT, SKIP), "quality": tuple(GRADES)}

# These two are also matched by Arrow, so they keep to what its expressions allow.
EXPORT_WORDS = r"(?i)(^|[^a-z])(export(ed|s)?|generat(ion|ed)|feed.?in)($|[^a-z])|^solar$"
UNIT_WORDS = r"(?i)(?:^|[(\[])([km]?wh?|[km]?var?h?)(?:$|[)\]])"

_DIRECTIONS = {
    IMPORT: re.compile(r"import(ed|s)?|consumption|consumed|(general )?usage|controlled load"),
    EXPORT: re.compile(r"export(ed|s)?|generation|generated|feed ?in|solar( export)?"),
}
_FILLERS = re.compile(r"\b(active|interval|energy|grid|reads?|[km]?wh?)\b")
_QUALITIES = {
    ACTUAL: re.compile(r"actual|act|a|measured|real|valid(ated)?|val|"),
    ESTIMATED: re.compile(r"estimated?|est|e\d{0,2}"),
    SUBSTITUTE: re.compile(r"substituted?|sub|s\d{0,2}"),
    FINAL: re.compile(r"final.?substituted?|f\d{0,2}"),
    ABSENT: re.compile(r"missing|n"),
}
_FLAGS = {ESTIMATED: ("yes", "y", "true", "1"), ACTUAL: ("no", "n", "false", "0", "")}


def direction_in(text: str) -> str:
    """Return the direction that a label such as "Active Export Interval (kW)" is wholly about."""
    words = " ".join(_FILLERS.sub(" ", re.sub(r"[\W_]+", " ", text[:100].lower())).split())
    return next((name for name, known in _DIRECTIONS.items() if known.fullmatch(words)), "")


def grade_in(text: str) -> int | None:
    """Return the grade that a word of quality stands for, or None for an unknown word."""
    return next((g for g, known in _QUALITIES.items() if known.fullmatch(text.lower())), None)


def grade_of_flag(text: str) -> int | None:
    """Return the grade for an answer to "estimated?", or None for an unknown word."""
    return next((g for g, known in _FLAGS.items() if text.lower() in known), grade_in(text))


def unit_in(text: str) -> Unit | None:
    """Return the unit that a text is, or has in brackets."""
    found = re.search(UNIT_WORDS, text)
    return unit_named(found[1]) if found else None

"""Counts, lists and days as they read in a sentence."""

import re
from collections.abc import Sequence
from datetime import date

# A day that stands by itself, and is not quoted, an example of what to type, or part of a code.
_ISO_DAY = re.compile(r"(?<![\w/.='\"“`-])(?<!such as )\d{4}-\d\d-\d\d(?![\w/-]|\.\w)")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[object], limit: int = 5) -> str:
    words = [str(item) for item in items[:limit]]
    if len(items) > limit:
        words.append(f"{len(items) - limit:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def written_day(day: date) -> str:
    """Return the day as every page writes it: 8 Jun 2026."""
    return f"{day.day} {day:%b %Y}"


def with_written_days(sentence: object) -> str:
    """Return one of Larkspur's sentences with its ISO days as pages write them."""

    def rewrite(match: re.Match[str]) -> str:
        try:
            return written_day(date.fromisoformat(match[0]))
        except ValueError:
            return match[0]

    return _ISO_DAY.sub(rewrite, str(sentence))

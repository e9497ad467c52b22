"""The rows of a NEM12 file that carry reads: 200 (a channel), 300 (a day), 400 (its quality)."""

import re
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache

from billing.metering.formats.intervals import ABSENT, ACTUAL, ESTIMATED, FINAL, SUBSTITUTE
from billing.metering.formats.options import DAY_SECONDS
from larkspur.core.engine.halfhours import day_number
from larkspur.core.tables.refusals import Unparsed, quoted

MARKET_OFFSET_SECONDS = 10 * 3600
VARIABLE = "V"
_GRADES = {"A": ACTUAL, "E": ESTIMATED, "S": SUBSTITUTE, "F": FINAL, "N": ABSENT}
_QUALITY = re.compile(r",([A-Za-z])\d{0,3}(?![^,])")
_MINUTES_IN_A_DAY = 1440
_LONGEST_TAIL = 400


@dataclass(slots=True)
class Channel:
    """`meter` is None for a channel that is skipped. Only a net channel has an `export_meter`."""

    minutes: int
    meter: int | None = None
    shift: int = 0
    export_meter: int | None = None


@dataclass(slots=True)
class Day:
    """`values` is the row's own text. `ranges` are (first, end, grade), counted from 0."""

    line: int
    channel: Channel
    start: int
    count: int
    values: str
    flag: str
    grade: int
    version: int
    ranges: list[tuple[int, int, int]] = field(default_factory=list)

    @property
    def covered(self) -> int:
        return self.ranges[-1][1] if self.ranges else 0

    def add_range(self, fields: list[str]) -> None:
        first, last, flag = (*fields[1:4], "", "", "")[:3]
        if not (is_count(first) and is_count(last)):
            raise Unparsed("the 400 row needs the numbers of its first and last intervals")
        if not 1 <= int(first) <= int(last) <= self.count:
            raise Unparsed(f"the 400 row runs from interval {first} to {last}, of {self.count}")
        if int(first) <= self.covered or (self.flag == VARIABLE and int(first) > self.covered + 1):
            raise Unparsed(f"the 400 row starts at interval {first}, expected {self.covered + 1}")
        if not _QUALITY.fullmatch(f",{flag}") or flag[0].upper() not in _GRADES:
            raise Unparsed(f"the 400 row's quality is {quoted(flag)}, expected A, E, S, F or N")
        self.ranges.append((int(first) - 1, int(last), _GRADES[flag[0].upper()]))


def parse_day(text: str, line: int, channel: Channel) -> Day:
    """Parse a 300 row. Its values are only counted here, and parsed later with many others."""
    count = _MINUTES_IN_A_DAY // channel.minutes
    # Most rows are plainly actual, and `rfind` is many times faster than the search.
    end = text.rfind(",A,,,")
    if end < 0 or text.count(",", 0, end) != count + 1:
        end = _end_of_values(text, count, channel.minutes)
    day, _, values = text[4:end].partition(",")
    flag, grade, version = _tail(text[end + 1 : end + _LONGEST_TAIL])
    if len(values) < count and flag != "N":
        raise Unparsed(f"all {count} values of the 300 row are empty, yet its quality is {flag}")
    return Day(line, channel, parse_start(day), count, values, flag, grade, version)


def _end_of_values(text: str, expected: int, minutes: int) -> int:
    quality = _QUALITY.search(text, 4)
    count = (text[: quality.start()] if quality else text.rstrip(",")).count(",") - 1
    counts = f"{max(count, 0)} values, expected {expected} for {minutes}-minute intervals"
    if quality is None:
        raise Unparsed(f"the 300 row has no quality flag, and {counts}")
    if count != expected:
        raise Unparsed(f"the 300 row has {counts}")
    return quality.start()


def is_count(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= 4


@lru_cache(maxsize=4096)
def parse_start(text: str) -> int:
    """Return the instant at which a 300 row's day begins."""
    try:
        if not re.fullmatch(r"(19|2\d)\d{6}", text):
            raise ValueError(text)
        return day_number(date.fromisoformat(text)) * DAY_SECONDS - MARKET_OFFSET_SECONDS
    except ValueError:
        raise Unparsed(f"the 300 row's date is {quoted(text)}, expected YYYYMMDD") from None


def parse_ending(text: str) -> tuple[int, int]:
    """Return the grade and the update time in what follows a 300 row's values."""
    if not _QUALITY.match(f",{text}"):
        raise Unparsed("the 300 row has no quality flag after its values")
    return _tail(text[: _LONGEST_TAIL - 1])[1:]


@lru_cache(maxsize=4096)
def _tail(text: str) -> tuple[str, int, int]:
    """Return the quality flag, its grade, and the update time (0 if there is none)."""
    flag = text[0].upper()
    if flag not in _GRADES and flag != VARIABLE:
        raise Unparsed(f"the 300 row's quality is {quoted(flag)}, expected A, E, S, F, N or V")
    update = re.match(r"[^,]*,[^,]*,.*?,(\d{8}(?:\d{4}|\d{6})?)(?:,|$)", text, re.ASCII)
    return flag, _GRADES.get(flag, ABSENT), int(update[1].ljust(14, "0")) if update else 0

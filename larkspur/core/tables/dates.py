"""Dates and times of day in the spellings that people and spreadsheets use."""

import re
import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal

from larkspur.core.tables.options import DAY_FIRST, MONTH_FIRST
from larkspur.core.tables.refusals import Unparsed, quoted

NUMERIC_DATE = r"^(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(?:\d{4}|\d{2})\b"

_LONGEST_STAMP = 80
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_CLOCK = (
    r"(?P<hour>\d{1,2})(?=[:.]\d| ?[ap])"
    r"(?:[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?P<part>[.,]\d+)?)?)?"
    r" ?(?:(?P<half>[ap])\.?m\.?)?"
)
_COMPACT_CLOCK = r"t?(?P<hour>\d\d)(?P<minute>\d\d)(?P<second>\d\d)?"
_OFFSET = r" ?(?P<utc>z|utc|gmt)? ?(?:(?P<sign>[-+])(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d))?)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_DATES = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?|[a-z]{3,9})[-/.](?P<day>\d\d?)",
    r"(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<next>\d\d?)[-/.] ?" + _YEAR,
    r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?P<month>[a-z]{3,9})\.?,?[-/ ]?" + _YEAR,
    r"(?P<month>[a-z]{3,9})\.?[-/ ](?P<day>\d\d?)(?:st|nd|rd|th)?,?[-/ ]" + _YEAR,
    _COMPACT_DATE := r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
)
_FORMS = [
    *(
        re.compile(f"{_WEEKDAY}{date}(?:(?:t|,? (?:at )?){_CLOCK}{_OFFSET})?", re.ASCII)
        for date in _DATES
    ),
    re.compile(f"{_COMPACT_DATE} ?{_COMPACT_CLOCK}{_OFFSET}", re.ASCII),
]
_TIME = re.compile(_CLOCK, re.ASCII)
_SERIAL = re.compile(r"[3-7]\d{4}([.,]\d{1,20})?", re.ASCII)
_UNIX_TIME = re.compile(r"(1\d{9})(?:000|\.0+)?", re.ASCII)
_SERIAL_ZERO = datetime(1899, 12, 30)  # noqa: DTZ001

Fields = dict[str, str | None]


def parse_stamp(text: str, order: Callable[[str], str]) -> datetime:
    """Parse a stamp, which is naive unless it has an offset.

    `order` is asked about a date such as 01/02/2024.
    """
    plain = _tidied(text)
    if not plain:
        raise Unparsed("the date is missing")
    if len(text) > _LONGEST_STAMP:
        raise Unparsed(f"{quoted(text)} is not a date")
    if _SERIAL.fullmatch(plain):
        return _SERIAL_ZERO + timedelta(minutes=round(Decimal(plain.replace(",", ".")) * 1440))
    day, _, clock = plain.partition(" ")
    if day.isdigit() and _SERIAL.fullmatch(day) and (after := parse_time(clock)) is not None:
        return _SERIAL_ZERO + timedelta(days=int(day)) + after
    if unix := _UNIX_TIME.fullmatch(plain):
        return datetime.fromtimestamp(int(unix[1]), UTC)
    match = next(filter(None, (form.fullmatch(plain) for form in _FORMS)), None)
    if match is None:
        raise Unparsed(
            f"{quoted(text)} is not a date. Write it like 2026-06-08 or 2026-06-08 17:30+01:00"
        )
    fields, hint = match.groupdict(), ""
    if "first" in fields:
        hint = _place_day_and_month(fields, text, order)
    try:
        return _midnight(fields) + _time_of_day(fields)
    except ValueError:
        raise Unparsed(f"{quoted(text)} is not a real date or time{hint}") from None


def parse_time(text: str) -> timedelta | None:
    """Return a time of day from 00:00 to 24:00, or None if the text is anything else."""
    match = _TIME.fullmatch(_tidied(text))
    try:
        return _time_of_day(match.groupdict()) if match else None
    except ValueError:
        return None


def order_shown(text: str) -> str:
    """Return the date order that this text proves, if it proves one."""
    match = re.match(NUMERIC_DATE, _tidied(text), re.ASCII)
    first, second = map(int, match.groups()) if match else (0, 0)
    return DAY_FIRST if first > 12 >= second else MONTH_FIRST if second > 12 >= first else ""


def _tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def _place_day_and_month(fields: Fields, text: str, order: Callable[[str], str]) -> str:
    first, second = fields["first"] or "", fields["next"] or ""
    if fields["mark"] == "-" and len(fields["year"] or "") == 2:
        raise Unparsed(
            f"{quoted(text)} may begin or end with its year. Write the year in four digits"
        )
    chosen = DAY_FIRST if int(first) == int(second) else order(text)
    fields["day"], fields["month"] = (first, second) if chosen == DAY_FIRST else (second, first)
    return (
        f" when read {chosen.replace('_', ' ')}, as the other dates or the source's date order say"
    )


def _midnight(fields: Fields) -> datetime:
    year, month = int(fields["year"] or 0), fields["month"] or ""
    if len(fields["year"] or "") == 2:
        year += 1900 if year >= 90 else 2000
    if not 1900 <= year <= 2999:
        raise ValueError(year)
    number = (
        int(month)
        if month.isdigit()
        else [name.startswith(month) for name in _MONTHS].index(True) + 1
    )
    return datetime(year, number, int(fields["day"] or 0), tzinfo=_offset(fields))


def _offset(fields: Fields) -> timezone | None:
    if not fields["sign"]:
        return UTC if fields["utc"] else None
    offset = timedelta(hours=int(fields["hours"] or 0), minutes=int(fields["minutes"] or 0))
    return timezone(-offset if fields["sign"] == "-" else offset)


def _time_of_day(fields: Fields) -> timedelta:
    hour, minute, second = (int(fields[name] or 0) for name in ("hour", "minute", "second"))
    if half := fields.get("half"):
        if hour > 12:
            raise ValueError(hour)
        hour = hour % 12 + (12 if half == "p" else 0)
    if minute > 59 or second > 59 or (hour, minute, second) > (24, 0, 0):
        raise ValueError(hour, minute, second)
    rounds_up = (fields.get("part") or ".0")[1] >= "5"
    return timedelta(hours=hour, minutes=minute, seconds=second + rounds_up)

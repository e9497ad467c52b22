"""Reads as JSON: a batch of them in a delivery, or one in a message."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from decimal import Decimal
from functools import lru_cache
from itertools import filterfalse, islice
from typing import Any

import numpy as np

from billing.metering.formats.gathering import Gathering
from billing.metering.formats.intervals import ABSENT, ACTUAL, ESTIMATED, Intervals
from billing.metering.formats.jsontext import DECODER, JsonBatch, Number
from billing.metering.formats.labels import grade_of
from billing.metering.formats.meters import checked_code
from billing.metering.formats.nem12rows import is_count
from billing.metering.formats.options import ReadOptions
from billing.metering.formats.refusals import BadJson, BadRecord, NoReads
from larkspur.core.tables.dates import order_shown, parse_stamp
from larkspur.core.tables.headers import simplified
from larkspur.core.tables.numbers import Amounts, parse_number, split_amount
from larkspur.core.tables.refusals import Unparsed, quoted
from larkspur.core.tables.stamps import instants_of
from larkspur.core.tables.uploads import LONGEST_LINE, Upload

RECORDS_AT_ONCE = 20_000
_REQUIRED = ("meter_point_id", "interval_start", "kwh")
_KEYS = {simplified(key): key for key in (*_REQUIRED, "quality", "site_id")}
# All but the first are for the route that takes a batch as its body.
_ENVELOPE_KEYS = ("interval_minutes", "source", "reference", "register_plan", "meter_point")


@dataclass(frozen=True, slots=True)
class ReadRecord:
    """`kwh` is None where the read has no value. That rejects the read, not its batch."""

    meter_point_id: str
    interval_start: datetime
    kwh: Decimal | None
    estimated: bool
    site_id: str
    grade: int | None = field(default=None, compare=False)


def parse_record(record: object, options: ReadOptions, position: int = 1) -> ReadRecord:
    """Check one read, whose numbers are `Decimal`, `int` or text, or raise `BadRecord`."""
    try:
        fields = _fields(record)
        grade = _grade(_text(fields, "quality"))
        site = _text(fields, "site_id")
        return ReadRecord(
            checked_code(_text(fields, "meter_point_id"), "meter point's code"),
            _instant(_text(fields, "interval_start"), options.source_zone, options.date_order),
            None if grade == ABSENT else _kwh(_text(fields, "kwh")),
            grade == ESTIMATED,
            site and checked_code(site, "site's code"),
            grade,
        )
    except Unparsed as fault:
        raise BadRecord(line=position, cause=fault.cause) from None


def parse_message(message: bytes, options: ReadOptions) -> ReadRecord:
    """Check the UTF-8 JSON of one read, or raise `BadJson` or `BadRecord`."""
    if len(message) >= LONGEST_LINE:
        raise BadJson(line=1, cause=f"one read is longer than the limit of {LONGEST_LINE:,} bytes")
    try:
        return parse_record(DECODER.decode(message.decode()), options)
    except json.JSONDecodeError as error:
        raise BadJson(line=error.lineno, cause=error.msg.lower().removesuffix(" at")) from None
    except UnicodeError:
        raise BadJson(line=1, cause="it is not UTF-8 text") from None
    except RecursionError:
        raise BadJson(line=1, cause="it is nested too deeply") from None


def gather_json(upload: Upload, file: Gathering) -> None:
    batch = JsonBatch(upload.text())
    records = enumerate(batch.records(), 1)
    while rows := list(_rows(islice(records, RECORDS_AT_ONCE), file)):
        line, meter, stamp, grade, micros, rest, present, negative = np.array(rows, np.int64).T
        amounts = Amounts(micros, rest, present.astype(bool), negative.astype(bool))
        file.add(Intervals.of(amounts, grade=grade, meter=meter, stamp=stamp, line=line))
    if not file.meter_list.codes:
        raise NoReads
    file.ignore(key for key in batch.envelope if key not in _ENVELOPE_KEYS)
    if (minutes := batch.envelope.get("interval_minutes")) is not None:
        if not (isinstance(minutes, Number) and is_count(minutes.text)):
            raise BadJson(line=1, cause="interval_minutes is not a whole number")
        file.minutes = int(minutes.text)
    file.require_usable_length(1)


def _rows(records: Iterator[tuple[int, Any]], file: Gathering) -> Iterator[tuple[int, ...]]:
    for position, record in records:
        read = parse_record(record, file.options, position)
        file.ignore(filterfalse(_key, record))
        meter = file.meter_list.number(read.meter_point_id, read.site_id)
        stamp, grade = int(read.interval_start.timestamp()), read.grade or ACTUAL
        yield position, meter, stamp, grade, *split_amount(read.kwh)


def _fields(record: object) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise Unparsed("it is not an object with meter_point_id, interval_start and kwh")
    fields = {_key(key): value for key, value in record.items()}
    if missing := [key for key in _REQUIRED if key not in fields]:
        raise Unparsed(f"it has no {' and no '.join(missing)}")
    return fields


def _text(fields: dict[str, Any], key: str) -> str:
    match value := fields.get(key):
        case str():
            return value.strip()
        case Number():
            return value.text
        case None:
            return ""
        case Decimal() | int() if not isinstance(value, bool):
            return str(value)
    raise Unparsed(f"its {key} is neither text nor an exact number")


@lru_cache(maxsize=256)
def _key(spelling: str) -> str:
    return _KEYS.get(simplified(spelling), "")


_grade = lru_cache(maxsize=64)(grade_of)


def _kwh(text: str) -> Decimal | None:
    if "," in text:
        raise Unparsed(f"its kwh, {quoted(text)}, must be written without commas")
    return parse_number(text, ".")


@lru_cache(maxsize=2**15)
def _instant(text: str, zone: tzinfo, date_order: str) -> datetime:
    def order(date: str) -> str:
        if not (chosen := date_order or order_shown(date)):
            raise Unparsed(f"{quoted(date)} reads both ways. Write dates as YYYY-MM-DD")
        return chosen

    _, early, late = instants_of(parse_stamp(text, order), zone)
    if early != late:
        raise Unparsed(f"{quoted(text)} needs an offset, since the clocks change then in {zone}")
    return datetime.fromtimestamp(early, UTC)

"""A sheet of prices by time, as a market publishes it or a person saves it."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from fractions import Fraction
from itertools import pairwise
from typing import IO
from zoneinfo import ZoneInfo

from larkspur.core.engine import halfhours
from larkspur.core.engine.halfhours import HALF_HOUR, LONGEST_RANGE_DAYS
from larkspur.core.engine.wording import listed
from larkspur.core.tables import Column, Row, Table, TableOptions, UnreadableFile, read_table
from larkspur.core.tables.headers import simplified
from larkspur.core.tables.refusals import EmptyFile, quoted
from tariffs.engine import remarks
from tariffs.engine.charges.charge import SERIES_PLACES, decimal
from tariffs.engine.plausibility import UNLIKELY_PRICE_PER_KWH
from tariffs.formats.uploads import without_a_source

START, END, DATE, PRICE, REGION = "interval_start", "interval_end", "date", "price", "region"
COLUMNS = [
    Column(START, ("start", "start_time", "from", "datetime", "timestamp", "time"), False),
    Column(END, ("SETTLEMENTDATE", "end", "end_time", "to"), False),
    Column(DATE, ("day",), False),
    Column(PRICE, ("RRP",), pattern=r".*price.*|rrp.*|.{0,8}[km]wh"),
    Column(REGION, ("REGIONID",), False),
]
# Each unit's name, and what one of it is in the currency for a kWh.
UNITS = {
    "per_kwh": ("per kWh", Fraction(1)),
    "cents_per_kwh": ("in cents per kWh", Fraction(1, 100)),
    "per_mwh": ("per MWh", Fraction(1, 1000)),
}
LARGEST_PRICE_PER_KWH = 1000
_AEMO_TIME = timezone(timedelta(hours=10))
_HALF_HOUR_S, _HOUR_S = 1800, 3600
_CENTS = re.compile(r"(?<!re)(?<!per)cent(?!r|ive)|pence|¢|(?<![a-z])(c|ct|p)(?![a-z])")

DayPrices = dict[int, int]


class UnitsDisagree(UnreadableFile):
    code = "units_disagree"
    message = "The column {header} is {said}, but the upload says {chosen}. Correct one of them."


@without_a_source()
def read_prices(
    file: IO[bytes],
    options: TableOptions,
    zone: ZoneInfo,
    *,
    series: str,
    unit: str = "",
    stamps_in: tzinfo | None = None,
) -> dict[date, DayPrices]:
    """Return each day's prices by half-hour index, in hundred-millionths for a kWh.

    `stamps_in` is the zone of times without an offset, if the person said. AEMO's are in UTC+10.
    """
    with read_table(file, COLUMNS, options) as table:
        is_aemo = simplified(table.header_of(END)) == "settlementdate"
    if is_aemo and not stamps_in:
        remarks.note("As AEMO defines it, SETTLEMENTDATE is the end of an interval, in UTC+10.")
    file.seek(0)
    options = replace(options, zone=stamps_in or (_AEMO_TIME if is_aemo else options.zone))
    with read_table(file, COLUMNS, options) as table:
        remarks.ignore_columns(table.ignored_columns)
        stamp = _stamp_column(table)
        by_stamp = _of_region(_read(table, stamp, _scale(table.header_of(PRICE), unit)), series)
    if abs(sum(by_stamp.values(), Fraction())) > UNLIKELY_PRICE_PER_KWH * len(by_stamp):
        remarks.note(
            "These prices are very high for a kWh. If they are per MWh or in cents, say so."
        )
    return _by_day(_by_half_hour(by_stamp, ends=stamp == END), zone)


def _stamp_column(table: Table) -> str:
    stamp = next((name for name in (START, END) if table.has(name)), None)
    if stamp is None:
        raise table.header.unknown([START])
    first = next(table.rows(), None)
    if (
        first
        and table.has(DATE)
        and re.fullmatch(r"\d\d?:[\d:]+( ?[AaPp][Mm])?", first.text(stamp))
    ):
        table.dated_by[stamp] = DATE
    return stamp


def _scale(header: str, chosen: str) -> Fraction:
    """Return what to multiply by: as the header or the person says, and else per kWh."""
    text, said = header.casefold(), ""
    if "mwh" in text or text == "rrp":
        said = "per_mwh"
        if _CENTS.search(text):
            raise UnreadableFile(cause=f"{quoted(header)} is in cents per MWh. Give prices per MWh")
    elif _CENTS.search(text):
        said = "cents_per_kwh"
    if said and chosen not in ("", said):
        raise UnitsDisagree(header=quoted(header), said=UNITS[said][0], chosen=UNITS[chosen][0])
    name, scale = UNITS[said or chosen or "per_kwh"]
    if scale != 1:
        remarks.note(f"The column {header} is {name}, and is converted to a price per kWh.")
    return scale


def _read(table: Table, stamp: str, scale: Fraction) -> dict[str, dict[int, Fraction]]:
    """Return the prices per kWh by region and by stamp, in seconds since 1970."""
    regions: dict[str, dict[int, Fraction]] = defaultdict(dict)
    apart = (REGION,) if table.has(REGION) else ()
    for batch in table.batches():
        for place, instant in enumerate(batch.instants(stamp, series=apart, ends=stamp == END)):
            row = Row(batch, place)
            number = row.decimal(PRICE)
            if number.copy_abs() > LARGEST_PRICE_PER_KWH / scale:
                cause = f"it is over {LARGEST_PRICE_PER_KWH:,} a kWh. If it is per MWh, say so"
                raise row.refusal(PRICE, cause)
            price = Fraction(round(number, 18)) * scale
            if regions[row.text(REGION)].setdefault(int(instant), price) != price:
                raise row.refusal(PRICE, "an earlier line gives this time another price")
    return regions


def _of_region(regions: dict[str, dict[int, Fraction]], series: str) -> dict[int, Fraction]:
    if not regions:
        raise EmptyFile
    named = [name for name in regions if name.casefold() == series.casefold()]
    if len(regions) > 1 and not named:
        cause = f"it has the regions {listed(sorted(regions))}. Load it into a series of that code"
        raise UnreadableFile(cause=cause)
    region = (named or list(regions))[0]
    if others := sorted(regions.keys() - {region}):
        remarks.note(f"Only the prices of {region} are read, and not those of {listed(others)}.")
    elif region and not named:
        remarks.note(f"The sheet's region is {region}, and this series is {series}.")
    return regions[region]


def _by_half_hour(prices: dict[int, Fraction], *, ends: bool) -> dict[int, Fraction]:
    """Return a price for each half-hour's start: the mean of shorter intervals, or its hour's."""
    gaps = [later - earlier for earlier, later in pairwise(sorted(prices))]
    length = min([*gaps, _HALF_HOUR_S])
    # A few scattered revisions of half-hours can be an hour apart too, so it takes a whole day.
    if len(gaps) >= 22 and min(gaps) == _HOUR_S:
        remarks.note("The prices are hourly, so each applies to both half-hours of its hour.")
        starts = {stamp - _HOUR_S * ends: price for stamp, price in prices.items()}
        return starts | {start + _HALF_HOUR_S: price for start, price in starts.items()}
    if _HALF_HOUR_S % length:
        raise UnreadableFile(cause=f"its times are {length / 60:g} minutes apart")
    if length == _HALF_HOUR_S:
        return {stamp - length * ends: price for stamp, price in prices.items()}
    remarks.note(f"Each half-hour takes the mean of its {length // 60}-minute prices.")
    parts: dict[int, list[Fraction]] = defaultdict(list)
    for stamp, price in prices.items():
        parts[(stamp - length * ends) // _HALF_HOUR_S * _HALF_HOUR_S].append(price)
    for start, found in sorted(parts.items()):
        if len(found) != _HALF_HOUR_S // length:
            cause = (
                f"the half-hour from {_utc(start)} lacks some of its {length // 60}-minute prices"
            )
            raise UnreadableFile(cause=cause)
    return {start: sum(found, Fraction()) / len(found) for start, found in parts.items()}


def _by_day(prices: dict[int, Fraction], zone: ZoneInfo) -> dict[date, DayPrices]:
    days: dict[date, DayPrices] = defaultdict(dict)
    for start, price in sorted(prices.items()):
        instant = datetime.fromtimestamp(start, UTC)
        day = halfhours.require_day(instant.astimezone(zone).date(), "file")
        index, rest = divmod(instant - halfhours.day_start(day, zone), HALF_HOUR)
        if rest:
            raise UnreadableFile(cause=f"{_utc(start)} is not the start of a half-hour")
        days[day][index] = int(decimal(price * 10**SERIES_PLACES, 0))
    if len(days) > LONGEST_RANGE_DAYS:
        raise UnreadableFile(cause=f"it has more than {LONGEST_RANGE_DAYS:,} days")
    if any((price * 10**SERIES_PLACES).denominator > 1 for price in prices.values()):
        remarks.note(f"Prices per kWh are rounded to {SERIES_PLACES} decimal places.")
    return days


def _utc(seconds: int) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"

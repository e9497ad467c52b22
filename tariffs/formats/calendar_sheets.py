"""A calendar sheet: the rate class of every half-hour of some days."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import IO
from zoneinfo import ZoneInfo

from larkspur.core.engine import halfhours
from larkspur.core.engine.halfhours import HALF_HOUR, LONGEST_RANGE_DAYS, WALL_SLOTS, wall_time
from larkspur.core.tables import Column, Row, Table, TableOptions, UnreadableFile, read_table
from larkspur.core.tables.refusals import EmptyFile, Unparsed, quoted
from tariffs.engine import remarks
from tariffs.engine.time_of_use import RateClass, class_named
from tariffs.formats.uploads import without_a_source

DAY, INDEX, STAMP, CLASS = "calendar_date", "half_hour_index", "interval_start", "rate_class"
# A download has this for the person who edits it. The index is what is read back.
CLOCK_TIME = "clock_time"
COLUMNS = [
    Column(DAY, aliases=("date", "day"), required=False),
    Column(INDEX, required=False),
    Column(STAMP, aliases=("TariffDateTime", "datetime", "start"), required=False),
    Column(CLASS, aliases=("class", "Tariff")),
    Column(CLOCK_TIME, required=False),
]

WallClasses = dict[int, RateClass]


class IncompleteDay(UnreadableFile):
    code = "incomplete_day"
    message = (
        "{day} has {count} half-hours, and the sheet gives {given}. The first one missing has the "
        "index {index} and starts at {time}. A sheet must give whole days."
    )


class RepeatedHourDiffers(UnreadableFile):
    code = "repeated_hour_differs"
    message = (
        "On {day} the clocks go back, and the sheet gives {time} two classes. "
        "A repeated half-hour takes the class of its wall-clock time, so give both the same."
    )


@without_a_source()
def read_sheet(file: IO[bytes], options: TableOptions, zone: ZoneInfo) -> dict[date, WallClasses]:
    """Return each day's classes by clock half-hour, without any that a clock change skips."""
    days: dict[date, dict[int, RateClass]] = defaultdict(dict)
    with read_table(file, COLUMNS, options) as table:
        remarks.ignore_columns(table.ignored_columns)
        place = _by_index if _is_indexed(table) else _by_stamp
        for row in table.rows():
            (day, index), rate_class = place(row, zone), _class_of(row)
            if days[day].setdefault(index, rate_class) != rate_class:
                raise row.refusal(CLASS, "an earlier line gives this half-hour another class")
            if len(days) > LONGEST_RANGE_DAYS:
                raise UnreadableFile(cause=f"it has more than {LONGEST_RANGE_DAYS:,} days")
    if not days:
        raise EmptyFile
    return {day: _on_the_wall(day, days[day], zone) for day in sorted(days)}


def sheet_rows(
    days: Mapping[date, Sequence[RateClass]], zone: ZoneInfo | None = None
) -> Iterator[Sequence[object]]:
    """Yield a sheet that `read_sheet` reads back. With a zone, it also has the clock times."""
    yield (DAY, INDEX, CLASS, CLOCK_TIME) if zone else (DAY, INDEX, CLASS)
    for day, classes in days.items():
        for index, rate_class in enumerate(classes):
            times = [wall_time(halfhours.wall_slots(day, zone)[index])] if zone else []
            yield day, index, rate_class.name, *times


def sheet_template(day: date, zone: ZoneInfo) -> Iterator[Sequence[object]]:
    return sheet_rows({day: [RateClass.OFF_PEAK] * halfhours.count(day, zone)}, zone)


def filled(classes: WallClasses) -> str:
    """Return initials for all 48 half-hours. One that the clocks skip repeats the one before."""
    initials = ""
    for slot in range(WALL_SLOTS):
        initials += classes[slot].initial if slot in classes else initials[-1:] or "O"
    return initials


def _is_indexed(table: Table) -> bool:
    missing = [name for name in (DAY, INDEX) if not table.has(name)]
    if missing and not table.has(STAMP):
        raise table.header.unknown(missing)
    return not missing


def _by_index(row: Row, zone: ZoneInfo) -> tuple[date, int]:
    day, index = row.day(DAY), row.integer(INDEX)
    count = halfhours.count(day, zone)
    if not 0 <= index < count:
        cause = f"{day} has {count} half-hours, numbered from 0 to {count - 1}, and this is {index}"
        raise row.refusal(INDEX, cause)
    return day, index


def _by_stamp(row: Row, zone: ZoneInfo) -> tuple[date, int]:
    instant = row.instant(STAMP)
    day = halfhours.require_day(instant.astimezone(zone).date(), "file")
    index, rest = divmod(instant - halfhours.day_start(day, zone), HALF_HOUR)
    if rest:
        raise row.refusal(STAMP, f"{quoted(row.text(STAMP))} is not the start of a half-hour")
    return day, index


def _class_of(row: Row) -> RateClass:
    try:
        return class_named(row.text(CLASS))
    except Unparsed as fault:
        raise row.refusal(CLASS, fault.cause) from None


def _on_the_wall(day: date, given: dict[int, RateClass], zone: ZoneInfo) -> WallClasses:
    slots = halfhours.wall_slots(day, zone)
    classes: WallClasses = {}
    for index, slot in enumerate(slots):
        if index not in given:
            raise IncompleteDay(
                day=day, count=len(slots), given=len(given), index=index, time=wall_time(slot)
            )
        if classes.setdefault(slot, given[index]) != given[index]:
            raise RepeatedHourDiffers(day=day, time=wall_time(slot))
    return classes

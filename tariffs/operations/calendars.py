"""Writing a calendar's weekly patterns, exceptions and holidays."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import takewhile
from statistics import mode

import holidays

from larkspur.core.engine.halfhours import Days, require_day
from larkspur.core.engine.wording import counted, listed
from larkspur.core.models import User
from larkspur.core.roles import Role, require_role
from tariffs.engine import remarks
from tariffs.engine.codes import require_page_code
from tariffs.engine.time_of_use import (
    ALL_DAY,
    NO_EXCEPTION,
    NO_EXCEPTIONS,
    Band,
    RateClass,
    Span,
    hidden_bands,
    regular_classes,
)
from tariffs.models import Assertion, Calendar, CalendarDay
from tariffs.operations.asserting import asserting
from tariffs.refusals import DayNotInCalendar, HolidayIsAllDay, UnknownRegion
from tariffs.store.changes import Change
from tariffs.store.rows import named

Layers = tuple[str, str]


def set_pattern(
    *,
    calendar: str,
    days: Days,
    default_class: RateClass,
    bands: Sequence[Band],
    by: User | None,
    reason: str,
) -> Assertion | None:
    """Write the regular classes of these days, and leave their exceptions alone."""
    require_role(by, Role.TARIFF)
    days = Days.checked(days.first, days.last)
    week = {weekday: regular_classes(weekday, default_class, bands) for weekday in range(1, 8)}
    for band in hidden_bands(bands):
        remarks.note(f"The {band} has no effect, because higher classes cover all of it.")
    summary = f"set the weekly pattern of calendar {calendar} for {days}"
    with asserting(by, reason, summary) as change:
        owner = calendar_named(calendar)
        exceptions = {day: layers[1] for day, layers in stored_days(owner, days).items()}
        rows = {day: (week[day.isoweekday()], exceptions.get(day, NO_EXCEPTIONS)) for day in days}
        put_days(change, owner, rows)
    return change.assertion


def declare_exception(
    *,
    calendar: str,
    day: date,
    span: Span,
    rate_class: RateClass | None,
    holiday: str = "",
    by: User | None,
    reason: str,
) -> Assertion | None:
    """Put a class over some half-hours of a day. A `holiday` takes the whole day, and names it.

    Without a class, they go back to the holiday's class if the day is one, else to their regular
    ones. A holiday itself is removed by removing the whole day's exceptions when it has no other.
    """
    require_role(by, Role.TARIFF)
    if holiday and (span != ALL_DAY or rate_class is None):
        raise HolidayIsAllDay
    with asserting(by, reason) as change:
        owner = named(Calendar, calendar)
        _require_days(owner, [day], "day")
        row = owner.days.get(day=day)
        if rate_class is not None:
            deed = f"declared {day}, {span}, {rate_class.label.lower()}"
            exceptions, name = (
                span.painted(row.exceptions, rate_class.initial),
                holiday or row.holiday,
            )
        else:
            deed = f"removed the exceptions of {day}, {span},"
            exceptions, name = span.painted(row.exceptions, _holiday_initial(row)), row.holiday
            if span == ALL_DAY and exceptions in (row.exceptions, NO_EXCEPTIONS):
                exceptions, name = NO_EXCEPTIONS, ""
        change.summary = f"{deed} in calendar {calendar}"
        change.put(CalendarDay, [(owner.pk, day, row.regular, exceptions, name)])
    return change.assertion


def _holiday_initial(row: CalendarDay) -> str:
    """Return the class of the all-day exception beneath a day's flex hours, or `NO_EXCEPTION`.

    The history has it, in the version that left no half-hour without an exception.
    """
    versions = row.history.select_related("assertion").order_by("-history_id")
    covered = list(takewhile(lambda version: NO_EXCEPTION not in version.exceptions, versions))
    if not covered:
        return NO_EXCEPTION
    first = covered[-1]
    # Release 1.0.0 stored no names, so only the assertion says that it filled in holidays.
    is_holiday = first.holiday or "public holiday" in first.assertion.summary
    if is_holiday or len(set(first.exceptions)) == 1:
        return str(mode(first.exceptions))
    return NO_EXCEPTION


def declare_holidays(
    *, calendar: str, region: str, year: int, rate_class: RateClass, by: User | None, reason: str
) -> Assertion | None:
    """Make each of a year's public holidays that the calendar has one class all day, and name it.

    Exceptions that are already declared stay.
    """
    require_role(by, Role.TARIFF)
    names = public_holidays(region, year)
    with asserting(by, reason) as change:
        owner = named(Calendar, calendar)
        days = stored_days(owner, names) or _require_days(owner, list(names), "year")
        rows = [
            (
                owner.pk,
                day,
                regular,
                exceptions.replace(NO_EXCEPTION, rate_class.initial),
                names[day],
            )
            for day, (regular, exceptions) in sorted(days.items())
        ]
        change.put(CalendarDay, rows)
        change.summary = (
            f"declared {counted(len(days), 'public holiday')} of {region} in {year} "
            f"{rate_class.label.lower()} in calendar {calendar}"
        )
    if outside := [f"{name} ({day})" for day, name in names.items() if day not in days]:
        remarks.note(f"Left out, as the calendar doesn't have those days: {', '.join(outside)}.")
    _note_regional_holidays(region.upper(), year, names)
    return change.assertion


def _note_regional_holidays(region: str, year: int, national: Mapping[date, str]) -> None:
    """Say so if a whole country was chosen, and its states or regions have further days."""
    parts = holidays.list_supported_countries().get(region, [])
    further = {
        part: {
            name
            for day, name in holidays.country_holidays(region, subdiv=part, years=year).items()
            if day not in national
        }
        for part in parts
    }
    if having := [part for part in parts if further[part]]:
        commonest = Counter(name for part in having for name in sorted(further[part])).most_common(
            3
        )
        remarks.note(
            f"{region} gives only the national holidays. Its regions have others, such as "
            f"{listed([name for name, _ in commonest])}. To get those, choose one, such as "
            f"{region}-{having[0]}."
        )


def public_holidays(region: str, year: int) -> dict[date, str]:
    """Return the holidays' names by day, for a country or its subdivision: AU, or AU-NSW."""
    country, _, subdivision = region.upper().partition("-")
    subdivisions = holidays.list_supported_countries().get(country)
    if subdivisions is None or (subdivision and subdivision not in map(str.upper, subdivisions)):
        raise UnknownRegion(region=region, year=year)
    spelled = next((name for name in subdivisions if name.upper() == subdivision), None)
    days = holidays.country_holidays(country, subdiv=spelled, years=year)
    if not days:
        raise UnknownRegion(region=region, year=year)
    return dict(sorted(days.items()))


def calendar_named(code: str) -> Calendar:
    return Calendar.objects.get_or_create(code=require_page_code(code, "calendar"))[0]


def stored_days(calendar: Calendar, days: Iterable[date]) -> dict[date, Layers]:
    rows = calendar.days.filter(day__in=list(days)).values_list("day", "regular", "exceptions")
    return {day: (regular, exceptions) for day, regular, exceptions in rows}


def put_days(change: Change, calendar: Calendar, rows: Mapping[date, Layers]) -> int:
    return change.put(CalendarDay, [(calendar.pk, day, *layers) for day, layers in rows.items()])


def _require_days(calendar: Calendar, days: Sequence[date], field: str) -> dict[date, Layers]:
    stored = stored_days(calendar, days)
    for day in days:
        if require_day(day, field) not in stored:
            raise DayNotInCalendar(calendar=calendar, day=day, field=field)
    return stored

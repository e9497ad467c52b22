from collections.abc import Iterable, Mapping, Sequence
from datetime import date

import holidays

from larkspur.core.halfhours import Days, require_day
from larkspur.core.models import User
from larkspur.core.refusals import Refusal
from larkspur.core.roles import Role, require_role
from larkspur.core.wording import counted
from tariffs.classes import NO_EXCEPTION, RateClass
from tariffs.codes import require_page_code
from tariffs.models import Assertion, Calendar, CalendarDay
from tariffs.operations.asserting import Change, asserting
from tariffs.operations.rows import named
from tariffs.patterns import NO_EXCEPTIONS, Band, Span, regular_classes

Layers = tuple[str, str]


class DayNotInCalendar(Refusal):
    code = "day_not_in_calendar"
    message = "Calendar {calendar} doesn't hold {day}. Enter a weekly pattern for it first."


class UnknownRegion(Refusal):
    code = "unknown_region"
    message = "No holidays are known for {region!r} in {year}. Use a code such as AU-NSW or GB-ENG."
    field = "region"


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
    summary = f"set the weekly pattern of calendar {calendar} for {days}"
    with asserting(by, reason, summary) as change:
        owner = calendar_named(calendar)
        exceptions = {day: layers[1] for day, layers in held_days(owner, days).items()}
        rows = {day: (week[day.isoweekday()], exceptions.get(day, NO_EXCEPTIONS)) for day in days}
        put_days(change, owner, rows)
    return change.assertion


def declare_exception(
    *,
    calendar: str,
    day: date,
    span: Span,
    rate_class: RateClass | None,
    by: User | None,
    reason: str,
) -> Assertion | None:
    """Without a class, these half-hours go back to their regular ones."""
    require_role(by, Role.TARIFF)
    if rate_class is None:
        initial, deed = NO_EXCEPTION, f"removed the exceptions of {day}, {span},"
    else:
        initial, deed = rate_class.initial, f"declared {day}, {span}, {rate_class.label.lower()}"
    with asserting(by, reason, f"{deed} in calendar {calendar}") as change:
        owner = named(Calendar, calendar)
        regular, exceptions = _require_days(owner, [day], "day")[day]
        put_days(change, owner, {day: (regular, span.painted(exceptions, initial))})
    return change.assertion


def declare_holidays(
    *, calendar: str, region: str, year: int, rate_class: RateClass, by: User | None, reason: str
) -> Assertion | None:
    """Make each public holiday one class all day. Exceptions already declared stay."""
    require_role(by, Role.TARIFF)
    days = public_holidays(region, year)
    summary = (
        f"declared {counted(len(days), 'public holiday')} of {region} in {year} "
        f"{rate_class.label.lower()} in calendar {calendar}"
    )
    with asserting(by, reason, summary) as change:
        owner = named(Calendar, calendar)
        rows = {
            day: (regular, exceptions.replace(NO_EXCEPTION, rate_class.initial))
            for day, (regular, exceptions) in _require_days(owner, sorted(days), "year").items()
        }
        put_days(change, owner, rows)
    return change.assertion


def public_holidays(region: str, year: int) -> dict[date, str]:
    """A region is a country's ISO code, with or without a subdivision's: AU, or AU-NSW."""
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


def held_days(calendar: Calendar, days: Iterable[date]) -> dict[date, Layers]:
    rows = calendar.days.filter(day__in=list(days)).values_list("day", "regular", "exceptions")
    return {day: (regular, exceptions) for day, regular, exceptions in rows}


def put_days(change: Change, calendar: Calendar, rows: Mapping[date, Layers]) -> int:
    return change.put(CalendarDay, [(calendar.pk, day, *layers) for day, layers in rows.items()])


def _require_days(calendar: Calendar, days: Sequence[date], field: str) -> dict[date, Layers]:
    held = held_days(calendar, days)
    for day in days:
        if require_day(day, field) not in held:
            raise DayNotInCalendar(calendar=calendar, day=day, field=field)
    return held

"""A calendar's rate classes as hours of the week, for customers, who never see the calendar."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import groupby
from zoneinfo import ZoneInfo

from larkspur.core.engine import halfhours
from larkspur.core.engine.halfhours import WALL_SLOTS, day_of, wall_time
from larkspur.core.engine.wording import listed
from tariffs.engine.charges.when import When, Window
from tariffs.engine.time_of_use import RateClass
from tariffs.engine.timelines import CalendarDays

# This has each weekday, from Monday as 1, with the usual rate class of each of its half-hours.
Week = tuple[tuple[int, bytes], ...]


def usual_week(days: CalendarDays, zone: ZoneInfo) -> Week:
    """Return each weekday's most frequent classes, or nothing unless the days show every one.

    A day on which the clocks change is left out.
    """
    seen: dict[int, Counter[bytes]] = defaultdict(Counter)
    for day, row in zip(map(day_of, days.first_day.tolist()), days.classes.tolist(), strict=True):
        if halfhours.count(day, zone) == WALL_SLOTS:
            seen[day.isoweekday()][bytes(row[:WALL_SLOTS])] += 1
    week = tuple((weekday, seen[weekday].most_common(1)[0][0]) for weekday in sorted(seen))
    return week if len(week) == 7 else ()


def when_in_words(when: When, week: Week) -> str:
    """Return when a charge applies, with hours in place of rate classes if the week is known."""
    if week and when.classes and not (when.windows or when.seasons):
        return hours_of(week, [RateClass[name] for name in when.classes])
    return str(when)


def hours_of(week: Week, classes: Collection[RateClass]) -> str:
    """Return words such as "07:00–11:00 Mon–Fri"."""
    weekdays = defaultdict(list)
    for weekday, day in week:
        for span in _spans(day, classes):
            weekdays[span].append(weekday)
    windows = [
        Window.model_validate({"weekdays": days, "start": wall_time(start), "end": wall_time(end)})
        for (start, end), days in weekdays.items()
    ]
    return listed(windows, len(windows)) or ("on announced days" if week else "")


def _spans(day: bytes, classes: Collection[RateClass]) -> list[tuple[int, int]]:
    """Return a day's runs of these classes. Its last and first are one if they meet at midnight."""
    runs = groupby(range(WALL_SLOTS), lambda slot: day[slot] in classes)
    spans = [(slots[0], slots[-1] + 1) for wanted, run in runs if wanted and (slots := list(run))]
    if len(spans) > 1 and spans[0][0] == 0 and spans[-1][1] == WALL_SLOTS:
        return [*spans[1:-1], (spans[-1][0], spans[0][1])]
    return spans

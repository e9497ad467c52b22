from collections.abc import Iterator, Sequence
from itertools import groupby

from django.urls import reverse

from billing.rating.halfhourly import HalfHour, MeterDay
from billing.rating.models import Revision
from billing.rating.revisions import Revisions
from larkspur.core.halfhours import WALL_SLOTS, Days, day_number, day_of
from larkspur.core.units import kwh
from larkspur.core.web import formats
from larkspur.core.web.charts import Band, Chart, Mark, Series
from tariffs.classes import RateClass
from tariffs.models import Site


def half_hourly(revision: Revision, meter_days: Sequence[MeterDay]) -> Chart | None:
    """Stacked by meter point, with exports below the axis."""
    if not meter_days:
        return None
    day = meter_days[0].half_hours
    clock_format = "%H:%M" if len(day) == WALL_SLOTS else "%H:%M %Z"
    peak = Mark(revision.peak_index, f"Peak {formats.kw(revision.peak_kw)}")
    return Chart(
        title=f"Energy by half-hour on {formats.day(revision.day)}",
        unit="kWh",
        labels=[each.start.strftime(clock_format) for each in day],
        series=[_series(meter_day) for meter_day in meter_days],
        bands=list(_bands(day)),
        marks=[peak] if revision.peak_at else [],
        x_title=f"Half-hour from ({day[0].start.tzinfo})",
    )


def daily(site: Site, revisions: Revisions) -> Chart:
    """Imports by class. A day without a site-day stays on the axis, as a gap."""
    days = Days.spanning(revisions.day)
    held = dict(zip(revisions.day.tolist(), revisions.imported.tolist(), strict=True))
    rows = [held.get(day_number(day)) for day in days]
    return Chart(
        title="Imported energy by day",
        unit="kWh",
        labels=[formats.day(day) for day in days],
        series=[
            Series(each.label, [kwh(row[each]) if row else None for row in rows], tone=each.name)
            for each in RateClass
        ],
        links=[
            reverse("site-day", args=[site.code, day_of(number)]) if number in held else ""
            for number in days.numbers().tolist()
        ],
        x_title="Day",
    )


def _series(meter_day: MeterDay) -> Series:
    code, values = meter_day.decision.meter_point.code, [h.kwh for h in meter_day.half_hours]
    if meter_day.decision.exports:
        return Series(f"{code} (export)", [value and -value for value in values])
    return Series(code, values)


def _bands(day: Sequence[HalfHour]) -> Iterator[Band]:
    for rate_class, run in groupby(day, lambda each: each.rate_class):
        places = [each.index for each in run]
        yield Band(places[0], places[-1], rate_class.label, rate_class.name)

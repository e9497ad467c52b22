"""Charts of a site's energy, by half-hour and by day."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby

from django.urls import reverse

from billing.rating.engine.revisions import Revisions
from billing.rating.models import Revision
from billing.rating.queries.explanation import HalfHour, MeterDay
from larkspur.core.engine.halfhours import WALL_SLOTS, Days, day_number, day_of
from larkspur.core.engine.units import kwh
from larkspur.core.web import formats
from larkspur.core.web.charts import Band, Chart, Mark, Series
from tariffs.engine.time_of_use import RateClass
from tariffs.models import Site


def half_hourly(revision: Revision, meter_days: Sequence[MeterDay]) -> Chart | None:
    """Return a chart stacked by meter point, with estimates hatched and exports below the axis."""
    if not meter_days:
        return None
    day = meter_days[0].half_hours
    clock_format = "%H:%M" if len(day) == WALL_SLOTS else "%H:%M %Z"
    peak = Mark(revision.peak_index, f"Peak {formats.kw(revision.peak_kw)}")
    return Chart(
        title=f"Energy by half-hour on {formats.day(revision.day)}",
        unit="kWh",
        labels=[each.start.strftime(clock_format) for each in day],
        series=[series for meter_day in meter_days for series in _series(meter_day)],
        bands=list(_bands(day)) if revision.calendar_version else [],
        marks=[peak] if revision.peak_at else [],
        x_title=f"Half-hour from ({day[0].start.tzinfo})",
    )


def daily(site: Site, revisions: Revisions) -> Chart:
    """Return a chart of imports, by class where there is a calendar. A missing day is a gap."""
    days = Days.spanning(revisions.day)
    imported = dict(zip(revisions.day.tolist(), revisions.imported.tolist(), strict=True))
    rows = [imported.get(day_number(day)) for day in days]
    by_class = [
        Series(each.label, [kwh(row[each]) if row else None for row in rows], tone=each.name)
        for each in RateClass
    ]
    whole = [Series("Imported", [kwh(sum(row)) if row else None for row in rows])]
    return Chart(
        title="Imported energy by day",
        unit="kWh",
        labels=[formats.day(day) for day in days],
        series=by_class if revisions.calendar_version.any() else whole,
        links=[
            reverse("site-day", args=[site.code, day_of(number)]) if number in imported else ""
            for number in days.numbers().tolist()
        ],
        x_title="Day",
    )


def _series(meter_day: MeterDay) -> Iterator[Series]:
    """Yield a meter point's reads, and then its estimates if it has any."""
    code, exports = meter_day.decision.meter_point.code, meter_day.decision.exports
    label, sign = (f"{code} (export)", -1) if exports else (code, 1)

    def values(*, estimated: bool) -> list[Decimal | None]:
        return [
            each.kwh and sign * each.kwh if each.is_estimated == estimated else None
            for each in meter_day.half_hours
        ]

    yield Series(label, values(estimated=False))
    if any(each.is_estimated for each in meter_day.half_hours):
        yield Series(f"{label}, estimated", values(estimated=True), hatched=True)


def _bands(day: Sequence[HalfHour]) -> Iterator[Band]:
    for rate_class, run in groupby(day, lambda each: each.rate_class):
        places = [each.index for each in run]
        yield Band(places[0], places[-1], rate_class.label, rate_class.name)

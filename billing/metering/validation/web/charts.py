"""A finding's reads beside what is usual for its meter point."""

from decimal import Decimal
from urllib.parse import quote

import numpy as np

from billing.metering.validation import engine, queries
from billing.metering.validation.models import ReadFinding
from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.halfhours import Flags, Ints, day_number, day_of
from larkspur.core.engine.units import kwh
from larkspur.core.web import formats
from larkspur.core.web.charts import Chart, Series

MOST_DAYS_SHOWN = 60
DAYS_AFTER = 3


def by_half_hour(finding: ReadFinding) -> Chart | None:
    """Chart the finding's first day, unless it is about reads that never came."""
    if not finding.has_reads:
        return None
    slots = halfhours.wall_slots(finding.first_day, clock.zone())
    reads = queries.reads_of(finding, [day_number(finding.first_day)])
    first = finding.flagged_days.filter(day=finding.first_day, cleared=False).first()
    flagged = engine.slots_of(np.array([first.half_hours if first else 0]))[0]
    energy, given = reads.energy[0, : len(slots)], engine.delivered(reads)[0]
    usual, has_usual = queries.usual_reads(finding)
    series = [
        Series("Read", _where(energy, given & ~flagged)),
        Series("Flagged", _where(energy, given & flagged), tone="bad"),
        Series("Estimated", _where(energy, (reads.quality[0] > 0) & ~given), hatched=True),
        Series("Usual", _where(usual[list(slots)], has_usual[list(slots)]), "line"),
    ]
    title = f"{finding.meter_point} on {formats.day(finding.first_day)}"
    return Chart(title, "kWh", [halfhours.wall_time(slot) for slot in slots], _drawn(series))


def by_day(finding: ReadFinding) -> Chart:
    """Chart daily totals, from two weeks before the finding."""
    first, last = day_number(finding.first_day), day_number(finding.last_day)
    start = first - queries.DAYS_FOR_USUAL
    end = min(last + DAYS_AFTER, start + MOST_DAYS_SHOWN, day_number(clock.today()))
    reads = queries.reads_of(finding, range(start, max(end, first) + 1))
    totals, given = reads.energy.sum(axis=1), engine.delivered(reads).any(axis=1)
    own = (first <= reads.day) & (reads.day <= last) & finding.is_open
    before = np.sort(totals[given & (reads.day < first)])
    usual = np.full(len(reads), before[(len(before) - 1) // 2] if len(before) else 0)
    series = [
        Series("Read", _where(totals, given & ~own)),
        Series("Flagged", _where(totals, given & own), tone="bad"),
        Series(
            "Estimated",
            _where(totals, np.asarray(reads.quality.any(axis=1)) & ~given),
            hatched=True,
        ),
        Series("Usual", _where(usual, np.full(len(reads), len(before) > 0)), "line"),
    ]
    days, site = [day_of(day) for day in reads.day], finding.site
    return Chart(
        "The days around it",
        "kWh",
        [formats.day(day) for day in days],
        _drawn(series),
        links=[f"/site-days/{quote(site.code)}/{day}/" for day in days] if site else (),
        x_title="Day",
    )


def _where(energy: Ints, shown: Flags) -> list[Decimal | None]:
    return [kwh(int(each)) if yes else None for each, yes in zip(energy, shown, strict=False)]


def _drawn(series: list[Series]) -> list[Series]:
    """Leave out the series that have no value, except the first."""
    return series[:1] + [s for s in series[1:] if any(value is not None for value in s.values)]

"""One site-day's half-hours, before and after a manifest."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

import numpy as np

from billing.metering.engine.meterdays import Quality
from billing.rating import rollup, store
from billing.rating.models import Revision
from larkspur.core import clock, halfhours, units
from larkspur.core.columns import ints
from tariffs.classes import RateClass


@dataclass(frozen=True)
class Rating:
    """A half-hour of a whole site. Its quality is the lowest among its meter points."""

    rate_class: RateClass
    quality: str
    import_kwh: Decimal
    export_kwh: Decimal
    demand_kw: Decimal
    is_peak: bool


@dataclass(frozen=True)
class HalfHour:
    start: datetime
    before: Rating | None
    after: Rating | None

    @property
    def changed(self) -> bool:
        return self.before != self.after


def compared(difference: Any) -> list[HalfHour]:
    """`difference` is one of `differences.site_days`, with its `before` and `after`."""
    day, zone = difference.day, clock.zone()
    count = halfhours.count(day, zone)
    sides = zip(_ratings(difference.before, count), _ratings(difference.after, count), strict=True)
    return [HalfHour(halfhours.start_of(day, i, zone), *pair) for i, pair in enumerate(sides)]


def _ratings(revision: Revision | None, count: int) -> list[Rating | None]:
    if revision is None or not revision.decisions:
        return [None] * count
    rated = store.rated(store.with_decisions(store.by_id(ints([revision.pk]))).decisions)
    imported, exported = (rated.energy[rows].sum(0) for rows in (~rated.exports, rated.exports))
    demand, quality = rollup.demand_pico_kw(rated, 1)[0], np.min(rated.quality, axis=0)
    return [
        Rating(
            RateClass(rated.classes[0, index]),
            Quality(quality[index]).word,
            units.kwh(imported[index]),
            units.kwh(exported[index]),
            units.kw(demand[index]),
            index == revision.peak_index,
        )
        for index in range(count)
    ]

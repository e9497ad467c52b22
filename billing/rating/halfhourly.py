"""A revision written out by the half-hour, from the decisions that it cites."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any

import numpy as np

from billing.metering.engine.meterdays import Quality
from billing.rating import store
from billing.rating.models import Decision
from billing.rating.revisions import Revisions
from larkspur.core import clock, halfhours
from larkspur.core.columns import every_key, ints
from larkspur.core.halfhours import day_number, day_of
from larkspur.core.units import MICRO, kwh, plain
from tariffs import reference
from tariffs.classes import RateClass
from tariffs.models import MeterPoint


@dataclass(frozen=True)
class HalfHour:
    """One rated half-hour of a meter point. `kwh` is None where there is no read."""

    decision: Any
    index: int
    start: datetime
    kwh: Decimal | None
    quality: Quality
    rate_class: RateClass
    multiplier: Decimal

    @property
    def is_estimated(self) -> bool:
        return Quality.MISSING < self.quality < Quality.ACTUAL

    @property
    def weighted_kwh(self) -> Decimal:
        return plain((self.kwh or Decimal(0)) * self.multiplier)


@dataclass(frozen=True)
class MeterDay:
    decision: Any
    half_hours: list[HalfHour]

    @property
    def kwh(self) -> Decimal:
        return plain(sum((each.kwh for each in self.half_hours if each.kwh), Decimal(0)))


def of_revision(revision_id: int) -> list[MeterDay]:
    """Return a revision's meter points with their half-hours: imports first, then by code."""
    found = _meter_days(store.by_id(ints([revision_id])))
    return sorted(found, key=lambda day: (day.decision.exports, day.decision.meter_point.code))


def of_meter_point(meter_point: MeterPoint, day: date, *, snapshot: int) -> list[HalfHour]:
    """Return a meter point's rated half-hours, from the site-day that counted it at a snapshot."""
    keys = every_key(reference.sites_ever_linked(ints([meter_point.pk])), ints([day_number(day)]))
    standing = store.current(keys, snapshot=snapshot)
    counted = _meter_days(standing[standing.exists], meter_point.pk)
    return [each for found in counted for each in found.half_hours if each.kwh is not None]


def _meter_days(revisions: Revisions, only_meter: int | None = None) -> list[MeterDay]:
    decisions = store.with_decisions(revisions).decisions
    decisions = decisions[decisions.meter == only_meter] if only_meter else decisions
    if not len(decisions):
        return []
    rated, day, zone = store.rated(decisions), day_of(decisions.day[0]), clock.zone()
    starts = [halfhours.start_of(day, index, zone) for index in range(halfhours.count(day, zone))]
    related = ("meter_point", "site", "change_set__snapshot")
    stored = Decision.objects.select_related(*related).in_bulk(decisions.id.tolist())
    values = np.stack([rated.energy, rated.quality, rated.classes, rated.multipliers], axis=2)
    return [
        MeterDay(
            stored[pk], [_half_hour(stored[pk], i, at, *row[i]) for i, at in enumerate(starts)]
        )
        for pk, row in zip(decisions.id.tolist(), values.tolist(), strict=True)
    ]


def _half_hour(decision: Decision, index: int, start: datetime, *values: int) -> HalfHour:
    energy, quality, rate_class, multiplier = values
    return HalfHour(
        decision,
        index,
        start,
        kwh(energy) if quality else None,
        Quality(quality),
        RateClass(rate_class),
        plain(Decimal(multiplier) / MICRO),
    )

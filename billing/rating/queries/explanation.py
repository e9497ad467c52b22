"""How a revision's figures came about: its half-hours, its peak, its gaps and what it cites."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from itertools import groupby
from typing import Any

import numpy as np
from django.urls import reverse

from billing.metering.engine import estimates
from billing.metering.engine.meterdays import Quality
from billing.metering.models import Read
from billing.rating import store
from billing.rating.engine.revisions import Revisions
from billing.rating.models import Decision, Revision
from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.columns import every_key, ints
from larkspur.core.engine.halfhours import Days, day_number, day_of
from larkspur.core.engine.units import MICRO, kwh, plain
from larkspur.core.web import formats
from tariffs.engine.time_of_use import RateClass
from tariffs.engine.timelines import Subject
from tariffs.models import Assertion, CalendarDay, Contract, MeterPoint, PlanTerms, SeriesDay
from tariffs.store import reference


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
        return Quality.MISSING < self.quality < Quality.ACTUAL or self.quality == Quality.SUBSTITUTE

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


@dataclass(frozen=True)
class Peak:
    """The imports of the half-hour that sets it."""

    terms: list[HalfHour]

    @property
    def weighted_kwh(self) -> Decimal:
        return plain(sum((term.weighted_kwh for term in self.terms), Decimal(0)))


@dataclass(frozen=True)
class Gap:
    """A run of one meter point's half-hours that are missing, or estimated in one way."""

    meter_point: str
    start: datetime
    end: datetime
    count: int
    state: str
    method: str


@dataclass(frozen=True)
class Citation:
    """A version of reference data that a revision was rated under."""

    subject: str
    name: str
    url: str
    version: int
    assertion: Assertion
    horizon: int


def peak(revision: Revision, meter_days: Sequence[MeterDay]) -> Peak | None:
    imports = [day for day in meter_days if not day.decision.exports]
    if revision.peak_index < 0 or not imports:
        return None
    return Peak([day.half_hours[revision.peak_index] for day in imports])


def gaps(meter_days: Sequence[MeterDay]) -> Iterator[Gap]:
    """Yield each run of half-hours that are missing, estimated or substituted."""
    for day in meter_days:
        for quality, found in groupby(day.half_hours, lambda each: each.quality):
            if quality != Quality.ACTUAL:
                run = list(found)
                end = halfhours.start_of(day.decision.day, run[-1].index + 1, clock.zone())
                code, method = day.decision.meter_point.code, estimates.describe(quality)
                yield Gap(code, run[0].start, end, len(run), quality.word, method)


def cited_reads(meter_days: Sequence[MeterDay]) -> list[tuple[MeterDay, Read]]:
    ids = [day.decision.read_id for day in meter_days]
    found = Read.objects.only("revision", "delivery_id").in_bulk(ids)
    return [(day, found[day.decision.read_id]) for day in meter_days]


def citations(revision: Revision) -> list[Citation]:
    """Return the calendar, plan, prices and contract that a revision was rated under."""
    if revision.void:
        return []
    found = []

    def cite(what: str, subject: Subject, row: Any, name: str, url: str) -> None:
        horizon = revision.horizons[subject]
        found.append(Citation(what, name, url, row.history_id, row.assertion, horizon))

    if revision.calendar_version:
        day = _version(CalendarDay, revision.calendar_version, "calendar")
        url = reverse("calendar-day", args=[day.calendar.code, day.day])
        name = f"{day.calendar} on {formats.day(day.day)}"
        cite(
            "Calendar", Subject.CALENDARS, day, name, f"{url}?horizon={revision.horizon_calendars}"
        )
    terms = _version(PlanTerms, revision.plan_version, "plan")
    name = f"{terms.plan} from {formats.day(terms.first_day)}"
    cite("Plan", Subject.PLANS, terms, name, terms.plan.get_absolute_url())
    for version in _series_versions(revision) if terms.charges else ():
        prices = _version(SeriesDay, version, "series")
        name = f"{prices.series} on {formats.day(prices.day)}"
        cite("Prices", Subject.PLANS, prices, name, prices.series.get_absolute_url())
    contract = _version(Contract, revision.contract_version, "site")
    name = f"{revision.customer or 'No customer'} from {formats.day(contract.first_day)}"
    cite("Contract", Subject.CONTRACTS, contract, name, contract.site.get_absolute_url())
    return found


def _series_versions(revision: Revision) -> list[int]:
    stored = store.by_id(ints([revision.pk]))
    known = reference.load(stored.site, Days(revision.day, revision.day))
    [versions] = known.terms(stored.keys, stored.horizons).series_version.tolist()
    return [version for version in versions if version]


def _version(model: Any, history_id: int, about: str) -> Any:
    return model.history.select_related("assertion__author", about).get(history_id=history_id)

"""How a revision's figures came about, for its page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from itertools import groupby
from typing import Any

from django.urls import reverse

from billing.metering.engine import estimates
from billing.metering.engine.meterdays import Quality
from billing.metering.models import Read
from billing.rating.halfhourly import HalfHour, MeterDay
from billing.rating.models import Revision
from larkspur.core import clock, halfhours
from larkspur.core.units import plain
from larkspur.core.web import formats
from tariffs.models import Assertion, CalendarDay, Contract, PlanTerms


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
    """Yield each run of half-hours that are missing or estimated."""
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
    if revision.void:
        return []
    day = _version(CalendarDay, revision.calendar_version, "calendar")
    terms = _version(PlanTerms, revision.plan_version, "plan")
    contract = _version(Contract, revision.contract_version, "site")
    day_url = reverse("calendar-day", args=[day.calendar.code, day.day])
    cited = [
        (
            "Calendar",
            f"{day.calendar} on {formats.day(day.day)}",
            f"{day_url}?horizon={revision.horizon_calendars}",
            day,
        ),
        (
            "Plan",
            f"{terms.plan} from {formats.day(terms.first_day)}",
            terms.plan.get_absolute_url(),
            terms,
        ),
        (
            "Contract",
            f"{revision.customer or 'No customer'} from {formats.day(contract.first_day)}",
            contract.site.get_absolute_url(),
            contract,
        ),
    ]
    return [
        Citation(what, name, url, row.history_id, row.assertion, revision.horizons[subject])
        for (what, name, url, row), subject in zip(
            cited, ("calendars", "plans", "contracts"), strict=True
        )
    ]


def _version(model: Any, history_id: int, about: str) -> Any:
    return model.history.select_related("assertion__author", about).get(history_id=history_id)

"""What deliveries show of their sources: how late they are, and which meter points they cover."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Self

import numpy as np

from billing.metering.engine.meterdays import MeterDays
from billing.metering.models import DeliveredDay, DeliveredSites, Delivery, Source
from billing.metering.store import presence
from larkspur.core import clock
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import Ints, day_end
from larkspur.core.store.arrays import Ragged, copy_in, fetch


def note_delays(delivery: Delivery, days: Ints, new_half_hours: Ints) -> None:
    """Record each day's new half-hours.

    Duplicates are left out, since no allowance would have parked them.
    """
    distinct, position = np.unique(days, return_inverse=True)
    totals = np.bincount(position, new_half_hours).astype(np.int64)
    some = totals > 0
    copy_in(DeliveredDay, day=distinct[some], half_hours=totals[some], delivery=delivery.pk)


def note_coverage(delivery: Delivery, reads: MeterDays, sites: Ints) -> None:
    if not len(reads):
        return
    listed = np.unique(sites)[None, :]
    copy_in(
        DeliveredSites, delivery=ints([delivery.pk]), site_ids=Ragged(listed, ints([listed.size]))
    )
    if delivery.kind == Delivery.Kind.FILE:
        presence.note(delivery.source_id, reads)


DELIVERIES_MEASURED = 5000
PERCENTILES = {"p50": 50, "p95": 95, "p99": 99, "worst": 100}
_HOUR_SECONDS = 3600


@dataclass(frozen=True)
class Delays:
    """Half-hours by their delay after the end of the source's own day, shortest first.

    One that came before that end has a negative delay.
    """

    seconds: Ints
    half_hours: Ints

    @classmethod
    def of(cls, source: Source) -> Self:
        measured = """(
            SELECT floor(extract(epoch FROM arrived_at - CASE format
                     WHEN 'nem12' THEN interval '24 hours'
                          + date_trunc('day', day_end - interval '1 second', 'Etc/GMT-10')
                     ELSE day_end END)) AS seconds,
                   sum(half_hours) AS half_hours
            FROM (SELECT id, arrived_at, format FROM metering_delivery WHERE source_id = %(source)s
                  ORDER BY id DESC LIMIT %(limit)s) AS recent
            JOIN metering_deliveredday ON delivery_id = recent.id
            JOIN unnest(%(days)s::date[], %(ends)s::timestamptz[]) AS ends (day, day_end)
                USING (day)
            GROUP BY 1) AS measured"""
        recent = Delivery.objects.filter(source=source).order_by("-id")[:DELIVERIES_MEASURED]
        delivered = DeliveredDay.objects.filter(delivery__in=recent)
        days = list(delivered.order_by().values_list("day", flat=True).distinct())
        # PostgreSQL has time-zone rules of its own, which may be older.
        ends = [day_end(day, clock.zone()) for day in days]
        found = fetch(
            measured,
            {"source": source.pk, "days": days, "ends": ends, "limit": DELIVERIES_MEASURED},
            {"seconds": "seconds::bigint", "half_hours": "half_hours::bigint"},
        )
        order = np.argsort(found["seconds"])
        return cls(found["seconds"][order], found["half_hours"][order])

    @property
    def total(self) -> int:
        return int(self.half_hours.sum())

    @property
    def percentiles(self) -> dict[str, Decimal | None]:
        return {name: self._hours_at(percent) for name, percent in PERCENTILES.items()}

    def late(self, allowance_hours: Decimal | int) -> int:
        """Count the half-hours that came at or after this allowance past their day's end."""
        return int(self.half_hours[self.seconds >= int(allowance_hours * _HOUR_SECONDS)].sum())

    def percent_late(self, allowance_hours: Decimal | int) -> Decimal:
        return self.percent(self.late(allowance_hours))

    def percent(self, half_hours: int) -> Decimal:
        return (Decimal(100 * half_hours) / max(self.total, 1)).quantize(
            Decimal("0.001"), ROUND_HALF_UP
        )

    def _hours_at(self, percent: int) -> Decimal | None:
        if not self.total:
            return None
        place = np.searchsorted(100 * np.cumsum(self.half_hours), percent * self.total)
        hours = Decimal(max(int(self.seconds[place]), 0)) / _HOUR_SECONDS
        return hours.quantize(Decimal("0.01"), ROUND_HALF_UP)

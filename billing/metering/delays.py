"""How late a source's reads come, so that its allowance is chosen from evidence."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Self

import numpy as np

from billing.metering.models import Source
from larkspur.core import clock
from larkspur.core.arrays import fetch
from larkspur.core.halfhours import Ints

DELIVERIES_MEASURED = 5000
PERCENTILES = {"p50": 50, "p95": 95, "p99": 99, "worst": 100}
_HOUR_SECONDS = 3600


@dataclass(frozen=True)
class Delays:
    """Half-hours by their delay after their day's end, shortest first. Before it is negative."""

    seconds: Ints
    half_hours: Ints

    @classmethod
    def of(cls, source: Source) -> Self:
        measured = """(
            SELECT floor(extract(epoch FROM
                     arrived_at - ((day + 1)::timestamp AT TIME ZONE %(zone)s::text))) AS seconds,
                   sum(half_hours) AS half_hours
            FROM (SELECT id, arrived_at FROM metering_delivery WHERE source_id = %(source)s
                  ORDER BY id DESC LIMIT %(limit)s) AS recent
            JOIN metering_deliveredday ON delivery_id = recent.id GROUP BY 1) AS measured"""
        found = fetch(
            measured,
            {"source": source.pk, "zone": clock.zone().key, "limit": DELIVERIES_MEASURED},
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

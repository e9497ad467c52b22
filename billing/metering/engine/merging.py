"""Which value a half-hour holds when it is given more than once."""

from dataclasses import dataclass, replace

import numpy as np

from billing.metering.engine.meterdays import MeterDays, Quality
from larkspur.core.engine.halfhours import Flags, Ints


@dataclass(frozen=True, eq=False)
class Reads(MeterDays):
    """Stored revisions. `id` is 0 where a meter point's day has none."""

    id: Ints
    revision: Ints


@dataclass(frozen=True, eq=False)
class RankedReads(Reads):
    """With the latest delivery that gave each half-hour its value."""

    arrivals: Ints


@dataclass(frozen=True)
class Offer:
    """A delivery's reads beside those stored, row for row."""

    held: RankedReads
    offered: MeterDays
    delivery: int

    def __getitem__(self, rows: Flags) -> "Offer":
        return Offer(self.held[rows], self.offered[rows], self.delivery)

    @property
    def wins(self) -> Flags:
        """Return where the offer wins: by better quality, then by later arrival."""
        offered, held = self.offered.quality, self.held.quality
        later = (offered == held) & (self.delivery > self.held.arrivals)
        return np.asarray((offered > Quality.MISSING) & ((offered > held) | later))

    @property
    def changes(self) -> Flags:
        other_value = self.offered.energy != self.held.energy
        return np.asarray(self.wins & (other_value | (self.offered.quality != self.held.quality)))

    def merged(self) -> RankedReads:
        wins = self.wins
        return replace(
            self.held,
            energy=np.where(wins, self.offered.energy, self.held.energy),
            quality=np.where(wins, self.offered.quality, self.held.quality),
            arrivals=np.where(wins, self.delivery, self.held.arrivals),
        )


def only(reads: MeterDays, half_hours: Flags) -> MeterDays:
    return replace(reads, energy=reads.energy * half_hours, quality=reads.quality * half_hours)

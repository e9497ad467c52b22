"""Which value a half-hour has when it is given more than once, or a value is withdrawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from billing.metering.engine.meterdays import MeterDays, Quality, VersionedDays, versions_of
from larkspur.core.engine.columns import find, ints, pairs
from larkspur.core.engine.halfhours import Flags, Ints

SomeDays = TypeVar("SomeDays", bound=MeterDays)
_ID_BITS = 31


@dataclass(frozen=True, eq=False)
class Reads(MeterDays):
    """Stored revisions. `id` is 0 where a meter point's day has none."""

    id: Ints
    revision: Ints


@dataclass(frozen=True, eq=False)
class RankedReads(Reads, VersionedDays):
    """Stored revisions, with the delivery and the version that each half-hour's value has."""

    arrivals: Ints

    def taking(self, other: "RankedReads", half_hours: Flags) -> "RankedReads":
        """Return these days, with some half-hours as `other` has them."""
        taken = {
            name: np.where(half_hours, getattr(other, name), getattr(self, name))
            for name in ("energy", "quality", "arrivals", "version")
        }
        return replace(self, **taken)


@dataclass(frozen=True, eq=False)
class Statements(VersionedDays):
    """What deliveries have said about some meter points' days, with any number of rows for each."""

    arrivals: Ints

    @classmethod
    def of(cls, reads: MeterDays, delivery: int) -> "Statements":
        arrivals, version = np.full_like(reads.energy, delivery), versions_of(reads)
        return cls(reads.meter, reads.day, reads.energy, reads.quality, arrivals, version=version)


def order_of_arrival(deliveries: Ints, originals: Mapping[int, int]) -> Ints:
    """Return numbers that sort deliveries by arrival.

    `originals` has the deliveries that read an earlier one's file again. Each sorts just after it.
    """
    first = deliveries
    if originals:
        place = find(deliveries.ravel(), ints(originals)).reshape(deliveries.shape)
        first = np.where(place < 0, deliveries, ints(originals.values())[place])
    return (first << _ID_BITS) | deliveries


@dataclass(frozen=True)
class Offer:
    """A delivery's reads beside those stored, row for row.

    `outcome` is what the days become, where that takes more than comparing the two.
    """

    held: RankedReads
    offered: MeterDays
    delivery: int
    originals: Mapping[int, int] = field(default_factory=dict)
    outcome: RankedReads | None = None

    def __getitem__(self, rows: Flags) -> "Offer":
        outcome = None if self.outcome is None else self.outcome[rows]
        return Offer(self.held[rows], self.offered[rows], self.delivery, self.originals, outcome)

    def where(self, rows: Flags) -> "Offer":
        """Return these rows, keeping what has been worked out if that is all of them."""
        return self if rows.all() else self[rows]

    @cached_property
    def _is_first(self) -> bool:
        """Return whether nothing is stored yet, as for most deliveries."""
        return not self.held.quality.any()

    @cached_property
    def wins(self) -> Flags:
        """Return where the offer wins: by better quality, then later version, then later arrival.

        Substitutes rank with actual reads. Versions count only where both sides have one.
        """
        if self.outcome is not None:
            is_its_own = self.outcome.arrivals == self.delivery
            return np.asarray(is_its_own & (self.held.arrivals != self.delivery))
        if self._is_first:
            return np.asarray(self.offered.quality > 0)
        offered = np.minimum(self.offered.quality, Quality.ACTUAL)
        stored = np.minimum(self.held.quality, Quality.ACTUAL)
        arrived = order_of_arrival(ints([self.delivery]), self.originals)
        is_later = arrived > order_of_arrival(self.held.arrivals, self.originals)
        version, stored_version = versions_of(self.offered), self.held.version
        if version.any():
            by_version = (version > 0) & (stored_version > 0) & (version != stored_version)
            is_later = np.where(by_version, version > stored_version, is_later)
        beats = (offered > stored) | ((offered == stored) & is_later)
        return np.asarray((offered > Quality.MISSING) & beats)

    @cached_property
    def changes(self) -> Flags:
        if self.outcome is not None:
            return differ(self.outcome, self.held)
        if self._is_first:
            return self.wins
        return np.asarray(self.wins & differ(self.offered, self.held))

    @cached_property
    def loses(self) -> Flags:
        return np.asarray((self.offered.quality > Quality.MISSING) & ~self.wins)

    @property
    def outranked(self) -> Flags:
        """Return where the offer has another value than the stored one, and loses."""
        return np.asarray(self.loses & ~self.changes & (self.offered.energy != self.held.energy))

    def merged(self) -> RankedReads:
        if self.outcome is not None:
            return self.outcome
        wins, offered = self.wins, self.offered
        if self._is_first:
            return replace(
                self.held,
                energy=offered.energy,
                quality=offered.quality,
                arrivals=wins * self.delivery,
                version=versions_of(offered),
            )
        return replace(
            self.held,
            energy=np.where(wins, self.offered.energy, self.held.energy),
            quality=np.where(wins, self.offered.quality, self.held.quality),
            arrivals=np.where(wins, self.delivery, self.held.arrivals),
            version=np.where(wins, versions_of(self.offered), self.held.version),
        )


def differ(one: MeterDays, other: MeterDays) -> Flags:
    """Return the half-hours that have another value or quality, row for row."""
    return np.asarray((one.energy != other.energy) | (one.quality != other.quality))


def only(reads: SomeDays, half_hours: Flags) -> SomeDays:
    return replace(reads, energy=reads.energy * half_hours, quality=reads.quality * half_hours)


def without_withdrawn(
    statements: Statements, withdrawn: Statements, originals: Mapping[int, int]
) -> Statements:
    """Leave out each statement of a withdrawn value that arrived before its withdrawal."""
    row, other = pairs(statements.keys, withdrawn.keys)
    said, struck = statements[row], withdrawn[other]
    arrived, withdrawn_at = (order_of_arrival(side.arrivals, originals) for side in (said, struck))
    matches = (struck.quality > Quality.MISSING) & (said.energy == struck.energy)
    is_withdrawn = np.zeros(statements.energy.shape, bool)
    np.logical_or.at(is_withdrawn, row, matches & (arrived < withdrawn_at))
    return only(statements, ~is_withdrawn)


def rebuilt(
    stored: RankedReads, statements: Statements, originals: Mapping[int, int]
) -> RankedReads:
    """Return what these days would be if only these statements had come, in order of arrival.

    Larkspur's own estimates stay where there is no statement.
    """
    is_ours = stored.quality < Quality.ESTIMATED_BY_SOURCE
    result = replace(
        only(stored, is_ours), arrivals=stored.arrivals * 0, version=stored.version * 0
    )
    is_given = statements.quality >= Quality.ESTIMATED_BY_SOURCE
    day_of_row = find(statements.keys, stored.keys)
    deliveries = np.unique(statements.arrivals[is_given])
    for delivery in deliveries[np.argsort(order_of_arrival(deliveries, originals))].tolist():
        row, slot = np.nonzero(is_given & (statements.arrivals == delivery))
        days, place = np.unique(day_of_row[row], return_inverse=True)
        so_far = result[days]
        blank = (np.zeros_like(so_far.energy), np.zeros_like(so_far.quality))
        offered = VersionedDays(so_far.meter, so_far.day, *blank)
        for name in ("energy", "quality", "version"):
            getattr(offered, name)[place, slot] = getattr(statements, name)[row, slot]
        merged = Offer(so_far, offered, delivery, originals).merged()
        for name, column in result.arrays().items():
            column[days] = getattr(merged, name)
    return result

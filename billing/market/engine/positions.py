"""Positions: net energy per node and day, by half-hour and by class. Pure."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

import numpy as np

from billing.rating.engine.revisions import Revisions
from larkspur.core.engine.columns import Columns
from larkspur.core.engine.halfhours import WIDTH, Flags, Ints
from tariffs.engine.time_of_use import RateClass

_KEYS = ("site", "node", "day")
_SUMS = ("sites", "changed_sites", "half_hours", "by_class")
_WIDTHS = {"half_hours": (WIDTH,), "by_class": (len(RateClass),)}


@dataclass(frozen=True, eq=False)
class Positions(Columns):
    """Positions, or changes to them, in millionths of a kWh. `site` is 0 in a node's total.

    `sites` counts the sites in a position, and so is negative in a change that takes some away.
    """

    site: Ints
    node: Ints
    day: Ints
    sites: Ints
    changed_sites: Ints
    half_hours: Ints
    by_class: Ints

    @classmethod
    def from_json(cls, columns: Mapping[str, list[Any]]) -> "Positions":
        def column(name: str) -> Ints:
            return np.array(columns.get(name, []), np.int64).reshape(-1, *_WIDTHS.get(name, ()))

        return cls(**{name: column(name) for name in _KEYS + _SUMS})

    def to_json(self) -> dict[str, list[Any]]:
        return {name: array.tolist() for name, array in self.arrays().items()}

    def __neg__(self) -> "Positions":
        return replace(
            self, sites=-self.sites, half_hours=-self.half_hours, by_class=-self.by_class
        )

    @property
    def net(self) -> Ints:
        return np.asarray(self.by_class.sum(axis=1))

    @property
    def reclassed(self) -> Ints:
        """Return the energy that one class lost and another gained in a change."""
        return np.asarray((np.abs(self.by_class).sum(axis=1) - np.abs(self.net)) // 2)

    @property
    def nonzero(self) -> Flags:
        return np.asarray((self.sites != 0) | self.half_hours.any(1) | self.by_class.any(1))


NONE = Positions.from_json({})


def counted(revisions: Revisions) -> Flags:
    """Return which site-days count: the market is given closed ones only."""
    return revisions.exists & revisions.closed


def shares(revisions: Revisions, half_hours: Ints) -> Positions:
    """Return what each of these site-days adds to its node's position."""
    ones = np.ones(len(revisions), np.int64)
    return Positions(
        revisions.site, revisions.node, revisions.day, ones, 0 * ones, half_hours, revisions.net
    )


def differences(before: Positions, after: Positions) -> Positions:
    """Return a row for each share that differs. A site that moved has one at each node."""
    change = _summed(Positions.join([-before, after]))
    change = change[change.nonzero]
    return replace(change, changed_sites=np.ones(len(change), np.int64))


def by_node(parts: Iterable[Positions]) -> Positions:
    """Return the total of each node and day, by day and then node."""
    joined = Positions.join([NONE, *parts])
    return _summed(replace(joined, site=np.zeros_like(joined.site)))


def _summed(rows: Positions) -> Positions:
    if not len(rows):
        return rows
    rows = rows[np.lexsort([getattr(rows, name) for name in _KEYS])]
    steps = [np.diff(getattr(rows, name), prepend=-1) for name in _KEYS]
    starts = np.flatnonzero(np.any(steps, axis=0))
    sums = {name: np.add.reduceat(getattr(rows, name), starts) for name in _SUMS}
    return replace(rows[starts], **sums)


def percent(difference_micro_kwh: int, settled_micro_kwh: int) -> Decimal | None:
    """Return a difference in per cent of what was settled, or None if nothing was settled."""
    if not settled_micro_kwh:
        return None if difference_micro_kwh else Decimal(0)
    return round(Decimal(100 * difference_micro_kwh) / abs(settled_micro_kwh), 6)

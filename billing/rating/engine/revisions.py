"""Site-day revisions as arrays, with what is asked of a computation and what it gives."""

from dataclasses import dataclass, field, replace

import numpy as np

from billing.metering.engine.merging import Reads
from billing.rating.engine.rater import Decisions
from billing.rating.engine.rollup import Figures
from larkspur.core.engine.columns import day_keys, ints
from larkspur.core.engine.halfhours import Flags, Ints
from tariffs.engine.timelines import Horizons, Reference

BOOKKEEPING = {
    "id",
    "number",
    "snapshot",
    "horizon_calendars",
    "horizon_plans",
    "horizon_contracts",
}


@dataclass(frozen=True, eq=False)
class Revisions(Figures):
    """One revision per row. `number` is 0 where there is none, and `snapshot` if unpublished.

    The first `determinant_count` of a row's `determinants` are what its plan's charges measured,
    and the rest are zeros.
    """

    id: Ints
    site: Ints
    day: Ints
    number: Ints
    snapshot: Ints
    closed: Flags
    void: Flags
    node: Ints
    plan: Ints
    customer: Ints
    horizon_calendars: Ints
    horizon_plans: Ints
    horizon_contracts: Ints
    calendar_version: Ints
    contract_version: Ints
    plan_version: Ints
    missing_intervals: Ints
    determinants: Ints = field(default_factory=lambda: np.zeros((0, 0), np.int64))
    determinant_count: Ints = field(default_factory=ints)

    def __post_init__(self) -> None:
        if len(self.determinant_count) != len(self):
            object.__setattr__(self, "determinants", np.zeros((len(self), 0), np.int64))
            object.__setattr__(self, "determinant_count", np.zeros(len(self), np.int64))

    @property
    def keys(self) -> Ints:
        return day_keys(self.site, self.day)

    @property
    def exists(self) -> Flags:
        return np.asarray((self.number > 0) & ~self.void)

    @property
    def horizons(self) -> Horizons:
        return Horizons(self.horizon_calendars, self.horizon_plans, self.horizon_contracts)

    @property
    def net(self) -> Ints:
        """Return import less export, by class."""
        return self.imported - self.exported


@dataclass(frozen=True)
class SiteDays:
    """Revisions with their decision sets. A decision's `row` is its revision's position."""

    revisions: Revisions
    decisions: Decisions

    def __len__(self) -> int:
        return len(self.revisions)

    def __getitem__(self, rows: Flags) -> "SiteDays":
        if rows.all():
            return self
        kept = self.decisions[rows[self.decisions.row]]
        place = np.cumsum(rows) - 1
        return SiteDays(self.revisions[rows], replace(kept, row=place[kept.row]))


@dataclass(frozen=True)
class Task:
    """Site-days as they stand, and what is wanted of each.

    Rows that are not `to_rate` are neighbours that stay as they are, and keep their meter points.
    `reads`, if given, are current reads that the caller already has. A `dry_run` counts the gaps
    but makes no estimates, so it stores nothing and its figures leave them out.
    """

    standing: SiteDays
    reference: Reference
    horizons: Horizons
    to_rate: Flags
    closed: Flags
    release: int = 0
    reads: Reads | None = None
    dry_run: bool = False


@dataclass(frozen=True)
class Computed:
    """The next revision of every row, which are worth writing, and what stopped the rest.

    `gaps` counts the half-hours of each row that needed a new estimate.
    """

    site_days: SiteDays
    changed: Flags
    obstacles: Ints
    gaps: Ints = field(default_factory=ints)

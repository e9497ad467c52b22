"""Site-day revisions as arrays."""

from dataclasses import dataclass, replace

import numpy as np

from billing.rating.engine.rater import Decisions
from billing.rating.engine.rollup import Figures
from larkspur.core.engine.columns import day_keys
from larkspur.core.engine.halfhours import Flags, Ints
from tariffs.engine.timelines import Horizons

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
    """One revision per row. `number` is 0 where there is none, and `snapshot` if unpublished."""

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
        kept = self.decisions[rows[self.decisions.row]]
        place = np.cumsum(rows) - 1
        return SiteDays(self.revisions[rows], replace(kept, row=place[kept.row]))

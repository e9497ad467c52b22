"""What a change set does, as invoices, market and notices are asked about it and answer."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Self

import numpy as np

from billing.rating import store
from billing.rating.engine.revisions import Revisions
from billing.rating.models import Snapshot
from larkspur.core.engine.halfhours import Days, Ints


@dataclass(frozen=True)
class Change:
    """The closed revisions in a change set for some whole sites, beside those they replace.

    The rows of `before` and `after` match. Either side may not exist (`Revisions.exists`), and
    `before` may be open.
    """

    change_set: int
    base: int
    before: Revisions
    after: Revisions

    @classmethod
    def published(cls, snapshot: int, site_ids: Ints) -> Self:
        change_set = Snapshot.objects.get(number=snapshot).change_set_id
        rows = store.ids_in(change_set)
        after = store.by_id(np.sort(rows["id"][np.isin(rows["site"], site_ids)]))
        after = after[after.closed]
        return cls(
            change_set, snapshot - 1, store.current(after.keys, snapshot=snapshot - 1), after
        )

    @property
    def site_ids(self) -> Ints:
        return np.unique(self.after.site)

    def world_before(self, site_ids: Ints, days: Days) -> Revisions:
        """Return all site-days of these sites and days, changed or not, as they were."""
        return store.site_days(site_ids, days, snapshot=self.base)

    def world_after(self, site_ids: Ints, days: Days) -> Revisions:
        """Return all site-days of these sites and days, as the change set leaves them."""
        return store.site_days(site_ids, days, snapshot=self.base, including=self.change_set)


@dataclass(frozen=True)
class InvoiceDifference:
    """An invoice to be credited and replaced or, with no `number`, a first one. Tax included."""

    site: int
    number: str
    month: date
    total_before: Decimal
    total_after: Decimal
    written_off: Decimal = Decimal(0)


@dataclass(frozen=True)
class MarketDifference:
    """A change to a submitted position. Those of several batches are added up by node and day."""

    node: int
    day: date
    settled: bool
    sites: int
    net_micro_kwh_by_class: tuple[int, ...]


@dataclass(frozen=True)
class Crossing:
    """A site whose twelve-month peak, at the next eligibility run, would change sides."""

    site: int
    threshold_kw: Decimal
    peak_before_kw: Decimal
    peak_after_kw: Decimal


@dataclass(frozen=True)
class NoticeAffected:
    """A live notice whose twelve months include a day with a changed peak."""

    site: int
    notice: int
    loses_ground: bool


Effect = InvoiceDifference | MarketDifference | Crossing | NoticeAffected


@dataclass(frozen=True)
class Impact:
    """What a reader's `impact(change)` gives: whether its boundary is crossed, and the effects."""

    crossed: bool = False
    effects: list[Effect] = field(default_factory=list)

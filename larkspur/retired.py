from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

import numpy as np
from django.db.models import Count, Q, Sum

from billing.invoices.engine.pricing import Account
from billing.rating.queries import latest_snapshot, site_days
from billing.rating.store import stored_days
from larkspur.core.engine.halfhours import Days, Ints
from larkspur.core.engine.units import plain
from tariffs.engine import plan_terms
from tariffs.engine.charges import ChargeList
from tariffs.engine.time_of_use import RateClass
from tariffs.models import PlanTerms, Site
from tariffs.store import reference


def before_close(days: Days, sites: Collection[Site]) -> dict[str, int]:
    """Count the site-days that have figures so far."""
    found = site_days(snapshot=latest_snapshot(), days=days)
    found = found.filter(site__in=sites, day__in=stored_days(days)) if sites else found
    return found.aggregate(
        already_closed=Count("id", filter=Q(closed=True)),
        still_open=Count("id", filter=Q(closed=False)),
        incomplete=Count("id", filter=Q(missing_intervals__gt=0)),
        missing=Sum("missing_intervals", default=0),
    )


# Forms for reference data show what a change will touch, which only the rating layer knows.
TOUCH_REPORTER = "billing.rating.queries.change_impact.report"


@dataclass(frozen=True)
class Prices:
    """The prices of one version of a plan. Versions with the same content share a `meaning`."""

    plan: str
    version: int
    meaning: int
    energy: tuple[Decimal, ...]
    daily: Decimal
    export: Decimal
    demand: Decimal
    tax_rate: Decimal

    old_form = True

    @property
    def charges(self) -> ChargeList:
        """With this and `old_form`, it can be priced as a `PlanVersion` is."""
        return plan_terms.old_form(
            energy=self.energy,
            daily=self.daily,
            export=self.export,
            demand=self.demand,
            tax_rate=self.tax_rate,
        )


@dataclass(frozen=True)
class PricePeriod:
    """The usage of consecutive days that have the same customer and the same plan terms."""

    account: Account
    days: Days
    prices: Prices
    import_micro_kwh: list[int]
    export_micro_kwh: int
    peak_pico_kw: int
    peak_day: date
    peak_index: int
    estimated_intervals: int


def load_prices(plan_versions: Ints) -> dict[int, Prices]:
    """Return the prices of those of these plan versions that are in the old form."""
    plans = reference.load_plans()
    meanings = dict(zip(plans.version.tolist(), plans.meaning.tolist(), strict=True))
    cited = PlanTerms.history.filter(history_id__in=np.unique(plan_versions).tolist(), charges=None)
    return {
        terms.history_id: Prices(
            plan=terms.plan.code,
            version=terms.history_id,
            meaning=meanings[terms.history_id],
            energy=tuple(plain(getattr(terms, f"price_{c.slug}")) for c in RateClass),
            daily=plain(terms.daily_charge),
            export=plain(terms.export_price),
            demand=plain(terms.demand_price),
            tax_rate=plain(terms.tax_rate),
        )
        for terms in cited.select_related("plan")
    }

"""The prices of plan versions, which never change."""

import numpy as np

from billing.invoices.pricing import Prices
from larkspur.core.halfhours import Ints
from larkspur.core.units import plain
from tariffs import reference
from tariffs.classes import RateClass
from tariffs.models import PlanTerms


def load(plan_versions: Ints) -> dict[int, Prices]:
    plans = reference.load_plans()
    meanings = dict(zip(plans.version.tolist(), plans.meaning.tolist(), strict=True))
    cited = PlanTerms.history.filter(history_id__in=np.unique(plan_versions).tolist())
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

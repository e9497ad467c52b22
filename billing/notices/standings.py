"""Who is at each site on a day, since when, and under which threshold."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from billing.notices.peaks import Windows
from larkspur.core.arrays import fetch, number_sql
from larkspur.core.columns import find
from larkspur.core.duedates import twelve_months_before
from larkspur.core.halfhours import Ints, day_number

_IN_FORCE = """
    (SELECT DISTINCT ON (site_id) * FROM tariffs_contract
     WHERE first_day <= %(day)s AND site_id = ANY(%(sites)s::bigint[])
     ORDER BY site_id, first_day DESC) AS contract
    JOIN (SELECT DISTINCT ON (plan_id) * FROM tariffs_planterms WHERE first_day <= %(day)s
          ORDER BY plan_id, first_day DESC) AS terms USING (plan_id)"""
_MOVED_IN = """(
    SELECT min(own.first_day) FROM tariffs_contract AS own
    WHERE own.site_id = contract.site_id AND NOT EXISTS (
        SELECT FROM tariffs_contract AS other
        WHERE other.site_id = own.site_id
          AND other.customer_id IS DISTINCT FROM contract.customer_id
          AND other.first_day BETWEEN own.first_day AND contract.first_day))"""
_COLUMNS = {
    "id": "site_id",
    "site": "site_id",
    "moved_in": number_sql(_MOVED_IN),
    "customer": "customer_id",
    "threshold_pico_kw": "threshold_kw * 1000000000000",
    "plan": "plan_id",
    "moves_to": "moves_to_id",
}


@dataclass(frozen=True, eq=False)
class Standings(Windows):
    """One row for each site that is supplied. The threshold is 0 where there is none."""

    moved_in: Ints
    plan: Ints
    moves_to: Ints

    def with_threshold(self) -> "Standings":
        return self[self.threshold_pico_kw > 0]

    def movable(self) -> "Standings":
        """Return the sites whose plan has both a threshold and a plan to move to."""
        return self[self.moves_to > 0].with_threshold()


def on(day: date, site_ids: Ints, *, run_day: date | None = None) -> Standings:
    """Return each site's customer and threshold on a day, with the window of a run on `run_day`."""
    window = twelve_months_before(run_day or day)
    found = fetch(_IN_FORCE, {"day": day, "sites": site_ids}, _COLUMNS)
    first = found["moved_in"].clip(min=day_number(window.first))
    last = np.full(len(first), day_number(window.last))
    return Standings(**found, first=first, last=last)[found["site"].argsort()]


def as_noticed(sites: Standings, live: Windows) -> Standings:
    """Give sites that a live notice has already moved the threshold of that notice."""
    noticed = live.at(find(sites.site, live.site))
    moved = (sites.threshold_pico_kw == 0) & (noticed.customer == sites.customer)
    thresholds = np.where(moved, noticed.threshold_pico_kw, sites.threshold_pico_kw)
    return replace(sites, threshold_pico_kw=thresholds)

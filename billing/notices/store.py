"""The SQL that finds each site's threshold, and the days above it."""

from datetime import date

import numpy as np

from billing.notices.engine.peaks import SiteThresholds, Windows, days_of
from billing.rating.models.figures import PICO_PER_KW
from larkspur.core.engine.columns import day_keys, ints
from larkspur.core.engine.duedates import twelve_months_before
from larkspur.core.engine.halfhours import Ints, day_number
from larkspur.core.store.arrays import fetch, number_sql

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


def site_thresholds(day: date, site_ids: Ints, *, run_day: date | None = None) -> SiteThresholds:
    """Return each site's customer and threshold on a day, with the window of a run on `run_day`."""
    window = twelve_months_before(run_day or day)
    found = fetch(_IN_FORCE, {"day": day, "sites": site_ids}, _COLUMNS)
    first = found["moved_in"].clip(min=day_number(window.first))
    last = np.full(len(first), day_number(window.last))
    return SiteThresholds(**found, first=first, last=last)[found["site"].argsort()]


# PostgreSQL keeps no statistics for a partial index, and takes this one only for a closed range.
_HIGH = f"""(
    SELECT site_id, day FROM rating_revision
    WHERE closed AND peak_index >= 0
      AND peak_pico_kw / {PICO_PER_KW} BETWEEN %(whole_kw)s AND 10000000 OFFSET 0
) AS high WHERE day BETWEEN %(first)s AND %(last)s AND site_id = ANY(%(sites)s::bigint[])"""


def ever_high(windows: Windows) -> Ints:
    """Return the keys of site-days with any closed revision that reaches the lowest threshold."""
    if not len(windows):
        return ints()
    days, whole_kw = days_of(windows), int(windows.threshold_pico_kw.min()) // PICO_PER_KW
    params = {"whole_kw": whole_kw, "first": days.first, "last": days.last, "sites": windows.site}
    found = fetch(_HIGH, params, {"site": "site_id", "day": number_sql("day")})
    return np.unique(day_keys(found["site"], found["day"]))

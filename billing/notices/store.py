"""The SQL that finds each site's threshold, and the days above it."""

from datetime import date

import numpy as np

from billing.notices.engine.peaks import SiteThresholds, Windows, days_of
from billing.rating.models import Revision, Snapshot
from billing.rating.models.figures import PICO_PER_KW
from larkspur.core.engine.columns import day_keys, ints
from larkspur.core.engine.duedates import twelve_months_before
from larkspur.core.engine.halfhours import Ints, day_number
from larkspur.core.store.arrays import fetch, number_sql
from tariffs.models import Contract, PlanTerms
from tariffs.store.reference import in_force_sql

_CONTRACTS = Contract._meta.db_table
_REVISIONS, _SNAPSHOTS = Revision._meta.db_table, Snapshot._meta.db_table

_IN_FORCE = f"""
    {in_force_sql(Contract, "site_id = ANY(%(sites)s::bigint[])")} AS contract
    JOIN {in_force_sql(PlanTerms)} AS terms USING (plan_id)"""
_MOVED_IN = f"""(
    SELECT min(own.first_day) FROM {_CONTRACTS} AS own
    WHERE own.site_id = contract.site_id AND NOT EXISTS (
        SELECT FROM {_CONTRACTS} AS other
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
    SELECT site_id, day FROM {_REVISIONS}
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


def noticed_sites_revised_by(snapshot: int) -> Ints:
    """Return the sites where a snapshot revised a day in the window of a live notice."""
    source = f"""{_REVISIONS} AS revision JOIN notices_notice AS notice USING (site_id)
        WHERE change_set_id = (SELECT change_set_id FROM {_SNAPSHOTS} WHERE number = %(snapshot)s)
          AND notice.state IN ('pending', 'sent')
          AND revision.day BETWEEN notice.first_day AND notice.last_day"""
    return np.unique(fetch(source, {"snapshot": snapshot}, {"site": "site_id"})["site"])

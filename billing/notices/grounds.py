"""The site-days above a threshold, which are the evidence for notices."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from billing.notices import peaks
from billing.notices.models import Notice
from billing.notices.peaks import Windows
from billing.rating import store
from billing.rating.models.figures import PICO_PER_KW
from billing.rating.revisions import Revisions
from larkspur.core import clock, halfhours
from larkspur.core.arrays import fetch, number_sql
from larkspur.core.columns import day_keys, ints
from larkspur.core.halfhours import Days, Ints, day_number, day_of

# Up to here it is quicker to look at each of the sites' days than at every site's high days.
FEW_SITES = 100

# PostgreSQL keeps no statistics for a partial index, and takes this one only for a closed range.
_HIGH = f"""(
    SELECT site_id, day FROM rating_revision
    WHERE closed AND peak_index >= 0
      AND peak_pico_kw / {PICO_PER_KW} BETWEEN %(whole_kw)s AND 10000000 OFFSET 0
) AS high WHERE day BETWEEN %(first)s AND %(last)s AND site_id = ANY(%(sites)s::bigint[])"""


def days_of(windows: Windows) -> Days:
    return Days.spanning(np.append(windows.first, windows.last))


def ever_high(windows: Windows) -> Ints:
    """Return the keys of site-days with any closed revision that reaches the lowest threshold."""
    if not len(windows):
        return ints()
    days, whole_kw = days_of(windows), int(windows.threshold_pico_kw.min()) // PICO_PER_KW
    params = {"whole_kw": whole_kw, "first": days.first, "last": days.last, "sites": windows.site}
    found = fetch(_HIGH, params, {"site": "site_id", "day": number_sql("day")})
    return np.unique(day_keys(found["site"], found["day"]))


def candidates(windows: Windows, **reading: int) -> Revisions:
    """Return at least the site-days above these thresholds. `reading` is as for `store.current`."""
    few = len(windows) <= FEW_SITES
    keys = store.held_keys(windows.site, days_of(windows)) if few else ever_high(windows)
    return store.current(keys, **reading)


def windows_of(notices: Sequence[Notice]) -> Windows:
    return Windows(
        site=ints(notice.site_id for notice in notices),
        first=ints(day_number(notice.first_day) for notice in notices),
        last=ints(day_number(notice.last_day) for notice in notices),
        id=ints(notice.pk for notice in notices),
        customer=ints(notice.customer_id for notice in notices),
        threshold_pico_kw=ints(notice.threshold_pico_kw for notice in notices),
    )


def of(notices: Sequence[Notice], **reading: int) -> Revisions:
    """Return each notice's cited day if it is still above the threshold, else its highest one."""
    windows = windows_of(notices)
    cited = day_keys(windows.site, ints(day_number(notice.peak_day) for notice in notices))
    ground = peaks.best_grounds(windows, store.current(np.unique(cited), **reading))
    if (lost := ~ground.exists).any():
        others = candidates(windows[lost], **reading)
        ground = ground.with_rows(lost, peaks.best_grounds(windows[lost], others))
    return ground


def without_ground(notices: Sequence[Notice], **reading: int) -> list[Notice]:
    stands = of(notices, **reading).exists
    return [notice for notice, has_ground in zip(notices, stands, strict=True) if not has_ground]


def citation(days: Revisions, row: int, *, firm: bool = True) -> dict[str, Any]:
    """Return the fields by which a notice or a finding cites a site-day's peak."""
    peak = days.firm_peak_pico_kw if firm else days.peak_pico_kw
    index = days.firm_peak_index if firm else days.peak_index
    return {
        "peak_pico_kw": int(peak[row]),
        "peak_at": halfhours.start_of(day_of(days.day[row]), int(index[row]), clock.zone()),
        "revision": int(days.number[row]),
    }

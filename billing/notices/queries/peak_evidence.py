"""The site-days above a threshold, which are the evidence for notices."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from billing.notices.engine import peaks
from billing.notices.engine.peaks import Windows, days_of
from billing.notices.models import Notice
from billing.notices.store import ever_high
from billing.rating import store
from billing.rating.engine.revisions import Revisions
from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.columns import day_keys, ints
from larkspur.core.engine.halfhours import day_number, day_of

# Up to here it is quicker to look at each of the sites' days than at every site's high days.
FEW_SITES = 100


def candidates(windows: Windows, **reading: int) -> Revisions:
    """Return at least the site-days above these thresholds. `reading` is as for `store.current`."""
    few = len(windows) <= FEW_SITES
    keys = store.stored_keys(windows.site, days_of(windows)) if few else ever_high(windows)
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


def current_evidence(notices: Sequence[Notice], **reading: int) -> Revisions:
    """Return each notice's cited day if it is still above the threshold, else its highest one."""
    windows = windows_of(notices)
    cited = day_keys(windows.site, ints(day_number(notice.peak_day) for notice in notices))
    ground = peaks.highest_actual_days(windows, store.current(np.unique(cited), **reading))
    if (lost := ~ground.exists).any():
        others = candidates(windows[lost], **reading)
        ground = ground.with_rows(lost, peaks.highest_actual_days(windows[lost], others))
    return ground


def no_longer_above(notices: Sequence[Notice], **reading: int) -> list[Notice]:
    stands = current_evidence(notices, **reading).exists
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

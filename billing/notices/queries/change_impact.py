"""What a change set would do to live notices, and to the next eligibility run."""

from collections.abc import Sequence

import numpy as np
from django.conf import settings

from billing.notices import store
from billing.notices.engine import peaks
from billing.notices.engine.peaks import Windows
from billing.notices.models import Notice
from billing.notices.queries import peak_evidence
from billing.rating.engine.revisions import Revisions
from billing.rating.queries.changes import Change, Crossing, Impact, NoticeAffected
from larkspur.core import clock
from larkspur.core.engine.halfhours import Flags, Ints
from larkspur.core.engine.units import kw


def impact(change: Change) -> Impact:
    before, after = change.before, change.after
    altered = (_peaks(before) != _peaks(after)) | (before.customer != after.customer)
    touched = altered | (before.firm_peak_pico_kw != after.firm_peak_pico_kw)
    if not touched.any():
        return Impact()
    site_ids = np.unique(after.site[touched])
    live = list(Notice.objects.filter(state__in=Notice.LIVE, site__in=site_ids.tolist()))
    affected = _affected(change, live, altered, touched) if live else []
    return Impact(bool(affected), [*_crossings(change, _watched(site_ids, live)), *affected])


def _peaks(days: Revisions) -> Ints:
    return days.peak_pico_kw * (days.exists & days.closed)


def _affected(
    change: Change, live: Sequence[Notice], altered: Flags, touched: Flags
) -> list[NoticeAffected]:
    windows, keys = peak_evidence.windows_of(live), change.after.keys
    crossed, reached = (set(windows.covering(keys[rows])[1].id) for rows in (altered, touched))
    near = [notice for notice in live if notice.pk in reached]
    lost = set(
        peak_evidence.no_longer_above(near, snapshot=change.base, including=change.change_set)
    )
    return [
        NoticeAffected(notice.site_id, notice.pk, loses_ground=notice in lost)
        for notice in near
        if notice.pk in crossed or notice in lost
    ]


def _watched(site_ids: Ints, live: Sequence[Notice]) -> Windows:
    today = clock.today()
    sites = store.site_thresholds(
        today, site_ids, run_day=settings.TERMS.next_eligibility_run(today)
    )
    return peaks.as_noticed(sites, peak_evidence.windows_of(live)).with_threshold()


def _crossings(change: Change, windows: Windows) -> list[Crossing]:
    # A site changes sides only if its changed days do, so few sites need their whole year read.
    was_high, is_high = (peaks.above(windows, days)[0] for days in (change.before, change.after))
    windows = windows[np.isin(windows.id, np.setxor1d(was_high.id, is_high.id))]
    if not len(windows):
        return []
    before, after = (
        peaks.twelve_month_peaks(windows, world(windows.site, peaks.days_of(windows))).peak_pico_kw
        for world in (change.world_before, change.world_after)
    )
    limits = windows.threshold_pico_kw
    return [
        Crossing(int(windows.site[row]), kw(limits[row]), kw(before[row]), kw(after[row]))
        for row in np.flatnonzero((before > limits) != (after > limits))
    ]

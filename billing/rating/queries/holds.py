"""The site-days that may feed no invoice or notice while a finding about their reads is open."""

import numpy as np

from billing.metering.validation.queries import OnHold, meter_days_on_hold, sites_of
from billing.rating import store
from larkspur.core.engine.columns import day_keys, every_key, pairs, split_keys
from larkspur.core.engine.halfhours import Ints
from tariffs.store import reference


def site_days_on_hold(site_ids: Ints) -> OnHold:
    """Return the days at these sites that count a meter point on hold, or are linked to one.

    The two differ while a relink of closed days is undecided, or once it is declined.
    """
    held = meter_days_on_hold(site_ids)
    if not len(held):
        return held
    meters, days = split_keys(held.key)
    sites = np.intersect1d(reference.sites_ever_linked(np.unique(meters)), site_ids)
    counted = store.with_decisions(store.current(every_key(sites, np.unique(days)))).decisions
    row, decision = pairs(held.key, counted.keys)
    rows = np.concatenate([np.arange(len(held)), row])
    site = np.concatenate([sites_of(held.key), counted.site[decision]])
    return OnHold(day_keys(site, days[rows]), held.finding[rows])[np.isin(site, site_ids)]

"""The half-hours of stored site-days, as a plan's charges measure them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from billing.metering.store import reads
from billing.rating import store
from billing.rating.engine.determinants import load_of, prices_on
from billing.rating.engine.revisions import Revisions
from larkspur.core import clock
from larkspur.core.engine.columns import day_keys, ints
from larkspur.core.engine.halfhours import Days, Flags
from tariffs.engine.charges import ChargeList, Load
from tariffs.models import PriceSeries
from tariffs.queries import horizons
from tariffs.store import reference


def of_site_days(revisions: Revisions) -> Load:
    """Return a row for each revision, with the calendar, registers and prices that it cites."""
    known = reference.load(np.unique(revisions.site), Days.spanning(revisions.day))
    site_days = store.with_decisions(revisions)
    energy = reads.by_id(site_days.decisions.read).energy
    return load_of(site_days, energy, known, clock.zone())


class Repricer:
    """The calendars and price series of some days as now known, for pricing under other terms."""

    def __init__(self, days: Days) -> None:
        self.latest = horizons.latest()
        self.calendar_days = reference.load_calendar_days(days)
        self.series_days = reference.load_series_days(days)
        self.series_ids = dict(PriceSeries.objects.values_list("code", "id"))

    def under(
        self, load: Load, charges: ChargeList, *, calendar: int, multipliers: Sequence[int]
    ) -> tuple[Load, Flags]:
        """Return the same energy under another plan, and which rows have all that it needs.

        `calendar` is an id, or 0 for none. `multipliers` are by class, in millionths.
        """
        latest = np.full(len(load.day), self.latest)
        keys = day_keys(np.full(len(load.day), calendar), load.day)
        days = self.calendar_days.resolve(keys, load.day, latest)
        series = {
            code: prices_on(self.series_days, self.series_ids.get(code, 0), load.day, latest)
            for code in charges.series
        }
        found = [(days.version > 0) | (not calendar), *(s.version > 0 for s in series.values())]
        other = replace(
            load,
            holiday=days.holiday,
            classes=days.classes,
            multipliers=ints(multipliers)[days.classes],
            series={code: each.prices for code, each in series.items()},
        )
        return other, np.all(found, axis=0)

"""What sites' days add up to, for a site's page and for the command line."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

import numpy as np

from billing.metering.store import reads
from billing.rating import store
from billing.rating.engine.revisions import Revisions
from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.halfhours import Days, Ints, day_of
from larkspur.core.engine.units import kw, kwh
from tariffs.engine.time_of_use import RateClass
from tariffs.models import MeterPoint


@dataclass(frozen=True)
class Totals:
    """The totals of one site's current revisions, of which there is at least one."""

    revisions: Revisions
    kwh_by_meter_point: list[tuple[MeterPoint, Decimal]]

    @property
    def site_id(self) -> int:
        return int(self.revisions.site[0])

    @property
    def days(self) -> Days:
        return Days.spanning(self.revisions.day)

    @property
    def import_kwh(self) -> Decimal:
        return kwh(self.revisions.imported.sum())

    @property
    def export_kwh(self) -> Decimal:
        return kwh(self.revisions.exported.sum())

    @property
    def kwh_by_class(self) -> list[tuple[RateClass, Decimal]]:
        return [(each, kwh(self.revisions.imported[:, each].sum())) for each in RateClass]

    @property
    def peak_kw(self) -> Decimal:
        return kw(self.revisions.peak_pico_kw.max())

    @property
    def peak_at(self) -> datetime | None:
        """Return when the highest peak was, the earliest on a tie, or None if there is none."""
        days = self.revisions[self.revisions.peak_index >= 0]
        if not len(days):
            return None
        row = days.peak_pico_kw.argmax()
        return halfhours.start_of(day_of(days.day[row]), int(days.peak_index[row]), clock.zone())

    @property
    def incomplete_days(self) -> int:
        return int(np.count_nonzero(self.revisions.missing_intervals))

    @property
    def estimated_days(self) -> int:
        return int(np.count_nonzero(self.revisions.estimated_intervals))


def of_sites(site_ids: Ints, days: Days, *, snapshot: int) -> list[Totals]:
    """Return the totals of each of these sites that has any of these days."""
    revisions = store.site_days(site_ids, days, snapshot=snapshot)
    decisions = store.with_decisions(revisions).decisions
    energy = reads.by_id(decisions.read).energy.sum(axis=1)
    meter_points = MeterPoint.objects.filter(pk__in=np.unique(decisions.meter).tolist())
    by_id = {point.pk: point for point in meter_points}

    def of_site(site: int) -> Totals:
        here = decisions.site == site
        meters, amounts = decisions.meter[here], energy[here]
        points = sorted((by_id[pk] for pk in np.unique(meters).tolist()), key=str)
        by_point = [(point, kwh(amounts[meters == point.pk].sum())) for point in points]
        return Totals(revisions[revisions.site == site], by_point)

    return [of_site(site) for site in np.unique(revisions.site).tolist()]

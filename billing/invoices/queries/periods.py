"""Sites' billing periods, which of them have been run, and from which day Larkspur bills."""

from collections import defaultdict
from datetime import date
from typing import Any

import numpy as np

from billing.invoices.engine.periods import Cycle, SitePeriods
from billing.invoices.models import BillRun, Invoice
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import Days, Ints, day_of
from larkspur.core.models import Installation
from tariffs.models import BillingCycle, Site
from tariffs.store.reference import known_before
from tariffs.store.rows import named


def any_site_has_a_cycle() -> bool:
    return bool(BillingCycle.history.exists())


class Periods:
    """The periods of some sites. Those that never had a cycle, usually most, need no arithmetic."""

    def __init__(self, site_ids: Ints) -> None:
        self.site_ids = np.unique(site_ids)
        self._own = _load(self.site_ids.tolist()) if any_site_has_a_cycle() else {}

    def of_site(self, site: int) -> SitePeriods:
        return self._own.get(site) or SitePeriods()

    def ending_in(self, month: date) -> dict[int, Days]:
        """Return the period that ends in a month, for each site that has one."""
        usual = dict.fromkeys(self.site_ids.tolist(), Days.month_of(month))
        own = {site: periods.ending_in(month) for site, periods in self._own.items()}
        return {site: days for site, days in (usual | own).items() if days}

    def ending_on(self, day: date) -> Ints:
        """Return the sites that have a period whose last day this is."""
        periods = self.ending_in(day.replace(day=1))
        return ints(site for site, days in periods.items() if days.last == day)

    def by_month(self, site: Ints, day: Ints) -> dict[date, Ints]:
        """Group the sites of some site-days by the months in which those days' periods end."""
        months = day.astype("datetime64[D]").astype("datetime64[M]")
        for row in np.flatnonzero(np.isin(site, list(self._own))).tolist():
            months[row] = self._own[int(site[row])].month_of(day_of(day[row]))
        return {each.item(): np.unique(site[months == each]) for each in np.unique(months)}

    def were_run(self, month: date) -> Ints:
        """Return the sites whose period of this month a real bill run has covered."""
        runs = list(
            BillRun.objects.filter(month=month, dry_run=False).values_list("sites", "through")
        )
        periods = self.ending_in(month) if runs else {}
        sites = ints(periods)
        last_days = np.array([days.last for days in periods.values()], "datetime64[D]")
        covered = np.zeros(len(sites), bool)
        for chosen, through in runs:
            is_chosen = np.isin(sites, chosen) if chosen else True
            covered |= is_chosen & (last_days <= np.datetime64(through or date.max))
        return sites[covered]


def known_to_runs(site_ids: Ints, month: date) -> Ints:
    """Return those of these sites that had been entered when the month's bills were last run."""
    runs = BillRun.objects.filter(month=month, dry_run=False).order_by("id")
    known_at = runs.filter(sites=None).values_list("known_at", flat=True).last()
    if known_at is None or not len(site_ids):
        return site_ids
    named = [site for sites in runs.values_list("sites", flat=True) for site in sites or ()]
    return np.union1d(known_before(site_ids, known_at + 1), np.intersect1d(site_ids, ints(named)))


def _load(site_ids: list[int]) -> dict[int, SitePeriods]:
    """A site whose cycle was reverted still counts, since its invoices keep their periods."""
    ever = set(BillingCycle.history.filter(site__in=site_ids).values_list("site", flat=True))
    cycles: dict[int, list[Cycle]] = defaultdict(list)
    invoiced: dict[int, dict[date, Days]] = defaultdict(dict)
    known = BillingCycle.objects.filter(site__in=ever).order_by("first_day")
    for row in known.values_list("site", "first_day", "months", "starts_on"):
        cycles[row[0]].append(Cycle(*row[1:]))
    for_supply = Invoice.objects.filter(site__in=ever, adjustments_only=False)
    for site, month, period in for_supply.values_list("site", "month", "period"):
        invoiced[site][month] = Days.parse(period) if period else Days.month_of(month)
    return {site: SitePeriods(cycles[site], invoiced[site]) for site in ever}


def with_sites(sent: dict[str, Any]) -> dict[str, Any]:
    """Return what a form or a call sent, with its list of site codes looked up."""
    codes = sent.get("sites", ())
    known = Site.objects.in_bulk(codes, field_name="code")
    return sent | {"sites": [known.get(code) or named(Site, code, "sites") for code in codes]}


def site_codes(run: BillRun) -> list[str]:
    """Return the codes of the sites that a run is limited to, if it is."""
    return sorted(Site.objects.filter(pk__in=run.sites or ()).values_list("code", flat=True))


def bills_from(site_ids: Ints) -> dict[int, date]:
    """Return the first day to bill, for each site whose earlier days were billed elsewhere.

    A site's own day takes the place of the installation's.
    """
    general = Installation.objects.values_list("bills_from", flat=True).get()
    wanted = set(site_ids.tolist())
    # Django takes longer over a list of thousands of ids than PostgreSQL does over their range.
    near = Site.objects.filter(pk__range=(min(wanted, default=0), max(wanted, default=0)))
    own = near.filter(bills_from__isnull=False).values_list("pk", "bills_from")
    usual = dict.fromkeys(wanted, general) if general else {}
    return usual | {site: day for site, day in own if day and site in wanted}

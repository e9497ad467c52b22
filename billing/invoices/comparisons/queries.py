"""Pricing sites' closed days under other terms, and reading what a comparison found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Count, QuerySet
from django.db.models.functions import Abs
from django.shortcuts import get_object_or_404

from billing.invoices.comparisons import engine, refusals
from billing.invoices.comparisons.engine import Cost, Measured
from billing.invoices.comparisons.models import UNSAVED, ComparedSite, Comparison
from billing.invoices.engine.pricing import PlanVersion
from billing.invoices.queries.ledger import load_versions
from billing.rating import store
from billing.rating.queries import pin
from billing.rating.store import loads
from larkspur.core import clock
from larkspur.core.engine.columns import ints
from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.halfhours import ALL_DAYS, EARLIEST_DAY, Days, Ints, day_number, day_of
from larkspur.core.engine.units import MICRO, pico_kw
from tariffs import queries as tariffs
from tariffs.engine.charges import ChargeList, Load
from tariffs.engine.charges.demand import Demand
from tariffs.engine.time_of_use import RateClass
from tariffs.models import Calendar, Plan, Site
from tariffs.queries import horizons
from tariffs.store import reference

COMPARISONS = Comparison.objects.select_related("job", "started_by", "on_plan").order_by("-id")
SITES = ComparedSite.objects.select_related("site").order_by("site_id", "plan")
MOVERS_SHOWN = 10
MOST_OTHER_PLANS = 50
_COINCIDENT_PEAK = Demand.model_validate(
    {"key": "peak", "name": "Peak", "kind": "demand", "price": "0", "tax_rate": "0"}
    | {"weighted": True, "when": {"classes": ["PEAK", "CRITICAL_PEAK"]}}
)


class Terms(NamedTuple):
    """A plan version, with the calendar's id or 0, and its multipliers in millionths."""

    version: PlanVersion
    calendar: int
    multipliers: Sequence[int]


def unsaved_terms(stored: dict[str, Any]) -> Terms:
    """Return terms from the `charges`, `calendar` and `multipliers` that `as_stored` gives."""
    charges = ChargeList.parse(stored["charges"])
    calendar = Calendar.objects.filter(code=stored["calendar"]).first()
    if stored["calendar"] and not calendar:
        code = stored["calendar"]
        raise refusals.UnknownInComparison(what="calendar", codes=code, field="calendar")
    if charges.needs_calendar and not calendar:
        raise refusals.CalendarNeeded
    multipliers = [int(Decimal(each) * MICRO) for each in stored["multipliers"]]
    version = PlanVersion(plan=UNSAVED, version=0, meaning=0, charges=charges)
    return Terms(version, calendar.pk if calendar else 0, multipliers)


def as_stored(
    charges: ChargeList, calendar: str | None, multipliers: dict[RateClass, Decimal | None] | None
) -> dict[str, Any]:
    given = [(multipliers or {}).get(rate_class) for rate_class in RateClass]
    return {
        "charges": charges.as_json(),
        "calendar": calendar or "",
        "multipliers": [str(1 if each is None else each) for each in given],
    }


class Usage:
    """Some sites' closed days, whose half-hours are read once and then priced under any terms.

    With `terms_on`, a plan's terms of that day price all the days.
    """

    def __init__(
        self,
        site_ids: Ints,
        days: Days,
        *,
        snapshot: int,
        horizon: int,
        unsaved: Terms | None = None,
        on_plan: int | None = None,
        terms_on: date | None = None,
    ) -> None:
        self.days, self.horizon, self.unsaved, self.terms_on = days, horizon, unsaved, terms_on
        self._last_key: object = None
        self.plans = reference.load_plans()
        self.versions = load_versions(self.plans.version)
        self.read_days = Days(max(self._first_day_for_ratchets(), EARLIEST_DAY), days.last)
        found = store.site_days(site_ids, self.read_days, snapshot=snapshot)
        is_earlier = found.day < day_number(days.first)
        is_wanted = is_earlier | (found.plan == on_plan if on_plan else True)
        self.site_days = found[found.closed & is_wanted]
        self.compared = self.site_days[self.site_days.day >= day_number(days.first)]

    def current_plans(self) -> dict[int, str]:
        """Return the plan of each site's last day."""
        rows = zip(self.compared.site.tolist(), self.compared.plan_version.tolist(), strict=True)
        return {site: self.versions[version].plan for site, version in rows}

    def as_rated(self) -> dict[int, Cost]:
        """Return each site's cost under the terms that its days were rated with."""
        measured = Measured(len(self.site_days))
        for version in np.unique(self.site_days.plan_version).tolist():
            rows = np.flatnonzero(self.site_days.plan_version == version)
            measured.add(rows, self.versions[version], engine.rows_of(self._load, rows))
        return engine.costs(self.site_days, measured, self.days.first)

    def under(self, plan: str, *, by_month: bool = True) -> dict[int, Cost]:
        """Return each site's cost under a plan, or under the unsaved terms.

        Without `by_month`, all the days are one billing period.
        """
        measured = Measured(len(self.site_days))
        for rows, version, load in self._loads_under(plan):
            measured.add(rows, version, load)
        return engine.costs(self.site_days, measured, self.days.first, by_month=by_month)

    def leaves_hours_unpriced(self, plan: str) -> bool:
        return any(terms.version.charges.warnings() for terms, _ in self._terms_of(plan))

    def sites_above(self, plan: str, threshold_kw: Decimal) -> set[int]:
        """Return the sites whose coincident peak would have passed a threshold under a plan."""
        above = set()
        for rows, _, load in self._loads_under(plan):
            high = rows[_COINCIDENT_PEAK.measure(load)[0] > pico_kw(threshold_kw)]
            high = high[self.site_days.day[high] >= day_number(self.days.first)]
            above.update(self.site_days.site[high].tolist())
        return above

    def _loads_under(self, plan: str) -> Iterator[tuple[Ints, PlanVersion, Load]]:
        """Yield each version of a plan, with the rows that it can price and their half-hours."""
        for terms, rows in self._terms_of(plan):
            charges = terms.version.charges
            # Plans often differ only in their prices, and then the last one's load serves again.
            key = (terms.calendar, terms.multipliers, charges.series, rows.tobytes())
            if key != self._last_key:
                load, computable = self._repricer.under(
                    engine.rows_of(self._load, rows),
                    charges,
                    calendar=terms.calendar,
                    multipliers=terms.multipliers,
                )
                kept = np.flatnonzero(computable)
                self._last_key, self._last = key, (rows[kept], engine.rows_of(load, kept))
            yield self._last[0], terms.version, self._last[1]

    def _terms_of(self, plan: str) -> list[tuple[Terms, Ints]]:
        """Return the plan's versions with their rows. Its first terms also serve earlier days."""
        count = len(self.site_days)
        if plan == UNSAVED and self.unsaved:
            return [(self.unsaved, np.arange(count))] if count else []
        own = self.plans[self.plans.entity == Plan.objects.get(code=plan).pk]
        known = own[(own.held_from <= self.horizon) & (self.horizon < own.held_until)]
        if not len(known):
            return []
        days = np.full(count, day_number(self.terms_on)) if self.terms_on else self.site_days.day
        days = np.maximum(days, known.first_day.min())
        applying = known.resolve(
            np.full(count, known.entity[0]), days, np.full(count, self.horizon)
        )
        _, firsts = np.unique(applying.version, return_index=True)
        return [
            (
                Terms(self.versions[version], int(calendar), multipliers.tolist()),
                np.flatnonzero(applying.version == version),
            )
            for version, calendar, multipliers in zip(
                applying.version[firsts].tolist(),
                applying.calendar[firsts],
                applying.multipliers[firsts],
                strict=True,
            )
        ]

    def _first_day_for_ratchets(self) -> date:
        versions = [*self.versions.values(), *([self.unsaved.version] if self.unsaved else [])]
        months = max((version.charges.ratchet_months for version in versions), default=0)
        return add_months(self.days.first.replace(day=1), -months) if months else self.days.first

    @cached_property
    def _load(self) -> Load:
        return loads.of_site_days(self.site_days)

    @cached_property
    def _repricer(self) -> loads.Repricer:
        repricer = loads.Repricer(self.read_days)
        repricer.latest = self.horizon
        return repricer


@dataclass(frozen=True)
class Alternative:
    """What a site would have paid on a plan, with tax. `total` is None if that isn't known."""

    plan: str
    name: str
    total: Decimal | None
    change: Decimal | None


@dataclass(frozen=True)
class Alternatives:
    days: Days
    current_plan: str
    current_total: Decimal | None
    plans: list[Alternative]


def last_closed_days(site: Site, most: int) -> Days | None:
    """Return the days up to the site's last closed one: at most this many."""
    found = store.site_days(ints([site.pk]), ALL_DAYS, snapshot=pin(None))
    closed = found.day[found.closed]
    if not len(closed):
        return None
    last = day_of(closed.max())
    return Days(max(day_of(closed.min()), last - timedelta(most - 1)), last)


def usage_of(site: Site, days: Days, unsaved: Terms | None = None) -> Usage:
    snapshot, horizon = pin(None), horizons.latest()
    return Usage(ints([site.pk]), days, snapshot=snapshot, horizon=horizon, unsaved=unsaved)


def alternatives(site: Site) -> Alternatives | None:
    """Return what the site's last year would have cost on the other plans, the cheapest first."""
    if not (days := last_closed_days(site, 365)):
        return None
    usage = usage_of(site, days)
    current_plan, current = usage.current_plans()[site.pk], usage.as_rated()[site.pk].total
    found = []
    for code, name in plans_to_offer().items():
        if code != current_plan:
            total = usage.under(code)[site.pk].total
            change = None if total is None or current is None else total - current
            found.append(Alternative(code, name, total, change))
    found.sort(key=lambda each: (each.total is None, each.total or 0, each.plan))
    return Alternatives(days, current_plan, current, found)


def plans_to_offer() -> dict[str, str]:
    """Return the names of the plans on offer, by code. If none is marked so, all count."""
    plans = list(tariffs.plans(clock.today()))
    offered = [plan for plan in plans if plan.on_offer] or plans
    return {plan.code: plan.name or plan.code for plan in offered[:MOST_OTHER_PLANS]}


def sample_month(site: Site) -> Days | None:
    """Return the site's last whole month of closed days or, failing that, those that it has."""
    if not (days := last_closed_days(site, 62)):
        return None
    month = Days.month_of(days.last)
    if month.last > days.last:
        month = Days.month_of(add_months(month.first, -1))
    return month if month.first >= days.first else days


def sites_of(comparison_id: int) -> QuerySet[ComparedSite]:
    comparison = get_object_or_404(Comparison, pk=comparison_id)
    if comparison.summary is None:
        raise refusals.ComparisonNotDone(job=comparison.job_id)
    return SITES.filter(comparison=comparison)


def histogram(comparison: Comparison, plan: str) -> dict[int, int]:
    """Return how many sites fall in each band."""
    rows = ComparedSite.objects.filter(comparison=comparison, plan=plan)
    counts = dict(rows.values_list("band").annotate(Count("id")))
    return {band: counts.get(band, 0) for band in engine.BANDS}


def largest_movers(comparison: Comparison, plan: str) -> list[ComparedSite]:
    moved = SITES.filter(comparison=comparison, plan=plan, change__isnull=False).exclude(change=0)
    return list(moved.order_by(Abs("change").desc(), "site_id")[:MOVERS_SHOWN])

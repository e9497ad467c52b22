"""Prices site-days under any plan versions, with the code that prices invoices."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from billing.invoices.engine.bills import ZERO, Bill, tax_on
from billing.invoices.engine.pricing import PlanUsage, PlanVersion, bill_for, charge_lines
from billing.rating.engine.revisions import Revisions
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import Days, Ints, day_number, day_of
from tariffs.engine.charges import Load

# The histogram's bands, from paying much less to much more. The middle one is no change at all.
BAND_EDGES_PERCENT = (5, 10, 20)
BANDS = {
    -4: "Over 20% less",
    -3: "10–20% less",
    -2: "5–10% less",
    -1: "Up to 5% less",
    0: "The same",
    1: "Up to 5% more",
    2: "5–10% more",
    3: "10–20% more",
    4: "Over 20% more",
}
UNPRICED = -1
# This stands for the billing period of days that only ratchets read.
_EARLIER = -1


class Measured:
    """Each site-day has its determinants, and a place in `versions` or else `UNPRICED`."""

    def __init__(self, site_days: int) -> None:
        self.versions: list[PlanVersion] = []
        self.version = np.full(site_days, UNPRICED)
        self.determinants = np.zeros((site_days, 0), np.int64)

    def add(self, rows: Ints, version: PlanVersion, load: Load) -> None:
        """Measure these rows, whose half-hours are `load`, under a version."""
        if len(rows):
            width = version.charges.width
            lacking = max(width - self.determinants.shape[1], 0)
            self.determinants = np.pad(self.determinants, [(0, 0), (0, lacking)])
            self.determinants[rows, :width] = version.charges.measure(load)
            self.version[rows] = len(self.versions)
            self.versions.append(version)


class _Period(NamedTuple):
    """One bill's price periods, and the earlier ones that a ratchet reads."""

    parts: Sequence[PlanUsage]
    earlier: Sequence[PlanUsage]


class _Amount(NamedTuple):
    amount: Decimal
    tax_rate: Decimal


@dataclass(frozen=True)
class Cost:
    """A site's bills under one plan. It is no total if any of its days couldn't be priced."""

    periods: Sequence[_Period] = ()
    unpriced_days: int = 0

    @cached_property
    def bills(self) -> list[Bill]:
        return [bill_for(*period) for period in self.periods]

    @property
    def subtotal(self) -> Decimal | None:
        return None if self.unpriced_days else self._sums[0]

    @property
    def total(self) -> Decimal | None:
        return None if self.unpriced_days else sum(self._sums, ZERO)

    @cached_property
    def _sums(self) -> tuple[Decimal, Decimal]:
        """Return the subtotal and tax of `bills`, without the cost of writing out their lines."""
        subtotal = tax = ZERO
        for period in self.periods:
            lines: list[Any] = [
                _Amount(line.amount, line.charge.tax_rate) for _, line in charge_lines(*period)
            ]
            subtotal, tax = sum([line.amount for line in lines], subtotal), tax + tax_on(lines)
        return subtotal, tax


def rows_of(load: Load, rows: Ints) -> Load:
    """Return some of a load's site-days."""
    if len(rows) == len(load.day):
        return load
    return replace(
        load,
        day=load.day[rows],
        holiday=load.holiday[rows],
        classes=load.classes[rows],
        energy={channel: energy[rows] for channel, energy in load.energy.items()},
        registers={name: has_it[rows] for name, has_it in load.registers.items()},
        multipliers=None if load.multipliers is None else load.multipliers[rows],
        series={code: prices[rows] for code, prices in load.series.items()},
    )


def costs(
    site_days: Revisions, measured: Measured, first_day: date, *, by_month: bool = True
) -> dict[int, Cost]:
    """Return each site's cost from `first_day` on, as a bill for each customer and month.

    The site-days are in order of site and day. Those before `first_day` serve only ratchets.
    """
    periods: dict[int, list[_Period]] = defaultdict(list)
    has_ratchets = any(version.charges.ratchet_months for version in measured.versions)
    for (site, _), parts in _usage_by_account(site_days, measured, first_day, by_month).items():
        earlier: list[PlanUsage] = []
        for period, same in groupby(parts, itemgetter(0)):
            own = [part for _, part in same]
            if period != _EARLIER:
                periods[site].append(_Period(own, earlier.copy()))
            earlier += own if has_ratchets else ()
    compared = site_days.day >= day_number(first_day)
    unpriced = Counter(site_days.site[compared & (measured.version == UNPRICED)].tolist())
    sites = np.unique(site_days.site[compared]).tolist()
    return {site: Cost(periods[site], unpriced[site]) for site in sites}


def band_of(total: Decimal, current_total: Decimal) -> int:
    """Return the key in `BANDS` for a change. A site in credit is measured by that credit."""
    change = total - current_total
    beyond = sum(abs(change) * 100 > abs(current_total) * edge for edge in BAND_EDGES_PERCENT)
    return int(change.compare(0)) * (1 + beyond)


def _usage_by_account(
    site_days: Revisions, measured: Measured, first_day: date, by_month: bool
) -> dict[tuple[int, int], list[tuple[int, PlanUsage]]]:
    """Split each customer's days at a gap, new terms and a new billing period, which is given."""
    rows = np.flatnonzero(measured.version != UNPRICED)
    site, customer, day = site_days.site[rows], site_days.customer[rows], site_days.day[rows]
    version = measured.version[rows]
    meaning = ints(each.meaning for each in measured.versions)[version]
    month = day.astype("datetime64[D]").astype("datetime64[M]").astype(np.int64)
    period = np.where(day < day_number(first_day), _EARLIER, month * by_month)
    constant = np.stack([site, customer, meaning, period, day - np.arange(len(rows))])
    starts = np.flatnonzero(np.diff(constant, prepend=-1).any(axis=0))
    firsts = (column[starts] for column in (site, customer, version, period, day))
    runs = np.column_stack([*firsts, starts, np.diff(starts, append=len(rows))]).tolist()
    columns, found = measured.determinants[rows].T.tolist(), defaultdict(list)
    for site_id, customer_id, place, billed_in, first, start, count in runs:
        terms = measured.versions[place]
        determinants = [column[start : start + count] for column in columns[: terms.charges.width]]
        part = PlanUsage(terms, _days(first, count), determinants)
        found[site_id, customer_id].append((billed_in, part))
    return found


@lru_cache(maxsize=4096)
def _days(first: int, count: int) -> Days:
    return Days(day_of(first), day_of(first + count - 1))

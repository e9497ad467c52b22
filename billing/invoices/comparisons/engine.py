"""Prices site-days under any plan versions, with the code that prices invoices."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

import numpy as np

from billing.invoices.engine.bills import ZERO, Bill
from billing.invoices.engine.pricing import PlanUsage, PlanVersion, bill_for
from billing.rating.engine.revisions import Revisions
from larkspur.core.engine.halfhours import Days, Ints, day_of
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


@dataclass(frozen=True)
class Measured:
    """Each site-day's plan version and determinants. Those that can't be priced are missing."""

    versions: dict[int, PlanVersion] = field(default_factory=dict)
    determinants: dict[int, list[int]] = field(default_factory=dict)

    def add(self, rows: Ints, version: PlanVersion, load: Load) -> None:
        """Measure these rows, whose half-hours are `load`, under a version."""
        if len(rows):
            self.versions.update(dict.fromkeys(rows.tolist(), version))
            found = version.charges.measure(load).tolist()
            self.determinants.update(zip(rows.tolist(), found, strict=True))


@dataclass(frozen=True)
class Cost:
    """A site's bills under one plan. It is no total if any of its days couldn't be priced."""

    bills: tuple[Bill, ...] = ()
    unpriced_days: int = 0

    @property
    def subtotal(self) -> Decimal | None:
        return None if self.unpriced_days else sum((bill.subtotal for bill in self.bills), ZERO)

    @property
    def total(self) -> Decimal | None:
        return None if self.unpriced_days else sum((bill.total for bill in self.bills), ZERO)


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
    bills: dict[int, list[Bill]] = defaultdict(list)
    for (site, _), parts in _usage_by_account(site_days, measured, first_day, by_month).items():
        periods: dict[date, list[PlanUsage]] = defaultdict(list)
        for part in parts:
            if part.days.first >= first_day:
                periods[part.days.first.replace(day=1) if by_month else first_day].append(part)
        for period in periods.values():
            earlier = [part for part in parts if part.days.first < period[0].days.first]
            has_ratchet = any(part.version.charges.ratchet_months for part in period)
            bills[site].append(bill_for(period, earlier if has_ratchet else ()))
    unpriced: dict[int, int] = defaultdict(int)
    for row, site, _, day in _rows(site_days):
        if day >= first_day:
            unpriced[site] += row not in measured.versions
    return {site: Cost(tuple(bills[site]), count) for site, count in unpriced.items()}


def band_of(total: Decimal, current_total: Decimal) -> int:
    """Return the key in `BANDS` for a change. A site in credit is measured by that credit."""
    change = total - current_total
    beyond = sum(abs(change) * 100 > abs(current_total) * edge for edge in BAND_EDGES_PERCENT)
    return int(np.sign(change)) * (1 + beyond)


def _rows(site_days: Revisions) -> Iterator[tuple[int, int, int, date]]:
    days = map(day_of, site_days.day.tolist())
    sites, customers = site_days.site.tolist(), site_days.customer.tolist()
    return zip(range(len(site_days)), sites, customers, days, strict=True)


def _usage_by_account(
    site_days: Revisions, measured: Measured, first_day: date, by_month: bool
) -> dict[tuple[int, int], list[PlanUsage]]:
    """Split each customer's days at a gap, a new month, new terms and `first_day`."""
    runs: dict[tuple[int, int], list[list[tuple[int, date]]]] = defaultdict(list)
    before = None
    for row, site, customer, day in _rows(site_days):
        if row in measured.versions:
            # A day's ordinal less its row stays the same for as long as no day is missed.
            run = (site, customer, measured.versions[row].meaning, day.toordinal() - row)
            if (run, row - 1) != before or (by_month and day.day == 1) or day == first_day:
                runs[site, customer].append([])
            runs[site, customer][-1].append((row, day))
            before = (run, row)
    return {account: [_usage(run, measured) for run in each] for account, each in runs.items()}


def _usage(run: list[tuple[int, date]], measured: Measured) -> PlanUsage:
    columns = zip(*(measured.determinants[row] for row, _ in run), strict=True)
    return PlanUsage(
        version=measured.versions[run[0][0]],
        days=Days(run[0][1], run[-1][1]),
        determinants=[list(column) for column in columns],
    )

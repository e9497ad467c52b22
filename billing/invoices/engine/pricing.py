"""From a month's closed site-days to bills. Pure."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal, localcontext
from typing import Any, NamedTuple

import numpy as np

from billing.invoices.engine.bills import ZERO, Bill, Charge, Line
from billing.rating.engine.revisions import Revisions
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import Days, day_of
from larkspur.core.engine.units import kw, kwh, to_cents
from tariffs.engine.time_of_use import RateClass

# A peak times a price can have more digits than Decimal keeps by default.
_DIGITS = 60


class Account(NamedTuple):
    """Who is billed, and for where."""

    site: int
    customer: int


@dataclass(frozen=True)
class Prices:
    """A plan version's. Versions with the same content have the same `meaning`."""

    plan: str
    version: int
    meaning: int
    energy: tuple[Decimal, ...]
    daily: Decimal
    export: Decimal
    demand: Decimal
    tax_rate: Decimal


@dataclass(frozen=True)
class PricePeriod:
    """Consecutive days under one contract and one meaning of its plan."""

    account: Account
    days: Days
    prices: Prices
    import_micro_kwh: list[int]
    export_micro_kwh: int
    peak_pico_kw: int
    peak_day: date
    peak_index: int
    estimated_intervals: int


def price(site_days: Revisions, prices: Mapping[int, Prices]) -> dict[Account, Bill]:
    """The site-days are of one month. Open and withdrawn ones, and vacant ones, are not billed."""
    billable = site_days[site_days.closed & site_days.exists & (site_days.customer > 0)]
    by_account = defaultdict(list)
    for stretch in _stretches(billable[np.argsort(billable.keys)], prices):
        by_account[stretch.account].append(stretch)
    with localcontext(prec=_DIGITS):
        return {account: _bill(stretches) for account, stretches in by_account.items()}


def _stretches(days: Revisions, prices: Mapping[int, Prices]) -> Iterator[PricePeriod]:
    if not len(days):
        return
    versions, place = np.unique(days.plan_version, return_inverse=True)
    meaning = ints(prices[version].meaning for version in versions.tolist())[place]
    breaks = (np.diff(days.keys) != 1) | (np.diff(days.customer) != 0) | (np.diff(meaning) != 0)
    begins = np.append(True, breaks)
    starts = np.flatnonzero(begins)
    first, last = days[starts], days[np.append(starts[1:], len(days)) - 1]
    peak = days[np.lexsort([days.peak_index < 0, -days.peak_pico_kw, np.cumsum(begins)])[starts]]
    imported = np.add.reduceat(days.imported, starts).tolist()
    exported = np.add.reduceat(days.exported.sum(axis=1), starts).tolist()
    estimated = np.add.reduceat(days.estimated_intervals, starts).tolist()
    for row in range(len(starts)):
        yield PricePeriod(
            account=Account(int(first.site[row]), int(first.customer[row])),
            days=Days(day_of(first.day[row]), day_of(last.day[row])),
            prices=prices[int(first.plan_version[row])],
            import_micro_kwh=imported[row],
            export_micro_kwh=exported[row],
            peak_pico_kw=int(peak.peak_pico_kw[row]),
            peak_day=day_of(peak.day[row]),
            peak_index=int(peak.peak_index[row]),
            estimated_intervals=estimated[row],
        )


def _bill(stretches: list[PricePeriod]) -> Bill:
    lines = tuple(line for stretch in stretches for line in _lines(stretch))
    tax = _cents(sum((line.amount * (line.tax_rate or 0) for line in lines), ZERO))
    return Bill(lines, tax, sum(stretch.estimated_intervals for stretch in stretches))


def _lines(stretch: PricePeriod) -> Iterator[Line]:
    days, prices = stretch.days, stretch.prices

    def line(
        kind: Charge, quantity: Decimal, price: Decimal, times: int = 1, over: int = 1, **more: Any
    ) -> Line:
        amount = _cents(quantity * price * times / over)
        terms = (prices.tax_rate, prices.plan, prices.version)
        return Line(kind, days.first, days.last, amount, quantity, price, *terms, **more)

    for rate_class, energy in zip(RateClass, stretch.import_micro_kwh, strict=True):
        if energy:
            yield line(Charge.ENERGY, kwh(energy), prices.energy[rate_class], rate_class=rate_class)
    yield line(Charge.DAILY, Decimal(len(days)), prices.daily)
    if stretch.export_micro_kwh:
        yield line(Charge.EXPORT, kwh(stretch.export_micro_kwh), prices.export, times=-1)
    share = (len(days), len(Days.month_of(days.first)))
    demand = line(Charge.DEMAND, kw(stretch.peak_pico_kw), prices.demand, *share)
    if stretch.peak_index >= 0:
        demand = replace(demand, peak_day=stretch.peak_day, peak_index=stretch.peak_index)
    yield demand


def _cents(amount: Decimal) -> Decimal:
    """Adding zero turns -0.00 into 0.00."""
    return to_cents(amount) + ZERO


def write_off(due: Bill, *, billed: Bill, recoverable: Bill, oldest: date) -> Bill:
    """`due`, less what it adds for days before `oldest`.

    `recoverable` prices those days as they were billed, and the later ones as they now stand.
    """
    gross = billed.before_write_off()
    subtotal = billed.subtotal + recoverable.subtotal - gross.subtotal
    tax = billed.tax + recoverable.tax - gross.tax
    too_old = sorted(day for day in due.days | billed.days if day < oldest)
    if due.total <= subtotal + tax or not too_old:
        return due
    line = Line(Charge.WRITE_OFF, too_old[0], too_old[-1], subtotal - due.subtotal)
    return replace(due, lines=(*due.lines, line), tax=tax, written_off=due.total - subtotal - tax)

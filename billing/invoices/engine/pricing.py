"""Prices a month's closed site-days, giving one bill for each customer at each site."""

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
from larkspur.core.engine.halfhours import Days, Flags, day_of
from larkspur.core.engine.units import kw, kwh, to_cents
from tariffs.engine.time_of_use import RateClass

# A peak times a price can have more digits than Decimal keeps by default.
_DIGITS = 60


class Account(NamedTuple):
    """The site and the customer that a bill is for."""

    site: int
    customer: int


@dataclass(frozen=True)
class Prices:
    """The prices of one version of a plan. Versions with the same content share a `meaning`."""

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
    """The usage of consecutive days that have the same customer and the same plan terms."""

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
    """Return the bills for one month's site-days. Open, void and vacant days are left out."""
    billable = site_days[site_days.closed & site_days.exists & (site_days.customer > 0)]
    by_account = defaultdict(list)
    for period in _price_periods(billable[np.argsort(billable.keys)], prices):
        by_account[period.account].append(period)
    with localcontext(prec=_DIGITS):
        return {account: _bill(periods) for account, periods in by_account.items()}


def _price_periods(days: Revisions, prices: Mapping[int, Prices]) -> Iterator[PricePeriod]:
    """Total the usage of each price period. The days are in order of site and then day."""
    if not len(days):
        return
    is_start = _starts_a_period(days, prices)
    starts = np.flatnonzero(is_start)
    ends = np.append(starts[1:], len(days)) - 1
    first, last, peak = days[starts], days[ends], _highest_of_each_period(days, is_start)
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


def _starts_a_period(days: Revisions, prices: Mapping[int, Prices]) -> Flags:
    """Flag each day that does not simply continue from the row before it."""
    versions, version_of_day = np.unique(days.plan_version, return_inverse=True)
    meaning = ints(prices[version].meaning for version in versions.tolist())[version_of_day]
    other_site_or_gap = np.diff(days.keys) != 1
    other_customer = np.diff(days.customer) != 0
    other_terms = np.diff(meaning) != 0
    return np.append(True, other_site_or_gap | other_customer | other_terms)


def _highest_of_each_period(days: Revisions, is_start: Flags) -> Revisions:
    """Return each period's day with the highest peak.

    On a tie, a day that has a peak half-hour beats one that has none, and then the earliest wins.
    """
    period_of_day = np.cumsum(is_start)
    has_no_peak = days.peak_index < 0
    # The last key sorts first, so each period keeps its rows and starts with its highest day.
    order = np.lexsort([has_no_peak, -days.peak_pico_kw, period_of_day])
    return days[order[is_start]]


def _bill(periods: list[PricePeriod]) -> Bill:
    lines = tuple(line for period in periods for line in _lines(period))
    tax = _cents(sum((line.amount * (line.tax_rate or 0) for line in lines), ZERO))
    return Bill(lines, tax, sum(period.estimated_intervals for period in periods))


def _lines(period: PricePeriod) -> Iterator[Line]:
    prices = period.prices
    for rate_class, energy in zip(RateClass, period.import_micro_kwh, strict=True):
        if energy:
            used, rate = kwh(energy), prices.energy[rate_class]
            yield _line(period, Charge.ENERGY, used, rate, used * rate, rate_class=rate_class)
    day_count = Decimal(len(period.days))
    yield _line(period, Charge.DAILY, day_count, prices.daily, day_count * prices.daily)
    if period.export_micro_kwh:
        exported = kwh(period.export_micro_kwh)
        yield _line(period, Charge.EXPORT, exported, prices.export, -exported * prices.export)
    yield _demand_line(period)


def _demand_line(period: PricePeriod) -> Line:
    """Charge the period's share of the monthly price, by days."""
    peak_kw, rate = kw(period.peak_pico_kw), period.prices.demand
    amount = peak_kw * rate * len(period.days) / len(Days.month_of(period.days.first))
    has_peak = period.peak_index >= 0
    when = {"peak_day": period.peak_day, "peak_index": period.peak_index} if has_peak else {}
    return _line(period, Charge.DEMAND, peak_kw, rate, amount, **when)


def _line(
    period: PricePeriod,
    kind: Charge,
    quantity: Decimal,
    rate: Decimal,
    unrounded: Decimal,
    **particulars: Any,
) -> Line:
    return Line(
        kind=kind,
        first_day=period.days.first,
        last_day=period.days.last,
        amount=_cents(unrounded),
        quantity=quantity,
        price=rate,
        tax_rate=period.prices.tax_rate,
        plan=period.prices.plan,
        plan_version=period.prices.version,
        **particulars,
    )


def _cents(amount: Decimal) -> Decimal:
    """Round to the cent. Adding zero turns -0.00 into 0.00."""
    return to_cents(amount) + ZERO


def write_off(due: Bill, *, billed: Bill, recoverable: Bill, oldest: date) -> Bill:
    """Return `due`, with what it adds for days before `oldest` written off on a line of its own.

    `recoverable` prices those days as they were billed, and the later ones as they now stand.
    """
    # The most that may be charged is what was charged, plus what the later days have added.
    gross = billed.before_write_off()
    subtotal = billed.subtotal + recoverable.subtotal - gross.subtotal
    tax = billed.tax + recoverable.tax - gross.tax
    too_old = sorted(day for day in due.days | billed.days if day < oldest)
    if due.total <= subtotal + tax or not too_old:
        return due
    line = Line(Charge.WRITE_OFF, too_old[0], too_old[-1], subtotal - due.subtotal)
    return replace(due, lines=(*due.lines, line), tax=tax, written_off=due.total - subtotal - tax)

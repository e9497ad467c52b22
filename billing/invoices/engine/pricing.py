"""Prices a billing period's closed site-days, giving one bill for each customer at each site.

The plan's charges do the arithmetic. This module cuts the days into price periods, turns what the
charges give into lines, and adds the tax.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from billing.invoices.engine.bills import Bill, Charge, Line, tax_on
from billing.rating.engine.revisions import Revisions
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import Days, Flags, Ints, day_of
from tariffs.engine import charges
from tariffs.engine.charges import ChargeLine, ChargeList, PlanDays
from tariffs.engine.time_of_use import RateClass

_OLD_FORM_KINDS = {kind.value: kind for kind in Charge} | {Charge.FIXED.value: Charge.DAILY}
_CLASS_OF_KEY = {rate_class.slug: rate_class for rate_class in RateClass}


class Account(NamedTuple):
    """The site and the customer that a bill is for."""

    site: int
    customer: int


@dataclass(frozen=True)
class PlanVersion:
    """One version of a plan's terms. Versions with the same content share a `meaning`.

    With `old_form`, the terms have no charges of their own, and `charges` is the equivalent list.
    """

    plan: str
    version: int
    meaning: int
    charges: ChargeList
    old_form: bool = False


class PlanUsage(NamedTuple):
    """A price period: consecutive days that have the same customer and the same plan terms.

    `determinants` are the columns of `ChargeList.measure`, each with a value for every day.
    """

    version: PlanVersion
    days: Days
    determinants: Sequence[Sequence[int]]
    estimated_intervals: int = 0
    import_micro_kwh: int = 0

    @property
    def plan_days(self) -> PlanDays:
        return PlanDays(self.version.plan, self.days, self.version.charges, self.determinants)


def price(
    site_days: Revisions, prices: Mapping[int, PlanVersion], earlier: Revisions | None = None
) -> dict[Account, Bill]:
    """Return the bills for one billing period. Open, void and vacant days are left out.

    `earlier` has the days before the period that a ratchet may read.
    """
    history = {} if earlier is None else price_periods(earlier, prices)
    return {
        account: bill_for(parts, history.get(account, ()))
        for account, parts in price_periods(site_days, prices).items()
    }


def bill_for(parts: Sequence[PlanUsage], earlier: Sequence[PlanUsage] = ()) -> Bill:
    """Return the bill for one account's billing period. Tax is rounded once, over all lines."""
    lines = tuple(_line(part.version, line) for part, line in charge_lines(parts, earlier))
    tax = tax_on(lines)
    has_daily_charges = all(part.version.old_form for part in parts)
    covers = () if has_daily_charges else tuple(part.days for part in parts)
    energy: dict[str, int] = defaultdict(int)
    for part in parts:
        energy[part.version.plan] += part.import_micro_kwh
    estimated = sum(part.estimated_intervals for part in parts)
    return Bill(lines, tax, estimated, covers=covers, energy=tuple(energy.items()))


def charge_lines(
    parts: Sequence[PlanUsage], earlier: Sequence[PlanUsage] = ()
) -> list[tuple[PlanUsage, ChargeLine]]:
    """Return what each charge gives, unrounded, in the order of the bill's lines."""
    priced = charges.price([one.plan_days for one in parts], [one.plan_days for one in earlier])
    return [(part, line) for part, lines in zip(parts, priced, strict=True) for line in lines]


def price_periods(
    site_days: Revisions, prices: Mapping[int, PlanVersion]
) -> dict[Account, list[PlanUsage]]:
    """Cut the billable days into price periods, and return each account's in order of day."""
    is_billable = site_days.closed & site_days.exists & (site_days.customer > 0)
    if not len(rows := np.flatnonzero(is_billable)):
        return {}
    days = site_days[rows[np.argsort(site_days.keys[rows], kind="stable")]]
    starts = np.flatnonzero(_starts_a_period(days, prices))
    ends = np.append(starts[1:], len(days))
    summaries = np.column_stack(
        [
            *(column[starts] for column in (days.site, days.customer, days.plan_version, days.day)),
            np.add.reduceat(days.estimated_intervals, starts),
            np.add.reduceat(days.imported.sum(axis=1), starts),
            starts,
            ends,
        ]
    )
    old_form, found = _old_form_determinants(days), defaultdict(list)
    for site, customer, number, first, estimated, imported, start, end in summaries.tolist():
        version = prices[number]
        determinants = (old_form if version.old_form else days.determinants)[start:end].T.tolist()
        usage = PlanUsage(version, _span(first, end - start), determinants, estimated, imported)
        found[Account(site, customer)].append(usage)
    return dict(found)


@lru_cache(maxsize=1024)
def _span(first: int, length: int) -> Days:
    return Days(day_of(first), day_of(first + length - 1))


def _old_form_determinants(days: Revisions) -> Ints:
    """Terms in the old form store no determinants, since a site-day's figures are just those."""
    exported = days.exported.sum(axis=1)
    return np.column_stack([days.imported, exported, days.peak_pico_kw, days.peak_index])


def _starts_a_period(days: Revisions, prices: Mapping[int, PlanVersion]) -> Flags:
    """Flag each day that does not simply continue from the row before it."""
    versions, version_of_day = np.unique(days.plan_version, return_inverse=True)
    meaning = ints(prices[version].meaning for version in versions.tolist())[version_of_day]
    other_site_or_gap = np.diff(days.keys) != 1
    other_customer = np.diff(days.customer) != 0
    other_terms = np.diff(meaning) != 0
    return np.append(True, other_site_or_gap | other_customer | other_terms)


def _line(version: PlanVersion, priced: ChargeLine) -> Line:
    charge = priced.charge
    if version.old_form:
        kind = _OLD_FORM_KINDS[charge.kind]
        particulars: dict[str, Any] = {"rate_class": _CLASS_OF_KEY.get(charge.key)}
    else:
        kind = Charge(charge.kind)
        particulars = {
            "key": charge.key,
            "name": charge.name,
            "step": priced.step,
            "series": getattr(charge, "series", None),
            "quantity_unit": priced.unit or None,
            "price_per": getattr(charge, "per", None),
            "working": priced.working or None,
        }
    return Line(
        kind=kind,
        first_day=priced.days.first,
        last_day=priced.days.last,
        amount=priced.amount,
        quantity=priced.quantity,
        price=priced.price,
        tax_rate=charge.tax_rate,
        plan=version.plan,
        plan_version=version.version,
        peak_day=priced.peak_day,
        peak_index=priced.peak_index,
        **particulars,
    )


def write_off(due: Bill, *, billed: Bill, recoverable: Bill, oldest: date) -> Bill:
    """Return `due`, with what it adds for days before `oldest` written off on a line of its own.

    `recoverable` prices those days as they were billed, and the later ones as they now stand.
    """
    # The most that may be charged is what was charged, plus what the later days have added.
    billed = billed.without_adjustments()
    gross = billed.before_write_off()
    subtotal = billed.subtotal + recoverable.subtotal - gross.subtotal
    tax = billed.tax + recoverable.tax - gross.tax
    too_old = sorted(day for day in due.days | billed.days if day < oldest)
    if due.total <= subtotal + tax or not too_old:
        return due
    line = Line(Charge.WRITE_OFF, too_old[0], too_old[-1], subtotal - due.subtotal)
    return replace(due, lines=(*due.lines, line), tax=tax, written_off=due.total - subtotal - tax)

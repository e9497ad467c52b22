"""Explains a bill: the days behind each line, and what changed since the invoice before it."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django.db.models import Max, Min

from billing.invoices.engine import differences, pricing
from billing.invoices.engine.bills import Charge, Line
from billing.invoices.models import Invoice
from billing.invoices.queries.ledger import as_issued
from billing.invoices.queries.reasons import between as reasons_between
from billing.rating import queries
from billing.rating.models import ChangeSet, Revision
from billing.rating.store import loads
from larkspur.core import clock
from larkspur.core.engine.halfhours import Days, day_number, start_of
from larkspur.core.engine.units import plain
from larkspur.core.refusals import NotFound
from tariffs.engine.charges.charge import Share, decimal
from tariffs.models import CalendarDay, Contract, PlanTerms

# The parts of a line are shown to this many places. Only the line itself is rounded to cents.
PLACES = 10


@dataclass(frozen=True)
class DayBehind:
    """A day's share of a line, as it stood when it was billed.

    `calendar` is a history row, or None under a plan that needs no calendar.
    """

    revision: Revision
    quantity: Decimal
    calendar: Any
    sets_demand: bool
    amount: Decimal = Decimal(0)
    peak_index: int | None = None

    @property
    def day(self) -> date:
        return self.revision.day

    @property
    def peak_at(self) -> datetime | None:
        """Return when a demand charge peaked that day, or else the site's coincident peak."""
        if self.peak_index is None:
            return self.revision.peak_at
        return start_of(self.day, self.peak_index, clock.zone()) if self.peak_index >= 0 else None


@dataclass(frozen=True)
class HalfHourBehind:
    """A half-hour's share of a line. For demand it has its kW, and no price or amount."""

    start: datetime
    quantity: Decimal
    price: Decimal | None
    amount: Decimal | None
    sets_demand: bool


@dataclass(frozen=True)
class Cause:
    change_set: ChangeSet
    days: Days


def line_of(document: Invoice, position: int) -> tuple[Invoice, Line]:
    """Return a line, counted from 1, and its invoice. A credit note gives the one it cancels."""
    invoice = document.replaces if document.is_credit_note else document
    if not 1 <= position <= len(invoice.bill.charges):
        raise NotFound(what=f"charge {position} on {str(document).lower()}")
    return invoice, invoice.bill.charges[position - 1]


class LineExplanation:
    """A line priced again from its invoice's snapshot, and taken apart by its own charge."""

    def __init__(self, invoice: Invoice, line: Line) -> None:
        self.invoice, self.line = invoice, line
        self.site_days, versions, earlier = as_issued([invoice])
        parts = pricing.price_periods(self.site_days, versions)[invoice.account]
        history = pricing.price_periods(earlier, versions).get(invoice.account, ())
        position = invoice.bill.charges.index(line)
        self.part, self.priced = pricing.charge_lines(parts, history)[position]
        self.charge = self.priced.charge
        self.usage = self.part.plan_days.usage(self.charge)
        self.shares = {share.day: share for share in self.charge.by_day(self.priced, self.usage)}

    @property
    def rule(self) -> str:
        return self.part.version.charges.in_words()[self.charge.key]

    @property
    def unrounded_amount(self) -> Decimal:
        return _shown(self.priced.exact_amount)

    @property
    def has_half_hours(self) -> bool:
        return self.line.unit in ("kWh", "kW")

    @property
    def rests_on(self) -> list[tuple[int, Line]]:
        """Return the lines that a percentage or a minimum was taken from, with their positions."""
        keys, is_minimum = getattr(self.charge, "of", ()), self.line.kind == Charge.MINIMUM
        return [
            (position, line)
            for days, lines in self.invoice.bill.by_price_period
            for position, line in lines
            if line.key in keys and line.plan == self.line.plan
            if is_minimum or days == self.part.days
        ]

    def days(self) -> list[DayBehind]:
        """Return every day of the line, with nothing for those that added nothing to it."""
        invoice, line = self.invoice, self.line
        found = queries.site_days(snapshot=invoice.snapshot, site=invoice.site, days=line.days)
        revisions = list(found.select_related("site").order_by("day"))
        cited = CalendarDay.history.filter(history_id__in=[r.calendar_version for r in revisions])
        calendars = {
            row.history_id: row for row in cited.select_related("calendar", "assertion__author")
        }
        peaks = dict(
            zip(self.usage.days, self.usage.determinants.get("half_hour", ()), strict=False)
        )

        def behind(revision: Revision) -> DayBehind:
            share = self.shares.get(revision.day, Share(revision.day, Fraction(), Fraction()))
            return DayBehind(
                revision=revision,
                quantity=_shown(share.quantity, 12),
                calendar=calendars.get(revision.calendar_version),
                sets_demand=revision.day == line.peak_day,
                amount=_shown(share.amount),
                peak_index=peaks.get(revision.day),
            )

        return list(map(behind, revisions))

    def half_hours(self, day: date) -> list[HalfHourBehind]:
        if not self.has_half_hours or not self.line.first_day <= day <= self.line.last_day:
            raise NotFound(what=f"half-hours of {day} behind this charge")
        if day not in self.shares:
            return []
        one_day = self.site_days[self.site_days.day == day_number(day)]
        load = self.part.version.charges.as_billed(loads.of_site_days(one_day))
        return [
            HalfHourBehind(
                start=start_of(day, share.half_hour or 0, clock.zone()),
                quantity=_shown(share.quantity, 12),
                price=share.price,
                amount=None if share.price is None else _shown(share.amount),
                sets_demand=(day, share.half_hour) == (self.line.peak_day, self.line.peak_index),
            )
            for share in self.charge.by_half_hour(self.shares[day], load)
        ]


def _shown(exact: Fraction, places: int = PLACES) -> Decimal:
    return plain(decimal(exact, places))


def days_behind(invoice: Invoice, line: Line) -> list[DayBehind]:
    return LineExplanation(invoice, line).days()


def terms_behind(line: Line, first: DayBehind) -> dict[str, Any]:
    """Return the versions of the plan that priced a line, and of the contract that chose it."""
    plans = PlanTerms.history.select_related("plan", "assertion__author")
    contracts = Contract.history.select_related("assertion__author")
    return {
        "plan": plans.get(history_id=line.plan_version),
        "contract": contracts.get(history_id=first.revision.contract_version),
    }


def reasons(earlier: Invoice, later: Invoice) -> list[str]:
    return reasons_between(earlier, later)


def what_changed(document: Invoice) -> dict[str, Any] | None:
    """Say what led to a credit note or a replacement. Only one customer's lines are compared."""
    if not (earlier := document.replaces):
        return None
    comparable = document.corrects is not None
    return {
        "earlier": earlier,
        "causes": _causes(earlier, document),
        "reasons": reasons(earlier, document) if comparable else [],
        "lines": differences.between(earlier.bill, document.bill) if comparable else [],
        "tax_difference": document.tax - earlier.tax if comparable else None,
        "difference": document.total - earlier.total if comparable else None,
    }


def _causes(earlier: Invoice, later: Invoice) -> list[Cause]:
    peaks = {
        line.peak_day for each in (earlier, later) for line in each.bill.lines if line.peak_day
    }
    days = sorted(earlier.bill.days | later.bill.days | peaks)
    since = queries.published(later.snapshot).filter(change_set__snapshot__gt=earlier.snapshot)
    changed = since.filter(site=later.site_id, day__in=days, closed=True).values_list("change_set")
    rows = list(changed.annotate(Min("day"), Max("day")).order_by("change_set"))
    change_sets = ChangeSet.objects.in_bulk([row[0] for row in rows])
    return [Cause(change_sets[pk], Days(first, last)) for pk, first, last in rows]

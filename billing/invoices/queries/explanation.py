"""Explains a bill: the days behind each line, and what changed since the invoice before it."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django.db.models import Max, Min

from billing.invoices.engine import differences
from billing.invoices.engine.bills import Charge, Line
from billing.invoices.models import Invoice
from billing.invoices.queries.reasons import between as reasons_between
from billing.rating import queries
from billing.rating.models import ChangeSet, Revision
from larkspur.core.engine.halfhours import Days
from larkspur.core.refusals import NotFound
from tariffs.models import CalendarDay, Contract, PlanTerms


@dataclass(frozen=True)
class DayBehind:
    """A day's share of a line, as it stood when it was billed. `calendar` is a history row."""

    revision: Revision
    quantity: Decimal
    calendar: Any
    sets_demand: bool

    @property
    def day(self) -> date:
        return self.revision.day

    @property
    def peak_at(self) -> datetime | None:
        return self.revision.peak_at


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


def days_behind(invoice: Invoice, line: Line) -> list[DayBehind]:
    found = queries.site_days(snapshot=invoice.snapshot, site=invoice.site, days=line.days)
    revisions = list(found.select_related("site").order_by("day"))
    cited = CalendarDay.history.filter(history_id__in=[r.calendar_version for r in revisions])
    calendars = {
        row.history_id: row for row in cited.select_related("calendar", "assertion__author")
    }
    return [
        DayBehind(r, _share(r, line), calendars[r.calendar_version], r.day == line.peak_day)
        for r in revisions
    ]


def _share(revision: Revision, line: Line) -> Decimal:
    if line.rate_class is not None:
        return revision.kwh_by_class[line.rate_class.name]
    shares = {Charge.EXPORT: revision.export_kwh, Charge.DEMAND: revision.peak_kw}
    return shares.get(line.kind, Decimal(1))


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
        "difference": document.total - earlier.total if comparable else None,
    }


def _causes(earlier: Invoice, later: Invoice) -> list[Cause]:
    days = sorted(earlier.bill.days | later.bill.days)
    since = queries.published(later.snapshot).filter(change_set__snapshot__gt=earlier.snapshot)
    changed = since.filter(site=later.site_id, day__in=days, closed=True).values_list("change_set")
    rows = list(changed.annotate(Min("day"), Max("day")).order_by("change_set"))
    change_sets = ChangeSet.objects.in_bulk([row[0] for row in rows])
    return [Cause(change_sets[pk], Days(first, last)) for pk, first, last in rows]

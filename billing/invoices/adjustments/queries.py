"""Which adjustments are due, where each was billed, and what `verify` checks about them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from billing.invoices.adjustments.models import (
    USUAL_APPROVAL_LIMIT,
    Adjustment,
    ApprovalLimit,
    BilledAdjustment,
)
from billing.invoices.engine.bills import Line, tax_on
from billing.invoices.engine.pricing import Account
from billing.invoices.models import Invoice, UnbilledDays, WaitingInvoice
from billing.invoices.queries.ledger import departures
from billing.invoices.queries.periods import Periods, bills_from
from larkspur.core import clock
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import Ints
from tariffs.models import Contract
from tariffs.queries.effective import with_last_day

State = Adjustment.State
_CREDITED = Invoice.objects.filter(kind=Invoice.Kind.CREDIT_NOTE, replaces=OuterRef("invoice"))
STANDING = BilledAdjustment.objects.filter(~Exists(_CREDITED))
IS_BILLED = Exists(STANDING.filter(adjustment=OuterRef("pk")))


def adjustments() -> QuerySet[Any]:
    """Return them newest first. `is_billed` says whether a standing invoice has one."""
    found = Adjustment.objects.select_related("site", "customer", "author", "decided_by")
    return found.annotate(is_billed=IS_BILLED).order_by("-id")


def awaiting_approval() -> QuerySet[Any]:
    return adjustments().filter(state=State.AWAITING_APPROVAL)


def attach_invoices(some: list[Any]) -> None:
    """Give each adjustment `invoices`: the numbers of the standing invoices that have it."""
    numbers = defaultdict(list)
    billed = STANDING.filter(adjustment__in=some).order_by("invoice")
    for adjustment, invoice in billed.values_list("adjustment", "invoice").distinct():
        numbers[adjustment].append(invoice)
    for each in some:
        each.invoices = numbers[each.pk]


def approval_limit() -> Decimal:
    latest = ApprovalLimit.objects.order_by("id").last()
    return latest.amount if latest else USUAL_APPROVAL_LIMIT


def lines_due(until: Mapping[Account, date]) -> dict[Account, list[Line]]:
    """Return the lines that each account owes up to its day, and that no standing invoice has.

    A monthly adjustment falls due only on days when its customer has the site. Its opposite also
    undoes whatever else was billed.
    """
    unbilled = Adjustment.objects.filter(
        Q(monthly=True) | ~IS_BILLED, state=State.APPROVED, site__in={a.site for a in until}
    )
    if not (found := [each for each in unbilled.order_by("id") if each.account in until]):
        return {}
    monthly = [each for each in found if each.monthly]
    concerned = {pk for each in monthly for pk in (each.pk, each.undoes_id) if pk}
    billed = set(STANDING.filter(adjustment__in=concerned).values_list("adjustment", "day"))
    occupancy = _Occupancy(each.site_id for each in monthly)
    lines = defaultdict(list)
    for each in found:
        for day in each.days_until(until[each.account]):
            applies = not each.monthly or occupancy.customer(each.site_id, day) == each.customer_id
            if (applies or (each.undoes_id, day) in billed) and (each.pk, day) not in billed:
                lines[each.account].append(each.line(day))
    return {account: sorted(own, key=lambda line: line.first_day) for account, own in lines.items()}


class _Occupancy:
    """Says who has each of some sites on a day, by the latest contracts."""

    def __init__(self, site_ids: Iterable[int]) -> None:
        self._contracts: dict[int, list[Contract]] = defaultdict(list)
        for contract in Contract.objects.filter(site__in=set(site_ids)).order_by("-first_day"):
            self._contracts[contract.site_id].append(contract)

    def customer(self, site: int, day: date) -> int | None:
        contract = next((c for c in self._contracts[site] if c.first_day <= day), None)
        return contract.customer_id if contract and contract.plan_id else None


def _present_or_to_come() -> QuerySet[Any]:
    """Return the contracts for supply that have not ended."""
    not_ended = Q(last_day=None) | Q(last_day__gte=clock.today())
    return with_last_day(Contract).filter(not_ended, plan__isnull=False)


def has_left(account: Account) -> bool:
    return not _present_or_to_come().filter(site=account.site, customer=account.customer).exists()


def of_leavers() -> list[int]:
    """Return the ids of adjustments that are due, with no invoice to come that would carry them.

    A monthly one that has been billed can fall behind only through a correction.
    """
    same_account = {"site": OuterRef("site"), "customer": OuterRef("customer")}
    corrected = Exists(Invoice.objects.filter(**same_account, kind=Invoice.Kind.CREDIT_NOTE))
    candidates = Adjustment.objects.filter(
        ~IS_BILLED | (Q(monthly=True) & corrected),
        ~Exists(_present_or_to_come().filter(**same_account)),
        state=State.APPROVED,
    )
    if not (accounts := {Account(*pair) for pair in candidates.values_list("site", "customer")}):
        return []
    due = lines_due(dict.fromkeys(accounts - _awaiting_final_bills(accounts), clock.today()))
    return sorted({line.adjustment or 0 for lines in due.values() for line in lines})


def _awaiting_final_bills(leavers: set[Account]) -> set[Account]:
    """Return those who have a period that waits, is listed as unbilled, or has yet to be run."""
    site_ids = ints(sorted({account.site for account in leavers}))
    of_sites, periods = {"site__in": site_ids.tolist()}, Periods(site_ids)
    for_supply = Invoice.objects.filter(**of_sites, adjustments_only=False)
    invoiced = set(for_supply.values_list("site", "customer", "month"))
    first_to_bill, uninvoiced = bills_from(site_ids), defaultdict(set)
    for account, day in departures(site_ids.tolist()):
        month = periods.of_site(account.site).month_of(day)
        if day >= first_to_bill.get(account.site, day) and (*account, month) not in invoiced:
            uninvoiced[month].add(account)
    found = {
        Account(*pair)
        for model in (WaitingInvoice, UnbilledDays)
        for pair in model.objects.filter(**of_sites).values_list("site", "customer")
    }
    for month, accounts in uninvoiced.items():
        were_run = set(periods.were_run(month).tolist())
        found |= {account for account in accounts if account.site not in were_run}
    return found


def billed_once_as_entered(site_ids: Ints) -> Iterator[str]:
    """Check these sites' adjustments against the lines of their invoices, for `verify`."""
    sites = site_ids.tolist()
    entered = Adjustment.objects.filter(site__in=sites).in_bulk()
    with_some = Invoice.objects.filter(site__in=sites, lines__contains=[{"kind": "adjustment"}])
    invoices = with_some.filter(kind=Invoice.Kind.INVOICE).with_credited()
    standing, on_invoices = Counter[tuple[int, date]](), set()
    for invoice in invoices:
        if invoice.adjustments_only and (invoice.bill.total, invoice.tax) != (
            invoice.total,
            tax_on(invoice.bill.lines),
        ):
            yield f"{invoice} does not add up to its total."
        for line in invoice.bill.adjustments:
            pk, day = line.adjustment or 0, line.first_day
            on_invoices.add((pk, day, invoice.number))
            standing[pk, day] += not vars(invoice)["credited"]
            if not _is_as_entered(line, invoice, entered.get(pk)):
                yield f"{invoice} has a line that is not what adjustment {pk} was approved as."
    for (pk, day), times in standing.items():
        if times > 1:
            yield f"Adjustment {pk} is billed {times} times for {day}."
    recorded = BilledAdjustment.objects.filter(adjustment__in=list(entered))
    for pk, _, number in on_invoices ^ set(recorded.values_list("adjustment", "day", "invoice")):
        yield f"Adjustment {pk} and invoice {number} disagree on whether it was billed there."


def _is_as_entered(line: Line, invoice: Invoice, adjustment: Adjustment | None) -> bool:
    return (
        adjustment is not None
        and (adjustment.state, adjustment.account) == (State.APPROVED, invoice.account)
        and line.first_day in adjustment.days_until(line.first_day)
        and line == adjustment.line(line.first_day)
    )

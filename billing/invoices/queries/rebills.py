"""Which invoices a change to closed days reaches, and what it would do to them."""

from collections.abc import Iterator
from datetime import date

import numpy as np
from django.conf import settings
from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import QuerySet

from billing.invoices import store
from billing.invoices.engine.bills import NOTHING, ZERO
from billing.invoices.engine.pricing import Account
from billing.invoices.models import BillRun, Invoice, WaitingInvoice
from billing.invoices.queries.ledger import Books, Ledger, PendingBill, load_versions
from billing.invoices.queries.periods import Periods, known_to_runs
from billing.rating.queries.changes import Change, Effect, Impact, InvoiceDifference
from larkspur.core import clock
from larkspur.core.engine.columns import ints
from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.halfhours import Ints, day_of
from tariffs.engine.charges.demand import LONGEST_RATCHET_MONTHS
from tariffs.models import Contract, PlanTerms

# A quarter, lengthened by a change of cycle.
LONGEST_PERIOD_MONTHS = 6


def months_reached(site: Ints, day: Ints, on: date | None = None) -> Iterator[tuple[date, Ints]]:
    """Yield, month by month, the sites to bill again after these days have changed.

    They are those with an invoice, and those that the month's run had nothing to bill for.
    `on` is the day of the change's publication, by default today.
    """
    periods, oldest = Periods(site), settings.TERMS.oldest_back_billable_day(on or clock.today())
    own, later = periods.by_month(site, day), _ratcheted_months(site, day)
    for month in sorted({*own, *later}):
        changed = own.get(month, ints())
        reached = store.sites_listed(Invoice, np.union1d(changed, later.get(month, ints())), month)
        uninvoiced = np.setdiff1d(changed, reached)
        # Past the back-billing limit, a first invoice goes only when someone asks for it.
        if len(uninvoiced) and month >= oldest:
            # So does that of a site added with its history, which may have been billed elsewhere.
            late = known_to_runs(np.intersect1d(uninvoiced, periods.were_run(month)), month)
            # What waits already is left to the daily try.
            unlisted = np.setdiff1d(late, store.sites_listed(WaitingInvoice, late, month))
            reached = np.union1d(reached, unlisted)
        if len(reached):
            yield month, reached


def _ratcheted_months(site: Ints, day: Ints) -> dict[date, Ints]:
    """Return the later invoiced months of sites that have ever been on a plan with a ratchet."""
    ratchets = PlanTerms.history.filter(charges__contains='"ratchet"')
    if not len(site) or not (plans := set(ratchets.values_list("plan", flat=True))):
        return {}
    contracts = Contract.history.filter(plan__in=plans, site__in=np.unique(site).tolist())
    months = (
        day_of(day.min()).replace(day=1),
        add_months(day_of(day.max()), LONGEST_RATCHET_MONTHS + LONGEST_PERIOD_MONTHS),
    )
    later = Invoice.objects.filter(site__in=contracts.values("site"), month__range=months)
    return sites_by_month(later)


def sites_by_month(rows: QuerySet[WaitingInvoice] | QuerySet[Invoice]) -> dict[date, Ints]:
    found = rows.order_by("month").values_list("month").annotate(sites=ArrayAgg("site"))
    return {month: np.unique(ints(sites)) for month, sites in found}


def months_run() -> list[date]:
    runs = BillRun.objects.filter(dry_run=False).order_by("month")
    return list(runs.values_list("month", flat=True).distinct())


def impact(change: Change) -> Impact:
    """Return what publishing a change would do to invoices, for its preview."""
    crossed, effects = False, list[Effect]()
    for month, site_ids in months_reached(change.after.site, change.after.day):
        books = Books(site_ids, month)
        if pending_bills := _caused_by(change, books):
            crossed |= any(pending.standing for pending in pending_bills)
            effects += _differences(pending_bills, books)
    return Impact(crossed, effects)


def _caused_by(change: Change, books: Books) -> list[PendingBill]:
    """Return the bills that a change causes, without those that were owed already."""
    after = Ledger(books, change.base, change.change_set)
    pending_bills, last_changed = after.pending_bills(), _last_published(change, after)

    def was_up_to_date(pending: PendingBill) -> bool:
        """An invoice issued since its days last changed is what they gave, without pricing them."""
        standing, stretches = pending.standing, pending.bill.stretches
        return (
            standing is not None
            and standing.snapshot >= last_changed.get(standing.site_id, change.base)
            and pending.account not in books.waiting
            # Which days are billed can move with no publication, by a change of `bills_from`.
            and [days.first for days in stretches[:1]] == [standing.first_day]
        )

    doubtful = [pending for pending in pending_bills if not was_up_to_date(pending)]
    unchanged = {each.account for each in doubtful} - _repriced(change, doubtful, after)
    # The bills that share out one invoice's days are issued together, so they are shown together.
    credited = {each.replaces for each in pending_bills if each.account not in unchanged} - {None}
    return [p for p in pending_bills if p.account not in unchanged or p.replaces in credited]


def _last_published(change: Change, after: Ledger) -> dict[int, int]:
    """Return, by site, the last snapshot before a change that altered what its bill is made from.

    It is not known where a ratchet read earlier days, which the change may leave unread.
    """
    if any(v.charges.ratchet_months for v in load_versions(change.before.plan_version).values()):
        return {}
    read = (after.site_days, after.earlier, change.before)
    site, snapshot = (np.concatenate([getattr(r, n) for r in read]) for n in ("site", "snapshot"))
    sites, place = np.unique(site, return_inverse=True)
    latest = np.zeros(len(sites), np.int64)
    np.maximum.at(latest, place, snapshot)
    return dict(zip(sites.tolist(), latest.tolist(), strict=True))


def _repriced(change: Change, pending_bills: list[PendingBill], after: Ledger) -> set[Account]:
    """Return the accounts whose bills would be otherwise without the change."""
    if not pending_bills:
        return set()
    site_ids = ints(sorted({pending.account.site for pending in pending_bills}))
    before = Ledger(Books(site_ids, after.books.month), change.base)
    owed = before.pending_bills() if any(each.bill.written_off for each in pending_bills) else []
    written_off = {each.account: each.bill.written_off for each in owed}

    def is_changed(pending: PendingBill) -> bool:
        account, amount = pending.account, pending.bill.written_off
        due = after.due.get(account, NOTHING)
        repriced = due.differs_from(before.due.get(account, NOTHING))
        return repriced or written_off.get(account, amount) != amount

    return {pending.account for pending in pending_bills if is_changed(pending)}


def _differences(pending_bills: list[PendingBill], books: Books) -> Iterator[InvoiceDifference]:
    """A customer's first invoice counts with the one whose days it takes, or the site's last."""
    by_invoice: dict[tuple[int, Invoice | None], list[PendingBill]] = {}
    for pending in pending_bills:
        site = pending.account.site
        earlier = pending.replaces or next(reversed(books.of_site[site]), None)
        by_invoice.setdefault((site, earlier), []).append(pending)
    for (site, invoice), same in by_invoice.items():
        yield InvoiceDifference(
            site=site,
            number=str(invoice.number) if invoice else "",
            month=books.month,
            total_before=sum((a.standing.total for a in same if a.standing), ZERO),
            total_after=sum((a.bill.total for a in same), ZERO),
            written_off=sum((a.bill.written_off for a in same), ZERO),
        )

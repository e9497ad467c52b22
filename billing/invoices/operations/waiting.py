"""The two lists of what is not billed yet: invoices that wait, and days that a run left behind."""

from collections.abc import Iterable, Iterator
from datetime import date

import numpy as np

from billing.invoices.engine.pricing import Account
from billing.invoices.models import Hold, UnbilledDays, WaitingInvoice
from billing.invoices.queries.ledger import Books, Ledger
from billing.rating import queries
from billing.rating.queries.holds import site_days_on_hold
from billing.rating.store.sites import lock_sites
from larkspur.core import clock
from larkspur.core.engine.columns import split_keys
from larkspur.core.engine.halfhours import ONE_DAY, Days, Ints, day_of
from larkspur.core.web import formats

Reason = WaitingInvoice.Reason
Why = tuple[Reason, str, int | None]


def stopped_sites(ledger: Ledger) -> dict[int, Why]:
    """Return the sites that are on hold or wait for a manifest, each with its reason."""
    site_ids, spans = ledger.books.site_ids, ledger.undecided_days
    stopped: dict[int, Why] = {}
    for site, manifest in zip(spans.site.tolist(), spans.manifest.tolist(), strict=True):
        name = f"Manifest {manifest}" if manifest else "A manifest that is being drafted"
        stopped[site] = (Reason.UNDECIDED, f"{name} may restate these days.", manifest or None)
    on_hold = site_days_on_hold(site_ids)
    for site, day, finding in zip(*split_keys(on_hold.key), on_hold.finding, strict=True):
        if day_of(day) in ledger.days:
            detail = f"Finding {finding} holds the reads of {formats.day(day_of(day))}."
            stopped[int(site)] = (Reason.FINDING, detail, None)
    holds = Hold.objects.filter(site__in=site_ids.tolist(), released_at=None)
    return stopped | {hold.site_id: (Reason.HELD, hold.reason, None) for hold in holds}


def must_wait(ledger: Ledger, account: Account, stopped: dict[int, Why]) -> Why | None:
    """Say why nothing may be issued to a customer, if that is so.

    A manifest stops only those whose days it would change. But if one of them has an invoice,
    it stops the whole site, since days on that invoice could otherwise be billed twice.
    """
    if not (why := stopped.get(account.site)):
        return None
    books = ledger.books
    invoiced = {document.account for document in books.of_site[account.site]}
    blocked = any(other in ledger.in_doubt and other in books.standing for other in invoiced)
    return why if why[0] != Reason.UNDECIDED or account in ledger.in_doubt or blocked else None


def listed(
    ledger: Ledger, ready: Iterable[Account], stopped: dict[int, Why]
) -> list[WaitingInvoice]:
    """List the invoices that were asked for and lack closed days, and those that are stopped."""
    books, now = ledger.books, clock.now()
    lacking = {*ledger.unclosed, *(ledger.in_doubt - books.standing.keys())}
    accounts = {each for each in lacking if books.was_run_for(each.site) or each in books.leavers}
    accounts |= ledger.in_doubt & books.leavers
    accounts |= {account for account in ready if must_wait(ledger, account, stopped)}
    rows = []
    for account in sorted(accounts):
        why = must_wait(ledger, account, stopped)
        reason, detail, manifest = why or _open(ledger.unclosed[account])
        earlier = books.waiting.get(account)
        rows.append(
            WaitingInvoice(
                site_id=account.site,
                customer_id=account.customer,
                month=books.month,
                final=account in books.leavers,
                reason=reason,
                detail=detail,
                manifest=manifest,
                since=earlier.since if earlier else now,
            )
        )
    return rows


def _open(days: list[date]) -> Why:
    first, last = formats.day(days[0]), formats.day(days[-1])
    which = f"{first} is" if len(days) == 1 else f"{len(days)} days from {first} to {last} are"
    return Reason.UNCLOSED, f"{which} not closed.", None


def relist_waiting(books: Books, rows: list[WaitingInvoice]) -> None:
    if books.waiting:
        WaitingInvoice.objects.filter(pk__in=[row.pk for row in books.waiting.values()]).delete()
    WaitingInvoice.objects.bulk_create(rows)


def survey_unbilled(site_ids: Ints, month: date) -> None:
    """Bring the list up to date for these sites, and issue nothing.

    A customer whose days are all closed, and who waits for a hold or a manifest, is left to the
    list of waiting invoices.
    """
    lock_sites(site_ids)
    ledger = Ledger(Books(site_ids, month), queries.latest_snapshot())
    unclosed = WaitingInvoice.Reason.UNCLOSED
    stopped = {account for account, row in ledger.books.waiting.items() if row.reason != unclosed}
    closed = ledger.as_closed(ledger.site_days)
    relist_unbilled(ledger, {*ledger.unclosed, *(closed.keys() - stopped)})


def relist_unbilled(ledger: Ledger, accounts: Iterable[Account]) -> None:
    """List these customers' unbilled days, in place of all that the ledger's sites had listed."""
    books = ledger.books
    UnbilledDays.objects.filter(site__in=books.site_ids.tolist(), month=books.month).delete()
    left_behind = sorted(account for account in accounts if books.was_run_for(account.site))
    UnbilledDays.objects.bulk_create(_rows(ledger, left_behind))


def _rows(ledger: Ledger, accounts: list[Account]) -> Iterator[UnbilledDays]:
    of_their_sites = np.isin(ledger.site_days.site, [account.site for account in accounts])
    closed = ledger.as_closed(ledger.site_days[of_their_sites])
    for account in accounts:
        supplied = {*closed.get(account, ()), *ledger.unclosed.get(account, ())}
        standing = ledger.books.standing.get(account)
        for days in _runs(supplied - standing.bill.days if standing else supplied):
            yield UnbilledDays(
                site_id=account.site,
                customer_id=account.customer,
                month=ledger.books.month,
                first_day=days.first,
                last_day=days.last,
            )


def _runs(days: set[date]) -> Iterator[Days]:
    firsts = sorted(day for day in days if day - ONE_DAY not in days)
    lasts = sorted(day for day in days if day + ONE_DAY not in days)
    return map(Days, firsts, lasts)

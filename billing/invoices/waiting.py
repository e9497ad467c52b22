"""Why an invoice can't go yet, and the list of those that wait."""

from collections.abc import Iterable
from datetime import date

from billing.invoices.ledger import Books, Ledger
from billing.invoices.models import Hold, WaitingInvoice
from billing.invoices.pricing import Account
from larkspur.core import clock
from larkspur.core.web import formats

Reason = WaitingInvoice.Reason
Why = tuple[Reason, str, int | None]


def stopped_sites(ledger: Ledger) -> dict[int, Why]:
    """Sites at which invoices for this month have to wait, and corrections too."""
    site_ids, spans = ledger.books.site_ids, ledger.undecided_days
    stopped: dict[int, Why] = {}
    for site, manifest in zip(spans.site.tolist(), spans.manifest.tolist(), strict=True):
        name = f"Manifest {manifest}" if manifest else "A manifest that is being drafted"
        stopped[site] = (Reason.UNDECIDED, f"{name} may restate these days.", manifest or None)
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
    return why if why[0] == Reason.HELD or account in ledger.in_doubt or blocked else None


def listed(
    ledger: Ledger, ready: Iterable[Account], stopped: dict[int, Why]
) -> list[WaitingInvoice]:
    """List the invoices that were asked for and lack closed days, and those that are stopped."""
    books, now = ledger.books, clock.now()
    lacking = {*ledger.unclosed, *(ledger.in_doubt - books.standing.keys())}
    accounts = lacking if books.was_run else lacking & books.leavers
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


def replace(books: Books, rows: list[WaitingInvoice]) -> None:
    if books.waiting:
        WaitingInvoice.objects.filter(pk__in=[row.pk for row in books.waiting.values()]).delete()
    WaitingInvoice.objects.bulk_create(rows)

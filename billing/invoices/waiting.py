"""Why an invoice can't go yet, and the list of those that wait."""

from collections.abc import Iterable
from datetime import date

from billing.invoices.ledger import Books, Ledger
from billing.invoices.models import Hold, WaitingInvoice
from billing.invoices.pricing import Account
from billing.rating import undecided
from larkspur.core import clock
from larkspur.core.halfhours import day_number
from larkspur.core.web import formats

Reason = WaitingInvoice.Reason
Why = tuple[Reason, str, int | None]


def stopped_sites(ledger: Ledger) -> dict[int, Why]:
    """Sites for which nothing may be issued for this month, not even a correction."""
    site_ids, days = ledger.books.site_ids, ledger.days
    spans = undecided.of_sites(site_ids)
    overlaps = (spans.first <= day_number(days.last)) & (spans.last >= day_number(days.first))
    spans = spans[overlaps & (spans.holds_invoices > 0)]
    stopped: dict[int, Why] = {}
    for site, manifest in zip(spans.site.tolist(), spans.manifest.tolist(), strict=True):
        name = f"Manifest {manifest}" if manifest else "A manifest that is being drafted"
        stopped[site] = (Reason.UNDECIDED, f"{name} may restate these days.", manifest or None)
    holds = Hold.objects.filter(site__in=site_ids.tolist(), released_at=None)
    return stopped | {hold.site_id: (Reason.HELD, hold.reason, None) for hold in holds}


def listed(
    ledger: Ledger, ready: Iterable[Account], stopped: dict[int, Why]
) -> list[WaitingInvoice]:
    """Those with unclosed days, and those that are ready but whose site is stopped."""
    books, now = ledger.books, clock.now()
    accounts = {*filter(books.wants, ledger.unclosed), *(a for a in ready if a.site in stopped)}
    rows = []
    for account in sorted(accounts):
        reason, detail, manifest = stopped.get(account.site) or _open(ledger.unclosed[account])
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

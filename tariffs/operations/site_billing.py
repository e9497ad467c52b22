"""How a site is billed: its supply address, its billing cycle, and the day that billing begins."""

from datetime import date

from django.db import transaction

from larkspur.core import activity, jobs
from larkspur.core.engine.halfhours import require_day
from larkspur.core.models import User
from larkspur.core.refusals import require_reason
from larkspur.core.roles import Role, require_role
from tariffs.engine.cycles import NewCycle, cycle_in_words
from tariffs.models import Assertion, BillingCycle, Site
from tariffs.operations.asserting import asserting
from tariffs.operations.contracts import Keep
from tariffs.refusals import BadAddress
from tariffs.store.rows import named

LONGEST_ADDRESS = 1000


def set_billing_cycle(
    *, site: str, months: int, starts_on: date | int, first_day: date, by: User | None, reason: str
) -> Assertion | None:
    """Bill a site on another cycle from a day on. Invoices that were issued keep their periods."""
    require_role(by, Role.BILLING_OPS)
    anchor = NewCycle(months, starts_on).anchor(require_day(first_day, "first_day"))
    summary = f"set site {site}, from {first_day}, to be billed {cycle_in_words(months, anchor)}"
    site_id = named(Site, site).pk
    with (
        asserting(by, reason, summary) as change,
        change.editing(BillingCycle, [site_id]) as cycles,
    ):
        in_force = cycles[site_id].on(first_day) or (1, date(2000, 1, 1))
        if _periods(*in_force) != _periods(months, anchor):
            cycles[site_id].begin(first_day, (months, anchor))
    return change.assertion


def _periods(months: int, starts_on: date) -> tuple[int, int, int]:
    """Return what two cycles share if they give the same periods."""
    return months, starts_on.month % months, starts_on.day


def checked_address(address: str) -> str:
    if len(address) > LONGEST_ADDRESS or "\0" in address:
        raise BadAddress(limit=LONGEST_ADDRESS)
    return "\n".join(address.strip().splitlines())


@transaction.atomic
def update_site(
    *,
    site: str,
    address: str | None = None,
    bills_from: date | Keep | None = Keep.BILLS_FROM,
    by: User | None,
    reason: str,
) -> Site:
    """Change the details that are given. They stand outside every horizon, and rate nothing."""
    require_role(by, Role.BILLING_OPS)
    reason = require_reason(reason)
    row = Site.objects.select_for_update(no_key=True).get(pk=named(Site, site).pk)
    changes = []
    if address is not None and (address := checked_address(address)) != row.address:
        changes.append(f"supply address from “{row.address}” to “{address}”")
        row.address = address
    if not isinstance(bills_from, Keep) and bills_from != row.bills_from:
        changes.append(
            f"first day to bill from {row.bills_from or 'none'} to {bills_from or 'none'}"
        )
        row.bills_from = bills_from and require_day(bills_from, "bills_from")
        jobs.announce("bills_from_changed", by=by)
    if changes:
        row.save(update_fields=["address", "bills_from"])
        text = f"changed the {' and the '.join(changes)} at site {row}: {reason}"
        activity.log("site.updated", text, by=by, subject=row)
    return row

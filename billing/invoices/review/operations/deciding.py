"""Setting the checks, and releasing an invoice that one holds."""

from collections.abc import Sequence
from decimal import Decimal

from django.db import transaction

from billing.invoices.review import queries, refusals
from billing.invoices.review.engine import Rule
from billing.invoices.review.models import InvoiceCheck, InvoiceReview
from billing.rating.store.sites import lock_sites
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.columns import ints
from larkspur.core.models import Job, User
from larkspur.core.refusals import NotFound, require_reason
from larkspur.core.roles import Role, require_role

Mode, State = InvoiceCheck.Mode, InvoiceReview.State
_RANGES = {Rule.UNUSUAL: (1, 1000), Rule.LARGE: (0, 10**12), Rule.ESTIMATED: (0, 100)}


@transaction.atomic
def set_check(
    *, rule: str, mode: str, by: User | None, limit: Decimal | None = None
) -> InvoiceCheck:
    """Change a rule. The invoices that checks hold are looked at again at once."""
    require_role(by, Role.BILLING_LEAD)
    if not (before := next((each for each in queries.checks() if each.rule == rule), None)):
        raise NotFound(what=f"check called {rule[:32]}")
    if mode not in Mode.values:
        raise refusals.BadCheck(cause="Choose off, warn or hold", field="mode")
    limit, (least, most) = before.limit if limit is None else limit, _RANGES[Rule(rule)]
    if not least <= limit <= most:
        raise refusals.BadCheck(cause=f"Give a limit from {least} to {most:,}", field="limit")
    if (mode, limit) == (before.mode, before.limit):
        return before
    check, _ = InvoiceCheck.objects.update_or_create(
        rule=rule, defaults={"mode": mode, "limit": limit}
    )
    was = f"{before.mode} at {before.limit}"
    activity.log(
        "invoice_check.set",
        f"set the check for {rule} invoices to {mode} at {limit}, from {was}",
        by=by,
    )
    if queries.on_hold().exists():
        jobs.start("invoices.retry", by=by, site=None)
    return check


@transaction.atomic
def release(
    *, reviews: Sequence[InvoiceReview], total: Decimal, reason: str, by: User | None
) -> Job:
    """Let invoices go at exactly the figures reviewed, which come to `total`.

    One that has come to another figure by the time of its issue is checked afresh.
    """
    require_role(by, Role.BILLING_OPS)
    reason, site_ids = require_reason(reason), sorted({review.site_id for review in reviews})
    lock_sites(ints(site_ids))
    found = list(queries.on_hold().filter(pk__in=[review.pk for review in reviews]))
    if not found or len(found) != len(reviews):
        raise refusals.NotOnHold
    if total != (held_total := sum(held.total for held in found)):
        raise refusals.OtherTotal(total=held_total)
    for held in found:
        held.state, held.released_because = State.RELEASED, reason
        held.released_by, held.released_at = by, clock.now()
        held.save()
        text = f"released the invoice of {held.total} for {held.site}: {reason}"
        activity.log("invoice_review.released", text, by=by, subject=held)
    return jobs.start("invoices.retry", by=by, site=site_ids[0] if len(site_ids) == 1 else None)

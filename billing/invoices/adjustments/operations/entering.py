"""Entering, approving, ending and undoing adjustments, and billing those of a customer who left."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import IO, Any

from django.db import transaction
from django.db.models import Exists, Max, OuterRef

from billing.invoices.adjustments import queries, refusals
from billing.invoices.adjustments.formats import Entry, read_entries
from billing.invoices.adjustments.models import Adjustment, ApprovalLimit
from billing.invoices.engine.bills import NOTHING
from billing.invoices.models import Hold, Invoice
from billing.invoices.operations import issuing
from billing.rating.store.sites import lock_sites
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.columns import ints
from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.halfhours import ONE_DAY, require_day
from larkspur.core.engine.units import rounded, to_cents
from larkspur.core.engine.wording import counted
from larkspur.core.models import User
from larkspur.core.refusals import Refusal, require_reason
from larkspur.core.roles import Role, require_role
from larkspur.core.tables import TableOptions
from tariffs.models import Contract, Site

State = Adjustment.State
LARGEST_AMOUNT = Decimal(10**9)
_ERRORS_SHOWN = 50
_YEARS_AHEAD = 2


@transaction.atomic
def add_adjustment(*, by: User | None, **details: Any) -> Adjustment:
    """Enter a fee or a credit, given the fields of an `Entry`. It reopens no issued invoice."""
    require_role(by, Role.BILLING_OPS)
    return _save(_checked(Entry(**details)), by, queries.approval_limit())


@transaction.atomic
def load_adjustments(
    *, file: IO[bytes], options: TableOptions, reason: str, by: User | None, dry_run: bool = False
) -> tuple[list[Adjustment], list[str]]:
    """Enter all of a sheet's adjustments or none. Also return the columns that were not used."""
    require_role(by, Role.BILLING_OPS)
    reason = require_reason(reason)
    entries, ignored = read_entries(file, options)
    checked, causes = {}, {}
    for line, entry in entries.items():
        try:
            checked[line] = _checked(replace(entry, reason=entry.reason or reason))
        except Refusal as refusal:
            causes[line] = refusal.detail
    lock_sites(ints({each.site_id for each in checked.values()}))
    if causes := causes | _repeats(checked):
        shown = {f"line {line}": [causes[line]] for line in sorted(causes)[:_ERRORS_SHOWN]}
        raise refusals.BadSheet(count=counted(len(causes), "row"), errors=shown)
    limit = queries.approval_limit()
    for each in checked.values():
        each.state = _first_state(each, limit)
        if not dry_run:
            _save(each, by, limit)
    return list(checked.values()), ignored


def _repeats(sheet: Mapping[int, Adjustment]) -> dict[int, str]:
    """Name the rows that are entered already, as they are when a corrected sheet comes again."""

    def essence(each: Adjustment) -> tuple[object, ...]:
        return *each.account, each.day, each.monthly, each.amount, each.description.casefold()

    live = Adjustment.objects.exclude(state=State.REJECTED)
    near = live.filter(site__in={each.site_id for each in sheet.values()})
    standing = near.filter(~Exists(live.filter(undoes=OuterRef("pk"))))
    seen, found = {essence(each): str(each) for each in standing}, {}
    for line, each in sheet.items():
        if (same := seen.setdefault(essence(each), f"line {line}")) != f"line {line}":
            found[line] = f"It repeats {same}. Remove it, or add it singly if it is owed twice."
    return found


def _checked(entry: Entry) -> Adjustment:
    amount, rate = entry.amount, entry.tax_rate
    if not (
        amount.is_finite() and 0 < abs(amount) <= LARGEST_AMOUNT and to_cents(amount) == amount
    ):
        raise _bad("amount", "Give an amount other than zero, in whole cents, up to a billion")
    if not (rate.is_finite() and 0 <= rate < 1 and rounded(rate, 6) == rate):
        raise _bad("tax_rate", "Give a tax rate from 0 to below 100%, such as 0.1 for 10%")
    printed = "".join(" " if unicodedata.category(c) == "Cc" else c for c in entry.description)
    if not 0 < len(description := unicodedata.normalize("NFC", " ".join(printed.split()))) <= 200:
        raise _bad("description", "Describe it for the customer, in at most 200 characters")
    if require_day(entry.day, "day") > add_months(clock.today(), 12 * _YEARS_AHEAD):
        raise _bad("day", f"{entry.day} is more than {_YEARS_AHEAD} years ahead. Check the year")
    if entry.last_day and not (entry.monthly and entry.last_day >= entry.day):
        raise _bad("last_day", "Only a monthly adjustment has a last day, and not before its first")
    if not (site := Site.objects.filter(code=entry.site).first()):
        raise _bad("site", f"There is no site called {entry.site}")
    return Adjustment(
        site=site,
        customer_id=_customer(site, entry),
        day=entry.day,
        monthly=entry.monthly,
        last_day=entry.last_day,
        amount=to_cents(amount),
        tax_rate=rate,
        description=description,
        reason=require_reason(entry.reason),
    )


def _bad(field: str, cause: str) -> Refusal:
    return refusals.BadAdjustment(cause=cause, field=field)


def _customer(site: Site, entry: Entry) -> int:
    """Return the customer who is named, else the last one to have the site by that day."""
    contracts = Contract.objects.filter(site=site, plan__isnull=False, customer__isnull=False)
    if entry.customer:
        contracts = contracts.filter(customer__code=entry.customer)
    else:
        contracts = contracts.filter(first_day__lte=entry.day)
    if (latest := contracts.order_by("first_day").last()) and latest.customer_id:
        return latest.customer_id
    if entry.customer:
        raise _bad("customer", f"{entry.customer} has never been the customer at {site}")
    raise _bad("day", f"{site} had no customer on or before {entry.day}")


def _first_state(adjustment: Adjustment, limit: Decimal) -> Adjustment.State:
    """It awaits approval if it comes to more than the limit in its first year."""
    times = len(adjustment.days_until(add_months(adjustment.day, 12) - ONE_DAY))
    return State.AWAITING_APPROVAL if abs(adjustment.amount) * times > limit else State.APPROVED


def _save(adjustment: Adjustment, by: User | None, limit: Decimal) -> Adjustment:
    adjustment.state = _first_state(adjustment, limit)
    adjustment.author, adjustment.created_at = by, clock.now()
    adjustment.save()
    what = f"{adjustment.amount}{' a month' if adjustment.monthly else ''} at {adjustment.site}"
    text = f"entered {adjustment}, of {what}: {adjustment.reason}"
    activity.log("adjustment.entered", text, by=by, subject=adjustment)
    return adjustment


def _locked(some: Sequence[Adjustment]) -> list[Adjustment]:
    """Return these afresh under their sites' locks, which billing holds too."""
    lock_sites(ints({each.site_id for each in some}))
    return list(Adjustment.objects.filter(pk__in=[each.pk for each in some]).order_by("id"))


@transaction.atomic
def approve(*, adjustments: Sequence[Adjustment], by: User) -> list[Adjustment]:
    """Approve all of these or none. Nobody approves what they entered."""
    require_role(by, Role.BILLING_OPS)
    found = _locked(adjustments)
    for each in found:
        if each.state == State.AWAITING_APPROVAL and each.author_id == by.pk:
            raise refusals.OwnAdjustment(adjustment=each)
        _decide(each, State.APPROVED, f"approved {each}", by)
    return found


@transaction.atomic
def reject(*, adjustment: Adjustment, reason: str, by: User) -> Adjustment:
    require_role(by, Role.BILLING_OPS)
    [found] = _locked([adjustment])
    _decide(found, State.REJECTED, f"rejected {found}: {require_reason(reason)}", by)
    jobs.announce("adjustment_rejected", by=by, adjustment=found.pk)
    return found


def _decide(adjustment: Adjustment, state: Adjustment.State, text: str, by: User) -> None:
    if adjustment.state != State.AWAITING_APPROVAL:
        raise refusals.NotAwaitingApproval(state=adjustment.state)
    adjustment.state, adjustment.decided_by, adjustment.decided_at = state, by, clock.now()
    adjustment.save()
    activity.log(f"adjustment.{state}", text, by=by, subject=adjustment)


@transaction.atomic
def end(*, adjustment: Adjustment, last_day: date, reason: str, by: User | None) -> Adjustment:
    """Stop a monthly adjustment from recurring after a day. What has been billed stays."""
    require_role(by, Role.BILLING_OPS)
    reason, [found] = require_reason(reason), _locked([adjustment])
    if not found.monthly or found.undoes_id or _opposite(found):
        raise refusals.CannotBeEnded(cause="Only a monthly one that is not undone can be ended")
    earliest = found.billed.aggregate(day=Max("day"))["day"] or found.day - ONE_DAY
    if not earliest <= require_day(last_day, "last_day") <= (found.last_day or last_day):
        latest = f" and no later than {found.last_day}" if found.last_day else ""
        raise refusals.CannotBeEnded(cause=f"Choose a day no earlier than {earliest}{latest}")
    found.last_day = last_day
    found.save()
    activity.log("adjustment.ended", f"ended {found} on {last_day}: {reason}", by=by, subject=found)
    return found


def _opposite(adjustment: Adjustment) -> Adjustment | None:
    return adjustment.opposites.exclude(state=State.REJECTED).first()


@transaction.atomic
def undo(*, adjustment: Adjustment, reason: str, by: User | None) -> Adjustment:
    """Enter an adjustment's opposite. Both stay on record, and both are billed."""
    require_role(by, Role.BILLING_OPS)
    [found] = _locked([adjustment])
    if found.state != State.APPROVED:
        raise refusals.CannotBeUndone(cause="It was never approved, so there is nothing to undo")
    if earlier := _opposite(found):
        raise refusals.CannotBeUndone(cause=f"It is already undone by {earlier}")
    if found.monthly and not found.last_day:
        raise refusals.CannotBeUndone(cause="End it first. Its opposite then undoes every month")
    same = ("site", "customer", "day", "monthly", "last_day", "tax_rate")
    opposite = Adjustment(
        **{name: getattr(found, name) for name in same},
        amount=-found.amount,
        description=f"Reversed: {found.description}"[:200],
        reason=require_reason(reason),
        undoes=found,
    )
    return _save(opposite, by, queries.approval_limit())


@transaction.atomic
def issue_alone(*, adjustment: Adjustment, by: User | None) -> Invoice:
    """Issue an invoice with only the adjustments that are due from a customer who has left."""
    require_role(by, Role.BILLING_OPS)
    [found] = _locked([adjustment])
    account = found.account
    if not queries.has_left(account):
        cause = f"{found.customer} has not left {found.site}, so it goes on their next invoice"
        raise refusals.CannotBeIssuedAlone(cause=cause)
    if Hold.objects.filter(site=account.site, released_at=None).exists():
        raise refusals.CannotBeIssuedAlone(cause=f"The invoices of {found.site} are on hold")
    lines = queries.lines_due({account: clock.today()}).get(account, [])
    if not any(line.adjustment == found.pk for line in lines):
        raise refusals.CannotBeIssuedAlone(cause="It is billed already, not approved, or not due")
    invoice = issuing.issue_adjustments(account, NOTHING.with_adjustments(lines))
    text = f"issued {counted(len(lines), 'adjustment')} alone, as {str(invoice).lower()}"
    activity.log("adjustment.issued_alone", text, by=by, subject=found)
    return invoice


@transaction.atomic
def set_approval_limit(*, amount: Decimal, by: User | None) -> ApprovalLimit:
    """Set the amount above which adjustments entered from now on need a second person."""
    require_role(by, Role.BILLING_LEAD)
    if not 0 <= amount <= LARGEST_AMOUNT:
        raise _bad("amount", "Give an amount from zero to a billion")
    text = f"changed the approval limit of adjustments from {queries.approval_limit()} to {amount}"
    activity.log("adjustment.limit_set", text, by=by)
    return ApprovalLimit.objects.create(amount=to_cents(amount), set_by=by, set_at=clock.now())

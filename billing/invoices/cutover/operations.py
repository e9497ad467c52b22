"""Pricing corrections to days that another system billed, and deciding what to do about each."""

from collections.abc import Iterator, Sequence
from datetime import date

import numpy as np
from django.conf import settings
from django.db import transaction

from billing.invoices.adjustments.models import Adjustment
from billing.invoices.adjustments.operations.entering import add_adjustment
from billing.invoices.cutover import queries, refusals
from billing.invoices.cutover.models import EarlierCorrection
from billing.invoices.engine import pricing
from billing.invoices.engine.bills import NOTHING, Bill
from billing.invoices.engine.pricing import Account
from billing.invoices.queries.ledger import Books, load_versions, ratchet_history
from billing.invoices.queries.periods import Periods, bills_from
from billing.rating import store
from billing.rating.engine.revisions import Revisions
from billing.rating.queries.changes import Change
from billing.rating.store.sites import lock_sites
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.columns import every_key, ints
from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.halfhours import Days, Flags, Ints, day_number
from larkspur.core.models import User
from larkspur.core.refusals import NotFound, require_reason
from larkspur.core.roles import Role, require_role
from larkspur.core.web import formats
from tariffs.engine.charges.demand import LONGEST_RATCHET_MONTHS
from tariffs.models import PlanTerms

State = EarlierCorrection.State


def follow(snapshot: int, site: Ints, day: Ints) -> None:
    """Start the job that prices a publication's changes, if any of these days is an early one."""
    if len(site) and (early := _are_early(site, day)).any():
        jobs.start(
            "cutover.follow", by=None, snapshot=snapshot, sites=np.unique(site[early]).tolist()
        )


def _are_early(site: Ints, day: Ints) -> Flags:
    first = {pk: day_number(day) for pk, day in bills_from(np.unique(site)).items()}
    return np.asarray(day < ints(first.get(pk, 0) for pk in site.tolist()))


def record(snapshot: int, site_ids: Ints) -> int:
    """Record what a publication did to these sites' earlier days, and return how many it found.

    Closing a day for the first time corrects nothing.
    """
    before = Change.published(snapshot, site_ids).before
    changed = before[before.closed & _are_early(before.site, before.day)]
    found = [
        correction
        for month, sites in _months_reached(changed).items()
        for correction in _corrections(Books(sites, month), snapshot)
    ]
    EarlierCorrection.objects.bulk_create(found, 500, ignore_conflicts=True)
    return len(found)


def _months_reached(changed: Revisions) -> dict[date, Ints]:
    """Return the sites to price again, by month. A ratchet carries a peak into later months."""
    own = Periods(changed.site).by_month(changed.site, changed.day)
    has_ratchets = PlanTerms.history.filter(charges__contains='"ratchet"').exists()
    reached: dict[date, Ints] = {}
    for month, sites in own.items():
        for later in range(LONGEST_RATCHET_MONTHS + 1 if has_ratchets else 1):
            also = add_months(month, later)
            reached[also] = np.union1d(reached.get(also, ints()), sites)
    return dict(sorted(reached.items()))


def _corrections(books: Books, snapshot: int) -> Iterator[EarlierCorrection]:
    whole = [every_key(ints([site]), days.numbers()) for site, days in books.period.items()]
    keys = np.setdiff1d(np.concatenate([ints(), *whole]), books.keys)
    was = store.current(keys, snapshot=snapshot - 1)
    before = _bills(was, snapshot - 1)
    after = _bills(store.current(was.keys[was.closed], snapshot=snapshot), snapshot)
    for account in sorted({*before, *after}):
        old, new = before.get(account, NOTHING), after.get(account, NOTHING)
        if new.total != old.total:
            days = Days(min(old.days | new.days), max(old.days | new.days))
            yield EarlierCorrection(
                snapshot_id=snapshot,
                site_id=account.site,
                customer_id=account.customer,
                first_day=days.first,
                last_day=days.last,
                total_before=old.total,
                total_after=new.total,
                difference=new.total - old.total,
                lines_before=[line.as_json() for line in old.lines],
                lines_after=[line.as_json() for line in new.lines],
            )


def _bills(site_days: Revisions, snapshot: int) -> dict[Account, Bill]:
    versions = load_versions(site_days.plan_version)
    return pricing.price(site_days, versions, ratchet_history(site_days, versions, snapshot))


@transaction.atomic
def adjust(
    *, corrections: Sequence[EarlierCorrection], reason: str, by: User | None
) -> list[EarlierCorrection]:
    """Turn all of these or none into adjustments. Each makes one for each of its tax rates."""
    found = _decide(corrections, State.ADJUSTED, reason, by)
    oldest = settings.TERMS.oldest_back_billable_day(clock.today())
    for each in found:
        if each.difference > 0 and each.first_day < oldest:
            raise refusals.TooOldToCharge(correction=each, oldest=oldest)
        standing = each.adjustments.exclude(state=Adjustment.State.REJECTED)
        entered = set(standing.values_list("tax_rate", flat=True))
        for rate, amount in each.by_tax_rate.items():
            if rate in entered:
                continue
            made = add_adjustment(
                site=each.site.code,
                customer=each.customer.code,
                day=each.last_day,
                amount=amount,
                tax_rate=rate,
                description=f"Correction to your bill for {formats.days(each.days)}",
                reason=each.decided_because,
                by=by,
            )
            each.adjustments.add(made)
    return found


@transaction.atomic
def dismiss(
    *, corrections: Sequence[EarlierCorrection], reason: str, by: User | None
) -> list[EarlierCorrection]:
    """Leave these unbilled, as when the old system's invoices were right all along."""
    return _decide(corrections, State.DISMISSED, reason, by)


def reopen_for(adjustment: int) -> None:
    """Ask for a new decision on the correction whose adjustment was rejected, if there is one."""
    lock_sites(ints([Adjustment.objects.get(pk=adjustment).site_id]))
    for each in queries.corrections().filter(adjustments=adjustment, state=State.ADJUSTED):
        each.state = State.OPEN
        each.save()
        text = f"reopened {str(each).lower()}, as its adjustment was rejected"
        activity.log("earlier_correction.reopened", text, by=None, subject=each)


def _decide(
    corrections: Sequence[EarlierCorrection], state: str, reason: str, by: User | None
) -> list[EarlierCorrection]:
    require_role(by, Role.BILLING_OPS)
    reason = require_reason(reason)
    if not corrections:
        raise NotFound(what="correction among those chosen")
    lock_sites(ints({each.site_id for each in corrections}))
    found = list(queries.corrections().filter(pk__in=[each.pk for each in corrections]).reverse())
    for each in found:
        if each.state in (state, State.ADJUSTED):
            raise refusals.AlreadyDecided(correction=each)
        each.state, each.decided_because = state, reason
        each.decided_by, each.decided_at = by, clock.now()
        each.save()
        text = f"{state} {str(each).lower()}, of {each.difference} at {each.site}: {reason}"
        activity.log(f"earlier_correction.{state}", text, by=by, subject=each)
    return found

"""What people and the schedule ask of invoicing. `by=None` is Larkspur itself."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta

from django.conf import settings
from django.db import transaction

from billing.invoices import refusals
from billing.invoices.documents import emails
from billing.invoices.engine.pricing import Account
from billing.invoices.models import BillRun, Hold, Invoice, StatementCustomer
from billing.invoices.operations import issuing
from billing.invoices.operations.issuing import Billed
from billing.invoices.queries import lists
from billing.invoices.queries.ledger import Books, departures
from billing.invoices.queries.periods import Periods, bills_from
from billing.rating.operations.closing import close_days
from billing.rating.store.sites import all_sites, lock_sites
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import ONE_DAY, Days, require_day
from larkspur.core.engine.wording import counted
from larkspur.core.models import Job, User
from larkspur.core.outbox.models import Mail
from larkspur.core.outbox.operations import queue
from larkspur.core.refusals import require_reason
from larkspur.core.roles import Role, require_role
from tariffs.models import Customer, Site
from tariffs.queries import horizons


@transaction.atomic
def start_bill_run(
    *, month: date, by: User | None, dry_run: bool = False, sites: Sequence[Site] = ()
) -> BillRun:
    """Start billing every period that ends in this day's month. Nothing is billed twice.

    With `sites`, only those are billed, and they need only their own periods to have ended.
    """
    require_role(by, Role.BILLING_OPS)
    days = Days.month_of(require_day(month, "month"))
    site_ids = sorted({site.pk for site in sites})
    periods = Periods(ints(site_ids)).ending_in(days.first).values()
    if max((period.last for period in periods), default=days.last) >= clock.today():
        raise refusals.MonthNotOver(month=month)
    return _start(BillRun(month=days.first, dry_run=dry_run, sites=site_ids or None), by)


@transaction.atomic
def bill_periods_ending(*, on: date, by: User | None) -> BillRun | None:
    """Start billing the periods whose last day this is, if there are any."""
    require_role(by, Role.BILLING_OPS)
    if on >= clock.today() or not len(Periods(all_sites()).ending_on(on)):
        return None
    return _start(BillRun(month=on.replace(day=1), dry_run=False, through=on), by)


def _start(run: BillRun, by: User | None) -> BillRun:
    run.started_by, run.started_at, run.known_at = by, clock.now(), horizons.latest()
    run.statement_customers = list(StatementCustomer.objects.values_list("pk", flat=True)) or None
    run.save()
    name = str(run)
    run.job = jobs.start("invoices.run", by=by, run=run.pk, month=run.month, name=name)
    run.save(update_fields=["job"])
    activity.log("invoices.run", f"started a {name[0].lower()}{name[1:]}", by=by, subject=run)
    return run


@transaction.atomic
def retry_waiting(*, by: User | None, site: Site | None = None) -> Job:
    require_role(by, Role.BILLING_OPS)
    job = jobs.start("invoices.retry", by=by, site=site.pk if site else None)
    if by:
        activity.log("invoices.retried", "tried the waiting invoices again", by=by, subject=job)
    return job


@transaction.atomic
def close_and_bill(*, by: User | None, site: Site | None = None, month: date | None = None) -> Job:
    """Close the days that are listed as unbilled, and then bill them.

    Either of the two roles that would share this work may do all of it, on these days only.
    """
    require_role(by, Role.BILLING_OPS, Role.ANALYST)
    if not (listed := list(lists.unbilled(site=site, month=month))):
        raise refusals.NothingUnbilled
    to_close: dict[Days, list[Site]] = defaultdict(list)
    to_bill: dict[str, set[int]] = defaultdict(set)
    for row in listed:
        to_close[row.days].append(row.site)
        to_bill[str(row.month)].add(row.site_id)
    closes = [close_days(days=days, sites=sites, by=None).pk for days, sites in to_close.items()]
    by_month = {month: sorted(site_ids) for month, site_ids in to_bill.items()}
    last_number = lists.invoices().values_list("number", flat=True).first() or 0
    job = jobs.start(
        "invoices.close_and_bill", by=by, closes=closes, sites=by_month, last_number=last_number
    )
    days = counted(sum(row.day_count for row in listed), "unbilled site-day")
    activity.log("invoices.close_and_bill", f"asked to close and bill {days}", by=by, subject=job)
    return job


@transaction.atomic
def hold_invoices(*, site: Site, reason: str, by: User | None) -> Hold:
    require_role(by, Role.BILLING_OPS)
    reason = require_reason(reason)
    lock_sites(ints([site.pk]))
    if existing := Hold.objects.filter(site=site, released_at=None).first():
        raise refusals.AlreadyHeld(site=site, reason=existing.reason)
    hold = Hold.objects.create(site=site, reason=reason, placed_by=by, placed_at=clock.now())
    activity.log(
        "invoices.held", f"put the invoices of {site} on hold: {reason}", by=by, subject=site
    )
    return hold


@transaction.atomic
def release_hold(*, hold: Hold, by: User | None) -> Job:
    """End a hold, and at once try the invoices that waited for it."""
    require_role(by, Role.BILLING_OPS)
    lock_sites(ints([hold.site_id]))
    standing = Hold.objects.filter(pk=hold.pk, released_at=None)
    if not standing.update(released_by=by, released_at=clock.now()):
        raise refusals.AlreadyReleased
    text = f"released the invoices of {hold.site}"
    activity.log("invoices.released", text, by=by, subject=hold.site)
    return jobs.start("invoices.retry", by=by, site=hold.site_id)


@transaction.atomic
def issue_final_bill(*, site: Site, by: User | None, customer: Customer | None = None) -> Billed:
    """Bill a leaver (by default the latest) without waiting for the monthly run.

    The period before their last is billed with it, if that period's run is still to come.
    """
    require_role(by, Role.BILLING_OPS)
    customer, last_day = _last_leaver(site, customer)
    account, periods = Account(site.pk, customer.pk), Periods(ints([site.pk])).of_site(site.pk)
    if last_day < (first_to_bill := bills_from(ints([site.pk])).get(site.pk, last_day)):
        raise refusals.BilledElsewhere(customer=customer, day=first_to_bill)
    month = periods.month_of(last_day)
    end_before = (periods.ending_in(month) or Days.month_of(month)).first - ONE_DAY
    earlier = Billed([], [])
    if end_before + timedelta(days=settings.TERMS.bill_day) >= clock.today():
        earlier = issuing.bill_month(ints([site.pk]), end_before.replace(day=1), leavers=[account])
    last = issuing.bill_month(ints([site.pk]), month, leavers=[account])
    outcome = Billed(
        [d for d in earlier.documents + last.documents if d.customer_id == customer.pk],
        [w for w in earlier.waiting + last.waiting if w.customer_id == customer.pk],
    )
    if not outcome.documents and not outcome.waiting:
        standing = Books(ints([site.pk]), month).standing.get(account)
        is_billed = standing and last_day in standing.bill.days
        refusal = refusals.AlreadyBilled if is_billed else refusals.NothingToBill
        raise refusal(customer=customer, last_day=last_day)
    text = f"asked for the final bill of {customer} at {site}, to {last_day}"
    activity.log("invoices.final", text, by=by, subject=site)
    return outcome


def _last_leaver(site: Site, customer: Customer | None = None) -> tuple[Customer, date]:
    """Return the customer who last left the site, or is to leave it, and their last day."""
    for account, last_day in departures([site.pk]):
        if customer is None or customer.pk == account.customer:
            return Customer.objects.get(pk=account.customer), last_day
    if customer:
        raise refusals.HasNotLeft(customer=customer, site=site)
    raise refusals.NobodyHasLeft(site=site)


@transaction.atomic
def send_again(*, document: Invoice, by: User | None) -> Mail:
    """Email a document again, to the customer's present address."""
    require_role(by, Role.BILLING_OPS)
    if not (address := document.customer.email):
        raise refusals.NoEmailAddress(customer=document.customer)
    text = f"sent {str(document).lower()} again, to {address}"
    activity.log("invoices.sent_again", text, by=by, subject=document)
    return queue([emails.compose(document, address)])[0]

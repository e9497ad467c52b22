"""Setting account codes, valuing unbilled revenue, and closing accounting months."""

from collections.abc import Iterable
from datetime import date

from django.db import transaction

from billing.invoices.books import queries, refusals
from billing.invoices.books.models import (
    AccountCode,
    ClosedMonth,
    LedgerAccount,
    UnbilledAmount,
    Valuation,
)
from billing.invoices.books.queries import journal, unbilled
from billing.invoices.engine.bills import ZERO
from billing.invoices.operations.issuing import COUNTER
from billing.rating.queries import pin
from billing.rating.store.sites import all_sites, sites_per_batch
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.halfhours import EARLIEST_DAY, ONE_DAY, Days
from larkspur.core.engine.wording import listed
from larkspur.core.models import Counter, User
from larkspur.core.roles import Role, require_role

MAY_KEEP_BOOKS = (Role.BILLING_LEAD,)
MAY_VALUE = (Role.BILLING_OPS, Role.ANALYST)
_TOTALS = {"total": ZERO, "on_open_days": ZERO, "estimated_days": 0, "unpriced_days": 0}


@transaction.atomic
def set_account_code(*, account: str, charge: str = "", code: str, by: User | None) -> AccountCode:
    """Give an account or a charge its code in every open month. An empty code removes it."""
    require_role(by, *MAY_KEEP_BOOKS)
    if charge and account != LedgerAccount.REVENUE:
        raise refusals.ChargeOutsideRevenue
    if charge and charge not in (known := journal.charge_keys()):
        raise refusals.UnknownCharge(charge=charge, known=listed(list(known), limit=40) or "none")
    _lock_books()
    made = AccountCode.objects.create(
        account=account,
        charge=charge,
        code=code,
        first_day=queries.first_open_month() or EARLIEST_DAY,
        set_by=by,
        set_at=clock.now(),
    )
    text = f"set the account code of {charge or account} to {code or 'none'}"
    activity.log("account_code.set", text, by=by)
    return made


@transaction.atomic
def start_valuation(*, day: date, snapshot: int | None = None, by: User | None) -> Valuation:
    """Start a job that works out each customer's unbilled revenue, and keeps it."""
    require_role(by, *MAY_VALUE)
    valuation = _unvalued(day, snapshot)
    valuation.save()
    valuation.job = jobs.start("books.value", by=by, valuation=valuation.pk, day=day)
    valuation.save()
    return valuation


def value_now(day: date, snapshot: int | None = None) -> Valuation:
    """Return unbilled revenue without keeping it: a closed month's, or else worked out here."""
    valuation = _unvalued(day, snapshot)
    kept = Valuation.objects.filter(
        day=day, snapshot=valuation.snapshot, closed_month__isnull=False
    )
    if finished := kept.exclude(total=None).first():
        return finished
    sites, size = all_sites(), sites_per_batch(unbilled.USUAL_DAYS)
    batches = (sites[first : first + size] for first in range(0, len(sites), size))
    rows = (row for some in batches for row in unbilled.amounts(some, day, valuation.snapshot))
    return add_up(valuation, rows)


def _unvalued(day: date, snapshot: int | None) -> Valuation:
    if day > clock.today():
        raise refusals.DayToCome(day=day)
    return Valuation(day=day, snapshot=pin(snapshot))


def add_up(valuation: Valuation, amounts: Iterable[UnbilledAmount]) -> Valuation:
    """Return the valuation with the totals of these amounts, unsaved."""
    totals = dict(_TOTALS)
    for amount in amounts:
        totals = {name: total + getattr(amount, name) for name, total in totals.items()}
    vars(valuation).update(totals)
    return valuation


def require_closable(month: date) -> None:
    if Days.month_of(month).last >= clock.today():
        raise refusals.MonthNotOver(month=month)
    if (following := queries.first_open_month()) and month != following:
        raise refusals.MonthOutOfTurn(next=following)


@transaction.atomic
def close_month(*, month: date, by: User | None) -> ClosedMonth:
    """Fix a month's figures and account codes, and value what was unbilled at its end.

    The first close takes all earlier months with it, and also values its own start.
    """
    require_role(by, *MAY_KEEP_BOOKS)
    _lock_books()
    require_closable(month)
    is_first, snapshot = queries.first_open_month() is None, pin(None)
    opening = start_valuation(day=month - ONE_DAY, snapshot=snapshot, by=by) if is_first else None
    valuation = start_valuation(day=Days.month_of(month).last, snapshot=snapshot, by=by)
    closed = ClosedMonth.objects.create(
        month=month,
        valuation=valuation,
        opening=opening,
        billed=journal.billed_in(month),
        closed_by=by,
        closed_at=clock.now(),
    )
    activity.log("month.closed", f"closed the accounting month {closed}", by=by, subject=valuation)
    return closed


def _lock_books() -> None:
    """Wait for any documents that are being issued, and for other changes to the books."""
    Counter.advance(COUNTER, by=0)

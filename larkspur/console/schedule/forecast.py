"""What the schedule would close, submit, bill and mail, before going live or resuming."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum

from django.conf import settings

from billing.invoices.cutover.outlook import BillOutlook, Supply
from billing.invoices.parallel.queries import Handover, handover
from billing.invoices.review.queries import any_check_holds
from billing.market.models import SubmittedDay
from billing.notices.models import Notice
from billing.rating.operations.closing import ClosePreview, preview_close
from larkspur.console.schedule import queries
from larkspur.console.schedule.engine import Due, Duty
from larkspur.core import clock
from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.halfhours import LONGEST_RANGE_DAYS, Days
from larkspur.core.outbox.operations.sending import can_send
from larkspur.core.refusals import TooManyDays


class When(StrEnum):
    ON_REQUEST = "on_request"
    AT_ONCE = "at_once"
    LATER = "later"


@dataclass(frozen=True)
class Billing:
    """Some periods that end in one month. `runs_on` has the days on which their runs are due."""

    month: date
    when: When
    runs_on: Days | None
    bills: BillOutlook


@dataclass(frozen=True)
class Forecast:
    """`closes`, `close`, `days_to_submit` and `eligibility_runs` are what is overdue now.

    `skipped` are the days that a later go-live day makes the schedule jump over.
    """

    go_live: date
    bills_from: date | None
    closes: Days | None
    close: ClosePreview | None
    days_to_submit: int
    skipped: Days | None
    next_close: Due | None
    billing: list[Billing]
    sites_with_own_bills_from: int
    handover: Handover
    eligibility_runs: int
    pending_notices: int
    checks_hold: bool
    sends_mail: bool

    @property
    def invoices_at_once(self) -> int:
        return sum(each.bills.invoices for each in self._billed(When.AT_ONCE))

    @property
    def emailed_at_once(self) -> int:
        return sum(each.bills.by_email for each in self._billed(When.AT_ONCE))

    @property
    def never_run(self) -> list[Billing]:
        return self._billed(When.ON_REQUEST)

    @property
    def scheduled(self) -> list[Billing]:
        return self._billed(When.AT_ONCE) + self._billed(When.LATER)

    @property
    def bills_before_go_live(self) -> date | None:
        """Return the first day on a scheduled invoice, if that is before go-live."""
        first = min((each.bills.days.first for each in self.scheduled), default=self.go_live)
        return first if first < self.go_live else None

    def _billed(self, when: When) -> list[Billing]:
        return [each for each in self.billing if each.when == when]


def forecast(go_live: date, bills_from: date | None) -> Forecast:
    """Return what is overdue from the schedule's place, and the bills up to the next run."""
    now, last = clock.now(), queries.RUNS.first()
    behind = (clock.today() - max(go_live, last.day if last else go_live)).days
    if behind > LONGEST_RANGE_DAYS:
        raise TooManyDays(count=behind, limit=LONGEST_RANGE_DAYS, field="go_live")
    pending = queries.timetable(go_live).after(last.due if last else None)
    first_to_bill = min(bills_from or go_live, max(go_live, _furthest()))
    ahead = list(_through_next_bill_run(pending, now, first_to_bill))
    overdue = [due for due in ahead if due.at <= now]
    closes, submits = (_days_of(duty, overdue) for duty in (Duty.CLOSE, Duty.SUBMIT))
    supply = Supply(bills_from)
    return Forecast(
        go_live=go_live,
        bills_from=bills_from,
        closes=closes,
        close=preview_close(days=closes) if closes else None,
        days_to_submit=_unsubmitted(submits) if submits else 0,
        skipped=queries.days_skipped_by(go_live),
        next_close=next((due for due in ahead if due.at > now and due.duty == Duty.CLOSE), None),
        billing=list(_billing(supply, go_live, ahead, now)),
        sites_with_own_bills_from=len(supply.own_bills_from),
        handover=handover(supply.first_days),
        eligibility_runs=sum(due.duty == Duty.ELIGIBILITY for due in overdue),
        pending_notices=Notice.objects.filter(state=Notice.State.PENDING).count(),
        checks_hold=any_check_holds(),
        sends_mail=not clock.is_sandbox() and can_send(),
    )


def _furthest() -> date:
    """Return the last day worth looking at, so that a mistyped year is still answered quickly."""
    return add_months(clock.today(), 12)


def _through_next_bill_run(dues: Iterator[Due], now: datetime, first_day: date) -> Iterator[Due]:
    for due in dues:
        yield due
        if due.duty == Duty.BILL and due.at > now and due.last_month >= first_day.replace(day=1):
            return


def _days_of(duty: Duty, dues: Sequence[Due]) -> Days | None:
    days = [due.day_to_close for due in dues if due.duty == duty]
    return Days(days[0], days[-1]) if days else None


def _unsubmitted(days: Days) -> int:
    return len(days) - SubmittedDay.objects.filter(day__range=(days.first, days.last)).count()


def _billing(
    supply: Supply, go_live: date, ahead: Sequence[Due], now: datetime
) -> Iterator[Billing]:
    """Yield each month's periods that have no invoice, grouped by when they will get one."""
    runs = {due.day: due for due in ahead if due.duty in (Duty.BILL, Duty.BILL_CYCLES)}
    month = min(supply.first_days.values(), default=date.max).replace(day=1)
    furthest = _furthest()
    while runs and month <= max(runs):
        groups: dict[When, dict[int, Days]] = {when: {} for when in When}
        run_days: dict[When, set[date]] = {when: set() for when in When}
        monthly = runs.get(settings.TERMS.bill_run_for(month))
        for site, period in supply.periods.ending_in(month).items():
            own = period.last + timedelta(days=settings.TERMS.bill_day)
            if due := runs.get(own, monthly):
                when = When.AT_ONCE if due.at <= now else When.LATER
                groups[when][site] = period
                run_days[when].add(due.day)
            elif period.last < go_live:
                groups[When.ON_REQUEST][site] = period
        for when, periods in groups.items():
            if bills := supply.outlook(month, periods, closed_from=go_live):
                days = run_days[when]
                yield Billing(month, when, Days(min(days), max(days)) if days else None, bills)
        month = add_months(month, 1)
        if month > furthest:
            month = max(month, go_live.replace(day=1))

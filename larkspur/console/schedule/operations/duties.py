"""Each duty, as a call of the operation that a person would use. None means nothing to do."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db.models import Max, Q

from billing.invoices.models import WaitingInvoice
from billing.invoices.operations.actions import bill_periods_ending, retry_waiting, start_bill_run
from billing.market.operations import start_submission_run
from billing.market.queries import unsubmitted_days
from billing.notices.operations import send_pending, start_eligibility_run
from billing.rating.operations.closing import close_days
from larkspur.console.operations.reminders import start_warnings
from larkspur.console.schedule.engine import Due, Duty
from larkspur.console.schedule.models import Run
from larkspur.core import clock
from larkspur.core.engine.halfhours import ONE_DAY, Days, day_start
from larkspur.core.models import Installation, Job
from tariffs.models import Assertion


def _close(due: Due) -> Job | None:
    """Close the day, for the supply that was entered before the day ended, or by the time that go-
    live was set.
    """
    in_time = Q(asserted_at__lt=day_start(due.day_to_close + ONE_DAY, clock.zone()))
    in_time |= Q(asserted_at__lte=Installation.objects.get().go_live_set_at)
    known_at = Assertion.objects.filter(in_time).aggregate(last=Max("number"))["last"]
    if known_at is None:
        return None
    first = due.day_to_close
    if Run.objects.filter(day=due.yesterday, days_behind__gt=due.days_behind).exists():
        # The wait for a source's own day has ended, as when the clocks change, so two days are due.
        first = max(first - ONE_DAY, Installation.objects.get().go_live or first)
    return close_days(days=Days(first, due.day_to_close), by=None, known_at=known_at)


def _submit(due: Due) -> Job | None:
    """Submit the day, and any earlier one that had nothing closed at its turn, and has now."""
    days = unsubmitted_days(Days(Installation.objects.get().go_live or due.day, due.day_to_close))
    return start_submission_run(days=Days(days[0], days[-1]), by=None) if days else None


def _retry_invoices(due: Due) -> Job | None:
    return retry_waiting(by=None) if WaitingInvoice.objects.exists() else None


def _bill_cycles(due: Due) -> Job | None:
    """Bill each period as many days after its end as a calendar month is."""
    run = bill_periods_ending(on=due.day - timedelta(days=settings.TERMS.bill_day), by=None)
    return run.job if run else None


START: dict[Duty, Callable[[Due], Job | None]] = {
    Duty.CLOSE: _close,
    Duty.SUBMIT: _submit,
    Duty.RETRY_INVOICES: _retry_invoices,
    Duty.BILL_CYCLES: _bill_cycles,
    Duty.BILL: lambda due: start_bill_run(month=due.last_month, by=None).job,
    Duty.ELIGIBILITY: lambda due: start_eligibility_run(by=None).job,
    Duty.SEND_NOTICES: lambda due: send_pending(by=None),
    Duty.REMIND: lambda due: start_warnings(),
}

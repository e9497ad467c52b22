"""Steps that tick themselves, from an empty installation to its first invoice and to go-live."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Max, Min
from django.urls import reverse
from django.utils.http import urlencode

from billing.invoices.models import Invoice
from billing.invoices.parallel.models import ParallelRun
from billing.invoices.review.queries import any_check_holds
from billing.notices.models import EarlierNotice
from billing.rating.models import Revision
from larkspur.core import clock
from larkspur.core.engine.halfhours import ONE_DAY, Days
from larkspur.core.models import User
from larkspur.core.outbox.operations.sending import can_send
from larkspur.core.roles import Role
from tariffs.models import CalendarDay, Contract, PlanTerms


@dataclass(frozen=True)
class Step:
    title: str
    detail: str
    role: Role
    url: str
    is_done: bool


@dataclass(frozen=True)
class Path:
    steps: Sequence[Step]

    @property
    def next(self) -> Step | None:
        return next((step for step in self.steps if not step.is_done), None)

    @property
    def done(self) -> int:
        return sum(step.is_done for step in self.steps)


def link(url_name: str, *args: Any, **query: Any) -> str:
    """Return a form's address, with what is known filled in."""
    known = {name: value for name, value in query.items() if value is not None}
    return reverse(url_name, args=args) + (f"?{urlencode(known)}" if known else "")


NEEDED = (Role.TARIFF, Role.ANALYST, Role.BILLING_OPS)
_HALF_A_DAY = 24


def first_invoice(user: User) -> Path | None:
    """Return the steps to the first invoice, or None once there is one."""
    if Invoice.objects.exists():
        return None
    return Path([_people(user), *_reference_data(), *_reads_to_bills()])


def _people(user: User) -> Step:
    people = list(User.objects.filter(is_active=True))
    return Step(
        "Give out the roles",
        "The next steps need tariff staff, a settlement analyst and billing ops. To go through "
        "them alone, tick all three for yourself; add your colleagues under Users.",
        Role.ADMIN,
        link("user-edit", user.pk),
        all(any(person.has_role(role) for person in people) for role in NEEDED),
    )


def _reference_data() -> list[Step]:
    supplied = Contract.objects.exclude(plan=None)
    vacant = supplied.select_related("site").first()
    return [
        Step(
            "Add a calendar",
            "It says which half-hours are peak. Let it cover the days that you will bill.",
            Role.TARIFF,
            link("calendar-add"),
            CalendarDay.objects.exists(),
        ),
        Step(
            "Add a plan",
            "Prices, tax and any demand threshold, on that calendar.",
            Role.TARIFF,
            link("plan-add"),
            PlanTerms.objects.exists(),
        ),
        Step(
            f"Move a customer in at {vacant.site}" if vacant and not _billable() else "Add a site",
            "A site is billed once it has a plan and a customer. Many can be loaded from a sheet.",
            Role.BILLING_OPS,
            link("site-move-in", vacant.site.code, first_day=vacant.first_day)
            if vacant
            else link("site-add"),
            _billable(),
        ),
    ]


def _billable() -> bool:
    return Contract.objects.exclude(plan=None).exclude(customer=None).exists()


def _days_worth_closing() -> Days | None:
    """Return the span of past days that are mostly read, without a file's ragged ends.

    A first day of supply stays in: nothing is estimated before its first read.
    """
    past = Revision.objects.filter(void=False, day__lt=clock.today())
    span = past.filter(missing_intervals__lt=_HALF_A_DAY).aggregate(Min("day"), Max("day"))
    first, last = span["day__min"], span["day__max"]
    if first is None:
        return None
    eve = first - ONE_DAY
    supplied_earlier = Contract.objects.filter(first_day__lt=eve).values("site")
    ragged = past.filter(day=eve)
    starts_supply = ragged.exists() and not ragged.filter(site__in=supplied_earlier).exists()
    return Days(eve if starts_supply else first, last)


def _reads_to_bills() -> list[Step]:
    ready = _days_worth_closing()
    closed = Revision.objects.filter(closed=True).aggregate(first=Min("day"))["first"]
    return [
        Step(
            "Upload reads",
            "A CSV, Excel or NEM12 file for the site's meter points, for a month that is over.",
            Role.ANALYST,
            link("delivery-add"),
            ready is not None or closed is not None,
        ),
        Step(
            "Close the days",
            "This fixes their figures, and estimates what is missing. An invoice waits until "
            "every day of supply in its month is closed.",
            Role.ANALYST,
            link("close-add", first_day=ready.first, last_day=ready.last)
            if ready
            else link("delivery-add"),
            closed is not None,
        ),
        _first_bills(closed),
    ]


def _first_bills(closed: date | None) -> Step:
    """After a parallel run, the closed days are an old system's, and must not be billed again."""
    if ParallelRun.objects.exists():
        detail = "Say from which day Larkspur bills. The schedule then issues your first invoice."
        return Step("Go live", detail, Role.ADMIN, link("schedule"), False)
    detail = "A dry run shows what would be issued. The real one issues your first invoice."
    url = link("bill-run-add", month=closed and f"{closed:%Y-%m}")
    return Step("Run the bills", detail, Role.BILLING_OPS, url, False)


def before_go_live() -> list[Step]:
    """Return what is worth doing before the schedule starts. None of it is required."""
    return [
        Step(
            "Load sites and their customers",
            "A sheet takes their addresses, registers, cycles and earlier contracts too.",
            Role.BILLING_OPS,
            link("sites-load"),
            _billable(),
        ),
        Step(
            "Load and close their history",
            "Estimates, peaks and comparisons draw on the days before go-live.",
            Role.ANALYST,
            link("close-add" if Revision.objects.exists() else "delivery-add"),
            Revision.objects.filter(closed=True).exists(),
        ),
        Step(
            "Compare with the old system's invoices",
            "A parallel run prices the same periods, and issues nothing.",
            Role.BILLING_OPS,
            link("parallel-run-add"),
            ParallelRun.objects.exists(),
        ),
        Step(
            "Load the notices that the old system sent",
            "Otherwise the first eligibility run tells those customers again.",
            Role.BILLING_OPS,
            link("earlier-notices-load"),
            EarlierNotice.objects.exists(),
        ),
        Step(
            "Make the checks before issue hold",
            "They only warn, so an invoice that is far too high, or mostly estimated, still goes.",
            Role.BILLING_LEAD,
            link("invoice-checks", hold=1),
            any_check_holds(),
        ),
        Step(
            "Set a mail server",
            "Until there is one, emails wait in the outbox.",
            Role.ADMIN,
            link("outbox"),
            can_send(),
        ),
    ]

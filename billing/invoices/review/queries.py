"""The checks' settings, the reviews that they raised, and a run beside the one before it."""

from collections.abc import Collection
from datetime import date
from decimal import Decimal

from django.db.models import Case, F, Func, IntegerField, QuerySet, Sum, When

from billing.invoices.adjustments.queries import STANDING
from billing.invoices.models import BillRun, Invoice
from billing.invoices.review.engine import Rule
from billing.invoices.review.models import InvoiceCheck, InvoiceReview
from larkspur.core.engine.duedates import add_months

USUAL_LIMITS = {Rule.UNUSUAL: Decimal(3), Rule.LARGE: Decimal(10_000), Rule.ESTIMATED: Decimal(50)}
MONTHS_COMPARED = 12


def checks() -> list[InvoiceCheck]:
    """Return every rule's settings. Each warns until someone decides otherwise."""
    stored = InvoiceCheck.objects.in_bulk()
    return [
        stored.get(rule) or InvoiceCheck(rule.value, InvoiceCheck.Mode.WARN, limit)
        for rule, limit in USUAL_LIMITS.items()
    ]


def any_check_holds() -> bool:
    return InvoiceCheck.objects.filter(mode=InvoiceCheck.Mode.HOLD).exists()


def reviews() -> QuerySet[InvoiceReview]:
    return InvoiceReview.objects.select_related("site", "customer", "released_by").order_by("-id")


def on_hold() -> QuerySet[InvoiceReview]:
    return reviews().filter(state=InvoiceReview.State.ON_HOLD)


def usual_daily_cost(site_ids: Collection[int], month: date) -> dict[int, Decimal]:
    """Return what a day has cost at each site, without adjustments, in the year before a month."""
    length = Func(
        F("last_day"),
        F("first_day"),
        template="(%(expressions)s + 1)",
        arg_joiner=" - ",
        output_field=IntegerField(),
    )
    days = Case(When(kind=Invoice.Kind.CREDIT_NOTE, then=-length), default=length)
    months = (add_months(month, -MONTHS_COMPARED), add_months(month, -1))
    earlier = Invoice.objects.filter(site__in=site_ids, month__range=months, adjustments_only=False)
    if not (sums := list(earlier.values_list("site").annotate(cost=Sum("total"), n=Sum(days)))):
        return {}
    billed = STANDING.filter(
        adjustment__site__in=site_ids, invoice__month__range=months, invoice__adjustments_only=False
    )
    with_tax = Sum(F("adjustment__amount") * (1 + F("adjustment__tax_rate")))
    adjusted = dict(billed.values_list("adjustment__site").annotate(with_tax=with_tax))
    return {site: (cost - adjusted.get(site, 0)) / days for site, cost, days in sums if days > 0}


def run_before(run: BillRun) -> BillRun | None:
    """Return the largest run of the latest earlier month that covered the same sites and days."""
    earlier = BillRun.objects.filter(month__lt=run.month, dry_run=False, invoices__gt=0)
    alike = earlier.filter(sites=run.sites, through__isnull=run.through is None)
    if run.through:
        alike = alike.filter(through__day=run.through.day)
    return alike.order_by("month", "invoices").last()

"""The accounting months, and what `verify` checks about the books."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from django.db.models import F, Max, QuerySet, Sum

from billing.invoices.books.models import (
    AccountCode,
    ClosedMonth,
    DayTotal,
    Entry,
    Posted,
    Valuation,
)
from billing.invoices.books.queries.journal import billed_in
from billing.invoices.engine.bills import ZERO
from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.halfhours import Days

VALUATIONS = Valuation.objects.select_related("job", "closed_month", "opened_month").order_by("-id")
CLOSED_MONTHS = ClosedMonth.objects.select_related("valuation", "opening", "closed_by").order_by(
    "-month"
)
CODES = AccountCode.objects.select_related("set_by").order_by("-id")


def first_open_month() -> date | None:
    """Return the month after the last that was closed, or None if none has been."""
    last = ClosedMonth.objects.aggregate(last=Max("month"))["last"]
    return last and add_months(last, 1)


def closed_months_in(days: Days) -> list[date]:
    """Return the closed accounting months that include any of these days."""
    first_open = first_open_month() or date.min
    return sorted({day.replace(day=1) for day in days if day < first_open})


def differences() -> Iterator[str]:
    """Yield a sentence for each way in which the books differ from the issued documents."""
    net = F("debit") - F("credit")
    sums = Entry.objects.values("document_id").annotate(net=Sum(net))
    for row in sums.exclude(net=0).order_by("document_id"):
        yield f"The journal's entries for document {row['document_id']} are out by {row['net']}."
    yield from _totals_that_differ()
    for closed in CLOSED_MONTHS.all():
        if closed.billed != (billed := billed_in(closed.month)):
            yield f"{closed} was closed with {closed.billed} billed, and now has {billed}."
    for valuation in VALUATIONS.exclude(total=None).annotate(
        found=Sum("amounts__total", default=ZERO)
    ):
        if valuation.total != vars(valuation)["found"]:
            yield f"The total of {valuation} is not the sum of its amounts."


def _totals_that_differ() -> Iterator[str]:
    """Both sides are read in one statement, so documents that are being issued can't mislead."""

    def summed(rows: QuerySet[Any]) -> QuerySet[Any]:
        sums = {f"all_{name}": Sum(name) for name in Posted.SUMS}
        return rows.values(*Posted.KEY).annotate(**sums).values_list(*Posted.KEY, *sums)

    kept, derived = summed(DayTotal.objects.all()), summed(Entry.objects.all())
    differing = kept.difference(derived).union(derived.difference(kept))
    for day, account in sorted({(row[0], row[2]) for row in differing}):
        yield f"The journal's total for {account} on {day} is not that of the day's documents."

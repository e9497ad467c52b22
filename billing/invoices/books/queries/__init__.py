"""The journal, its totals and the accounting months, for pages, routes and `verify`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import Count, F, Max, Q, QuerySet, Sum

from billing.invoices.books.models import (
    AccountCode,
    ClosedMonth,
    Entry,
    LedgerAccount,
    Valuation,
)
from billing.invoices.engine.bills import ZERO
from billing.invoices.models import Invoice
from larkspur.core import clock
from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.halfhours import Days, day_end, day_start

ENTRIES = Entry.objects.select_related("site").order_by("document_id", "position")
VALUATIONS = Valuation.objects.select_related("job", "closed_month").order_by("-id")
CLOSED_MONTHS = ClosedMonth.objects.select_related("valuation", "closed_by").order_by("-month")
CODES = AccountCode.objects.select_related("set_by").order_by("-id")
MONTHS_REPORTED = 12
FIGURE_NAMES = ("account", "plan", "charge", "amount", "restated", "on_estimates", "energy_kwh")

Figure = dict[str, Any]


def totals_by_day(entries: QuerySet[Entry]) -> list[dict[str, Any]]:
    """Return the debits and credits of each day, account and code."""
    names = ("day", "account", "code")
    rows = entries.order_by(*names).values(*names)
    return list(rows.annotate(debits=Sum("debit"), credits=Sum("credit")))


def posted_in(month: date) -> list[Figure]:
    """Return what the journal now has in a month, by plan and charge. Credits are positive."""
    days, zone, net = Days.month_of(month), clock.zone(), F("credit") - F("debit")
    entries = Entry.objects.filter(
        issued_at__gte=day_start(days.first, zone), issued_at__lt=day_end(days.last, zone)
    ).exclude(account__in=[LedgerAccount.RECEIVABLES, LedgerAccount.TAX])
    groups = entries.values(*FIGURE_NAMES[:3]).order_by(*FIGURE_NAMES[:3])
    return list(
        groups.annotate(
            amount=Sum(net),
            restated=Sum(net, filter=Q(correction=True), default=ZERO),
            on_estimates=Sum(net, filter=Q(estimated=True), default=ZERO),
            energy_kwh=Sum("kwh"),
        )
    )


def first_open_month() -> date | None:
    """Return the month after the last that was closed, or None if none has been."""
    last = ClosedMonth.objects.aggregate(last=Max("month"))["last"]
    return last and add_months(last, 1)


def closed_months_in(days: Days) -> list[date]:
    """Return the closed accounting months that include any of these days."""
    closed = ClosedMonth.objects.filter(month__range=(days.first.replace(day=1), days.last))
    return list(closed.order_by("month").values_list("month", flat=True))


@dataclass(frozen=True)
class MonthReport:
    """An accounting month, before tax. `unbilled` is at its end, and known once it is closed."""

    month: date
    figures: Sequence[Figure]
    closed: ClosedMonth | None
    unbilled_before: Decimal | None

    def _sum(self, name: str, account: str = "") -> Decimal:
        return sum((f[name] for f in self.figures if account in ("", f["account"])), ZERO)

    @property
    def days(self) -> Days:
        return Days.month_of(self.month)

    @property
    def billed(self) -> Decimal:
        return self._sum("amount")

    @property
    def restated(self) -> Decimal:
        return self._sum("restated")

    @property
    def written_off(self) -> Decimal:
        return ZERO - self._sum("amount", LedgerAccount.WRITTEN_OFF)

    @property
    def on_estimates(self) -> Decimal:
        return self._sum("on_estimates")

    @property
    def percent_estimated(self) -> Decimal | None:
        """Return the share of first invoices and corrections, net, that rests on any estimate."""
        return round(100 * self.on_estimates / self.billed, 1) if self.billed > 0 else None

    @property
    def kwh(self) -> Decimal:
        return self._sum("energy_kwh")

    @property
    def unbilled(self) -> Decimal | None:
        return self.closed.valuation.total if self.closed else None

    @property
    def revenue(self) -> Decimal | None:
        """Return what was billed plus the growth of what is unbilled, where both ends are known."""
        if self.unbilled is None or self.unbilled_before is None:
            return None
        return self.billed + self.unbilled - self.unbilled_before


def report(last_month: date | None = None) -> list[MonthReport]:
    """Return up to twelve months, oldest first: closed ones as fixed, open ones as they stand."""
    last = last_month or clock.today().replace(day=1)
    closed = {each.month: each for each in CLOSED_MONTHS.prefetch_related("figures")}
    first_issued = Invoice.objects.order_by("number").values_list("issued_at", flat=True).first()
    began = [*closed, first_issued.astimezone(clock.zone()).date()] if first_issued else [*closed]
    months = [add_months(last, -back) for back in reversed(range(MONTHS_REPORTED))]
    found = []
    for month in (each for each in months if began and each >= min(began).replace(day=1)):
        own, before = closed.get(month), closed.get(add_months(month, -1))
        figures = _fixed(own) if own else posted_in(month)
        found.append(MonthReport(month, figures, own, before.valuation.total if before else None))
    return found


def _fixed(closed: ClosedMonth) -> list[Figure]:
    rows = sorted(closed.figures.all(), key=lambda row: row.pk)
    return [{name: getattr(row, name) for name in FIGURE_NAMES} for row in rows]


def by_charge(months: Sequence[MonthReport]) -> list[Figure]:
    """Return these months' figures added up for each account, plan and charge."""
    totals: dict[tuple[str, ...], Figure] = {}
    for figure in (figure for month in months for figure in month.figures):
        key = tuple(figure[name] for name in FIGURE_NAMES[:3])
        if total := totals.get(key):
            total.update({name: total[name] + figure[name] for name in FIGURE_NAMES[3:]})
        else:
            totals[key] = dict(figure)
    return sorted(totals.values(), key=lambda total: (total["plan"], -abs(total["amount"])))


def differences() -> Iterator[str]:
    """Yield a sentence for each way in which the books differ from the issued documents."""
    sums = Entry.objects.values("document_id").annotate(net=Sum(F("debit") - F("credit")))
    for row in sums.exclude(net=0).order_by("document_id"):
        yield f"The journal's entries for document {row['document_id']} are out by {row['net']}."
    owed = Entry.objects.filter(account=LedgerAccount.RECEIVABLES)
    posted = owed.aggregate(count=Count("id"), sum=Sum(F("debit") - F("credit"), default=ZERO))
    if posted != Invoice.objects.aggregate(count=Count("pk"), sum=Sum("total", default=ZERO)):
        yield "The journal's receivables are not the sum of the issued documents."
    for closed in CLOSED_MONTHS.prefetch_related("figures"):
        if _fixed(closed) != posted_in(closed.month):
            yield f"The figures fixed for {closed} are not those of the documents issued in it."

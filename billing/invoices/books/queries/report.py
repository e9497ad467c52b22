"""The report: what was posted in each accounting month, and what was unbilled at its end."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import Min, Sum
from django.db.models.functions import TruncMonth

from billing.invoices.books import queries
from billing.invoices.books.models import INCOME, DayTotal, LedgerAccount, Valuation
from billing.invoices.books.queries.journal import NET_CREDIT
from billing.invoices.engine.bills import ZERO
from larkspur.core import clock
from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.halfhours import ONE_DAY, Days
from larkspur.core.engine.units import rounded

MONTHS_REPORTED = 12
_SUMS = ("amount", "charged_kwh", "energy_kwh")

Figure = dict[str, Any]


def added_up(figures: Iterable[Figure], *by: str) -> list[Figure]:
    """Return one figure for each value of these fields, in their order."""
    groups = defaultdict(list)
    for figure in figures:
        groups[tuple(figure[name] for name in by)].append(figure)
    return [
        dict(zip(by, key, strict=True)) | {name: sum(f[name] for f in group) for name in _SUMS}
        for key, group in sorted(groups.items())
    ]


@dataclass(frozen=True)
class MonthReport:
    """An accounting month, before tax, with the valuations of its start and its end."""

    month: date
    figures: Sequence[Figure]
    is_closed: bool
    opening: Valuation | None
    closing: Valuation | None

    def sum_of(self, name: str = "amount", **having: object) -> Decimal:
        chosen = (f for f in self.figures if all(f[key] == is_ for key, is_ in having.items()))
        return sum((figure[name] for figure in chosen), ZERO)

    @property
    def days(self) -> Days:
        return Days.month_of(self.month)

    @property
    def billed(self) -> Decimal:
        return self.sum_of()

    @property
    def restated(self) -> Decimal:
        return self.sum_of(correction=True)

    @property
    def written_off(self) -> Decimal:
        return ZERO - self.sum_of(account=LedgerAccount.WRITTEN_OFF)

    @property
    def on_estimates(self) -> Decimal:
        return self.sum_of(correction=False, estimated=True)

    @property
    def percent_estimated(self) -> Decimal | None:
        """Return the share of first invoices that rests on any estimate. Credits count by size."""
        sizes = [(f["estimated"], abs(f["amount"])) for f in self.figures if not f["correction"]]
        whole = sum((size for _, size in sizes), ZERO)
        part = sum((size for estimated, size in sizes if estimated), ZERO)
        return rounded(100 * part / whole, 1) if whole else None

    @property
    def kwh(self) -> Decimal:
        return self.sum_of("energy_kwh")

    @property
    def unbilled(self) -> Decimal | None:
        return self.closing.total if self.closing else None

    @property
    def revenue(self) -> Decimal | None:
        """Return what was billed plus the growth of what is unbilled, where both ends are known."""
        if self.unbilled is None or not self.opening or self.opening.total is None:
            return None
        return self.billed + self.unbilled - self.opening.total

    @property
    def plans(self) -> list[Figure]:
        return added_up(self.figures, "plan")

    @property
    def charges(self) -> list[Figure]:
        return added_up(self.figures, "account", "plan", "charge")

    @property
    def restated_months(self) -> list[Figure]:
        return added_up((figure for figure in self.figures if figure["correction"]), "month")


def months(last_month: date | None = None) -> list[MonthReport]:
    """Return up to twelve months, oldest first, from the first that has anything to show."""
    last = last_month or clock.today().replace(day=1)
    firsts = DayTotal.objects.aggregate(Min("month"), Min("day")).values()
    closed = queries.CLOSED_MONTHS.values_list("month", flat=True)
    if not (began := [day.replace(day=1) for day in (*firsts, *closed) if day]):
        return []
    year = (add_months(last, -back) for back in reversed(range(MONTHS_REPORTED)))
    return of_months([month for month in year if month >= min(began)])


def of_months(wanted: Sequence[date]) -> list[MonthReport]:
    """Return the reports of these months, which are in order."""
    if not wanted:
        return []
    days = Days(wanted[0], Days.month_of(wanted[-1]).last)
    figures, valued = _figures(days), _valuations(Days(days.first - ONE_DAY, days.last))
    first_open = queries.first_open_month() or date.min
    return [
        MonthReport(
            month,
            figures[month],
            is_closed=month < first_open,
            opening=valued.get(month - ONE_DAY),
            closing=valued.get(Days.month_of(month).last),
        )
        for month in wanted
    ]


def _figures(days: Days) -> dict[date, list[Figure]]:
    posted = DayTotal.objects.filter(day__range=(days.first, days.last), account__in=INCOME)
    groups = posted.values(
        "month", "account", "plan", "charge", "correction", "estimated", posted=TruncMonth("day")
    )
    found = defaultdict(list)
    for figure in groups.annotate(
        amount=Sum(NET_CREDIT), charged_kwh=Sum("kwh"), energy_kwh=Sum("supplied_kwh")
    ):
        found[figure["posted"]].append(figure)
    return found


def _valuations(days: Days) -> dict[date, Valuation]:
    """Return each day's valuation: the one that a close fixed, or else the newest."""
    found = queries.VALUATIONS.filter(day__range=(days.first, days.last))

    def rank(each: Valuation) -> tuple[bool, int]:
        return hasattr(each, "closed_month") or hasattr(each, "opened_month"), each.pk

    return {each.day: each for each in sorted(found, key=rank)}

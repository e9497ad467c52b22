"""Counts the invoices that runs would issue, before their days are closed or priced."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import zip_longest

from django.db.models import Count

from billing.invoices.engine.pricing import Account
from billing.invoices.models import Hold, Invoice
from billing.invoices.queries.periods import Periods
from billing.rating.models import Revision
from billing.rating.store.sites import all_sites
from larkspur.core.engine.halfhours import LATEST_DAY, ONE_DAY, Days
from tariffs.models import Contract, Customer, Site


@dataclass(frozen=True)
class BillOutlook:
    """`invoices` leaves out those that wait: for days that nothing will close, or for a hold."""

    days: Days
    invoices: int
    by_email: int
    waiting_for_close: int
    on_hold: int

    @property
    def by_post(self) -> int:
        return self.invoices - self.by_email

    @property
    def count(self) -> int:
        return self.invoices + self.waiting_for_close + self.on_hold


class Supply:
    """The days that Larkspur would bill each customer for, given the installation's first day."""

    def __init__(self, bills_from: date | None) -> None:
        self.own_bills_from = dict(
            Site.objects.exclude(bills_from=None).values_list("pk", "bills_from")
        )
        self.periods = Periods(all_sites())
        self._spans = list(self._to_bill(bills_from or date.min))
        self.first_days = {account.site: days.first for account, days in reversed(self._spans)}
        self._by_post = set(Customer.objects.filter(email="").values_list("pk", flat=True))
        self._on_hold = set(Hold.objects.filter(released_at=None).values_list("site", flat=True))

    def _to_bill(self, bills_from: date) -> Iterator[tuple[Account, Days]]:
        contracts = Contract.objects.order_by("site", "first_day")
        rows = list(contracts.values_list("site", "first_day", "plan", "customer"))
        for row, following in zip_longest(rows, rows[1:]):
            site, first, plan, customer = row
            last = following[1] - ONE_DAY if following and following[0] == site else LATEST_DAY
            first = max(first, self.own_bills_from.get(site) or bills_from)
            if plan and customer and first <= last:
                yield Account(site, customer), Days(first, last)

    def outlook(
        self, month: date, periods: Mapping[int, Days], *, closed_from: date
    ) -> BillOutlook | None:
        """Count the first invoices of these sites' periods, if days from one on will be closed."""
        if not periods:
            return None
        issued = Invoice.objects.filter(month=month, adjustments_only=False)
        invoiced = set(issued.values_list("site", "customer"))
        due = [
            (account, Days(max(days.first, period.first), min(days.last, period.last)))
            for account, days in self._spans
            if (period := periods.get(account.site)) and account not in invoiced
            if days.first <= period.last and period.first <= days.last
        ]
        if not due:
            return None
        accounts = {account for account, _ in due}
        on_hold = {account for account in accounts if account.site in self._on_hold}
        unclosed = set(_with_open_days(due, closed_from)) - on_hold
        free = accounts - on_hold - unclosed
        return BillOutlook(
            days=Days(min(days.first for _, days in due), max(days.last for _, days in due)),
            invoices=len(free),
            by_email=sum(account.customer not in self._by_post for account in free),
            waiting_for_close=len(unclosed),
            on_hold=len(on_hold),
        )


def _with_open_days(due: list[tuple[Account, Days]], before: date) -> Iterator[Account]:
    alike = defaultdict(list)
    for account, days in due:
        if days.first < before:
            alike[Days(days.first, min(days.last, before - ONE_DAY))].append(account)
    for days, accounts in alike.items():
        closed = Revision.objects.filter(
            day__range=(days.first, days.last),
            site__in=[account.site for account in accounts],
            closed=True,
            void=False,
        )
        counts = dict(closed.values_list("site").annotate(Count("day", distinct=True)))
        yield from (account for account in accounts if counts.get(account.site, 0) < len(days))

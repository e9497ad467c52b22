"""What is due for a month, less what was billed. Bill runs, rebills and previews all use this."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import pairwise

import numpy as np
from django.conf import settings

from billing.invoices.engine import pricing
from billing.invoices.engine.bills import NOTHING, Bill
from billing.invoices.engine.pricing import Account, PlanVersion
from billing.invoices.models import Invoice, WaitingInvoice
from billing.invoices.queries.periods import Periods, bills_from
from billing.rating import store
from billing.rating.engine.revisions import Revisions
from billing.rating.models import Snapshot
from billing.rating.store import undecided
from larkspur.core import clock
from larkspur.core.engine.columns import day_keys, every_key, ints
from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.halfhours import ONE_DAY, Days, Ints, day_number, day_of
from tariffs.engine.plan_terms import charges_of
from tariffs.models import Contract, PlanTerms
from tariffs.queries import horizons
from tariffs.store import reference

Versions = dict[int, PlanVersion]


@dataclass(frozen=True)
class PendingBill:
    """What has to be issued to bring one account up to date.

    `standing` is the invoice to credit, if there is one, and `bill` is issued if it has lines.
    `replaces` is the invoice that last covered its days, which may be another customer's.
    """

    account: Account
    standing: Invoice | None
    bill: Bill
    replaces: Invoice | None


def departures(site_ids: list[int]) -> Iterator[tuple[Account, date]]:
    """Yield each customer who left a site or is to leave it, with their last day, latest first."""
    contracts = Contract.objects.filter(site__in=site_ids).order_by("site", "-first_day")
    for following, contract in pairwise(contracts):
        stays = following.plan_id and following.customer_id == contract.customer_id
        same_site = following.site_id == contract.site_id
        if same_site and contract.plan_id and contract.customer_id and not stays:
            yield Account(contract.site_id, contract.customer_id), following.first_day - ONE_DAY


class Books:
    """What has been issued, or asked for, for some sites' periods that end in one month.

    `latest` is each account's last document, and `standing` its invoice that is not credited.
    `leavers` are the accounts for which someone has asked for a final bill.
    """

    def __init__(self, site_ids: Ints, month: date) -> None:
        self.site_ids, self.month = site_ids, month
        of_sites = {"site__in": site_ids.tolist(), "month": month}
        self.of_site: dict[int, list[Invoice]] = defaultdict(list)
        self.latest: dict[Account, Invoice] = {}
        for_supply = Invoice.objects.filter(**of_sites, adjustments_only=False)
        for document in for_supply.order_by("number"):
            self.of_site[document.site_id].append(document)
            self.latest[document.account] = document
        self.standing = {a: last for a, last in self.latest.items() if not last.is_credit_note}
        waiting = WaitingInvoice.objects.filter(**of_sites)
        self.waiting = {Account(row.site_id, row.customer_id): row for row in waiting}
        self._periods = Periods(site_ids)
        self.period = self._periods.ending_in(month)
        self._sites_run = set(self._periods.were_run(month).tolist())
        self.was_run = len(self._sites_run) == len(site_ids)
        self.leavers = self._still_leaving({a for a, row in self.waiting.items() if row.final})

    def _still_leaving(self, asked: set[Account]) -> set[Account]:
        """A final bill is dropped unless its customer leaves in this period or the next."""
        if not asked:
            return asked
        found = departures([account.site for account in asked])
        return asked & {account for account, day in found if self._is_near(account.site, day)}

    def _is_near(self, site: int, day: date) -> bool:
        if not (period := self.period.get(site)):
            return False
        month_of = self._periods.of_site(site).month_of
        return month_of(day) in (self.month, month_of(period.last + ONE_DAY))

    def was_run_for(self, site: int) -> bool:
        return self.was_run or site in self._sites_run

    @cached_property
    def days(self) -> Days:
        """Return the days from the earliest start of a period to the end of the month."""
        first = min((period.first for period in self.period.values()), default=self.month)
        return Days(first, Days.month_of(self.month).last)

    @cached_property
    def keys(self) -> Ints:
        """Return the site-days of the periods, without those that were billed elsewhere.

        A day that Larkspur has invoiced stays its own, whatever `bills_from` becomes.
        """
        first_to_bill, alike = bills_from(self.site_ids), defaultdict(list)
        for site, period in self.period.items():
            if (first := first_to_bill.get(site, period.first)) > period.first:
                first = min([first, *(document.first_day for document in self.of_site[site])])
            first = max(first, period.first)
            if first <= period.last:
                alike[first, period.last].append(site)
        keys = [every_key(ints(sites), Days(*ends).numbers()) for ends, sites in alike.items()]
        return np.sort(np.concatenate([ints(), *keys]))

    def wants(self, account: Account) -> bool:
        """Say whether the account is to be billed. Before its period's run, only leavers are."""
        was_asked = self.was_run_for(account.site) or account in self.leavers
        return was_asked or account in self.latest

    def leaves_after(self, account: Account, day: date) -> bool:
        """Say whether this is the customer's last day at the site."""
        successor = self._successors.get((account.site, day + ONE_DAY), account.customer)
        return successor != account.customer

    @cached_property
    def _successors(self) -> dict[tuple[int, date], int | None]:
        """Return the customer of each contract that begins in these days or on the next."""
        days = (self.days.first, self.days.last + ONE_DAY)
        begun = Contract.objects.filter(site__in=self.site_ids.tolist(), first_day__range=days)
        rows = begun.values_list("site", "first_day", "plan", "customer")
        return {(site, day): customer if plan else None for site, day, plan, customer in rows}

    def last_holder(self, account: Account, bill: Bill) -> Invoice | None:
        """Return the account's standing invoice, else the last that covered any of these days."""
        if standing := self.standing.get(account):
            return standing
        invoices = (d for d in reversed(self.of_site[account.site]) if not d.is_credit_note)
        return next((invoice for invoice in invoices if invoice.bill.days & bill.days), None)


class Ledger:
    """Compares what was billed with what the site-days give at a snapshot.

    A preview passes its change set as `including`, which is then read as if it were published.
    """

    def __init__(self, books: Books, snapshot: int, including: int = 0) -> None:
        self.books, self.snapshot = books, snapshot
        self.days = books.days
        self.site_days = store.current(books.keys, snapshot=snapshot, including=including)
        self.prices = load_versions(self.site_days.plan_version)
        self.earlier = ratchet_history(self.site_days, self.prices, snapshot, including)

    @cached_property
    def unclosed(self) -> dict[Account, list[date]]:
        """Return each account's days that are not closed. Open days use the latest contract."""
        return self._as_contracted(self.site_days[~self.site_days.closed])

    @cached_property
    def undecided_days(self) -> undecided.Covered:
        """Return the days whose invoices must wait for a manifest to be published or cancelled."""
        return undecided.holding_invoices(self.books.site_ids, self.days)

    @cached_property
    def in_doubt(self) -> set[Account]:
        """Return the accounts that have undecided days now, and those that would get them."""
        if not len(self.undecided_days):
            return set()
        days = self.site_days[self.undecided_days.cover(self.site_days.keys)]
        return {*self.as_closed(days), *self._as_contracted(days)}

    def as_closed(self, days: Revisions) -> dict[Account, list[date]]:
        """Group the closed ones among these days by the customer that they were closed under."""
        days = days[days.closed & days.exists]
        return _by_account(days, days.customer)

    def _as_contracted(self, days: Revisions) -> dict[Account, list[date]]:
        if not len(days):
            return {}
        contracts = reference.load(np.unique(days.site), self.days).contracts
        known = contracts.resolve(days.site, days.day, np.full(len(days), horizons.latest()))
        return _by_account(days, np.where(known.plan > 0, known.customer, 0))

    @cached_property
    def due(self) -> dict[Account, Bill]:
        """Return what each account owes for the month, before any write-off.

        While it has days that are not closed, only the days already invoiced are priced.
        """
        bills = pricing.price(self.site_days, self.prices, self.earlier)
        for account in self.unclosed.keys() & bills.keys():
            standing = self.books.standing.get(account)
            bills[account] = self.price(account, standing.bill.days) if standing else NOTHING
        return bills

    def pending_bills(self) -> list[PendingBill]:
        """Return a bill for each account whose standing invoice is missing or out of date."""
        found = []
        for account in sorted(filter(self.books.wants, {*self.due, *self.books.standing})):
            due, standing = self.due.get(account, NOTHING), self.books.standing.get(account)
            if standing.is_outdated_by(due) if standing else due.differs_from(NOTHING):
                replaces = self.books.last_holder(account, due)
                is_rebill = replaces and due.stretches
                bill = _within_back_billing_limit(self, account, due) if is_rebill else due
                if standing and standing.has_lines_of_its_own and bill.stretches:
                    bill = bill.with_adjustments(standing.bill.adjustments)
                found.append(PendingBill(account, standing, bill, replaces))
        return found

    adjustments = pending_bills  # Its name in release 1.0.0.

    def price(self, account: Account, days: set[date]) -> Bill:
        """Return the account's bill for only these days."""
        return self.price_rows(account, self.rows(account.site, days))

    def price_rows(self, account: Account, rows: Revisions) -> Bill:
        earlier = self.earlier[self.earlier.site == account.site]
        return pricing.price(rows, self.prices, earlier).get(account, NOTHING)

    def rows(self, site: int, days: set[date]) -> Revisions:
        of_site = self.site_days[slice(*np.searchsorted(self.site_days.site, [site, site + 1]))]
        return of_site[np.isin(of_site.keys, keys_of(site, days))]

    @cached_property
    def today(self) -> date:
        return clock.today()


def _within_back_billing_limit(ledger: Ledger, account: Account, due: Bill) -> Bill:
    """Return a rebill, with what it would add for days that are too old to bill written off."""
    oldest_on, period = settings.TERMS.oldest_back_billable_day, ledger.books.period[account.site]
    # Most months are within even today's limit, and then the day of the change is not looked up.
    if period.first >= oldest_on(ledger.today):
        return due
    oldest = oldest_on(_last_changed_on(ledger, account.site))
    if period.first >= oldest:
        return due
    standing = ledger.books.standing.get(account)
    billed = standing.bill if standing else NOTHING
    if period.last < oldest:
        recoverable = billed.before_write_off()
    else:
        recoverable = _with_old_days_as_billed(ledger, account, due, oldest)
    return pricing.write_off(due, billed=billed, recoverable=recoverable, oldest=oldest)


def _last_changed_on(ledger: Ledger, site: int) -> date:
    """Return the day on which the site's month was last published, or today for a preview.

    The limit counts from that day, so a rebill that is issued later is still the amount signed.
    """
    read = (ledger.site_days, ledger.earlier)
    snapshots = [
        n for rows in read for n in rows.snapshot[(rows.site == site) & rows.closed].tolist()
    ]
    is_published = snapshots and all(snapshots)
    return published_on(max(snapshots)) if is_published else ledger.today


def _with_old_days_as_billed(ledger: Ledger, account: Account, due: Bill, oldest: date) -> Bill:
    """Price the days before `oldest` as they were billed, and the rest as they now stand."""
    days = ledger.rows(account.site, {day for day in due.days if day >= oldest})
    if standing := ledger.books.standing.get(account):
        old_keys = keys_of(account.site, {day for day in standing.bill.days if day < oldest})
        as_billed = store.current(old_keys, snapshot=standing.snapshot)
        days = Revisions.join([as_billed, days])
        if not ledger.prices.keys() >= set(as_billed.plan_version.tolist()):
            ledger.prices |= load_versions(as_billed.plan_version)
    return ledger.price_rows(account, days)


def _by_account(days: Revisions, customers: Ints) -> dict[Account, list[date]]:
    found: dict[Account, list[date]] = defaultdict(list)
    rows = np.column_stack([days.site, customers, days.day])[customers > 0]
    for site, customer, day in rows.tolist():
        found[Account(site, customer)].append(day_of(day))
    return dict(found)


def published_on(snapshot: int) -> date:
    return Snapshot.objects.get(number=snapshot).published_at.astimezone(clock.zone()).date()


def keys_of(site: int, days: set[date]) -> Ints:
    return day_keys(ints([site]), ints(map(day_number, sorted(days))))


def ratchet_window(first_day: date, months: int) -> Days:
    """Return the days before a bill's first that a ratchet of so many months reads."""
    return Days(add_months(first_day.replace(day=1), -months), first_day - ONE_DAY)


def ratchet_history(
    site_days: Revisions, versions: Versions, snapshot: int, including: int = 0
) -> Revisions:
    """Return the earlier days that these days' ratchets read, and add their plans to `versions`."""
    months = {number: version.charges.ratchet_months for number, version in versions.items()}
    ratchets = np.isin(site_days.plan_version, [number for number in months if months[number]])
    if not ratchets.any():
        return site_days[ratchets]
    sites = np.unique(site_days.site[ratchets])
    firsts = ints(site_days.day[site_days.site == site].min() for site in sites)
    windows = [ratchet_window(day_of(first), max(months.values())) for first in np.unique(firsts)]
    days = Days(windows[0].first, windows[-1].last)
    earlier = store.site_days(sites, days, snapshot=snapshot, including=including)
    earlier = earlier[earlier.day < firsts[np.searchsorted(sites, earlier.site)]]
    versions.update(load_versions(np.setdiff1d(earlier.plan_version, list(versions))))
    return earlier


def as_issued(invoices: list[Invoice]) -> tuple[Revisions, Versions, Revisions]:
    """Return what `pricing.price` was given for invoices that share a snapshot and a period."""
    snapshot = invoices[0].snapshot
    keys = np.unique(np.concatenate([keys_of(each.site_id, each.bill.days) for each in invoices]))
    site_days = store.current(keys, snapshot=snapshot)
    versions = load_versions(site_days.plan_version)
    return site_days, versions, ratchet_history(site_days, versions, snapshot)


def load_versions(plan_versions: Ints) -> Versions:
    """Return these versions of plans, by number."""
    plans = reference.load_plans()
    meanings = dict(zip(plans.version.tolist(), plans.meaning.tolist(), strict=True))
    cited = PlanTerms.history.filter(history_id__in=np.unique(plan_versions).tolist())
    return {
        terms.history_id: PlanVersion(
            plan=terms.plan.code,
            version=terms.history_id,
            meaning=meanings[terms.history_id],
            charges=charges_of(terms),
            old_form=terms.charges is None,
        )
        for terms in cited.select_related("plan")
    }

"""Unbilled revenue: the days that no invoice covered at the end of a day, priced as invoices are.

It rests on a snapshot, and on the documents and assertions that had been made by the end of that
day. So once the day is over, the answer never changes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal

import numpy as np
from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from billing.invoices.books.models import EarlierBillsFrom, UnbilledAmount
from billing.invoices.engine import pricing
from billing.invoices.engine.bills import ZERO
from billing.invoices.engine.periods import Cycle, SitePeriods
from billing.invoices.engine.pricing import Account
from billing.invoices.models import Invoice
from billing.invoices.queries import ledger
from billing.rating import store
from billing.rating.engine.revisions import Revisions
from billing.rating.engine.spans import Spans
from billing.rating.queries import published
from larkspur.core import clock
from larkspur.core.engine.columns import day_keys, find, ints
from larkspur.core.engine.halfhours import Days, Ints, day_end, day_number, day_of
from larkspur.core.models import Installation
from tariffs.engine.timelines import Horizons, Reference, ResolvedDays
from tariffs.models import Assertion, BillingCycle, Site
from tariffs.store import reference

# Batches are sized for about this many uninvoiced days at each site.
USUAL_DAYS = 15
_LIKE_DAYS_BACK = (7, 14, 21, 28)


def amounts(site_ids: Ints, day: date, snapshot: int) -> list[UnbilledAmount]:
    """Return an unsaved row for each customer who had uninvoiced days at one of these sites."""
    issued = Invoice.objects.filter(
        site__in=site_ids.tolist(),
        issued_at__lt=day_end(day, clock.zone()),
        snapshot__lte=snapshot,
        adjustments_only=False,
    )
    days = store.current(_uninvoiced(site_ids, issued, day, snapshot), snapshot=snapshot)
    known = reference.load(site_ids, Days(day, day))
    horizon = _horizon(days, day)
    periods = _periods(dict(zip(days.site.tolist(), horizon.tolist(), strict=True)), issued)
    terms = known.terms(days.keys, Horizons(horizon, horizon, horizon))
    is_whole = days.closed | (days.exists & (days.missing_intervals == 0))
    customer = np.where(is_whole, days.customer, terms.customer)
    occupied = customer > 0
    terms, is_whole = terms[occupied], is_whole[occupied]
    days = replace(days[occupied], customer=customer[occupied])

    estimates = _estimates(days[~is_whole], terms[~is_whole], known, snapshot)
    as_read = days[days.exists & ~np.isin(days.keys, estimates.keys)]
    priced = Revisions.join([as_read, estimates])
    totals = _price(replace(priced, closed=np.ones(len(priced), bool)), periods, snapshot)
    on_closed_days = _price(days[days.closed], periods, snapshot)

    estimated, with_a_price = Counter(_accounts(estimates)), Counter(_accounts(priced))
    numbers = defaultdict(list)
    for account, number in zip(_accounts(days), days.day.tolist(), strict=True):
        numbers[account].append(number)
    return [
        UnbilledAmount(
            site_id=account.site,
            customer_id=account.customer,
            first_day=day_of(own[0]),
            last_day=day_of(own[-1]),
            total=totals[account],
            on_open_days=totals[account] - on_closed_days[account],
            estimated_days=estimated[account],
            unpriced_days=len(own) - with_a_price[account],
        )
        for account, own in numbers.items()
    ]


def _accounts(days: Revisions) -> Iterator[Account]:
    return map(Account, days.site.tolist(), days.customer.tolist())


def _uninvoiced(site_ids: Ints, issued: QuerySet[Invoice], day: date, snapshot: int) -> Ints:
    """Return the site-days up to a day that were ours to bill, and that no invoice stood on."""
    stored_from = published(snapshot).order_by("day").values_list("day", flat=True).first()
    if stored_from is None:
        return ints()
    notes = issued.filter(kind=Invoice.Kind.CREDIT_NOTE, replaces=OuterRef("pk"))
    invoices = issued.filter(~Exists(notes), kind=Invoice.Kind.INVOICE)
    standing = [
        (site, day_number(first), day_number(last))
        for site, first, last in invoices.values_list("site", "first_day", "last_day")
    ]
    firsts = _bills_from(site_ids, day, snapshot)
    invoiced = Spans(*np.array(standing, np.int64).reshape(-1, 3).T)
    own_days = (
        day_keys(ints([site]), Days(max(firsts[site] or stored_from, stored_from), day).numbers())
        for site in np.unique(site_ids).tolist()
    )
    keys = np.unique(np.concatenate([ints(), *own_days, *_kept(issued, firsts, day)]))
    return keys[~invoiced.cover(keys)]


def _kept(issued: QuerySet[Invoice], firsts: dict[int, date | None], day: date) -> Iterator[Ints]:
    """Yield the rest of each period that Larkspur had begun to bill before `bills_from` moved."""
    earlier = issued.filter(first_day__lt=max(filter(None, firsts.values()), default=date.min))
    for site, first, month, period in earlier.values_list("site", "first_day", "month", "period"):
        if first < (firsts[site] or date.min):
            yield day_keys(ints([site]), Days(first, min(_days(month, period).last, day)).numbers())


def _days(month: date, period: str) -> Days:
    return Days.parse(period) if period else Days.month_of(month)


def _bills_from(site_ids: Ints, day: date, snapshot: int) -> dict[int, date | None]:
    """Return each site's first day to bill, as it stood at the later of a day and a snapshot."""
    stood: dict[int | None, date | None] = {None: Installation.objects.get().bills_from}
    stood.update(Site.objects.filter(pk__in=site_ids.tolist()).values_list("pk", "bills_from"))
    since = EarlierBillsFrom.objects.filter(
        Q(site=None) | Q(site__in=site_ids.tolist()),
        changed_at__gte=day_end(day, clock.zone()),
        snapshot__gte=snapshot,
    )
    stood.update(since.order_by("-id").values_list("site", "bills_from"))
    return {site: stood[site] or stood[None] for site in site_ids.tolist()}


def _periods(horizons: dict[int, int], issued: QuerySet[Invoice]) -> dict[int, SitePeriods]:
    """Return the billing periods of the sites that had had a cycle by their horizons."""
    rows: dict[int, dict[int, Cycle | None]] = defaultdict(dict)
    for row in BillingCycle.history.filter(site__in=list(horizons)).order_by("history_id"):
        if row.assertion_id <= horizons[row.site_id]:
            cycle = Cycle(row.first_day, row.months, row.starts_on)
            rows[row.site_id][row.id] = None if row.history_type == "-" else cycle
    invoiced: dict[int, dict[date, Days]] = defaultdict(dict)
    for site, month, period in issued.filter(site__in=list(rows)).values_list(
        "site", "month", "period"
    ):
        invoiced[site][month] = _days(month, period)
    return {
        site: SitePeriods(sorted(filter(None, cycles.values())), invoiced[site])
        for site, cycles in rows.items()
    }


def _horizon(days: Revisions, day: date) -> Ints:
    """Return what was known of each site by the end of a day, or by its revisions if later."""
    made = Assertion.objects.filter(asserted_at__lt=day_end(day, clock.zone()))
    sites, place = np.unique(days.site, return_inverse=True)
    horizons = np.full(len(sites), made.aggregate(last=Max("number", default=0))["last"])
    np.maximum.at(horizons, place, days.horizon_contracts)
    return horizons[place]


def _estimates(
    lacking: Revisions, terms: ResolvedDays, known: Reference, snapshot: int
) -> Revisions:
    """Return a stand-in for each day that lacks reads, where its site has an earlier whole day.

    It is the latest same weekday of the four weeks before, or else the latest whole day.
    """
    if not len(lacking):
        return lacking
    span = Days(day_of(lacking.day.min() - max(_LIKE_DAYS_BACK)), day_of(lacking.day.max()))
    whole = store.site_days(lacking.site, span, snapshot=snapshot)
    whole = whole[whole.missing_intervals == 0]
    model = np.searchsorted(whole.keys, lacking.keys) - 1
    for back in reversed(_LIKE_DAYS_BACK):
        like_day = find(lacking.keys - back, whole.keys)
        model = np.where(like_day >= 0, like_day, model)
    models = whole.at(model)
    # Determinants belong to their own plan version. Only figures in the old form fit any other.
    is_old_form = ~np.isin([models.plan_version, terms.plan_version], list(known.charges)).any(0)
    version = np.where(
        is_old_form & (terms.plan_version > 0), terms.plan_version, models.plan_version
    )
    estimates = replace(models, day=lacking.day, customer=lacking.customer, plan_version=version)
    earliest = lacking.day[np.searchsorted(lacking.site, lacking.site)] - max(_LIKE_DAYS_BACK)
    return estimates[(models.site == lacking.site) & (models.day >= earliest)]


def _price(
    days: Revisions, periods: dict[int, SitePeriods], snapshot: int
) -> dict[Account, Decimal]:
    """Return what these days come to before tax, with each billing period priced as one bill."""
    totals: dict[Account, Decimal] = defaultdict(lambda: ZERO)
    versions = ledger.load_versions(days.plan_version)
    months = days.day.astype("datetime64[D]").astype("datetime64[M]")
    for site, own in periods.items():
        last = date.min
        for row in np.flatnonzero(days.site == site)[np.argsort(days.day[days.site == site])]:
            if day_of(days.day[row]) > last:
                ends_in = own.month_of(day_of(days.day[row]))
                last = (own.ending_in(ends_in) or Days.month_of(ends_in)).last
            months[row] = ends_in
    for month in np.unique(months):
        period = days[months == month]
        earlier = ledger.ratchet_history(period, versions, snapshot)
        for account, bill in pricing.price(period, versions, earlier).items():
            totals[account] += bill.subtotal
    return totals

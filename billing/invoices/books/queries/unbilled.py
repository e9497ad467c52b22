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
from django.db.models import Exists, Max, OuterRef

from billing.invoices.books.models import UnbilledAmount
from billing.invoices.engine import pricing
from billing.invoices.engine.bills import ZERO
from billing.invoices.engine.pricing import Account
from billing.invoices.models import Invoice
from billing.invoices.queries import ledger
from billing.rating import store
from billing.rating.engine.revisions import Revisions
from billing.rating.engine.spans import Spans
from larkspur.core import clock
from larkspur.core.engine.columns import every_key, find, ints
from larkspur.core.engine.halfhours import EARLIEST_DAY, Days, Ints, day_end, day_number, day_of
from tariffs.engine.timelines import Horizons, Reference, ResolvedDays
from tariffs.models import Assertion
from tariffs.store import reference

# Batches are sized for about this many uninvoiced days at each site.
USUAL_DAYS = 15
_LIKE_DAYS_BACK = (7, 14, 21, 28)


def amounts(site_ids: Ints, day: date, snapshot: int) -> list[UnbilledAmount]:
    """Return an unsaved row for each customer who had uninvoiced days at one of these sites."""
    days = store.current(_uninvoiced(site_ids, day, snapshot), snapshot=snapshot)
    known = reference.load(site_ids, Days(day, day))
    terms = known.terms(days.keys, Horizons.all_at(_horizon(days, day), len(days)))
    is_whole = days.closed | (days.exists & (days.missing_intervals == 0))
    customer = np.where(is_whole, days.customer, terms.customer)
    days, terms, is_whole = (each[customer > 0] for each in (days, terms, is_whole))
    days = replace(days, customer=customer[customer > 0])

    estimates = _estimates(days[~is_whole], terms[~is_whole], known, snapshot)
    as_read = days[days.exists & ~np.isin(days.keys, estimates.keys)]
    priced = Revisions.join([as_read, estimates])
    totals = _price(replace(priced, closed=np.ones(len(priced), bool)), snapshot)
    on_closed_days = _price(days[days.closed], snapshot)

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


def _uninvoiced(site_ids: Ints, day: date, snapshot: int) -> Ints:
    """Return the site-days up to a day that no invoice stood on when that day ended."""
    first = min(store.stored_days(Days(EARLIEST_DAY, day)), default=day)
    issued = Invoice.objects.filter(
        issued_at__lt=day_end(day, clock.zone()), snapshot__lte=snapshot
    )
    credited = issued.filter(kind=Invoice.Kind.CREDIT_NOTE, replaces=OuterRef("pk"))
    standing = issued.filter(
        ~Exists(credited), kind=Invoice.Kind.INVOICE, site__in=site_ids.tolist()
    )
    rows = list(standing.values_list("site", "first_day", "last_day"))
    invoiced = Spans(
        ints(site for site, _, _ in rows),
        ints(day_number(first_day) for _, first_day, _ in rows),
        ints(day_number(last_day) for _, _, last_day in rows),
    )
    keys = every_key(site_ids, Days(first, day).numbers())
    return keys[~invoiced.cover(keys)]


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


def _price(days: Revisions, snapshot: int) -> dict[Account, Decimal]:
    """Return what these days come to before tax, with each month priced as a bill of its own."""
    totals: dict[Account, Decimal] = defaultdict(lambda: ZERO)
    versions = ledger.load_versions(days.plan_version)
    months = days.day.astype("datetime64[D]").astype("datetime64[M]")
    for month in np.unique(months):
        period = days[months == month]
        earlier = ledger.ratchet_history(period, versions, snapshot)
        for account, bill in pricing.price(period, versions, earlier).items():
            totals[account] += bill.subtotal
    return totals

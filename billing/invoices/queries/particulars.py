"""What an invoice tells besides its charges: its meters, its use day by day, and a cheaper plan."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby

import numpy as np

from billing.invoices.comparisons.queries import Usage
from billing.invoices.models import Invoice
from billing.rating import store
from billing.rating.engine.revisions import Revisions
from larkspur.core import clock
from larkspur.core.engine.columns import day_keys, every_key, ints
from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.halfhours import Days, Ints, day_number, day_of
from tariffs import queries as tariffs
from tariffs.engine.usual_hours import Week, usual_week
from tariffs.models import Link, PlanTerms
from tariffs.queries import horizons
from tariffs.queries.effective import with_last_day
from tariffs.store import reference


@dataclass
class Particulars:
    """`estimated` are positions among the days, and `last_year_micro_kwh` is a daily average.

    `saving` is 0 if no plan on offer would have cost less, and None if that is not known.
    """

    meters: list[str] = field(default_factory=list)
    day_numbers: tuple[int, ...] = ()
    daily_kwh: Sequence[float] = ()
    estimated: Sequence[int] = ()
    import_micro_kwh: int = 0
    export_micro_kwh: int = 0
    last_year_micro_kwh: int | None = None
    week: Week = ()
    cheaper_plan: str = ""
    saving: Decimal | None = None

    @property
    def day_count(self) -> int:
        return len(self.day_numbers)

    @property
    def estimated_days(self) -> list[Days]:
        numbers = (self.day_numbers[position] for position in self.estimated)
        grouped = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
        runs = ([number for _, number in run] for _, run in grouped)
        return [Days(day_of(run[0]), day_of(run[-1])) for run in runs]


_Pairs = Sequence[tuple[Invoice, Particulars]]


def of(documents: Sequence[Invoice], site_days: Revisions | None = None) -> list[Particulars]:
    """Return the particulars of documents that are being issued from one snapshot."""
    pairs = [(document, Particulars()) for document in documents]
    _add_meters(pairs)
    if billed := [(d, found) for d, found in pairs if not (d.is_credit_note or d.adjustments_only)]:
        snapshot = billed[0][0].snapshot
        if site_days is None:
            site_days = store.current(_keys(billed), snapshot=snapshot)
        _add_use(billed, site_days)
        _add_last_year(billed, snapshot)
        _add_offers([(d, found) for d, found in billed if not (d.final or d.corrects)], snapshot)
    return [found for _, found in pairs]


def _span(pairs: _Pairs) -> Days:
    return Days(min(d.first_day for d, _ in pairs), max(d.last_day for d, _ in pairs))


def _by_days(pairs: _Pairs) -> dict[Days, list[tuple[Invoice, Particulars]]]:
    found = defaultdict(list)
    for pair in pairs:
        found[pair[0].days].append(pair)
    return found


def _sites(pairs: _Pairs) -> Ints:
    return np.unique(ints(document.site_id for document, _ in pairs))


def _a_year_before(days: Days) -> Days:
    return Days(add_months(days.first, -12), add_months(days.last, -12))


def _keys(pairs: _Pairs, *, last_year: bool = False) -> Ints:
    keys = [
        every_key(_sites(some), (_a_year_before(days) if last_year else days).numbers())
        for days, some in _by_days(pairs).items()
    ]
    return np.unique(np.concatenate(keys))


def _add_meters(pairs: _Pairs) -> None:
    """Name every meter that counted on any of the days, so a replaced one is still there."""
    days, linked = _span(pairs), defaultdict(list)
    links = with_last_day(Link).filter(site__in=_sites(pairs).tolist(), first_day__lte=days.last)
    for site, *link in links.values_list("site", "meter_point__code", "first_day", "last_day"):
        linked[site].append(link)
    for document, found in pairs:
        found.meters = sorted(
            {
                code
                for code, first, last in linked[document.site_id]
                if first <= document.last_day and (last is None or last >= document.first_day)
            }
        )


def _own_rows(pairs: _Pairs, site_days: Revisions, periods: Sequence[Days]) -> Iterator[Ints]:
    """Yield, in order of day, the rows that each invoice's customer has in its period."""
    keys = site_days.keys
    order, sites = np.argsort(keys, kind="stable"), ints(d.site_id for d, _ in pairs)
    firsts = day_keys(sites, ints(day_number(days.first) for days in periods))
    starts, ends = np.searchsorted(keys[order], [firsts, firsts + ints(map(len, periods))]).tolist()
    customers = np.where(site_days.closed & site_days.exists, site_days.customer, 0)[order]
    for (document, _), start, end in zip(pairs, starts, ends, strict=True):
        yield order[start:end][customers[start:end] == document.customer_id]


def _add_use(pairs: _Pairs, site_days: Revisions) -> None:
    imported, exported = site_days.imported.sum(axis=1), site_days.exported.sum(axis=1)
    figures = np.stack([site_days.day, imported, exported])
    drawn = (imported + 5_000) // 10_000 / 100
    calendar_days, weeks = reference.load_calendar_days(_span(pairs)), dict[bytes, Week]()
    own_rows = _own_rows(pairs, site_days, [document.days for document, _ in pairs])
    for (document, found), rows in zip(pairs, own_rows, strict=True):
        days, imports, exports = figures[:, rows].tolist()
        found.day_numbers, found.daily_kwh = tuple(days), drawn[rows].tolist()
        found.import_micro_kwh, found.export_micro_kwh = sum(imports), sum(exports)
        if document.estimated:
            found.estimated = np.flatnonzero(site_days.estimated_intervals[rows]).tolist()
        versions = site_days.calendar_version[rows]
        if (key := versions.tobytes()) not in weeks:
            cited = calendar_days.by_version(versions[versions > 0])
            weeks[key] = usual_week(cited, clock.zone())
        found.week = weeks[key]


def _add_last_year(pairs: _Pairs, snapshot: int) -> None:
    """Only the customer's own use is shown, and only if it was read on most of the days."""
    if not store.stored_days(_a_year_before(_span(pairs))):
        return
    site_days = store.current(_keys(pairs, last_year=True), snapshot=snapshot)
    imported = site_days.imported.sum(axis=1)
    periods = [_a_year_before(document.days) for document, _ in pairs]
    own_rows = _own_rows(pairs, site_days, periods)
    for (_, found), days, own in zip(pairs, periods, own_rows, strict=True):
        rows = own[site_days.estimated_intervals[own] == 0]
        if 2 * len(rows) > len(days):
            found.last_year_micro_kwh = int(imported[rows].sum()) // len(rows)


def _add_offers(pairs: _Pairs, snapshot: int) -> None:
    """Plans are priced at today's terms, since those are what the customer could get."""
    if not pairs or not PlanTerms.objects.filter(on_offer=True).exists():
        return
    today, horizon = clock.today(), horizons.latest()
    if not (offered := list(tariffs.plans(today).filter(on_offer=True))):
        return
    for days, some in _by_days(pairs).items():
        usage = Usage(_sites(some), days, snapshot=snapshot, horizon=horizon, terms_on=today)
        own_plans = usage.current_plans()
        totals: dict[int, list[tuple[Decimal | None, str]]] = defaultdict(list)
        for plan in offered:
            # A site is not offered a plan that its demand would soon move it off.
            limit = plan.threshold_kw
            too_large = set() if limit is None else usage.sites_above(plan.code, limit)
            has_gaps = usage.leaves_hours_unpriced(plan.code)  # Those hours would seem free.
            for site, cost in usage.under(plan.code, by_month=False).items():
                if site not in too_large and own_plans[site] != plan.code:
                    totals[site].append((None if has_gaps else cost.total, plan.name or plan.code))
        for document, found in some:
            if found.day_count == len(days):  # Otherwise some of them are another customer's.
                _choose(found, document.bill.before_write_off().total, totals[document.site_id])


def _choose(found: Particulars, paid: Decimal, totals: list[tuple[Decimal | None, str]]) -> None:
    cheaper = [(total, name) for total, name in totals if total is not None and total < paid]
    if cheaper:
        lowest, found.cheaper_plan = min(cheaper)
        found.saving = paid - lowest
    elif all(total is not None for total, _ in totals):  # One without a price might be cheaper.
        found.saving = Decimal(0)

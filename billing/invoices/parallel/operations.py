"""Starting a parallel run, and pricing its periods. It issues nothing."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import IO, Any

import numpy as np
from django.db import transaction

from billing.invoices.engine import pricing
from billing.invoices.engine.bills import ZERO, Bill
from billing.invoices.engine.periods import SitePeriods
from billing.invoices.parallel import engine
from billing.invoices.parallel.engine import NewBill, OldBill
from billing.invoices.parallel.formats import OldInvoice, read_invoices
from billing.invoices.parallel.models import ComparedBill, ParallelRun
from billing.invoices.queries.ledger import load_versions, ratchet_history
from billing.invoices.queries.periods import Periods
from billing.rating import store
from billing.rating.engine.revisions import Revisions
from billing.rating.queries import latest_snapshot
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.columns import every_key, ints
from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.halfhours import Days, Ints
from larkspur.core.engine.units import kwh
from larkspur.core.engine.wording import counted, listed
from larkspur.core.models import User
from larkspur.core.roles import Role, require_role
from larkspur.core.tables import TableOptions
from tariffs.engine import remarks
from tariffs.engine.timelines import Contracts
from tariffs.formats.uploads import content_of, name_of_file, without_a_source
from tariffs.models import MeterPoint, Site
from tariffs.queries import horizons
from tariffs.store import reference
from tariffs.store.rows import lookup

LARGEST_MB = 32
Result = ComparedBill.Result


@transaction.atomic
def start_parallel_run(
    *,
    file: IO[bytes],
    options: TableOptions | None = None,
    end_excluded: bool = False,
    by: User | None,
) -> ParallelRun:
    """Read the old system's invoices, and start the job that prices the same periods."""
    require_role(by, Role.BILLING_OPS)
    content = io.BytesIO(content_of(file, "A sheet of invoices", LARGEST_MB))
    with without_a_source():
        invoices, ignored = read_invoices(
            content, options or TableOptions(), end_excluded=end_excluded
        )
    remarks.ignore_columns(ignored)
    distinct = _without_copies(invoices)
    bills = _by_site_and_period(distinct)
    notes = list(_notes(len(invoices), len(distinct), bills, ignored))
    return _start(bills, by, file_name=name_of_file(file), notes=notes)


@transaction.atomic
def compare_again(*, run: ParallelRun, by: User | None) -> ParallelRun:
    """Start a run that compares the same old invoices with Larkspur's figures as they now are."""
    require_role(by, Role.BILLING_OPS)
    invoices = [
        OldInvoice(
            0, b.site_code, b.days, OldBill(b.old_total, b.old_tax, b.old_kwh), b.old_invoices
        )
        for b in run.bills.exclude(old_total=None).defer("new_lines").order_by("id")
    ]
    bills = _by_site_and_period(invoices)
    return _start(bills, by, file_name=run.file_name, notes=run.notes, repeats=run)


def _start(bills: Sequence[ComparedBill], by: User | None, **details: Any) -> ParallelRun:
    run = ParallelRun.objects.create(
        **details,
        first_end=min(bill.last_day for bill in bills),
        first_day=min(bill.first_day for bill in bills),
        last_day=max(bill.last_day for bill in bills),
        snapshot=latest_snapshot(),
        started_by=by,
        started_at=clock.now(),
    )
    for bill in bills:
        bill.run = run
    ComparedBill.objects.bulk_create(bills, 2000)
    run.job = jobs.start("parallel.run", by=by, run=run.pk, name=str(run))
    run.save()
    activity.log("parallel_run.started", f"started {str(run).lower()}", by=by, subject=run)
    return run


def _without_copies(invoices: Sequence[OldInvoice]) -> list[OldInvoice]:
    """Count a numbered invoice once, however many times the sheet lists it."""
    return list({(i.number or i.line, i.site, i.days, i.bill): i for i in invoices}.values())


def _by_site_and_period(invoices: Sequence[OldInvoice]) -> list[ComparedBill]:
    """Add up the documents of one site and period, such as an invoice and its credit note."""
    site_ids = _site_ids({invoice.site for invoice in invoices})
    codes = dict(Site.objects.filter(pk__in=set(site_ids.values())).values_list("pk", "code"))
    alike: dict[tuple[int | str, Days], list[OldInvoice]] = defaultdict(list)
    for invoice in invoices:
        alike[site_ids.get(invoice.site, invoice.site), invoice.days].append(invoice)
    return [
        ComparedBill(
            site_id=site if isinstance(site, int) else None,
            site_code=codes[site] if isinstance(site, int) else site,
            first_day=days.first,
            last_day=days.last,
            old_invoices=listed([each.number or f"line {each.line}" for each in some]),
            old_total=_sum(each.bill.total for each in some),
            old_tax=_net(some, [each.bill.tax for each in some]),
            old_kwh=_net(some, [each.bill.kwh for each in some]),
        )
        for (site, days), some in alike.items()
    ]


def _sum(figures: Iterable[Decimal | None]) -> Decimal | None:
    given = list(figures)
    return None if None in given else sum(filter(None, given), ZERO)


def _net(invoices: Sequence[OldInvoice], figures: Sequence[Decimal | None]) -> Decimal | None:
    """Return the sum, unless a credit gives its figure without a sign and so may not add to it."""
    pairs = zip(invoices, figures, strict=True)
    is_unsigned = any(each.bill.total < 0 < (figure or 0) for each, figure in pairs)
    return None if is_unsigned and len(invoices) > 1 else _sum(figures)


def _site_ids(codes: set[str]) -> dict[str, int]:
    """Return ids by code. A meter point's code stands for the site that it was last linked to."""
    found = {code: pk for code, (pk,) in lookup(Site, codes, "id").items()}
    meters = lookup(MeterPoint, codes - found.keys(), "id")
    sites = reference.latest_sites(ints(pk for (pk,) in meters.values())).tolist()
    return found | {code: site for code, site in zip(meters, sites, strict=True) if site}


def _notes(
    listed_rows: int, rows: int, bills: Sequence[ComparedBill], ignored: Sequence[str]
) -> Iterator[str]:
    if ignored:
        yield f"These columns were not read: {listed(ignored)}."
    if listed_rows > rows:
        yield f"{counted(listed_rows - rows, 'row')} copied another, and counted only once."
    if rows > len(bills):
        yield (
            f"{counted(rows - len(bills), 'row')} repeated a site and period. Such rows are added "
            "together, as an invoice and its credit note would be."
        )
    in_order = sorted(bills, key=lambda bill: (bill.site_code, bill.first_day))
    overlaps = [
        (one, following)
        for one, following in pairwise(in_order)
        if one.site_code == following.site_code and following.first_day <= one.last_day
    ]
    ask = "If the old system doesn't bill a period's end date, start another run and say so."
    a_day_too_long = sum(b.first_day.day == b.last_day.day and len(b.days) > 1 for b in bills)
    if any(one.last_day == following.first_day for one, following in overlaps):
        yield f"Some periods end on the day that the next begins. {ask}"
    elif 2 * a_day_too_long > len(bills):
        yield f"Most periods end on the day of the month on which they begin. {ask}"
    elif overlaps:
        codes = sorted({one.site_code for one, _ in overlaps})
        yield f"The old system's periods overlap at {listed(codes)}. Each is compared on its own."


def compare_sites(run: ParallelRun, site_ids: Ints) -> None:
    """Price these sites' periods, and those in which the old system did not bill them."""
    bills = list(run.bills.filter(site__in=site_ids.tolist()).order_by("site", "first_day"))
    by_period: dict[Days, list[ComparedBill]] = defaultdict(list)
    for bill in [*bills, *_not_in_the_sheet(run, site_ids, bills)]:
        by_period[bill.days].append(bill)
    contracts = reference.load(site_ids, Days(run.first_day, run.first_day)).contracts
    for days, some in by_period.items():
        _compare_period(some, days, run.snapshot, contracts)
    compared = [
        bill for some in by_period.values() for bill in some if bill.result != Result.WAITING
    ]
    run.bills.filter(pk__in=[bill.pk for bill in bills]).delete()
    ComparedBill.objects.bulk_create(compared, 2000)


def mark_unknown_sites(run: ParallelRun) -> None:
    for bill in (unknown := list(run.bills.filter(site=None))):
        _set_result(bill, Result.ONLY_OLD, "Larkspur has no site or meter point with this code.")
    ComparedBill.objects.bulk_update(unknown, ["result", "detail", "difference", "size"], 500)


def _not_in_the_sheet(
    run: ParallelRun, site_ids: Ints, bills: Sequence[ComparedBill]
) -> Iterator[ComparedBill]:
    """Yield the periods that Larkspur would have billed, and for which the sheet has no invoice."""
    billed: dict[int | None, list[Days]] = defaultdict(list)
    for bill in bills:
        billed[bill.site_id].append(bill.days)
    periods = Periods(site_ids)
    for site, code in Site.objects.filter(pk__in=site_ids.tolist()).values_list("pk", "code"):
        own = periods.of_site(site)
        if billed[site]:
            ends = Days(run.first_end or run.first_day, run.last_day)
            missing = engine.left_out(billed[site], list(_periods_within(run, own, ends)))
        elif own.cycles:
            missing = list(_periods_within(run, own, run.days))
        else:
            missing = [run.days]
        for days in missing:
            period = {"first_day": days.first, "last_day": days.last}
            yield ComparedBill(run=run, site_id=site, site_code=code, **period)


def _periods_within(run: ParallelRun, own: SitePeriods, ends: Days) -> Iterator[Days]:
    """Yield a site's periods that end on these days, without what lies before the run's first."""
    month = ends.first.replace(day=1)
    while month <= ends.last:
        if (period := own.ending_in(month)) and period.last in ends:
            yield Days(max(period.first, run.first_day), period.last)
        month = add_months(month, 1)


def _compare_period(
    bills: Sequence[ComparedBill], days: Days, snapshot: int, contracts: Contracts
) -> None:
    """Fill in each site's bill for one period, through the pricing that invoices use."""
    site_ids = np.unique(ints(bill.site_id or 0 for bill in bills))
    site_days = store.current(every_key(site_ids, days.numbers()), snapshot=snapshot)
    versions = load_versions(site_days.plan_version)
    earlier = ratchet_history(site_days, versions, snapshot)
    priced: dict[int, list[Bill]] = defaultdict(list)
    for account, bill in pricing.price(site_days, versions, earlier).items():
        priced[account.site].append(bill)
    latest = np.full(len(site_days), horizons.latest())
    known = contracts.resolve(site_days.site, site_days.day, latest)
    is_unclosed = (known.plan > 0) & (known.customer > 0) & ~site_days.closed
    for each in bills:
        first = int(np.searchsorted(site_ids, each.site_id or 0)) * len(days)
        rows = slice(first, first + len(days))
        of_site = priced[each.site_id or 0]
        new = _new_bill(of_site, site_days[rows]) if of_site else None
        _judge(each, new, unclosed=int(is_unclosed[rows].sum()))


def _new_bill(bills: Sequence[Bill], site_days: Revisions) -> NewBill:
    """Return a site's bills for a period as one. It has several if its customer changed."""
    billed = site_days.closed & site_days.exists & (site_days.customer > 0)
    return NewBill(
        total=sum((bill.total for bill in bills), ZERO),
        tax=sum((bill.tax for bill in bills), ZERO),
        kwh=kwh(int(site_days.imported[billed].sum())),
        lines=[line for bill in bills for line in bill.lines],
        estimated_intervals=sum(bill.estimated_intervals for bill in bills),
        days_left_out=int(np.count_nonzero(~billed)),
    )


def _judge(bill: ComparedBill, new: NewBill | None, *, unclosed: int) -> None:
    still_open = f"Larkspur has not closed {counted(unclosed, 'day')} of the period."
    if bill.old_total is not None and unclosed:
        bill.result, bill.detail = Result.NOT_CLOSED, still_open
        return
    if new:
        bill.new_total, bill.new_tax, bill.new_kwh = new.total, new.tax, new.kwh
        bill.new_lines = [line.as_json() for line in new.lines]
        bill.plan = next((line.plan for line in reversed(new.lines) if line.plan), "")
    if bill.old_total is None:
        if new or unclosed:
            detail = "The sheet has no invoice for these days."
            _set_result(bill, Result.ONLY_NEW, f"{detail} {still_open}" if unclosed else detail)
    elif new is None:
        _set_result(bill, Result.ONLY_OLD, "In Larkspur it has no supply or no customer then.")
    elif new.total == bill.old_total:
        bill.result = Result.AGREES
    else:
        old = OldBill(bill.old_total, bill.old_tax, bill.old_kwh)
        bill.cause, detail = engine.likeliest_cause(old, new)
        _set_result(bill, Result.DIFFERS, detail)
        bill.size_band = engine.size_band(bill.difference)


def _set_result(bill: ComparedBill, result: str, detail: str) -> None:
    bill.result, bill.detail = result, detail
    bill.difference = (bill.new_total or ZERO) - (bill.old_total or ZERO)
    bill.size = abs(bill.difference)

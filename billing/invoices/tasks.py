"""The jobs of invoicing. Each works through sites in batches, a month at a time."""

from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal
from typing import Any

import numpy as np
from django.db.models import Max

from billing.invoices import store
from billing.invoices.cutover import operations as cutover
from billing.invoices.documents import emails, pdf
from billing.invoices.models import BillRun, DryRunEntry, Invoice, WaitingInvoice
from billing.invoices.operations import issuing, waiting
from billing.invoices.operations.statements import issue_statements
from billing.invoices.queries import rebills
from billing.invoices.queries.ledger import published_on
from billing.invoices.queries.periods import Periods
from billing.invoices.review.models import InvoiceReview
from billing.rating.models import Snapshot
from billing.rating.store.sites import all_sites
from larkspur.core import activity
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import ONE_DAY, Days, Ints
from larkspur.core.jobs import Batch, JobKind, Wait, batches_of
from larkspur.core.models import Job
from tariffs.engine.timelines import Subject
from tariffs.store.affected_sites import affected_by

SITES_PER_BATCH = 500
DOCUMENTS_PER_BATCH = 500
Reason = WaitingInvoice.Reason
SitesByMonth = Mapping[date, Ints]
_COUNTS = ("invoices", "credit_notes", "estimated", "waiting")


def _totals(job: Job) -> dict[str, Any]:
    results = job.batch_results()
    counts = {name: sum(result[name] for result in results) for name in _COUNTS}
    return counts | {"total": sum((Decimal(r["total"]) for r in results), Decimal("0.00"))}


def _plan_run(job: Job) -> Iterator[Batch]:
    earlier = BillRun.objects.filter(month=job.args["month"], pk__lt=job.args["run"], dry_run=True)
    dry_runs = list(earlier.values_list("pk", flat=True))
    DryRunEntry.objects.filter(run__in=dry_runs).delete()
    InvoiceReview.objects.filter(run__in=dry_runs).delete()
    run = BillRun.objects.get(pk=job.args["run"])
    site_ids = ints(sorted(run.sites)) if run.sites else all_sites()
    if run.through:
        site_ids = Periods(site_ids).ending_on(run.through)
    return batches_of(site_ids.tolist(), SITES_PER_BATCH)


def _run_batch(job: Job, site_ids: list[int]) -> dict[str, Any]:
    run = BillRun.objects.get(pk=job.args["run"])
    if run.dry_run:
        return issuing.dry_run(ints(site_ids), run).totals()
    return issuing.bill_month(ints(site_ids), run.month, run=run).totals()


def _finish_run(job: Job) -> dict[str, Any]:
    issue_statements(BillRun.objects.get(pk=job.args["run"]))
    totals = _totals(job)
    BillRun.objects.filter(pk=job.args["run"]).update(**totals)
    return totals


RUN = JobKind("invoices.run", "{name}", _plan_run, _run_batch, _finish_run)


def _bill_or_survey(
    job: Job, site_ids: list[int], month: str, issue: bool = True
) -> dict[str, Any]:
    if issue:
        return issuing.bill_month(ints(site_ids), date.fromisoformat(month)).totals()
    waiting.survey_unbilled(ints(site_ids), date.fromisoformat(month))
    return issuing.Billed([], []).totals()


def _batches(to_bill: SitesByMonth, to_survey: SitesByMonth | None = None) -> Iterator[Batch]:
    """Cut the work into batches. A survey lists unbilled days, which billing does too."""
    for month, site_ids in to_bill.items():
        yield from batches_of(site_ids.tolist(), SITES_PER_BATCH, month=month)
    for month, site_ids in (to_survey or {}).items():
        others = np.setdiff1d(site_ids, to_bill.get(month, ints()))
        yield from batches_of(others.tolist(), SITES_PER_BATCH, month=month, issue=False)


def _find_waiting(job: Job) -> Iterator[Batch]:
    site = job.args["site"]
    rows = WaitingInvoice.objects.filter(site=site) if site else WaitingInvoice.objects.all()
    return _batches(rebills.sites_by_month(rows))


RETRY = JobKind(
    "invoices.retry", "Try the waiting invoices again", _find_waiting, _bill_or_survey, _totals
)


def _waiting_for(*reasons: WaitingInvoice.Reason) -> SitesByMonth:
    return rebills.sites_by_month(WaitingInvoice.objects.filter(reason__in=reasons))


RESUME = JobKind(
    "invoices.resume",
    "Try the invoices that waited for a manifest",
    lambda job: _batches(_waiting_for(Reason.UNDECIDED)),
    _bill_or_survey,
    _totals,
)


def _find_asserted(job: Job) -> Iterator[Batch]:
    """A change of contract can end a wait, or add days of supply to a month that has been run."""
    reached = affected_by(job.args["assertion"])
    if Subject.CONTRACTS not in reached.subjects:
        return iter(())
    waits = rebills.sites_by_month(WaitingInvoice.objects.all())
    # A new cycle also ends a period on the day before its first.
    eve = reached.days.first - ONE_DAY
    months = (month for month in rebills.months_run() if Days.month_of(month).last >= eve)
    return _batches(
        {month: np.intersect1d(sites, reached.site_ids) for month, sites in waits.items()},
        dict.fromkeys(months, reached.site_ids),
    )


FOLLOW_ASSERTION = JobKind(
    "invoices.follow_assertion",
    "Look for unbilled days after assertion {assertion}",
    _find_asserted,
    _bill_or_survey,
    _totals,
)


def _find_all_run(job: Job) -> Iterator[Batch]:
    return _batches({}, dict.fromkeys(rebills.months_run(), all_sites()))


SURVEY = JobKind("invoices.survey", "Look for unbilled days", _find_all_run, _bill_or_survey)


def _after_closes(job: Job) -> Iterator[Batch] | Wait:
    if Job.objects.active().filter(pk__in=job.args["closes"]).exists():
        return Wait()
    return _batches({date.fromisoformat(m): ints(ids) for m, ids in job.args["sites"].items()})


def _all_issued_since(job: Job) -> dict[str, Any]:
    """Count also what the closes' own follow-up issued, which is usually most of it."""
    since = Invoice.objects.filter(number__gt=job.args["last_number"])
    issued = [
        document
        for month, site_ids in job.args["sites"].items()
        for document in since.filter(month=month, site__in=site_ids).defer("lines")
    ]
    return issuing.Billed(issued, []).totals() | {"waiting": _totals(job)["waiting"]}


CLOSE_AND_BILL = JobKind(
    "invoices.close_and_bill",
    "Close and bill unbilled days",
    _after_closes,
    _bill_or_survey,
    _all_issued_since,
)


def _find_reached(job: Job) -> Iterator[Batch]:
    """An invoice issued after this look was made under the sites' locks, from the new figures."""
    change_set = Snapshot.objects.get(number=job.args["snapshot"]).change_set_id
    site, day = store.closed_days_changed(change_set)
    cutover.follow(job.args["snapshot"], site, day)
    reached = dict(rebills.months_reached(site, day, published_on(job.args["snapshot"])))
    periods = Periods(site)
    by_month = periods.by_month(site, day)
    for month, site_ids in _waiting_for(Reason.UNDECIDED, Reason.REVIEW).items():
        freed = np.intersect1d(site_ids, by_month.get(month, ints()))
        reached[month] = np.union1d(reached.get(month, ints()), freed)
    run = {month: np.intersect1d(ids, periods.were_run(month)) for month, ids in by_month.items()}
    return _batches(reached, run)


def _log_corrections(job: Job) -> dict[str, Any]:
    totals = _totals(job)
    if totals["invoices"] or totals["credit_notes"]:
        cause = Snapshot.objects.get(number=job.args["snapshot"]).change_set
        text = "corrected bills after {cause}: {credit_notes:,} credited, {invoices:,} issued"
        activity.log("invoices.corrected", text.format(cause=cause, **totals), by=None, subject=job)
    return totals


FOLLOW = JobKind(
    "invoices.follow",
    "Rebill after snapshot {snapshot}",
    _find_reached,
    _bill_or_survey,
    _log_corrections,
)


def _mail(job: Job) -> None:
    emails.send(job.args["first"], job.args["last"], job.args.get("stated", ()))


MAIL = JobKind("invoices.mail", "Write the emails for invoices {first} to {last}", _mail)


def _plan_freeze(job: Job) -> Iterator[Batch]:
    last = Invoice.objects.aggregate(last=Max("number"))["last"] or 0
    for first in range(1, last + 1, DOCUMENTS_PER_BATCH):
        yield Batch({"first": first, "last": first + DOCUMENTS_PER_BATCH - 1})


def _freeze(job: Job, first: int, last: int) -> None:
    issued = Invoice.objects.filter(number__range=(first, last))
    pdf.freeze_as_first_release(list(issued.select_related("site", "customer", "replaces")))


FREEZE = JobKind("invoices.freeze", "Freeze the invoices issued so far", _plan_freeze, _freeze)

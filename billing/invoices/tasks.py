from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any

import numpy as np

from billing.invoices import following, issuing, mailing
from billing.invoices.models import BillRun, DryRunEntry
from billing.rating.batching import all_sites
from billing.rating.models import Snapshot
from larkspur.core import activity
from larkspur.core.arrays import fetch, number_sql
from larkspur.core.columns import ints
from larkspur.core.halfhours import day_of
from larkspur.core.jobs import Batch, JobKind, batches_of
from larkspur.core.models import Job

SITES_PER_BATCH = 250
_COUNTS = ("invoices", "credit_notes", "estimated", "waiting")
_SITE_MONTHS = {"site": "site_id", "month": number_sql("month")}


def _totals(job: Job) -> dict[str, Any]:
    results = job.batch_results()
    counts = {name: sum(result[name] for result in results) for name in _COUNTS}
    return counts | {"total": sum((Decimal(r["total"]) for r in results), Decimal("0.00"))}


def _plan_run(job: Job) -> Iterator[Batch]:
    earlier = BillRun.objects.filter(month=job.args["month"], pk__lt=job.args["run"], dry_run=True)
    DryRunEntry.objects.filter(run__in=list(earlier.values_list("pk", flat=True))).delete()
    return batches_of(all_sites().tolist(), SITES_PER_BATCH)


def _bill(job: Job, site_ids: list[int]) -> dict[str, Any]:
    run = BillRun.objects.get(pk=job.args["run"])
    if run.dry_run:
        return issuing.rehearse(ints(site_ids), run).totals()
    return issuing.settle(ints(site_ids), run.month, run=run).totals()


def _finish_run(job: Job) -> dict[str, Any]:
    totals = _totals(job)
    BillRun.objects.filter(pk=job.args["run"]).update(**totals)
    return totals


RUN = JobKind("invoices.run", "{name}", _plan_run, _bill, _finish_run)


def _settle(job: Job, site_ids: list[int], month: str) -> dict[str, Any]:
    return issuing.settle(ints(site_ids), date.fromisoformat(month)).totals()


def _find_waiting(job: Job) -> Iterator[Batch]:
    source = "invoices_waitinginvoice WHERE %(site)s::bigint IS NULL OR site_id = %(site)s"
    found = fetch(source, {"site": job.args["site"]}, _SITE_MONTHS)
    for month in np.unique(found["month"]):
        site_ids = np.unique(found["site"][found["month"] == month]).tolist()
        yield from batches_of(site_ids, SITES_PER_BATCH, month=day_of(month))


RETRY = JobKind("invoices.retry", "Try the waiting invoices again", _find_waiting, _settle, _totals)


def _find_reached(job: Job) -> Iterator[Batch]:
    """An invoice issued after this look was made under the sites' locks, from the new figures."""
    source = """(
        SELECT DISTINCT site_id, date_trunc('month', day::timestamp)::date AS month
        FROM rating_revision WHERE change_set_id = %(change_set)s AND closed) AS changed"""
    change_set = Snapshot.objects.get(number=job.args["snapshot"]).change_set_id
    changed = fetch(source, {"change_set": change_set}, _SITE_MONTHS)
    for month, site_ids in following.months_reached(changed["site"], changed["month"]):
        yield from batches_of(site_ids.tolist(), SITES_PER_BATCH, month=month)


def _log_corrections(job: Job) -> dict[str, Any]:
    totals = _totals(job)
    if totals["invoices"] or totals["credit_notes"]:
        cause = Snapshot.objects.get(number=job.args["snapshot"]).change_set
        text = "corrected bills after {cause}: {credit_notes:,} credited, {invoices:,} issued"
        activity.log("invoices.corrected", text.format(cause=cause, **totals), by=None, subject=job)
    return totals


FOLLOW = JobKind(
    "invoices.follow",
    "Correct invoices after snapshot {snapshot}",
    _find_reached,
    _settle,
    _log_corrections,
)


def _mail(job: Job) -> None:
    mailing.send(job.args["first"], job.args["last"])


MAIL = JobKind("invoices.mail", "Write the mail for invoices {first} to {last}", _mail)

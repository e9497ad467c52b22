"""Whoever gets there first, a month is billed once and no outdated invoice is left standing."""

import pytest
from django.db import transaction

from billing.invoices import tasks
from billing.invoices.models import WaitingInvoice
from billing.invoices.operations import actions
from larkspur.core import jobs
from larkspur.core.models import Job
from replays.refusals import ManifestStale
from tests.invoices.factories import documents, end_of_june, reread, totals
from tests.replays.factories import differences, sign
from tests.support.races import race
from tests.tariffs.factories import day

pytestmark = pytest.mark.full(after=2)


@pytest.fixture
def home(committed):
    return end_of_june("A")[0]


def start():
    return actions.start_bill_run(month=day("2026-06-01"), by=None)


def batch_of_a_run(site):
    """What a worker does for a run's batch. The run's own steps are dropped."""
    job = start().job
    job.steps.all().delete()
    Job.objects.filter(pk=job.pk).update(state="done")
    return transaction.atomic(lambda: tasks.RUN.run(job, site_ids=[site.pk]))


def last_signature():
    draft = reread("2026-06-29", "10.5")
    sign(draft, "analyst")
    return lambda: sign(draft, "billing_lead")


def test_the_second_of_two_runs_finds_nothing_to_bill(home):
    second = race(batch_of_a_run(home), batch_of_a_run(home))

    assert not isinstance(second, Exception) and second["invoices"] == 0
    assert totals() == ["11.66"]


def test_runs_on_different_sites_leave_no_gap_and_share_no_number(committed):
    one, other = end_of_june("A", "B")

    race(batch_of_a_run(one), batch_of_a_run(other))

    assert [(d.number, d.site.code) for d in documents()] == [(1, "A"), (2, "B")]


def test_a_run_that_meets_a_publication_bills_the_new_figures(home):
    race(last_signature(), batch_of_a_run(home))

    assert totals() == ["14.96"]


def test_a_publication_that_meets_a_run_goes_stale(home):
    signing = last_signature()

    refused = race(batch_of_a_run(home), signing)
    jobs.drain()

    assert isinstance(refused, ManifestStale)
    assert totals() == ["11.66"] and differences() == []


def test_a_run_that_meets_a_hold_waits(home):
    race(
        lambda: actions.hold_invoices(site=home, reason="In dispute", by=None),
        batch_of_a_run(home),
    )

    assert (documents(), WaitingInvoice.objects.get().reason) == ([], "held")


def test_two_workers_share_two_runs_of_one_month(workers):
    end_of_june(*"ABCDEF")

    runs = [start(), start()]
    workers.wait()

    assert [document.number for document in documents()] == [1, 2, 3, 4, 5, 6]
    assert sum(Job.objects.get(pk=run.job_id).result["invoices"] for run in runs) == 6

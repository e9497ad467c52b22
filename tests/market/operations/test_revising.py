"""Whatever the order of jobs and publications, settled plus unreconciled equals current."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from billing.market import store
from billing.market.models import QueuedChange, Submission, UnreconciledLine
from billing.market.operations import submitting
from larkspur.core import jobs
from larkspur.core.jobs import runner
from larkspur.core.models import Job, Step
from larkspur.runtime.children import wait_until
from replays.models import Manifest
from replays.operations import staleness
from tariffs.operations.connections import set_node
from tests.factories import at
from tests.market.factories import (
    JUNE_8,
    differing_sites,
    lines,
    restated_reads,
    start,
    submissions,
    submit,
    three_sites,
)
from tests.rating.factories import deliver, one_read, signed_off
from tests.replays.factories import differences, manifest, publish, sign
from tests.support.races import someone_waits_for_a_lock
from tests.tariffs.factories import SETUP, day

pytestmark = pytest.mark.full(after=2)


@pytest.fixture
def submitted(db):
    three_sites()
    submit()
    at("2026-07-15T23:00")


def correction(meter, kwh):
    late = signed_off(deliver(one_read(meter, JUNE_8, "08:00", kwh)))
    return manifest("RESTATE", "as_rated", deliveries=[late])


def sign_fully(restate):
    """Without running any job. Gives the one that follows it in the market."""
    sign(restate, "analyst")
    snapshot = sign(restate, "billing_lead").snapshot_id
    return Job.objects.get(kind="market.follow", args__snapshot=snapshot)


def run_only(job, *stages):
    steps = Step.objects.filter(job=job, state="queued", stage__in=stages or Step.Stage.values)
    while step := steps.order_by("id").first():
        runner._run(step)


def test_a_publication_before_the_close_is_a_revision_though_it_is_followed_after(submitted):
    sign_fully(correction("A-M", "1.5"))
    at("2026-07-16T00:01")
    jobs.drain()

    assert submissions() == [("N1", 1, 60), ("N1", 2, 61), ("N2", 1, 96)]
    assert (lines(), differing_sites(), differences()) == ([], [], [])


def test_a_window_that_closes_during_the_last_signature_costs_no_line(submitted, monkeypatch):
    restate, look = correction("A-M", "1.5"), staleness.mark_if_stale
    sign(restate, "analyst")
    monkeypatch.setattr(staleness, "mark_if_stale", lambda m: look(m) or at("2026-07-16T00:00"))

    sign(restate, "billing_lead")
    jobs.drain()

    assert (submissions()[1], lines()) == (("N1", 2, 61), [])


def test_publications_followed_out_of_order_and_twice_are_entered_in_order_once(submitted):
    corrections = [correction("A-M", "1.5"), correction("B-M", "11")]
    first, second = (sign_fully(each) for each in corrections)
    Step.objects.filter(job=first).update(state="failed")
    jobs.drain()
    at("2026-07-16T00:00")
    restated_reads(one_read("A-M", JUNE_8, "08:00", "101.5"))
    assert (len(submissions()), lines()) == (2, [])

    Step.objects.filter(job=first).update(state="queued")
    for follow in (second, first):
        jobs.start(follow.kind, by=None, **follow.args)
    jobs.drain()

    assert submissions() == [("N1", 1, 60), ("N1", 2, 61), ("N1", 3, 71), ("N2", 1, 96)]
    assert lines() == [("N1", 100, [0, 0, 100, 0])]
    assert differing_sites() == [("A", "N1", 25, 100)]
    assert (QueuedChange.objects.count(), differences()) == (0, [])


def test_a_site_moved_to_another_node_leaves_a_line_at_each(submitted, monkeypatch):
    monkeypatch.setattr(store, "SITE_DAYS_PER_BATCH", 1)
    at("2026-07-16T00:00")
    set_node(site="B", node="N3", first_day=day("2026-06-01"), **SETUP)
    moved = set_node(site="A", node="N3", first_day=day("2026-06-01"), **SETUP)

    restate = publish(manifest("RESTATE", moved.number))

    assert restate.preview.boundaries == ["MARKET"]
    assert lines() == [("N1", -60, [-22.5, -27.5, -10, 0]), ("N3", 60, [22.5, 27.5, 10, 0])]
    assert differing_sites()[:2] == [("A", "N1", 24, -24), ("A", "N3", 0, 24)]
    assert differences() == []


def test_a_publication_during_a_run_is_in_its_first_submission(db):
    three_sites()
    at("2026-06-20T00:00")
    restate = correction("A-M", "1.5")
    run, rival = start(), start()
    for each in (run, rival):
        run_only(each, "begin", "batch")

    run_only(sign_fully(restate))
    jobs.drain()

    assert submissions() == [("N1", 1, 61), ("N2", 1, 96)]
    assert differences() == []


@pytest.mark.parametrize(
    ("now", "state", "at_n1"),
    [("2026-06-20T00:00", "published", [60, 61]), ("2026-07-20T00:00", "stale", [60])],
)
def test_a_publication_racing_the_commit_of_a_run_is_not_lost(
    committed, monkeypatch, now, state, at_n1
):
    three_sites()
    at(now)
    restate, committing, submit_it = correction("A-M", "1.5"), threading.Event(), submitting._submit
    sign(restate, "analyst")

    def publishing():
        try:
            committing.wait(60)
            sign(restate, "billing_lead")
            jobs.drain()
        finally:
            connection.close()

    def held_up(*args):
        committing.set()
        wait_until(lambda: someone_waits_for_a_lock() or rival.done(), 60)
        submit_it(*args)

    monkeypatch.setattr(submitting, "_submit", held_up)
    with ThreadPoolExecutor() as pool:
        run, rival = start(), pool.submit(publishing)
        run_only(run)
    jobs.drain()

    assert Manifest.objects.get(pk=restate.pk).state == state
    assert [net for node, _, net in submissions() if node == "N1"] == at_n1
    assert (lines(), differences()) == ([], [])


@pytest.mark.parametrize(
    ("corrupt", "named"),
    [
        (lambda: UnreconciledLine.objects.all().delete(), "current position by -1 kWh"),
        (lambda: Submission.objects.filter(node__code="N2").delete(), "N2 on 2026-06-08"),
        (lambda: UnreconciledLine.objects.update(half_hours=[10**6] + [0] * 47), "its half-hours"),
        (lambda: UnreconciledLine.objects.update(net_micro_kwh=7), "sum of its classes"),
    ],
)
def test_verify_catches_a_planted_corruption(submitted, corrupt, named):
    at("2026-07-16T00:00")
    restated_reads(one_read("A-M", JUNE_8, "08:00", "1.5"))
    connection.check_constraints()
    connection.cursor().execute("SET LOCAL session_replication_role = replica")
    corrupt()

    (difference,) = differences()

    assert named in difference

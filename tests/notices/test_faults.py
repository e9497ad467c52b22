"""Races on real connections, and a fault at each statement in turn."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from django.db import DatabaseError, OperationalError, connection, transaction

from billing.notices import operations
from billing.notices.models import Notice, NoticeError, Retraction
from billing.notices.operations import locking
from larkspur.core import jobs
from larkspur.core.refusals import Refusal
from tariffs.models import Contract
from tests.factories import user
from tests.notices.factories import BY_POST, notice, plan_on, request, run, sign, sites_with_peaks

_WAITING = (
    "SELECT EXISTS (SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid)))"
)


def race(first, second):
    """`second` starts while `first` is uncommitted. Gives the code of its refusal, if any."""

    def rival():
        try:
            second()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool, transaction.atomic(), connection.cursor() as cursor:
        first()
        running = pool.submit(rival)
        while not (running.done() or cursor.execute(_WAITING).fetchone()[0]):
            time.sleep(0.01)
    return running.result()


@pytest.fixture
def retraction(committed):
    sites_with_peaks(A="12")
    run()
    user("analyst"), user("billing_lead")
    return request("A")


def cancel(retraction):
    operations.cancel_retraction(retraction=retraction, reason="No", by=user("billing_ops"))


def test_two_signatures_at_once_complete_a_retraction_once(retraction):
    refused = race(lambda: sign(retraction, "analyst"), lambda: sign(retraction, "billing_lead"))

    assert (refused, Retraction.objects.get().state) == (None, "completed")
    assert NoticeError.objects.count() == 1


def test_a_cancellation_that_comes_first_refuses_the_last_signature(retraction):
    sign(retraction, "analyst")

    refused = race(lambda: cancel(retraction), lambda: sign(retraction, "billing_lead"))

    assert (refused, notice("A").state) == ("retraction_decided", "sent")


def test_a_last_signature_that_comes_first_refuses_the_cancellation(retraction):
    sign(retraction, "analyst")

    refused = race(lambda: sign(retraction, "billing_lead"), lambda: cancel(retraction))

    assert (refused, notice("A").state) == ("retraction_decided", "retracted")


@pytest.fixture
def no_locks(monkeypatch):
    monkeypatch.setattr(locking, "lock_sites", lambda site_ids: None)
    monkeypatch.setattr(locking, "undecided", lambda seen: Retraction.objects.get(pk=seen.pk))


def test_without_the_locks_only_the_database_stops_signing_what_was_cancelled(retraction, no_locks):
    sign(retraction, "analyst")

    with pytest.raises(DatabaseError, match="Cannot update"):
        race(lambda: cancel(retraction), lambda: sign(retraction, "billing_lead"))


def test_without_the_locks_two_signatures_at_once_leave_it_unfinished(retraction, no_locks):
    race(lambda: sign(retraction, "analyst"), lambda: sign(retraction, "billing_lead"))

    assert Retraction.objects.get().state == "awaiting_signatures"


def failing_each_statement(action):
    """Fail the first statement, then the second, and so on, until the action gets through."""
    for doomed in count():
        seen = count()

        def fault(execute, sql, *rest, doomed=doomed, seen=seen):
            if "SAVEPOINT" not in sql and next(seen) == doomed:
                raise OperationalError("The connection was lost.")
            return execute(sql, *rest)

        try:
            with connection.execute_wrapper(fault):
                action()
        except OperationalError:
            yield
        else:
            return


def test_a_fault_at_any_statement_leaves_a_notice_and_its_retraction_whole_or_undone(db):
    sites_with_peaks(A="12", customers={"A": BY_POST})
    run()
    ids, ops = [notice("A").pk], user("billing_ops")

    def facts():
        return Notice.objects.get().state, Contract.objects.count(), NoticeError.objects.count()

    posting = failing_each_statement(lambda: operations.mark_posted(notice_ids=ids, by=ops))
    assert {facts() for _ in posting} == {("pending", 1, 0)}
    retraction = request("A")
    sign(retraction, "analyst")
    signing = failing_each_statement(lambda: sign(retraction, "billing_lead"))
    assert {facts() for _ in signing} == {("sent", 2, 0)}

    jobs.drain()
    assert facts() == ("retracted", 1, 1) and plan_on("A", "2026-08-04") == "FLEX"

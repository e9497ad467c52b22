"""Races on real connections, and a fault at each statement in turn."""

import pytest
from django.db import DatabaseError

from billing.notices import operations
from billing.notices.models import Notice, NoticeError, Retraction
from billing.notices.operations import locking
from larkspur.core import jobs
from tariffs.models import Contract
from tests.factories import user
from tests.notices.factories import BY_POST, notice, plan_on, request, run, sign, sites_with_peaks
from tests.support.faults import failing_each_statement
from tests.support.races import race

pytestmark = pytest.mark.full


@pytest.fixture
def retraction(committed):
    sites_with_peaks(A="12")
    run()
    user("analyst"), user("billing_lead")
    return request("A")


def cancel(retraction):
    operations.cancel_retraction(retraction=retraction, reason="No", by=user("billing_ops"))


def test_two_signatures_at_once_complete_a_retraction_once(retraction):
    second = race(lambda: sign(retraction, "analyst"), lambda: sign(retraction, "billing_lead"))

    assert (second, Retraction.objects.get().state) == (retraction, "completed")
    assert NoticeError.objects.count() == 1


def test_a_cancellation_that_comes_first_refuses_the_last_signature(retraction):
    sign(retraction, "analyst")

    refused = race(lambda: cancel(retraction), lambda: sign(retraction, "billing_lead"))

    assert (refused.code, notice("A").state) == ("retraction_decided", "sent")


def test_a_last_signature_that_comes_first_refuses_the_cancellation(retraction):
    sign(retraction, "analyst")

    refused = race(lambda: sign(retraction, "billing_lead"), lambda: cancel(retraction))

    assert (refused.code, notice("A").state) == ("retraction_decided", "retracted")


@pytest.fixture
def no_locks(monkeypatch):
    monkeypatch.setattr(locking, "lock_sites", lambda site_ids: None)
    monkeypatch.setattr(locking, "undecided", lambda seen: Retraction.objects.get(pk=seen.pk))


def test_without_the_locks_only_the_database_stops_signing_what_was_cancelled(retraction, no_locks):
    sign(retraction, "analyst")

    stopped = race(lambda: cancel(retraction), lambda: sign(retraction, "billing_lead"))

    assert isinstance(stopped, DatabaseError) and "Cannot update" in str(stopped)


def test_without_the_locks_two_signatures_at_once_leave_it_unfinished(retraction, no_locks):
    race(lambda: sign(retraction, "analyst"), lambda: sign(retraction, "billing_lead"))

    assert Retraction.objects.get().state == "awaiting_signatures"


def test_a_fault_at_any_statement_leaves_a_notice_and_its_retraction_whole_or_undone(committed):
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

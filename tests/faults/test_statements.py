"""Each SQL statement and each COMMIT fails in turn, in an operation and in every step after it.

A fault must leave every table as it was. So `verify` need run only once between two steps, and
the attempt that follows, which gets one statement further, is the retry.
"""

from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from larkspur.core import jobs
from larkspur.core.jobs import runner
from larkspur.core.models import Job, Step
from tests.faults import story
from tests.support.faults import Contents, failing_each_statement


def next_step():
    return Step.objects.filter(state="queued").order_by("available_at", "id").first()


def make_due(step):
    """Spares the test the pause between attempts, and the limit on them."""
    Step.objects.filter(pk=step.pk).update(attempts=0, available_at=timezone.now() - timedelta(1))


def through_every_fault(action, after_each=lambda: None):
    contents, failed = Contents(), []
    for statement in failing_each_statement(action):
        assert contents.changed_tables() == [], statement
        failed.append(statement)
        after_each()
    assert "COMMIT" in failed
    if contents.changed_tables() != ["core_job", "core_step"]:
        assert story.differences() == []
    return len(failed)


def take_through_every_fault(step):
    make_due(step)
    return through_every_fault(lambda: runner.take_step(step.queue), lambda: make_due(step))


@pytest.mark.full
@pytest.mark.parametrize("act", story.ACTS)
def test_a_fault_at_any_statement_changes_nothing_and_the_retry_does_it_all(committed, act, caplog):
    caplog.set_level("CRITICAL", runner.__name__)
    story.set_up()
    story.play(*story.ACTS[: story.ACTS.index(act)])
    expected, faults = story.undisturbed(act), 0
    assert story.figures() != expected

    for action in act():
        faults += through_every_fault(action)
        while step := next_step():
            faults += take_through_every_fault(step)

    print(f"{faults} faults")
    assert story.figures() == expected
    assert not Job.objects.exclude(state="done").exists()


def test_a_step_whose_commit_is_never_acknowledged_is_not_done_twice(committed, monkeypatch):
    story.set_up()
    expected, commit, lost = story.undisturbed(*story.ACTS), connection._commit, []

    def commit_and_lose_the_answer():
        commit()
        if job_id := jobs.current_job_id.get():
            lost.append(job_id)
            raise OperationalError("server closed the connection unexpectedly")

    monkeypatch.setattr(connection, "_commit", commit_and_lose_the_answer)
    for act in story.ACTS:
        for action in act():
            action()
            while step := next_step():
                make_due(step)
                runner.take_step(step.queue)

    assert len(lost) > 30
    assert (story.figures(), story.differences()) == (expected, [])
    assert not Job.objects.exclude(state="done").exists()


def test_the_undisturbed_story_has_a_figure_of_every_kind(db):
    """Before tax the 29th costs 8.75, and so does the 30th as estimated. As read, it costs 9.60."""
    story.set_up()

    told = story.undisturbed(*story.ACTS)

    assert [name for name, rows in told.items() if not rows] == []
    assert [(row["number"], str(row["total"])) for row in told["invoices"]] == [
        (1, "19.25"),
        (2, "-19.25"),
        (3, "20.19"),
    ]
    assert [row["state"] for row in told["notices"]] == ["retracted"]

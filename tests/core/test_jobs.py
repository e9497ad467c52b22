from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from larkspur.core import activity, jobs
from larkspur.core.jobs import Batch, JobKind, runner
from larkspur.core.models import Activity, Step
from larkspur.core.refusals import Refusal
from larkspur.runtime.children import wait_until
from tests.support.faults import failing
from tests.support.jobs import GATED

pytestmark = pytest.mark.django_db
faults = {}


class NotToday(Refusal):
    code = "not_today"
    message = "Not today."


def square(job, number):
    activity.log("test.squared", str(number), by=None)
    if number in faults:
        raise faults[number]
    return number**2


SQUARES = JobKind(
    "test.squares",
    "Square up to {last}",
    lambda job: [Batch({"number": n}, weight=10) for n in range(1, job.args["last"] + 1)],
    square,
    lambda job: {"squares": job.batch_results()},
)


@pytest.fixture(autouse=True)
def _no_faults():
    faults.clear()


def work(job):
    """As a worker does, but with no pause between attempts."""
    while Step.objects.update(available_at=timezone.now()) and runner.take_step("bulk"):
        pass
    job.refresh_from_db()
    return job


def written():
    return sorted(Activity.objects.filter(action="test.squared").values_list("text", flat=True))


def test_a_job_adds_up_its_batches_and_leaves_no_steps():
    job = work(jobs.start(SQUARES, by=None, last=3))

    assert (job.state, job.done, job.total) == ("done", 30, 30)
    assert (job.result, Step.objects.count()) == ({"squares": [1, 4, 9]}, 0)


@pytest.mark.parametrize(
    ("fault", "attempts", "cause"),
    [(OSError("disk\0 full"), 5, "OSError: disk full"), (NotToday(), 1, "Not today.")],
)
def test_a_batch_that_keeps_failing_stops_alone_and_a_retry_does_only_what_is_left(
    fault, attempts, cause
):
    faults[2] = fault
    job = work(jobs.start(SQUARES, by=None, last=3))

    assert (job.state, job.error, job.done, written()) == ("failed", cause, 20, ["1", "3"])
    assert job.steps.get(state="failed").attempts == attempts

    faults.clear()
    job = work(jobs.retry(job, by=None))
    assert (job.state, job.result, written()) == ("done", {"squares": [1, 4, 9]}, ["1", "2", "3"])


def test_a_step_that_keeps_killing_its_worker_is_given_up():
    job = jobs.start(SQUARES, by=None, last=1)
    Step.objects.update(attempts=runner.MOST_ATTEMPTS)

    assert work(job).error == "Its worker stopped 5 times while running it."


def test_an_outage_of_the_database_costs_a_step_one_attempt_however_long_it_lasts(committed):
    job = jobs.start(SQUARES, by=None, last=1)
    runner.take_step("bulk")

    with failing(lambda sql: struck or "core_activity" in sql) as struck:
        for _ in range(2 * runner.MOST_ATTEMPTS):
            with pytest.raises(OperationalError):
                runner.take_step("bulk")

    assert job.steps.get(state="queued").attempts == 1
    assert (work(job).result, written()) == ({"squares": [1]}, ["1"])


def test_a_step_that_outlasts_its_lease_stays_with_its_worker(committed, monkeypatch, tmp_path):
    monkeypatch.setattr(runner, "LEASE", timedelta(0))
    job = jobs.start(GATED, by=None, batches=1, gate=str(tmp_path))
    runner.take_step("bulk")

    with ThreadPoolExecutor(1) as worker:
        worker.submit(runner.take_step, "bulk")
        worker.submit(lambda: connection.close())
        try:
            assert wait_until((tmp_path / "reached-0").exists, 60)
            assert not runner.take_step("bulk")
            assert job.steps.get(state="queued").attempts == 1
        finally:
            (tmp_path / "open").touch()

    assert (work(job).state, Activity.objects.filter(action="test.counted").count()) == ("done", 1)


def test_workers_keep_their_connections_and_replace_broken_ones(workers, tmp_path):
    def others(condition="true"):
        with connection.cursor() as cursor:
            cursor.execute(
                f"""SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend'
                    AND datname = current_database() AND pid <> pg_backend_pid() AND {condition}"""
            )
            return {pid for (pid,) in cursor}

    def count_to_twenty():
        jobs.start(GATED, by=None, batches=20, gate=str(tmp_path))
        workers.wait()
        return others()

    (tmp_path / "open").touch()
    first, second = count_to_twenty(), count_to_twenty()
    # Spare wake-ups outlast their job, and a connection that breaks under one is rightly an error.
    assert wait_until(lambda: not others("state_change > now() - interval '3 s'"), 60)
    with connection.cursor() as cursor:
        for pid in others():
            cursor.execute("SELECT pg_terminate_backend(%s, 60000)", [pid])
    third = count_to_twenty()

    assert first and first <= second
    assert third and not third & second
    assert "OperationalError" not in workers.child.log.read_text()

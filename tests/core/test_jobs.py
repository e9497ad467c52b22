import pytest
from django.utils import timezone

from larkspur.core import activity, jobs
from larkspur.core.jobs import Batch, JobKind, runner
from larkspur.core.models import Activity, Step
from larkspur.core.refusals import Refusal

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
    [(OSError("disk full"), 5, "OSError: disk full"), (NotToday(), 1, "Not today.")],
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

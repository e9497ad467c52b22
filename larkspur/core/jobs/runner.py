"""Taking steps. A step's row is locked while it runs, so a dead worker frees it by dying."""

import logging
from collections.abc import Iterable
from contextvars import ContextVar
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from larkspur.core.events import store as events
from larkspur.core.events.models import Event
from larkspur.core.jobs import store
from larkspur.core.jobs.kinds import KINDS, Batch, Wait
from larkspur.core.jobs.wakeups import wake_on_commit
from larkspur.core.models import Job, Step
from larkspur.core.refusals import Refusal

logger = logging.getLogger(__name__)
current_job_id: ContextVar[int | None] = ContextVar("current_job_id", default=None)

MOST_ATTEMPTS = 5
LEASE = timedelta(seconds=10)
FIRST_BACKOFF_SECONDS = 0.5


def take_step(queue: str) -> bool:
    """Run the queue's oldest due step, and say whether there was one.

    The attempt is committed first, so that a step which kills its worker is counted too.
    """
    now = timezone.now()
    step = store.claim_due(queue, now=now, until=now + LEASE)
    if step is None:
        return False
    token = current_job_id.set(step.job_id)
    try:
        if step.attempts > MOST_ATTEMPTS:
            _give_up(step, f"Its worker stopped {MOST_ATTEMPTS} times while running it.")
        else:
            _run(step)
    except Refusal as refusal:
        _refuse(step, refusal)
    except Exception as error:
        logger.exception("Attempt %s at the %s failed", step.attempts, step)
        _back_off(step, f"{type(error).__name__}: {error}")
    finally:
        current_job_id.reset(token)
    return True


def drain() -> None:
    """Run every queued step in this process, without pauses, and raise whatever one raises."""
    while step := store.claim_any(until=timezone.now() + LEASE):
        _run(step)


@transaction.atomic
def _run(step: Step) -> None:
    if not (job := store.lock(step)):
        return
    outcome = _perform(job, step)
    if isinstance(outcome, Wait):
        _postpone(step, outcome.seconds, attempts=0)
        return
    planned = _plan(job, step, outcome or ()) if step.stage == Step.Stage.BEGIN else 0
    step.state = Job.State.DONE
    step.result = None if step.stage == Step.Stage.BEGIN else outcome
    store.mark_done(step, planned)
    _advance(job, step)


def _perform(job: Job, step: Step) -> Any:
    kind = KINDS[job.kind]
    stages: dict[str, Any] = {"begin": kind.begin, "batch": kind.run, "finish": kind.finish}
    return stages[step.stage](job, **step.args)


def _plan(job: Job, begin: Step, batches: Iterable[Batch]) -> int:
    steps = [
        Step(job=job, stage=Step.Stage.BATCH, queue=begin.queue, args=b.args, weight=b.weight)
        for b in batches
    ]
    Step.objects.bulk_create(steps, batch_size=500)
    wake_on_commit(begin.queue, len(steps))
    return sum(step.weight for step in steps)


def _advance(job: Job, step: Step) -> None:
    """The caller holds the job's row, so exactly one step finds itself the last."""
    any_queued, any_failed = store.steps_left(job)
    if any_queued:
        return
    if any_failed:
        Job.objects.filter(pk=job.pk).update(state=Job.State.FAILED, finished_at=timezone.now())
        failed = Job.objects.filter(pk=job.pk).values("id", "kind", "title", "error")
        events.record(Event.Type.JOB_FAILED, failed)
        transaction.on_commit(partial(logger.error, "Failed: %s", job))
    elif KINDS[job.kind].finish and step.stage != Step.Stage.FINISH:
        Step.objects.create(job=job, stage=Step.Stage.FINISH, queue=step.queue)
        wake_on_commit(step.queue)
    else:
        result = step.result if step.stage == Step.Stage.FINISH else None
        store.complete(job, result, at=timezone.now())
        transaction.on_commit(partial(logger.info, "Done: %s", job))


def _postpone(step: Step, seconds: float, *, attempts: int) -> None:
    """A long step that fails has outlived its lease, and another worker may have it already."""
    due = timezone.now() + timedelta(seconds=seconds)
    still_ours = Step.objects.filter(pk=step.pk, attempts=step.attempts)
    still_ours.update(available_at=due, attempts=attempts)
    wake_on_commit(step.queue, after_seconds=seconds)


def _back_off(step: Step, cause: str) -> None:
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()
    if step.attempts >= MOST_ATTEMPTS:
        _give_up(step, cause)
    else:
        _postpone(step, FIRST_BACKOFF_SECONDS * 2 ** (step.attempts - 1), attempts=step.attempts)


@transaction.atomic
def _refuse(step: Step, refusal: Refusal) -> None:
    _give_up(step, refusal.detail)
    if KINDS[step.job.kind].refusal_is_final:
        Job.objects.filter(pk=step.job_id).update(result={Job.REFUSED: refusal.code})


@transaction.atomic
def _give_up(step: Step, cause: str) -> None:
    """The job's other batches go on; it counts as failed once they have ended."""
    if store.lock(step):
        Step.objects.filter(pk=step.pk).update(state=Job.State.FAILED)
        Job.objects.filter(pk=step.job_id).update(error=cause.replace("\0", ""))
        _advance(step.job, step)

import logging
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from larkspur.core import activity
from larkspur.core.jobs import store
from larkspur.core.jobs.kinds import KINDS, JobKind
from larkspur.core.jobs.wakeups import wake_on_commit
from larkspur.core.models import Job, User
from larkspur.core.refusals import Conflict
from larkspur.core.roles import Role, require_role

logger = logging.getLogger(__name__)

MAY_RETRY = (Role.ADMIN, Role.ANALYST, Role.BILLING_OPS)


class JobHasNotFailed(Conflict):
    code = "job_has_not_failed"
    message = "Only a failed job can be retried; this one is {state}."


class JobRefusedItsInput(Conflict):
    code = "job_refused_its_input"
    message = "This job would only refuse its input again. {cause}"


def start(kind: JobKind | str, /, *, by: User | None, **args: Any) -> Job:
    """Queue a job. Its arguments are kept as JSON: a date comes back as its ISO text."""
    kind = KINDS[kind] if isinstance(kind, str) else kind
    title, now = kind.title.format(**args), timezone.now()
    job = store.add(
        kind=kind.name, title=title, args=args, queue=kind.queue, by=by.pk if by else None, at=now
    )
    wake_on_commit(kind.queue)
    facts = {"job_id": job.pk, "kind": kind.name}
    transaction.on_commit(partial(logger.info, "Queued: %s", job, extra={"facts": facts}))
    return job


def announce(event: str, /, *, by: User | None = None, **args: Any) -> list[Job]:
    """Tell the layers above, by a job for each subscriber that the settings name."""
    return [start(name, by=by, **args) for name in settings.SUBSCRIBERS[event]]


@transaction.atomic
def retry(job: Job, *, by: User | None) -> Job:
    require_role(by, *MAY_RETRY)
    job = Job.objects.select_for_update(no_key=True).get(pk=job.pk)
    if job.state != Job.State.FAILED:
        raise JobHasNotFailed(state=job.state)
    if not job.may_be_retried:
        raise JobRefusedItsInput(cause=job.error)
    failed = job.steps.filter(state=Job.State.FAILED)
    steps = failed.update(state=Job.State.QUEUED, attempts=0, available_at=timezone.now())
    job.state, job.error, job.finished_at = Job.State.QUEUED, "", None
    job.save()
    wake_on_commit(KINDS[job.kind].queue, steps)
    activity.log("job.retried", f"retried job {job.pk}: {job}", by=by, subject=job)
    return job

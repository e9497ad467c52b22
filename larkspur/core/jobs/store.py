"""The statements that every step costs. Building them with the ORM took longer than most steps."""

import json
from datetime import datetime
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection

from larkspur.core.models import Job, Step

_CLAIM = """
    WITH oldest AS (
        SELECT id FROM core_step WHERE state = 'queued' AND {condition}
        ORDER BY available_at, id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
    ), claimed AS (
        UPDATE core_step SET attempts = attempts + 1, available_at = %(until)s
        WHERE id = (SELECT id FROM oldest) RETURNING *
    ), started AS (
        UPDATE core_job SET state = 'running'
        WHERE id = (SELECT job_id FROM claimed) AND state = 'queued'
    )
    SELECT * FROM claimed"""
_ADD = """
    WITH job AS (
        INSERT INTO core_job
            (kind, title, args, state, done, total, error, result, started_by_id, created_at)
        VALUES (%(kind)s, %(title)s, %(args)s, 'queued', 0, 1, '', '{}', %(by)s, %(at)s)
        RETURNING *
    ), step AS (
        INSERT INTO core_step (job_id, stage, queue, args, weight, state, attempts, available_at)
        SELECT id, 'begin', %(queue)s, '{}', 0, 'queued', 0, %(at)s FROM job
    )
    SELECT * FROM job"""
_LOCK = """
    SELECT job.* FROM core_step AS step JOIN core_job AS job ON job.id = step.job_id
    WHERE step.id = %(step)s AND step.state = 'queued' FOR NO KEY UPDATE OF step"""
_MARK_DONE = """
    WITH step AS (UPDATE core_step SET state = 'done', result = %(result)s WHERE id = %(step)s)
    UPDATE core_job SET done = done + %(weight)s, total = coalesce(nullif(%(planned)s, 0), total)
    WHERE id = %(job)s"""
_STEPS_LEFT = """
    SELECT EXISTS (SELECT FROM core_step WHERE job_id = %(job)s AND state = 'queued'),
           EXISTS (SELECT FROM core_step WHERE job_id = %(job)s AND state = 'failed')"""
_COMPLETE = """
    WITH steps AS (DELETE FROM core_step WHERE job_id = %(job)s)
    UPDATE core_job
    SET state = 'done', done = total, result = coalesce(%(result)s, result), finished_at = %(at)s
    WHERE id = %(job)s"""


def add(*, kind: str, title: str, args: Any, queue: str, by: int | None, at: datetime) -> Job:
    """Store a job with the step that begins it."""
    given = {"kind": kind, "title": title, "args": _json(args), "queue": str(queue)}
    [job] = Job.objects.raw(_ADD, given | {"by": by, "at": at})
    return job


def claim_due(queue: str, *, now: datetime, until: datetime) -> Step | None:
    """Count an attempt at the queue's oldest due step, lease it, and return it."""
    condition = "queue = %(queue)s AND available_at <= %(now)s"
    return _claim(condition, queue=str(queue), now=now, until=until)


def claim_any(*, until: datetime) -> Step | None:
    """Do the same for the oldest step of any queue, due or not."""
    return _claim("true", until=until)


def lock(step: Step) -> Job | None:
    """Lock the step's row, and return its job if the step is still to be done."""
    return next(iter(Job.objects.raw(_LOCK, {"step": step.pk})), None)


def mark_done(step: Step, planned_weight: int) -> None:
    """Store the step's result and its job's progress. This locks the job's row."""
    marks = {"result": _json(step.result), "weight": step.weight, "planned": planned_weight}
    _execute(_MARK_DONE, step=step.pk, job=step.job_id, **marks)


def steps_left(job: Job) -> tuple[bool, bool]:
    """Return whether any of the job's steps is queued, and whether any has failed."""
    return _execute(_STEPS_LEFT, job=job.pk)


def complete(job: Job, result: Any, at: datetime) -> None:
    """Mark the job as done and delete its steps. Without a result, it keeps the one that it has."""
    _execute(_COMPLETE, job=job.pk, result=_json(result or None), at=at)


def _claim(condition: str, **params: Any) -> Step | None:
    return next(iter(Step.objects.raw(_CLAIM.format(condition=condition), params)), None)


def _execute(sql: str, **params: Any) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return cursor.fetchone() if cursor.description else None


def _json(value: Any) -> str | None:
    return None if value is None else json.dumps(value, cls=DjangoJSONEncoder)

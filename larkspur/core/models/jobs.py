from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from larkspur.core.models.users import User


class JobQuerySet(models.QuerySet["Job"]):
    def active(self) -> "JobQuerySet":
        return self.filter(state__in=Job.ACTIVE)

    def to_retry(self) -> "JobQuerySet":
        return self.filter(state=Job.State.FAILED).exclude(result__has_key=Job.REFUSED)


class Job(models.Model):
    """Long work. Its times are real ones, also in a sandbox."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    ACTIVE = (State.QUEUED, State.RUNNING)
    # The key in `result` that holds the code of a final refusal.
    REFUSED = "refused"

    kind = models.CharField(max_length=64)
    title = models.TextField()
    args = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    state = models.CharField(max_length=8, choices=State, default=State.QUEUED)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=1)
    error = models.TextField(blank=True)
    result = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    started_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                name="unfinished_jobs", fields=["state"], condition=~models.Q(state="done")
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/jobs/{self.pk}/"

    @property
    def is_active(self) -> bool:
        return self.state in self.ACTIVE

    @property
    def may_be_retried(self) -> bool:
        return self.state == self.State.FAILED and self.REFUSED not in self.result

    @property
    def percent(self) -> int:
        return 100 * self.done // max(self.total, 1)

    def batch_results(self) -> list[Any]:
        """Return what each batch returned, in the order in which they were planned."""
        batches = self.steps.filter(stage=Step.Stage.BATCH).order_by("id")
        return list(batches.values_list("result", flat=True))


class Step(models.Model):
    """One transaction's worth of a job. Steps are deleted when their job is done."""

    class Stage(models.TextChoices):
        BEGIN = "begin"
        BATCH = "batch"
        FINISH = "finish"

    job = models.ForeignKey(Job, models.CASCADE, related_name="steps", db_index=False)
    stage = models.CharField(max_length=8, choices=Stage)
    queue = models.CharField(max_length=8)
    args = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    weight = models.BigIntegerField(default=0)
    state = models.CharField(max_length=8, choices=Job.State, default=Job.State.QUEUED)
    attempts = models.PositiveSmallIntegerField(default=0)
    available_at = models.DateTimeField(default=timezone.now)
    result = models.JSONField(null=True, encoder=DjangoJSONEncoder)

    class Meta:
        indexes = [
            models.Index(name="steps_of_job", fields=["job", "state"]),
            models.Index(
                name="queued_steps",
                fields=["queue", "available_at", "id"],
                condition=models.Q(state="queued"),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.stage} of job {self.job_id}"

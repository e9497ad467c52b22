from django.db import models

from larkspur.console.schedule.engine import Due, Duty
from larkspur.core.models import Job, User
from larkspur.core.models.guards import never_deleted


class Run(models.Model):
    """A duty that fell due and was started. The last row is the schedule's place."""

    day = models.DateField()
    duty = models.CharField(max_length=16, choices=[(duty.value, duty.value) for duty in Duty])
    due_at = models.DateTimeField()
    days_behind = models.SmallIntegerField(default=1, db_default=1)
    started_at = models.DateTimeField()
    job = models.OneToOneField(
        Job, models.PROTECT, null=True, related_name="+", help_text="Empty if it had nothing to do."
    )
    passed_over_because = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="run_once", fields=["day", "duty"])]
        triggers = never_deleted()

    def __str__(self) -> str:
        return self.due.title

    @property
    def due(self) -> Due:
        return Due(self.day, Duty(self.duty), self.due_at, self.days_behind)

    @property
    def state(self) -> str:
        state = self.job.state if self.job else Job.State.DONE
        return "passed_over" if state == Job.State.FAILED and self.passed_over_because else state


class Pause(models.Model):
    """A time in which the schedule starts nothing. It lasts until `resumed_at` is filled in."""

    reason = models.TextField()
    paused_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    paused_at = models.DateTimeField()
    resumed_at = models.DateTimeField(null=True)

    class Meta:
        triggers = never_deleted()

    def __str__(self) -> str:
        return self.reason

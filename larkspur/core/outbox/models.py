import uuid
from datetime import datetime

import pgtrigger
from django.db import models
from django.utils import timezone

from larkspur.core.models import User
from larkspur.core.models.guards import append_only, never_deleted

ADDRESS_REMOVED = "Its recipient no longer has an email address."
NO_SERVER = "No mail server was set."


class Mail(models.Model):
    """One message to one person. Its `kind` makes the attachments from `about_id`, when needed."""

    class State(models.TextChoices):
        QUEUED = "queued"
        WAITING = "waiting"
        ACCEPTED = "accepted", "Sent"
        REFUSED = "refused"
        WITHDRAWN = "withdrawn"

    # Mail in these states goes no further until a person tries it again.
    STOPPED = (State.WAITING, State.REFUSED)

    class Via(models.TextChoices):
        SMTP = "smtp", "Mail server"
        MAILBOX = "mailbox", "Larkspur's mailbox"

    kind = models.CharField(max_length=32, blank=True)
    about_id = models.BigIntegerField(null=True)
    url = models.CharField(max_length=512, blank=True)
    to_name = models.TextField(blank=True)
    to_address = models.TextField(db_index=True)
    subject = models.TextField()
    body = models.TextField()

    token = models.UUIDField(default=uuid.uuid4)
    state = models.CharField(max_length=9, choices=State, default=State.QUEUED)
    cause = models.TextField(blank=True)
    via = models.CharField(max_length=7, choices=Via, blank=True)
    queued_at = models.DateTimeField()
    dated_at = models.DateTimeField()
    deferrals = models.PositiveSmallIntegerField(default=0)
    unanswered = models.PositiveSmallIntegerField(default=0, db_default=0)
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(name="mail_about", fields=["kind", "about_id"]),
            models.Index(name="mail_by_state", fields=["state", "id"]),
        ]
        triggers = [
            *never_deleted(),
            pgtrigger.Protect(
                name="accepted_is_final",
                operation=pgtrigger.Update,
                condition=pgtrigger.Q(old__state="accepted"),
            ),
        ]

    def __str__(self) -> str:
        return f"Email {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/outbox/{self.pk}/"

    @property
    def accepted_at(self) -> datetime | None:
        return self.dated_at if self.state == self.State.ACCEPTED else None

    @property
    def lost_its_address(self) -> bool:
        return self.state == self.State.WITHDRAWN and self.cause == ADDRESS_REMOVED


class Outage(models.Model):
    """There is one row while the mail server is down, so that one worker tries it, not all."""

    since = models.DateTimeField(default=timezone.now)
    cause = models.TextField()
    tries = models.IntegerField(default=0)
    next_try_at = models.DateTimeField(default=timezone.now)


class LetterBatch(models.Model):
    """Letters that were printed as one PDF, and are marked as posted together."""

    class State(models.TextChoices):
        PRINTED = "printed"
        POSTED = "posted"
        CANCELLED = "cancelled"

    letters = models.JSONField(help_text="By kind, the ids of what the letters are about.")
    pdf = models.BinaryField(help_text="Emptied once it is posted or cancelled.")
    state = models.CharField(max_length=9, choices=State, default=State.PRINTED)
    printed_on = models.DateField()
    printed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    posted_on = models.DateField(null=True)

    class Meta:
        verbose_name_plural = "letter batches"
        triggers = never_deleted()

    def __str__(self) -> str:
        return f"Batch {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/letters/{self.pk}/"

    @property
    def count(self) -> int:
        return sum(map(len, self.letters.values()))


class Posting(models.Model):
    """A document went by post. It is for kinds that keep no record of that themselves."""

    kind = models.CharField(max_length=32)
    about_id = models.BigIntegerField()
    posted_on = models.DateField()
    recorded_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="posted_once", fields=["kind", "about_id"])]
        triggers = append_only()

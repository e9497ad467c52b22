import uuid

import pgtrigger
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone

from larkspur.core import encryption
from larkspur.core.models.guards import append_only, never_deleted


class Event(models.Model):
    """Something that happened. It gets its number once its transaction has committed."""

    class Type(models.TextChoices):
        INVOICE_ISSUED = "invoice.issued", "An invoice is issued"
        CREDIT_NOTE_ISSUED = "credit_note.issued", "A credit note is issued"
        NOTICE_SENT = "notice.sent", "A notice is sent"
        NOTICE_RETRACTED = "notice.retracted", "A notice is retracted"
        MANIFEST_PUBLISHED = "manifest.published", "A manifest is published"
        FINDING_RAISED = "finding.raised", "Validation raises a finding"
        SUBMISSION_MADE = "submission.made", "A market submission is made"
        JOB_FAILED = "job.failed", "A job fails"

    number = models.BigIntegerField(null=True, unique=True)
    type = models.CharField(max_length=64)
    at = models.DateTimeField()
    data = models.JSONField()

    class Meta:
        triggers = [
            *never_deleted(),
            pgtrigger.ReadOnly(name="as_it_happened", fields=["type", "at", "data"]),
            pgtrigger.Protect(
                name="numbered_once",
                operation=pgtrigger.Update,
                condition=pgtrigger.Q(old__number__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"event {self.number}"


class Endpoint(models.Model):
    """An address to which events are posted. Its times are real ones, also in a sandbox."""

    class State(models.TextChoices):
        ACTIVE = "active"
        PAUSED = "paused"
        REMOVED = "removed"

    ENCRYPTED = ("secret", "previous_secret")

    name = models.CharField(max_length=100)
    url = models.CharField(max_length=2000)
    types = ArrayField(models.CharField(max_length=64))
    state = models.CharField(max_length=8, choices=State, default=State.ACTIVE)
    secret = models.TextField()
    previous_secret = models.TextField(blank=True)
    rotated_at = models.DateTimeField(null=True)
    last_event = models.BigIntegerField(help_text="Events up to this number have been queued.")
    failures = models.IntegerField(default=0, help_text="Attempts that have failed in a row.")
    rests_until = models.DateTimeField(default=timezone.now)
    leased_until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("webhook", args=[self.pk])

    @property
    def signing_secret(self) -> str:
        return encryption.decrypt(self.secret)


class Message(models.Model):
    """One event on its way to one endpoint, or a test if it has no event."""

    class State(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"

    endpoint = models.ForeignKey(Endpoint, models.PROTECT, related_name="messages")
    event = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+", db_index=False)
    key = models.UUIDField(default=uuid.uuid4)
    state = models.CharField(max_length=16, choices=State, default=State.PENDING)
    tries = models.IntegerField(default=0, help_text="Since it was queued or last replayed.")
    queued_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="sent_once", fields=["endpoint", "event"])]
        indexes = [
            models.Index(
                name="undelivered_messages",
                fields=["endpoint", "state", "due_at", "id"],
                condition=~models.Q(state="delivered"),
            )
        ]

    @property
    def webhook_id(self) -> str:
        return f"msg_{self.key.hex}"

    @property
    def type(self) -> str:
        return self.event.type if self.event else "webhook.test"


class Attempt(models.Model):
    message = models.ForeignKey(Message, models.PROTECT, related_name="attempts")
    at = models.DateTimeField()
    status = models.SmallIntegerField(null=True)
    error = models.TextField(blank=True)
    milliseconds = models.IntegerField()

    class Meta:
        triggers = append_only()

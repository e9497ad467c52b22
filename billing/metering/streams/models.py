from django.db import models

from billing.metering.models import Delivery, Source
from larkspur.core.models import User
from larkspur.core.models.guards import append_only, never_deleted

_SHOWN_BYTES = 200


class Partition(models.Model):
    """How far a partition has been stored. This, not Kafka's committed offset, says what is new.

    It is retired when Kafka's partition of that name turns out to hold other messages.
    """

    source = models.ForeignKey(Source, models.PROTECT, related_name="+")
    topic = models.CharField(max_length=255)
    number = models.IntegerField()
    next_offset = models.BigIntegerField(default=0)
    last_fingerprint = models.CharField(max_length=64, blank=True)
    messages = models.BigIntegerField(default=0)
    bad_messages = models.BigIntegerField(default=0)
    expired_offsets = models.BigIntegerField(default=0, help_text="Deleted by Kafka unread.")
    skipped_offsets = models.BigIntegerField(default=0, db_default=0)
    stored_at = models.DateTimeField(null=True)
    retired = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_position",
                fields=["source", "topic", "number"],
                condition=models.Q(retired=False),
            )
        ]
        triggers = never_deleted()

    def __str__(self) -> str:
        return f"partition {self.number} of {self.topic}"


class Span(models.Model):
    """The messages of one partition that a delivery holds lie between these offsets."""

    partition = models.ForeignKey(Partition, models.PROTECT, related_name="spans")
    delivery = models.ForeignKey(Delivery, models.PROTECT, related_name="spans")
    first_offset = models.BigIntegerField()
    last_offset = models.BigIntegerField()
    messages = models.IntegerField()

    class Meta:
        triggers = append_only()


class BadMessage(models.Model):
    """Kept byte for byte."""

    partition = models.ForeignKey(Partition, models.PROTECT, related_name="+", db_index=False)
    offset = models.BigIntegerField()
    key = models.BinaryField()
    value = models.BinaryField()
    cause = models.TextField()
    arrived_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="kept_once", fields=["partition", "offset"])]
        triggers = append_only()

    @property
    def dismissed_because(self) -> str | None:
        return self.dismissal.reason if hasattr(self, "dismissal") else None

    @property
    def key_text(self) -> str:
        return _shown(self.key)

    @property
    def excerpt(self) -> str:
        return _shown(self.value)


class Dismissal(models.Model):
    """Someone has dealt with a bad message, so it no longer asks for attention."""

    message = models.OneToOneField(BadMessage, models.PROTECT, related_name="dismissal")
    reason = models.TextField()
    dismissed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    dismissed_at = models.DateTimeField()

    class Meta:
        triggers = append_only()


def _shown(data: bytes | memoryview) -> str:
    text = bytes(data[:_SHOWN_BYTES]).decode(errors="backslashreplace")
    printable = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
    return printable + "…" * (len(data) > _SHOWN_BYTES)

from datetime import datetime, timedelta, tzinfo
from decimal import Decimal
from zoneinfo import ZoneInfo

import pgtrigger
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse

from billing.metering.formats.options import fixed_zone
from larkspur.core.models import Job, User
from larkspur.core.models.fields import citation
from larkspur.core.models.guards import append_only, never_deleted
from tariffs.models import MeterPoint

OUTCOMES = ("rejected", "unmatched", "duplicate", "outranked", "parked", "applied")
_AS_SENT = models.Q(kind="file", read_again_of=None) & ~models.Q(state="withdrawn")


class Source(models.Model):
    """Someone who sends reads, and how their files are to be read. Blank means as the file says."""

    code = models.CharField(max_length=64, unique=True)
    allowed_lateness_hours = models.DecimalField(max_digits=7, decimal_places=2, default=Decimal(6))
    time_zone = models.CharField(max_length=64)
    encoding = models.CharField(max_length=32, default="utf-8")
    date_order = models.CharField(max_length=16, blank=True)
    decimal_mark = models.CharField(max_length=1, blank=True)
    stamps = models.CharField(max_length=8, blank=True)
    unit = models.CharField(max_length=4, blank=True)
    interval_minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    columns = models.JSONField(default=dict, blank=True)
    net_values = models.BooleanField(default=False, db_default=False)
    layouts = models.JSONField(default=list, db_default=[], blank=True)

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("source", args=[self.code])

    @property
    def zone(self) -> tzinfo:
        """Return the zone of its timestamps that have no offset."""
        return fixed_zone(self.time_zone) or ZoneInfo(self.time_zone)

    def watermark_at(self, now: datetime) -> datetime:
        return now - timedelta(seconds=int(self.allowed_lateness_hours * 3600))


class Delivery(models.Model):
    """One file or batch, or a correction entered by hand. Ids are in order of arrival."""

    class State(models.TextChoices):
        RECEIVED = "received"
        PROCESSED = "processed"
        REFUSED = "refused"
        WITHDRAWN = "withdrawn"

    class Kind(models.TextChoices):
        FILE = "file"
        SUBSTITUTES = "substitutes"
        WITHDRAWAL = "withdrawal"

    source = models.ForeignKey(Source, models.PROTECT, related_name="deliveries")
    reference = models.CharField(max_length=200, blank=True)
    content_hash = models.CharField(max_length=64, db_index=True)
    file_name = models.CharField(max_length=255, blank=True)
    size_bytes = models.BigIntegerField()
    arrived_at = models.DateTimeField()
    watermark = models.DateTimeField(help_text="Where the source's watermark stood on arrival.")
    delivered_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    register_plan = models.CharField(max_length=64, blank=True)
    meter_point = models.CharField(max_length=64, blank=True, db_default="", default="")
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")

    kind = models.CharField(max_length=16, choices=Kind, default=Kind.FILE, db_default=Kind.FILE)
    withdraws = models.OneToOneField("self", models.PROTECT, null=True, related_name="withdrawal")
    read_again_of = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="read_again_as"
    )
    original = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="The delivery that first brought this file, whose place in the order it takes.",
    )
    counts_differently = models.BooleanField(
        default=False, db_default=False, help_text="An earlier release read its file otherwise."
    )

    state = models.CharField(max_length=16, choices=State, default=State.RECEIVED)
    error = models.TextField(blank=True)
    error_code = models.CharField(max_length=64, blank=True)
    format = models.CharField(max_length=16, blank=True)
    notes = ArrayField(models.TextField(), default=list)
    ignored_columns = ArrayField(models.TextField(), default=list, db_default=[])
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)
    import_kwh = models.DecimalField(max_digits=30, decimal_places=6, null=True)
    export_kwh = models.DecimalField(max_digits=30, decimal_places=6, null=True)
    rejected = models.BigIntegerField(default=0)
    unmatched = models.BigIntegerField(default=0)
    duplicate = models.BigIntegerField(default=0)
    outranked = models.BigIntegerField(default=0, db_default=0)
    parked = models.BigIntegerField(default=0)
    applied = models.BigIntegerField(default=0)

    class Meta:
        verbose_name_plural = "deliveries"
        constraints = [
            models.UniqueConstraint(
                name="delivered_once_by_reference",
                fields=["source", "reference"],
                condition=_AS_SENT & ~models.Q(reference="") & ~models.Q(state="refused"),
            ),
            models.UniqueConstraint(
                name="delivered_once_by_content",
                fields=["source", "content_hash"],
                condition=_AS_SENT & models.Q(reference=""),
            ),
        ]
        triggers = [
            *never_deleted(),
            pgtrigger.ReadOnly(
                name="as_it_arrived",
                fields=["source", "reference", "content_hash", "arrived_at", "watermark"],
            ),
        ]

    def __str__(self) -> str:
        return f"delivery {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("delivery", args=[self.pk])

    @property
    def shown_state(self) -> str:
        """Return the state to show, which is "failed" while its intake waits to be retried."""
        is_stuck = self.job is not None and self.job.state == Job.State.FAILED
        return Job.State.FAILED if is_stuck and self.state == self.State.RECEIVED else self.state

    @property
    def is_signed_off(self) -> bool:
        return hasattr(self, "sign_off")

    @property
    def kwh(self) -> dict[str, Decimal | None]:
        """Return the file's own totals, matched or not. They are None until it has been read."""
        return {"import": self.import_kwh, "export": self.export_kwh}

    @property
    def counts(self) -> dict[str, int]:
        """Return the half-hours by outcome, as first processed."""
        return {outcome: getattr(self, outcome) for outcome in OUTCOMES}


class FileChunk(models.Model):
    """A piece of a delivery's file, compressed with Zstandard."""

    delivery = models.ForeignKey(Delivery, models.PROTECT, related_name="chunks")
    size_bytes = models.IntegerField()
    data = models.BinaryField()

    class Meta:
        triggers = append_only()


class StagedReads(models.Model):
    """Parsed reads on their way from the worker that read the file to one that takes them in."""

    delivery = models.ForeignKey(Delivery, models.PROTECT, related_name="+", db_index=False)
    batch = models.IntegerField()
    size_bytes = models.IntegerField()
    data = models.BinaryField()

    class Meta:
        indexes = [models.Index(name="staged_batches", fields=["delivery", "batch"])]


class Rejection(models.Model):
    delivery = models.ForeignKey(Delivery, models.PROTECT, related_name="rejections")
    line = models.IntegerField(null=True)
    meter_code = models.TextField()
    interval_start = models.DateTimeField(null=True)
    cause = models.TextField()


class SignOff(models.Model):
    """The metering agent's word that a delivery's data is sound."""

    delivery = models.OneToOneField(Delivery, models.PROTECT, related_name="sign_off")
    signed_by = models.CharField(max_length=200)
    reference = models.CharField(max_length=200)
    recorded_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    recorded_at = models.DateTimeField()

    class Meta:
        triggers = append_only()


class DeliveredDay(models.Model):
    """Evidence of delay: how many new half-hours of a day one batch of a delivery brought."""

    delivery = models.ForeignKey(Delivery, models.PROTECT, related_name="days")
    day = models.DateField()
    half_hours = models.BigIntegerField()


class DeliveredSites(models.Model):
    """The sites that one batch of a delivery had reads for."""

    delivery = models.ForeignKey(Delivery, models.PROTECT, related_name="site_batches")
    site_ids = ArrayField(models.BigIntegerField())


class Presence(models.Model):
    """The latest day for which a source has sent a meter point's reads."""

    source = citation(Source)
    meter_point = citation(MeterPoint)
    last_day = models.DateField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_presence", fields=["meter_point", "source"])
        ]
        indexes = [models.Index(name="longest_silent", fields=["source", "last_day", "id"])]

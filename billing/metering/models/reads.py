from decimal import Decimal
from typing import Any

import pgtrigger
from django.contrib.postgres.fields import ArrayField
from django.db import models

from billing.metering.models.deliveries import Delivery
from larkspur.core.engine.units import kwh
from larkspur.core.models.fields import citation
from larkspur.core.models.guards import append_only, never_deleted
from tariffs.models import MeterPoint, Site

_STAGED = "EXISTS (SELECT FROM metering_release WHERE id = OLD.release_id AND NOT made)"


def _versions() -> Any:
    return ArrayField(
        models.BigIntegerField(),
        null=True,
        help_text="The provider's update time of each half-hour, or one time for them all.",
    )


class Release(models.Model):
    """Reads that a manifest's preview has written. Nobody else sees them until it is made."""

    made = models.BooleanField(default=False)

    class Meta:
        triggers = [
            pgtrigger.Protect(
                name="made_for_good",
                operation=pgtrigger.Update | pgtrigger.Delete,
                condition=pgtrigger.Q(old__made=True),
            )
        ]


class Read(models.Model):
    """A revision of a meter point's day: all that was then stored for each of its half-hours."""

    meter_point = citation(MeterPoint)
    delivery = citation(Delivery, null=True)
    release = citation(Release, null=True)
    day = models.DateField()
    revision = models.IntegerField()
    energy_micro_kwh = ArrayField(models.BigIntegerField())
    quality = models.BinaryField(help_text="A `Quality` per half-hour.")
    arrivals = ArrayField(
        models.BigIntegerField(),
        null=True,
        help_text="The delivery that each half-hour came in, unless all came in this row's.",
    )
    versions = _versions()

    class Meta:
        # The day leads, so that today's reads land together however long the history is.
        constraints = [
            models.UniqueConstraint(
                name="read_revisions",
                fields=["day", "meter_point", "revision", "release"],
                nulls_distinct=False,
            )
        ]
        indexes = [
            models.Index(
                name="released_reads", fields=["release"], condition=models.Q(release__isnull=False)
            )
        ]
        triggers = append_only(deletable_if=_STAGED)


class Repeat(models.Model):
    """A later delivery said again what is stored. That outranks whatever arrived in between."""

    read = citation(Read, indexed=True)
    delivery = citation(Delivery)
    release = citation(Release, null=True, indexed=True)
    half_hours = models.BigIntegerField(help_text="A bit per half-hour, the first one lowest.")
    versions = _versions()

    class Meta:
        triggers = append_only(deletable_if=_STAGED)


class UnknownMeter(models.Model):
    """A meter point as a delivery named it, when the reference data gave it no site."""

    delivery = models.ForeignKey(Delivery, models.PROTECT, related_name="unknown_meters")
    code = models.CharField(max_length=64, db_index=True)
    site_code = models.CharField(max_length=64)
    direction = models.CharField(max_length=6, choices=MeterPoint.Direction)


class WaitingRead(models.Model):
    """The half-hours of a meter point's day that a delivery brought but could not apply.

    Those that lost are kept, since a withdrawal may fall back to them. A withdrawal's own rows have
    the values that it takes away.
    """

    class State(models.IntegerChoices):
        UNMATCHED = 1
        PARKED = 2
        TAKEN_UP = 3
        RELEASED = 4
        REJECTED = 5
        SUPERSEDED = 6
        OUTRANKED = 7
        DUPLICATE = 8
        WITHDRAWN = 9

    class Why(models.IntegerChoices):
        LATE = 1, "It arrived after the allowed lateness"
        BOUNDARY = 2, "A boundary stands on its site-day"
        NOT_ON_RECORD = 3, "Its site-day was closed without this meter point"
        BY_HAND = 4, "It corrects a closed day by hand"

    delivery = citation(Delivery)
    meter_point = citation(MeterPoint, null=True)
    unknown_meter = citation(UnknownMeter, null=True)
    site = citation(Site, null=True)
    day = models.DateField()
    energy_micro_kwh = ArrayField(models.BigIntegerField())
    quality = models.BinaryField()
    versions = _versions()
    half_hours = models.SmallIntegerField()
    state = models.SmallIntegerField(choices=State)
    why = models.SmallIntegerField(choices=Why, null=True)
    rejected_because = models.TextField(db_default="")

    class Meta:
        indexes = [
            models.Index(name="waiting_by_delivery", fields=["delivery", "state"]),
            models.Index(
                name="still_waiting",
                fields=["meter_point", "day"],
                condition=models.Q(state__in=[1, 2]),
            ),
            models.Index(
                name="ever_parked", fields=["site"], condition=models.Q(state__in=[2, 4, 5, 6])
            ),
            models.Index(
                name="settled_reads",
                fields=["meter_point", "day"],
                condition=models.Q(state__in=[4, 6, 7, 8]),
            ),
        ]
        triggers = [
            *never_deleted(),
            pgtrigger.ReadOnly(
                name="as_it_arrived", fields=["delivery", "day", "energy_micro_kwh", "quality"]
            ),
        ]

    def __str__(self) -> str:
        return f"{self.meter_point or self.unknown_meter_id} on {self.day}"

    @property
    def kwh(self) -> Decimal:
        return kwh(sum(self.energy_micro_kwh))

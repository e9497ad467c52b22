from django.db import models

from billing.rating.rater import Obstacle
from larkspur.core.models.fields import citation
from tariffs.models import Site


class UnratedDay(models.Model):
    """A site-day that can't be computed. It is tried again after whatever could mend it."""

    site = models.ForeignKey(Site, models.PROTECT, related_name="+", db_index=False)
    day = models.DateField()
    obstacle = models.SmallIntegerField(choices=[(o.value, o.cause) for o in Obstacle])
    wants_close = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(name="listed_once", fields=["site", "day"])]


class Boundary(models.Model):
    """A commitment that binds some site-days. A reader writes it while holding their locks."""

    class Kind(models.TextChoices):
        INVOICE = "INVOICE"
        MARKET = "MARKET"
        NOTICE = "NOTICE"

    kind = models.CharField(max_length=8, choices=Kind)
    site = citation(Site, null=True)
    first_day = models.DateField()
    last_day = models.DateField()
    reference = models.CharField(max_length=64, help_text="What its reader calls the commitment.")
    binds_from = models.DateTimeField(null=True, help_text="Empty if it binds at once.")
    lifted = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "boundaries"
        indexes = [
            models.Index(name="boundaries_of_site", fields=["site", "last_day"]),
            models.Index(name="boundaries_by_reference", fields=["kind", "reference"]),
        ]


class Undecided(models.Model):
    """Days of a site that a manifest covers, until it is published or cancelled.

    A row with no manifest stands in for the draft that an assertion may be about to get.
    """

    site = citation(Site, indexed=True)
    first_day = models.DateField()
    last_day = models.DateField()
    manifest = models.BigIntegerField(null=True, db_index=True)
    assertion = models.IntegerField(null=True)
    holds_invoices = models.BooleanField(default=False)

from django.db import models

from billing.rating.engine.corrections import SUBJECT_NUMBERS
from billing.rating.engine.rater import Obstacle
from billing.rating.models.figures import ChangeSet
from larkspur.core.models.fields import citation
from larkspur.core.models.guards import append_only
from tariffs.models import Site


class UnratedDay(models.Model):
    """A site-day that can't be computed. It is tried again after whatever could fix it."""

    site = models.ForeignKey(Site, models.PROTECT, related_name="+", db_index=False)
    day = models.DateField()
    obstacle = models.SmallIntegerField(choices=[(o.value, o.cause) for o in Obstacle])
    wants_close = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(name="listed_once", fields=["site", "day"])]

    @property
    def waits_for_a_meter_point(self) -> bool:
        return self.obstacle == Obstacle.COUNTED_ELSEWHERE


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


class Declined(models.Model):
    """Assertions that someone chose to keep out of some closed days of a site.

    Cancelling a draft declines its assertion. Restating to an earlier horizon declines those that
    it undoes: its preview writes these rows, and they count once its change set is published.
    """

    site = citation(Site, indexed=True)
    first_day = models.DateField()
    last_day = models.DateField()
    subject = models.SmallIntegerField(choices=[(n, s.value) for s, n in SUBJECT_NUMBERS.items()])
    after = models.IntegerField(help_text="The assertions after this one are declined.")
    through = models.IntegerField(help_text="The last assertion that is declined.")
    manifest = models.BigIntegerField(help_text="It says who declined them, and why.")
    change_set = citation(ChangeSet, null=True, indexed=True)

    class Meta:
        triggers = append_only(
            deletable_if="OLD.change_set_id IS NOT NULL AND NOT EXISTS "
            "(SELECT FROM rating_snapshot WHERE change_set_id = OLD.change_set_id)"
        )

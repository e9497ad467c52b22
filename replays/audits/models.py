from datetime import datetime
from decimal import Decimal
from typing import Any

from django.db import models
from django.urls import reverse

from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.models import Job, User
from larkspur.core.models.guards import append_only
from tariffs.models import Assertion, Plan


class Audit(models.Model):
    """An audit's state is that of its job. `reading` has the settings for reading its file."""

    plan = models.ForeignKey(Plan, models.PROTECT, related_name="+")
    original = models.ForeignKey(Assertion, models.PROTECT, related_name="+")
    current = models.ForeignKey(Assertion, models.PROTECT, related_name="+")
    file_name = models.CharField(max_length=255, blank=True)
    reading = models.JSONField(default=dict)
    started_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    started_at = models.DateTimeField()
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")
    summary = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"audit {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("audit", args=[self.pk])


class Piece(models.Model):
    """A piece is a compressed part of the uploaded file, or one batch of rows for a worker."""

    audit = models.ForeignKey(Audit, models.PROTECT, related_name="pieces")
    of_file = models.BooleanField()
    size_bytes = models.IntegerField()
    data = models.BinaryField()

    class Meta:
        triggers = append_only(deletable_if="NOT OLD.of_file")


class Verdict(models.TextChoices):
    MIXED = "mixed", "Mixed"
    RERATED = "rerated", "Wholly re-rated"
    NEITHER = "neither", "Follows neither horizon"
    ORIGINAL = "original", "As first rated"


class Side(models.TextChoices):
    """This says which of a site's three peaks are above the threshold."""

    REGARDLESS = "regardless", "Above regardless"
    THROUGH_THE_CHANGE = "through_the_change", "Above only through the change"
    HIDDEN = "hidden", "Above if restated, but not as exported"
    ONLY_AS_RATED = "only_as_rated", "Above only as exported"
    EXCEPT_AS_RATED = "except_as_rated", "Above, except as exported"
    EXCEPT_RESTATED = "except_restated", "Above, unless restated"
    ONLY_REPRODUCED = "only_reproduced", "Above only if reproduced"
    BELOW = "below", "Below regardless"


# Reproduced, as rated, restated.
SIDES = {
    (True, True, True): Side.REGARDLESS,
    (False, True, True): Side.THROUGH_THE_CHANGE,
    (False, False, True): Side.HIDDEN,
    (False, True, False): Side.ONLY_AS_RATED,
    (True, False, True): Side.EXCEPT_AS_RATED,
    (True, True, False): Side.EXCEPT_RESTATED,
    (True, False, False): Side.ONLY_REPRODUCED,
    (False, False, False): Side.BELOW,
}


def _weighted_kwh() -> Any:
    return models.DecimalField(max_digits=36, decimal_places=12)


class Peaks(models.Model):
    """Sites are named by the export's codes, since they need not be registered."""

    audit = models.ForeignKey(Audit, models.PROTECT, related_name="+", db_index=False)
    site = models.CharField(max_length=64)
    node = models.CharField(max_length=64, blank=True)
    reproduced_pico_kw = models.BigIntegerField()
    as_rated_pico_kw = models.BigIntegerField()
    restated_pico_kw = models.BigIntegerField()

    class Meta:
        abstract = True


class AuditedDay(Peaks):
    day = models.DateField()
    finding = models.CharField(max_length=16, choices=Verdict)
    meter_points = models.IntegerField()
    reproduced_index = models.SmallIntegerField()
    as_rated_index = models.SmallIntegerField()
    restated_index = models.SmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="audited_once_a_day", fields=["audit", "site", "day"])
        ]
        indexes = [models.Index(name="by_finding", fields=["audit", "finding", "site", "day"])]
        triggers = append_only()

    @property
    def mixed(self) -> bool:
        return self.finding == Verdict.MIXED

    @property
    def reproduced_at(self) -> datetime | None:
        return self._start(self.reproduced_index)

    @property
    def as_rated_at(self) -> datetime | None:
        return self._start(self.as_rated_index)

    @property
    def restated_at(self) -> datetime | None:
        return self._start(self.restated_index)

    def _start(self, index: int) -> datetime | None:
        return None if index < 0 else halfhours.start_of(self.day, index, clock.zone())


class AuditedSite(Peaks):
    """This has a site's highest peaks in the export, and its kWh times their multipliers."""

    side = models.CharField(max_length=24, choices=Side)
    mixed_days = models.IntegerField()
    rerated_days = models.IntegerField()
    reproduced_weighted_kwh = _weighted_kwh()
    as_rated_weighted_kwh = _weighted_kwh()
    restated_weighted_kwh = _weighted_kwh()

    class Meta:
        constraints = [models.UniqueConstraint(name="audited_once", fields=["audit", "site"])]
        indexes = [models.Index(name="by_side", fields=["audit", "side", "site"])]
        triggers = append_only()


class AuditedNode(models.Model):
    audit = models.ForeignKey(Audit, models.PROTECT, related_name="nodes")
    node = models.CharField(max_length=64, blank=True)
    sites = models.IntegerField()
    dependent_sites = models.IntegerField(help_text="Whose side depends on the choice.")
    reproduced_weighted_kwh = _weighted_kwh()
    as_rated_weighted_kwh = _weighted_kwh()
    restated_weighted_kwh = _weighted_kwh()

    class Meta:
        triggers = append_only()

    @property
    def variance_kwh(self) -> Decimal:
        return Decimal(self.as_rated_weighted_kwh - self.reproduced_weighted_kwh)

    @property
    def variance_percent(self) -> Decimal | None:
        if not self.reproduced_weighted_kwh:
            return None
        return Decimal(round(100 * self.variance_kwh / self.reproduced_weighted_kwh, 4))

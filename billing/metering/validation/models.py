from django.db import models

from billing.metering.models import Delivery
from billing.metering.validation.engine import ABSENCES, Mode, Rule
from larkspur.core.engine.halfhours import Days
from larkspur.core.models import User
from larkspur.core.models.fields import citation
from larkspur.core.models.guards import never_deleted
from tariffs.models import MeterPoint, Site

RULE_CHOICES = [(rule.value, rule.label) for rule in Rule]


class RuleSetting(models.Model):
    """How an analyst has set a rule. A rule without a row has its defaults."""

    rule = models.CharField(max_length=16, unique=True)
    mode = models.CharField(max_length=5, choices=[(mode.value, mode.value) for mode in Mode])
    limits = models.JSONField()


class ReadFinding(models.Model):
    """Consecutive days on which a meter point's reads broke one rule."""

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        RESOLVED = "resolved"

    rule = models.CharField(max_length=16)
    meter_point = citation(MeterPoint)
    site = citation(Site, null=True, indexed=True)
    delivery = citation(Delivery, null=True)
    correction = citation(Delivery, null=True)
    first_day = models.DateField()
    last_day = models.DateField()
    holds = models.BooleanField(help_text="While open, it feeds no estimate, notice or invoice.")
    detail = models.TextField()
    raised_at = models.DateTimeField()

    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    closed_at = models.DateTimeField(null=True)
    closed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    reason = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(name="findings_of_meter_point", fields=["meter_point", "last_day"]),
            models.Index(
                name="open_findings", fields=["holds", "id"], condition=models.Q(state="open")
            ),
        ]
        triggers = never_deleted()

    def __str__(self) -> str:
        return f"finding {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/read-findings/{self.pk}/"

    @property
    def days(self) -> Days:
        return Days(self.first_day, self.last_day)

    @property
    def rule_label(self) -> str:
        return Rule(self.rule).label

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def has_reads(self) -> bool:
        """Return whether it is about reads that came, and not about reads that are missing."""
        return self.rule not in ABSENCES


class FlaggedDay(models.Model):
    """The half-hours of one of a finding's days. It is cleared once they are put right."""

    finding = models.ForeignKey(ReadFinding, models.PROTECT, related_name="flagged_days")
    day = models.DateField()
    half_hours = models.BigIntegerField(help_text="A bit per half-hour, the first one lowest.")
    total_micro_kwh = models.BigIntegerField()
    largest_micro_kwh = models.BigIntegerField()
    cleared = models.BooleanField(db_default=False)

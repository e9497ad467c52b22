from django.contrib.postgres.fields import ArrayField
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from larkspur.core.engine.halfhours import Days
from larkspur.core.models import Job, User
from larkspur.core.models.fields import citation
from tariffs.models import Plan, Site

# This stands among the codes of plans for terms that were not saved.
UNSAVED = "(unsaved terms)"


class Comparison(models.Model):
    """Closed days at a snapshot, priced under other plans as they were known at a horizon."""

    plans = ArrayField(models.CharField(max_length=64))
    unsaved = models.JSONField(null=True, help_text="Its charges, calendar and multipliers.")
    first_day = models.DateField()
    last_day = models.DateField()
    site_ids = ArrayField(models.BigIntegerField(), null=True, help_text="Null means all.")
    on_plan = models.ForeignKey(Plan, models.PROTECT, null=True, related_name="+")
    snapshot = models.BigIntegerField()
    horizon = models.BigIntegerField()
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")
    summary = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    started_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    started_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"comparison {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/plan-comparisons/{self.pk}/"

    @property
    def days(self) -> Days:
        return Days(self.first_day, self.last_day)


class ComparedSite(models.Model):
    """One site under one plan. Totals include tax, and are null if a day couldn't be priced."""

    comparison = models.ForeignKey(Comparison, models.CASCADE, related_name="+", db_index=False)
    site = citation(Site)
    plan = models.CharField(max_length=64)
    current_plan = models.CharField(max_length=64, help_text="On its last day of the comparison.")
    cheapest_plan = models.CharField(max_length=64, help_text="Of its own and those compared.")
    days = models.PositiveIntegerField()
    unpriced_days = models.PositiveIntegerField()
    current_subtotal = models.DecimalField(max_digits=24, decimal_places=2)
    current_total = models.DecimalField(max_digits=24, decimal_places=2)
    subtotal = models.DecimalField(max_digits=24, decimal_places=2, null=True)
    total = models.DecimalField(max_digits=24, decimal_places=2, null=True)
    change = models.DecimalField(max_digits=24, decimal_places=2, null=True)
    band = models.SmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="compared_once", fields=["comparison", "site", "plan"])
        ]

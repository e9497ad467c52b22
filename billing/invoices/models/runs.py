from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models

from larkspur.core.engine.wording import counted, written_day
from larkspur.core.models import Job, User
from larkspur.core.models.fields import citation
from tariffs.models import Customer, Site


def money(**options: Any) -> Any:
    return models.DecimalField(max_digits=24, decimal_places=2, **options)


class BillRun(models.Model):
    """Bills the periods that end in a month. Its totals are filled in when its job ends."""

    month = models.DateField(db_index=True)
    dry_run = models.BooleanField()
    sites = ArrayField(models.BigIntegerField(), null=True, help_text="Empty for every site.")
    through = models.DateField(null=True, help_text="If given, only periods that end on this day.")
    statement_customers = ArrayField(
        models.BigIntegerField(), null=True, help_text="Those who wanted statements at its start."
    )
    known_at = models.BigIntegerField(null=True, help_text="The latest assertion at its start.")
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")
    started_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    started_at = models.DateTimeField()
    invoices = models.IntegerField(null=True)
    credit_notes = models.IntegerField(null=True)
    estimated = models.IntegerField(null=True)
    waiting = models.IntegerField(null=True)
    total = money(null=True)

    def __str__(self) -> str:
        what = f"periods to {written_day(self.through)}" if self.through else f"{self.month:%B %Y}"
        where = f", at {counted(len(self.sites), 'site')}" if self.sites else ""
        return f"{'Dry run' if self.dry_run else 'Bill run'} for {what}{where}"

    def get_absolute_url(self) -> str:
        return f"/bill-runs/{self.pk}/"


class DryRunEntry(models.Model):
    """What a dry run would do for one customer. Kept until the month's next run."""

    run = citation(BillRun, indexed=True)
    site = citation(Site)
    customer = citation(Customer)
    total = money(null=True, help_text="Net of any credit note. Empty if it would wait.")
    estimated = models.BooleanField()
    waits_for = models.TextField(blank=True)

from typing import Any

from django.db import models

from larkspur.core.models import Job, User
from larkspur.core.models.fields import citation
from tariffs.models import Customer, Site


def money(**options: Any) -> Any:
    return models.DecimalField(max_digits=24, decimal_places=2, **options)


class BillRun(models.Model):
    """Billing every site for a month. Its totals are filled in when its job ends."""

    month = models.DateField(db_index=True)
    dry_run = models.BooleanField()
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")
    started_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    started_at = models.DateTimeField()
    invoices = models.IntegerField(null=True)
    credit_notes = models.IntegerField(null=True)
    estimated = models.IntegerField(null=True)
    waiting = models.IntegerField(null=True)
    total = money(null=True)

    def __str__(self) -> str:
        return f"{'Dry run' if self.dry_run else 'Bill run'} for {self.month:%B %Y}"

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

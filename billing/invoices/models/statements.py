from django.contrib.postgres.fields import ArrayField
from django.db import models

from billing.invoices.models.runs import BillRun, money
from larkspur.core.models.fields import citation
from larkspur.core.models.guards import append_only
from tariffs.models import Customer


class StatementCustomer(models.Model):
    """A customer who gets one statement from each bill run, in place of an email for each site."""

    customer = models.OneToOneField(Customer, models.PROTECT, primary_key=True, related_name="+")


class Statement(models.Model):
    """The cover for what one bill run issued to one customer. It charges nothing of its own."""

    customer = citation(Customer, indexed=True)
    run = citation(BillRun)
    numbers = ArrayField(models.BigIntegerField(), help_text="Its invoices and credit notes.")
    total = money()
    issued_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="stated_once", fields=["run", "customer"])]
        triggers = append_only()

    def __str__(self) -> str:
        return f"Statement {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/statements/{self.pk}/"

from django.db import models
from django.urls import reverse

from billing.invoices.models import Invoice
from billing.invoices.models.runs import money
from larkspur.core.models import Job, User
from larkspur.core.models.fields import citation
from larkspur.core.models.guards import append_only
from tariffs.models import Customer, Site


class LedgerAccount(models.TextChoices):
    RECEIVABLES = "receivables"
    TAX = "tax"
    REVENUE = "revenue"
    ADJUSTMENTS = "adjustments"
    WRITTEN_OFF = "written_off", "Written off"


class Entry(models.Model):
    """One line of the journal. This is a database view over issued documents, so none is missed.

    A document debits receivables with its total, and credits each of its lines and its tax. It is
    posted on the day of its issue, and names the `month` that it belongs to.
    """

    id = models.BigIntegerField(primary_key=True)
    document = citation(Invoice)
    position = models.IntegerField()
    site = citation(Site)
    issued_at = models.DateTimeField()
    day = models.DateField()
    month = models.DateField()
    account = models.CharField(max_length=16, choices=LedgerAccount)
    code = models.TextField()
    plan = models.TextField()
    charge = models.TextField()
    debit = money()
    credit = money()
    kwh = models.DecimalField(max_digits=36, decimal_places=12)
    correction = models.BooleanField()
    estimated = models.BooleanField()

    class Meta:
        managed = False
        db_table = "books_entry"
        verbose_name_plural = "entries"


class AccountCode(models.Model):
    """The ledger's code for an account, or for one charge in it. The newest that applies wins."""

    account = models.CharField(max_length=16, choices=LedgerAccount)
    charge = models.CharField(max_length=64, blank=True)
    code = models.CharField(max_length=64, blank=True)
    first_day = models.DateField(help_text="The first day that was not closed when it was set.")
    set_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    set_at = models.DateTimeField()

    class Meta:
        triggers = append_only()


class Valuation(models.Model):
    """Unbilled revenue at the end of a day, as a snapshot gives it. Its job writes its rows."""

    day = models.DateField()
    snapshot = models.BigIntegerField()
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")
    total = money(null=True)
    on_open_days = money(null=True)
    estimated_days = models.BigIntegerField(null=True)
    unpriced_days = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return f"valuation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("valuation", args=[self.pk])


class UnbilledAmount(models.Model):
    """What one customer had used at one site and not been invoiced for, before tax."""

    valuation = models.ForeignKey(Valuation, models.PROTECT, related_name="amounts")
    site = citation(Site)
    customer = citation(Customer)
    first_day = models.DateField()
    last_day = models.DateField()
    total = money()
    on_open_days = money()
    estimated_days = models.IntegerField()
    unpriced_days = models.IntegerField()

    class Meta:
        triggers = append_only()


class ClosedMonth(models.Model):
    """An accounting month whose figures, account codes and unbilled revenue are fixed."""

    month = models.DateField(unique=True)
    valuation = models.OneToOneField(Valuation, models.PROTECT, related_name="closed_month")
    closed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    closed_at = models.DateTimeField()

    class Meta:
        triggers = append_only()

    def __str__(self) -> str:
        return f"{self.month:%B %Y}"


class MonthFigure(models.Model):
    """What was posted to one charge of one plan in a closed month. Credits are positive."""

    closed_month = models.ForeignKey(ClosedMonth, models.PROTECT, related_name="figures")
    account = models.CharField(max_length=16, choices=LedgerAccount)
    plan = models.TextField()
    charge = models.TextField()
    amount = money()
    restated = money()
    on_estimates = money()
    energy_kwh = models.DecimalField(max_digits=36, decimal_places=12)

    class Meta:
        triggers = append_only()

from django.db import models
from django.urls import reverse

from billing.invoices.models import Invoice
from billing.invoices.models.runs import money
from larkspur.core.models import Job, User
from larkspur.core.models.fields import citation
from larkspur.core.models.guards import append_only, never_deleted
from tariffs.models import Customer, Site


class LedgerAccount(models.TextChoices):
    RECEIVABLES = "receivables"
    TAX = "tax"
    REVENUE = "revenue"
    ADJUSTMENTS = "adjustments"
    WRITTEN_OFF = "written_off", "Written off"


# What a customer is billed before tax is posted to these.
INCOME = (LedgerAccount.REVENUE, LedgerAccount.ADJUSTMENTS, LedgerAccount.WRITTEN_OFF)


class Posted(models.Model):
    """An amount that is posted on a `day`, and names the `month` that it belongs to.

    `kwh` is what its charge priced. Two charges may price the same energy, so `supplied_kwh` has
    what a document supplied under each plan once, on that plan's first line.
    """

    day = models.DateField()
    month = models.DateField()
    account = models.CharField(max_length=16, choices=LedgerAccount)
    plan = models.TextField()
    charge = models.TextField()
    correction = models.BooleanField()
    estimated = models.BooleanField()
    debit = money()
    credit = money()
    kwh = models.DecimalField(max_digits=36, decimal_places=12)
    supplied_kwh = models.DecimalField(max_digits=36, decimal_places=12)

    KEY = ("day", "month", "account", "plan", "charge", "correction", "estimated")
    SUMS = ("debit", "credit", "kwh", "supplied_kwh")

    class Meta:
        abstract = True


class Entry(Posted):
    """One line of the journal. This is a database view over issued documents, so none is missed.

    A document debits receivables with its total, and credits each of its lines and its tax.
    """

    id = models.BigIntegerField(primary_key=True)
    document = citation(Invoice)
    position = models.IntegerField()
    site = citation(Site)
    customer = citation(Customer)
    first_day = models.DateField()
    last_day = models.DateField()
    code = models.TextField()

    class Meta:
        managed = False
        db_table = "books_entry"
        verbose_name_plural = "entries"


class DayTotal(Posted):
    """The sum of a day's like entries, so that reports need not read every document.

    A trigger on the documents' table adds to it in the statement that issues them.
    """

    first_document = models.BigIntegerField()
    last_document = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_total_each", fields=Posted.KEY)]
        triggers = never_deleted()


class EarlierBillsFrom(models.Model):
    """What `bills_from` was before a change, for a site or else for the installation.

    A trigger writes it, so that unbilled revenue at a past day and snapshot stays what it was.
    """

    site = citation(Site, null=True, indexed=True)
    bills_from = models.DateField(null=True)
    changed_at = models.DateTimeField()
    snapshot = models.BigIntegerField(help_text="The latest when it changed.")

    class Meta:
        triggers = append_only()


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
    opening = models.OneToOneField(
        Valuation,
        models.PROTECT,
        null=True,
        related_name="opened_month",
        help_text="What was unbilled when it began. Only the first month to be closed has one.",
    )
    billed = money(default=0, help_text="Before tax, when it was closed, for `verify`.")
    closed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    closed_at = models.DateTimeField()

    class Meta:
        triggers = append_only()

    def __str__(self) -> str:
        return f"{self.month:%B %Y}"

from django.db import models
from django.urls import reverse

from billing.invoices.engine.bills import Bill, Line, tax_on
from billing.invoices.models import BillRun, Invoice
from billing.invoices.models.runs import money
from larkspur.core.engine.halfhours import Days
from larkspur.core.models import User
from larkspur.core.models.fields import citation
from tariffs.models import Customer, Site


class InvoiceCheck(models.Model):
    """How one rule is set. A rule without a row has its usual settings."""

    class Mode(models.TextChoices):
        OFF = "off"
        WARN = "warn"
        HOLD = "hold"

    rule = models.CharField(max_length=16, primary_key=True)
    mode = models.CharField(max_length=8, choices=Mode)
    limit = money()


class InvoiceReview(models.Model):
    """What the checks found on one invoice. Rows change only under their sites' locks."""

    class State(models.TextChoices):
        ON_HOLD = "on_hold"
        RELEASED = "released"
        WARNED = "warned"
        DRY_RUN = "dry_run"

    site = citation(Site, indexed=True)
    customer = citation(Customer)
    month = models.DateField()
    first_day = models.DateField()
    last_day = models.DateField()
    total = money()
    lines = models.JSONField(default=list, help_text="Kept for one that was put on hold.")
    objections = models.JSONField(help_text="What each rule found, by its name.")
    state = models.CharField(max_length=16, choices=State, db_index=True)
    found_at = models.DateTimeField()
    run = citation(BillRun, null=True, indexed=True)
    invoice = citation(Invoice, null=True)
    released_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    released_at = models.DateTimeField(null=True)
    released_because = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"review {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("invoice-review", args=[self.pk])

    @property
    def days(self) -> Days:
        return Days(self.first_day, self.last_day)

    @property
    def bill(self) -> Bill:
        lines = tuple(map(Line.from_json, self.lines))
        return Bill(lines, tax_on(lines))

    @property
    def found(self) -> str:
        return " ".join(self.objections.values())

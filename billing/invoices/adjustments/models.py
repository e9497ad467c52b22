from datetime import date
from decimal import Decimal

import pgtrigger
from django.db import models
from django.urls import reverse

from billing.invoices.engine.bills import Charge, Line
from billing.invoices.engine.pricing import Account
from billing.invoices.models import Invoice
from billing.invoices.models.runs import money
from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.units import plain
from larkspur.core.models import User
from larkspur.core.models.fields import citation
from larkspur.core.models.guards import append_only, never_deleted
from tariffs.models import Customer, Site

USUAL_APPROVAL_LIMIT = Decimal("500.00")


class Adjustment(models.Model):
    """A fee, or a credit if negative, for a customer at a site: once, or on one day each month."""

    class State(models.TextChoices):
        AWAITING_APPROVAL = "awaiting_approval", "Awaiting approval"
        APPROVED = "approved"
        REJECTED = "rejected"

    site = models.ForeignKey(Site, models.PROTECT, related_name="+")
    customer = models.ForeignKey(Customer, models.PROTECT, related_name="adjustments")
    day = models.DateField()
    monthly = models.BooleanField(default=False)
    last_day = models.DateField(null=True, help_text="A monthly one doesn't recur after this day.")
    amount = money(help_text="Before tax.")
    tax_rate = models.DecimalField(max_digits=7, decimal_places=6)
    description = models.CharField(max_length=200, help_text="What the customer reads.")
    reason = models.TextField()
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField()
    undoes = models.ForeignKey("self", models.PROTECT, null=True, related_name="opposites")

    state = models.CharField(max_length=24, choices=State)
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="undone_once", fields=["undoes"], condition=~models.Q(state="rejected")
            ),
            models.CheckConstraint(
                name="approved_by_another",
                condition=~models.Q(state="approved", decided_by=models.F("author"))
                | models.Q(decided_by=None),
            ),
        ]
        triggers = [
            *never_deleted(),
            pgtrigger.ReadOnly(
                name="as_it_was_entered",
                fields=["site", "customer", "day", "monthly", "amount", "tax_rate", "description"],
            ),
        ]

    def __str__(self) -> str:
        return f"adjustment {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("adjustment", args=[self.pk])

    @property
    def account(self) -> Account:
        return Account(self.site_id, self.customer_id)

    def days_until(self, until: date) -> list[date]:
        """Return the days on which it falls due, up to this one."""
        until = min(until, self.last_day or until)
        months = (until.year - self.day.year) * 12 + until.month - self.day.month
        days = (add_months(self.day, n) for n in range(months + 1 if self.monthly else 1))
        return [day for day in days if day <= until]

    def line(self, day: date) -> Line:
        return Line(
            Charge.ADJUSTMENT,
            day,
            day,
            self.amount,
            tax_rate=plain(self.tax_rate),
            name=self.description,
            adjustment=self.pk,
        )


class BilledAdjustment(models.Model):
    """An adjustment's line on an invoice. It stands until that invoice is credited."""

    adjustment = models.ForeignKey(Adjustment, models.PROTECT, related_name="billed")
    day = models.DateField()
    invoice = citation(Invoice)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="once_an_invoice", fields=["adjustment", "day", "invoice"])
        ]
        triggers = append_only()


class ApprovalLimit(models.Model):
    """The amount above which a second person approves. The latest row applies."""

    amount = money()
    set_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    set_at = models.DateTimeField()

    class Meta:
        triggers = append_only()

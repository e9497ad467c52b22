from decimal import Decimal

from django.db import models
from django.urls import reverse

from billing.invoices.adjustments.models import Adjustment
from billing.invoices.engine.bills import Line
from billing.invoices.models.runs import money
from billing.rating.models import Snapshot
from larkspur.core.engine.halfhours import Days
from larkspur.core.models import User
from larkspur.core.models.guards import never_deleted
from tariffs.models import Customer, Site


class EarlierCorrection(models.Model):
    """What one publication did to a customer's days in a period that another system billed.

    Both sides are Larkspur's own prices, with tax, so the difference is that of the change alone.
    """

    class State(models.TextChoices):
        OPEN = "open"
        ADJUSTED = "adjusted"
        DISMISSED = "dismissed"

    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="+", db_index=False)
    site = models.ForeignKey(Site, models.PROTECT, related_name="+")
    customer = models.ForeignKey(Customer, models.PROTECT, related_name="+")
    first_day = models.DateField()
    last_day = models.DateField()
    total_before = money()
    total_after = money()
    difference = money()
    lines_before = models.JSONField()
    lines_after = models.JSONField()

    state = models.CharField(max_length=9, choices=State, default=State.OPEN, db_index=True)
    adjustments = models.ManyToManyField(Adjustment, related_name="+")
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)
    decided_because = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="corrected_once", fields=["snapshot", "site", "customer", "first_day"]
            )
        ]
        triggers = never_deleted()

    def __str__(self) -> str:
        return f"Correction {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("earlier-correction", args=[self.pk])

    @property
    def days(self) -> Days:
        return Days(self.first_day, self.last_day)

    @property
    def adjustment_ids(self) -> list[int]:
        return sorted(each.pk for each in self.adjustments.all())

    @property
    def before(self) -> list[Line]:
        return [Line.from_json(line) for line in self.lines_before]

    @property
    def after(self) -> list[Line]:
        return [Line.from_json(line) for line in self.lines_after]

    @property
    def by_tax_rate(self) -> dict[Decimal, Decimal]:
        """Return the difference before tax, for each rate of tax under which there is one."""
        sums: dict[Decimal, Decimal] = {}
        for line in [*self.after, *(each.reversed() for each in self.before)]:
            rate = line.tax_rate or Decimal(0)
            sums[rate] = sums.get(rate, 0) + line.amount
        return {rate: amount for rate, amount in sorted(sums.items()) if amount}

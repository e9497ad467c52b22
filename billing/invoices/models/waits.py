from urllib.parse import urlencode

from django.db import models

from larkspur.core.engine.halfhours import Days
from larkspur.core.models import User
from larkspur.core.models.fields import citation
from larkspur.core.models.guards import never_deleted
from tariffs.models import Customer, Site


class Hold(models.Model):
    """Stops anything from being issued for a site, until billing ops release it."""

    site = models.ForeignKey(Site, models.PROTECT, related_name="+")
    reason = models.TextField()
    placed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    placed_at = models.DateTimeField()
    released_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    released_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_hold_a_site", fields=["site"], condition=models.Q(released_at=None)
            )
        ]
        triggers = never_deleted()

    def __str__(self) -> str:
        return f"hold on the invoices of {self.site}"


class UnbilledDays(models.Model):
    """Consecutive days of supply that no invoice covers, in a month whose bills have been run.

    Rows change only under their sites' locks.
    """

    site = citation(Site)
    customer = citation(Customer)
    month = models.DateField()
    first_day = models.DateField()
    last_day = models.DateField()

    class Meta:
        verbose_name_plural = "unbilled days"
        constraints = [
            models.UniqueConstraint(name="unbilled_once", fields=["site", "month", "first_day"])
        ]

    @property
    def days(self) -> Days:
        return Days(self.first_day, self.last_day)

    @property
    def day_count(self) -> int:
        return len(self.days)

    @property
    def site_days_url(self) -> str:
        query = {"site": self.site.code, "first_day": self.first_day, "last_day": self.last_day}
        return f"/site-days/?{urlencode(query)}"


class WaitingInvoice(models.Model):
    """An invoice that was asked for and can't go yet. Rows change only under their sites' locks."""

    class Reason(models.TextChoices):
        HELD = "held", "Put on hold by billing ops"
        FINDING = "finding", "A finding holds its reads"
        UNDECIDED = "undecided", "A manifest is undecided"
        REVIEW = "review", "A check holds it for review"
        UNCLOSED = "unclosed", "Days are not closed"

    site = citation(Site)
    customer = citation(Customer)
    month = models.DateField()
    final = models.BooleanField(help_text="Asked for as a final bill, ahead of any run.")
    reason = models.CharField(max_length=16, choices=Reason)
    detail = models.TextField()
    manifest = models.BigIntegerField(null=True)
    since = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="waits_once", fields=["site", "month", "customer"])
        ]
        indexes = [models.Index(name="waiting_by_month", fields=["month", "id"])]

    @property
    def remedy_url(self) -> str:
        """Return the page on which someone can end the wait."""
        if self.reason == self.Reason.UNDECIDED:
            return f"/manifests/{self.manifest}/" if self.manifest else "/manifests/"
        site = urlencode({"site": self.site.code})
        if self.reason == self.Reason.FINDING:
            return f"/read-findings/?{site}&state=open&holds=true"
        if self.reason == self.Reason.REVIEW:
            return f"/invoice-reviews/?{site}&state=on_hold"
        if self.reason == self.Reason.HELD:
            return f"/invoices/holds/?{site}"
        month = Days.month_of(self.month)
        return f"/site-days/?{site}&first_day={month.first}&last_day={month.last}"

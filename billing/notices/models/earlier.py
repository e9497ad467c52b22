from django.db import models

from larkspur.core.models import User
from tariffs.models import Customer, Plan, Site


class EarlierNotice(models.Model):
    """A notice that the old system sent. It stands in for one of Larkspur's, and moves no site."""

    site = models.ForeignKey(Site, models.PROTECT, related_name="+", db_index=False)
    customer = models.ForeignKey(Customer, models.PROTECT, related_name="+")
    plan = models.ForeignKey(Plan, models.PROTECT, related_name="+", db_index=False)
    sent_on = models.DateField()
    effective_on = models.DateField(null=True)
    reference = models.TextField(blank=True)
    loaded_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    loaded_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="loaded_once", fields=["site", "sent_on"])]

    def __str__(self) -> str:
        return f"The old system's notice of {self.sent_on} for site {self.site}"

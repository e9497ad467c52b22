from django.db import models

from larkspur.core.models import User
from larkspur.core.models.guards import append_only, never_deleted
from tariffs.engine.codes import page_url
from tariffs.engine.timelines import Subject
from tariffs.models.assertions import Asserted, Assertion


class PriceSeries(models.Model):
    """A price for each half-hour, such as a market's wholesale price."""

    code = models.CharField(max_length=64, unique=True)

    class Meta:
        verbose_name_plural = "price series"
        triggers = never_deleted()

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return page_url("price-series", self.code)


class SeriesDay(Asserted):
    """One day of a series. Its 46, 48 or 50 prices are in hundred-millionths for a kWh."""

    SUBJECT = Subject.PLANS
    KEY = ("series_id", "day")

    series = models.ForeignKey(PriceSeries, models.PROTECT, related_name="days")
    day = models.DateField(db_index=True)
    prices = models.TextField(help_text="Whole numbers, with a space between them.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_prices_a_day", fields=["series", "day"])]

    def __str__(self) -> str:
        return f"{self.series} on {self.day}"


class PriceSheet(models.Model):
    """A sheet of prices as it was uploaded, byte for byte."""

    series = models.ForeignKey(PriceSeries, models.PROTECT, related_name="sheets")
    name = models.CharField(max_length=255)
    content = models.BinaryField()
    received_at = models.DateTimeField()
    received_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    assertion = models.OneToOneField(Assertion, models.PROTECT, null=True, related_name="+")

    class Meta:
        triggers = append_only()

    def __str__(self) -> str:
        return self.name

from typing import Self

from django.conf import settings
from django.db import models

from larkspur.core import clock
from larkspur.core.models.fields import citation
from larkspur.core.models.guards import append_only

_TAX_NAMES = dict.fromkeys(("AUD", "NZD", "SGD", "CAD", "INR"), "GST") | dict.fromkeys(
    ("GBP", "EUR", "ZAR"), "VAT"
)


class Logo(models.Model):
    """A logo that documents have shown. Issued ones go on citing it."""

    png = models.BinaryField()

    class Meta:
        triggers = append_only()


class Retailer(models.Model):
    """What documents say of the retailer. Until this one row is saved, the settings stand in."""

    name = models.CharField(max_length=200)
    details = models.TextField(blank=True)
    logo = models.ForeignKey(Logo, models.PROTECT, null=True, related_name="+")
    tax_name = models.CharField(max_length=20)
    payment_days = models.PositiveSmallIntegerField(default=21)
    how_to_pay = models.TextField(blank=True)
    enquiries = models.TextField(blank=True)
    faults = models.TextField(blank=True)
    complaints = models.TextField(blank=True)
    hardship = models.TextField(blank=True)
    message = models.TextField(blank=True)

    class Meta:
        constraints = [models.CheckConstraint(name="one_retailer", condition=models.Q(id=1))]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return "/retailer/"

    @classmethod
    def current(cls) -> Self:
        return cls.objects.first() or cls.from_settings()

    @classmethod
    def from_settings(cls) -> Self:
        return cls(
            id=1,
            name=settings.LARKSPUR_RETAILER_NAME,
            details="\n".join(settings.LARKSPUR_RETAILER_DETAILS),
            tax_name=_TAX_NAMES.get(clock.currency(), "Tax"),
        )

    @property
    def contacts(self) -> list[list[str]]:
        """Return whom to call, each under the reason to call them."""
        reasons = {
            "Your account": self.enquiries,
            "Faults and emergencies": self.faults,
            "Complaints": self.complaints,
            "Trouble paying": self.hardship,
        }
        return [[why, who] for why, who in reasons.items() if who]


class StoredLetterhead(models.Model):
    """The retailer's details as they stood for a time. Many documents share one."""

    details = models.JSONField(help_text="The fields of `letterhead.Letterhead`.")

    class Meta:
        triggers = append_only()


class FrozenDocument(models.Model):
    """All that an issued document shows. Its PDF is drawn from this row alone."""

    pk = models.CompositePrimaryKey("kind", "about_id")
    kind = models.CharField(max_length=16)
    about_id = models.BigIntegerField()
    letterhead = citation(StoredLetterhead)
    layout = models.SmallIntegerField(help_text="A key of `archive.LAYOUTS`.")
    content = models.TextField(help_text="The fields of `content.Content`, as JSON.")

    class Meta:
        triggers = append_only()

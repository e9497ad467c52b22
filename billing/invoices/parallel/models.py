from django.contrib.postgres.fields import ArrayField
from django.db import models

from billing.invoices.engine.bills import Line
from billing.invoices.models.runs import money
from billing.invoices.parallel.engine import CAUSE_LABELS
from larkspur.core.engine.halfhours import Days
from larkspur.core.models import Job, User
from tariffs.models import Site


class ParallelRun(models.Model):
    """A sheet of another system's invoices, compared with Larkspur's figures at one snapshot."""

    file_name = models.CharField(max_length=255)
    first_day = models.DateField()
    last_day = models.DateField()
    first_end = models.DateField(null=True, help_text="The earliest day on which a period ends.")
    snapshot = models.BigIntegerField()
    notes = ArrayField(models.TextField(), default=list, help_text="How the sheet was read.")
    repeats = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")
    started_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    started_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Parallel run {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/parallel-runs/{self.pk}/"

    @property
    def days(self) -> Days:
        return Days(self.first_day, self.last_day)


class ComparedBill(models.Model):
    """One site's period, as the old system billed it and as Larkspur would."""

    class Result(models.TextChoices):
        WAITING = "waiting", "Being priced"
        AGREES = "agrees", "Agrees"
        DIFFERS = "differs", "Differs"
        ONLY_OLD = "only_old", "Old system only"
        ONLY_NEW = "only_new", "Larkspur only"
        NOT_CLOSED = "not_closed", "Days not closed"

    run = models.ForeignKey(ParallelRun, models.PROTECT, related_name="bills", db_index=False)
    site = models.ForeignKey(Site, models.PROTECT, null=True, related_name="+", db_index=False)
    site_code = models.TextField()
    first_day = models.DateField()
    last_day = models.DateField()
    old_invoices = models.TextField(blank=True, help_text="Their numbers, or lines in the sheet.")
    old_total = money(null=True)
    old_tax = money(null=True)
    old_kwh = models.DecimalField(max_digits=24, decimal_places=6, null=True)
    new_total = money(null=True)
    new_tax = money(null=True)
    new_kwh = models.DecimalField(max_digits=24, decimal_places=6, null=True)
    plan = models.TextField(blank=True, help_text="The code of the last one that priced it.")
    new_lines = models.JSONField(default=list)
    result = models.CharField(max_length=10, choices=Result, default=Result.WAITING)
    difference = money(default=0, help_text="Larkspur's total less the old one.")
    size = money(default=0, help_text="The difference without its sign.")
    size_band = models.SmallIntegerField(null=True)
    cause = models.CharField(
        max_length=10, blank=True, choices=[(c.value, label) for c, label in CAUSE_LABELS.items()]
    )
    detail = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(name="compared_by_size", fields=["run", "-size", "id"]),
            models.Index(name="compared_by_site", fields=["run", "site"]),
        ]

    def __str__(self) -> str:
        return f"{self.site_code}, {self.days}"

    def get_absolute_url(self) -> str:
        return f"/parallel-runs/bills/{self.pk}/"

    @property
    def days(self) -> Days:
        return Days(self.first_day, self.last_day)

    @property
    def lines(self) -> list[Line]:
        return [Line.from_json(line) for line in self.new_lines]

from django.db import models

from larkspur.core.models.guards import keeps_its_id, never_deleted
from tariffs.engine.codes import page_url
from tariffs.engine.plan_terms import OLD_FORM_COLUMNS, PlanSteps
from tariffs.engine.timelines import Subject
from tariffs.models.assertions import Stepped
from tariffs.models.calendars import Calendar


class Plan(models.Model):
    code = models.CharField(max_length=64, unique=True)

    class Meta:
        triggers = [*never_deleted(), keeps_its_id()]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return page_url("plans", self.code)


class PlanTerms(Stepped):
    """A plan from its first day until its next terms begin. Prices are before tax.

    It has either `charges`, or the old form's prices and tax rate. `charges_of` reads both.
    """

    SUBJECT = Subject.PLANS
    KEY = ("plan_id", "first_day")
    STEPS = PlanSteps

    plan = models.ForeignKey(Plan, models.PROTECT, related_name="terms")
    first_day = models.DateField()
    calendar = models.ForeignKey(Calendar, models.PROTECT, null=True, related_name="+")
    multiplier_off_peak = models.DecimalField(max_digits=8, decimal_places=6)
    multiplier_shoulder = models.DecimalField(max_digits=8, decimal_places=6)
    multiplier_peak = models.DecimalField(max_digits=8, decimal_places=6)
    multiplier_critical_peak = models.DecimalField(max_digits=8, decimal_places=6)
    price_off_peak = models.DecimalField(max_digits=14, decimal_places=8, null=True)
    price_shoulder = models.DecimalField(max_digits=14, decimal_places=8, null=True)
    price_peak = models.DecimalField(max_digits=14, decimal_places=8, null=True)
    price_critical_peak = models.DecimalField(max_digits=14, decimal_places=8, null=True)
    demand_price = models.DecimalField(max_digits=14, decimal_places=8, null=True)
    daily_charge = models.DecimalField(max_digits=14, decimal_places=8, null=True)
    export_price = models.DecimalField(max_digits=14, decimal_places=8, null=True)
    tax_rate = models.DecimalField(max_digits=7, decimal_places=6, null=True)
    threshold_kw = models.DecimalField(max_digits=12, decimal_places=6, null=True)
    moves_to = models.ForeignKey(Plan, models.PROTECT, null=True, related_name="+")
    export_tax_rate = models.DecimalField(max_digits=7, decimal_places=6, null=True)
    charges = models.TextField(null=True, help_text="A list in JSON.")  # noqa: DJ001
    name = models.TextField(db_default="", help_text="What customers know the plan as.")
    on_offer = models.BooleanField(db_default=False, help_text="Customers may switch to it.")

    class Meta:
        verbose_name_plural = "plan terms"
        constraints = [
            models.UniqueConstraint(name="one_terms_a_day", fields=["plan", "first_day"]),
            models.CheckConstraint(
                name="charges_or_old_form",
                condition=models.Q(
                    *((f"{c}__isnull", True) for c in OLD_FORM_COLUMNS), charges__isnull=False
                )
                | models.Q(
                    *((f"{c}__isnull", False) for c in (*OLD_FORM_COLUMNS, "calendar")),
                    charges__isnull=True,
                ),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.plan} from {self.first_day}"

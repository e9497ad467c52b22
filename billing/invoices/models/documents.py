from functools import cached_property

from django.db import models
from django.db.models import Exists, F, OuterRef, Q

from billing.invoices.engine.bills import NOT_OF_THE_PLAN, Bill, Line
from billing.invoices.engine.pricing import Account
from billing.invoices.models.runs import BillRun, money
from larkspur.core.engine.halfhours import Days
from larkspur.core.models.fields import citation
from larkspur.core.models.guards import append_only
from tariffs.models import Customer, Site


class InvoiceQuerySet(models.QuerySet["Invoice"]):
    def with_credited(self) -> "InvoiceQuerySet":
        notes = Invoice.objects.filter(kind=Invoice.Kind.CREDIT_NOTE, replaces=OuterRef("pk"))
        return self.annotate(credited=Exists(notes))


class Invoice(models.Model):
    """An issued invoice or credit note. The two share one series of numbers, without a gap."""

    class Kind(models.TextChoices):
        INVOICE = "invoice", "Invoice"
        CREDIT_NOTE = "credit_note", "Credit note"

    number = models.BigIntegerField(primary_key=True)
    kind = models.CharField(max_length=16, choices=Kind)
    site = citation(Site)
    customer = citation(Customer, indexed=True)
    month = models.DateField(help_text="The month in which its billing period ends.")
    period = models.TextField(db_default="", help_text="Its days, unless it is the calendar month.")
    version = models.IntegerField(help_text="From 1. A credit note has that of what it credits.")
    first_day = models.DateField()
    last_day = models.DateField()
    final = models.BooleanField()
    adjustments_only = models.BooleanField(
        default=False, db_default=False, help_text="It has fees or credits, and no days of supply."
    )
    replaces = citation("self", null=True, indexed=True)
    run = citation(BillRun, null=True, indexed=True)
    snapshot = models.BigIntegerField()
    issued_at = models.DateTimeField()
    due_on = models.DateField(
        null=True, help_text="Null on a credit note, and on what release 1.0.0 issued."
    )
    recipient_name = models.TextField()
    recipient_email = models.TextField(blank=True)
    recipient_address = models.TextField(blank=True)
    lines = models.JSONField()
    covers = models.JSONField(
        null=True, help_text="The days of each price period, unless daily charges give them."
    )
    energy = models.JSONField(null=True, help_text="Millionths of a kWh imported, by plan.")
    estimated_intervals = models.IntegerField()
    subtotal = money()
    tax = money()
    total = money()
    written_off = money()

    objects = InvoiceQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="billed_once",
                fields=["site", "month", "customer", "version", "kind", "adjustments_only"],
            ),
            models.CheckConstraint(name="adds_up", condition=Q(total=F("subtotal") + F("tax"))),
            models.CheckConstraint(
                name="credits_something", condition=Q(kind="invoice") | Q(replaces__isnull=False)
            ),
        ]
        indexes = [
            models.Index(name="invoices_by_month", fields=["month", "number"]),
            models.Index(name="invoices_by_total", fields=["total"]),
            models.Index(name="credit_notes", fields=["number"], condition=Q(kind="credit_note")),
            models.Index(
                name="estimated_invoices", fields=["number"], condition=Q(estimated_intervals__gt=0)
            ),
            models.Index(
                name="invoices_by_post", fields=["number"], condition=Q(recipient_email="")
            ),
        ]
        triggers = append_only()

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.number}"

    def get_absolute_url(self) -> str:
        return f"/invoices/{self.number}/"

    @property
    def account(self) -> Account:
        return Account(self.site_id, self.customer_id)

    @property
    def days(self) -> Days:
        return Days(self.first_day, self.last_day)

    @property
    def is_credit_note(self) -> bool:
        return self.kind == self.Kind.CREDIT_NOTE

    @property
    def corrects(self) -> "Invoice | None":
        """Return the same customer's invoice that this one replaces, if there is one."""
        earlier = None if self.is_credit_note else self.replaces
        return earlier if earlier and earlier.customer_id == self.customer_id else None

    @property
    def estimated(self) -> bool:
        return self.estimated_intervals > 0

    @property
    def states(self) -> list[str]:
        """Return the words for its badges. The document must come from `with_credited`."""
        if self.is_credit_note:
            return ["issued"]
        more = {"estimated": self.estimated, "final": self.final}
        standing = "credited" if vars(self)["credited"] else "issued"
        return [standing, *(state for state, holds in more.items() if holds)]

    @property
    def has_lines_of_its_own(self) -> bool:
        """Say whether it has an adjustment or a write-off, which come after the plan's charges."""
        return bool(self.lines) and self.lines[-1]["kind"] in NOT_OF_THE_PLAN

    def is_outdated_by(self, due: Bill) -> bool:
        """Say whether its charges differ from these. Another sum settles that without its lines."""
        is_other_sum = due.subtotal != self.subtotal and not self.has_lines_of_its_own
        return is_other_sum or due.differs_from(self.bill)

    @cached_property
    def bill(self) -> Bill:
        lines = tuple(map(Line.from_json, self.lines))
        covers = tuple(map(Days.parse, self.covers or ()))
        energy = tuple((self.energy or {}).items())
        return Bill(lines, self.tax, self.estimated_intervals, self.written_off, covers, energy)

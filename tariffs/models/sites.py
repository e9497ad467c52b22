from datetime import datetime

import pgtrigger
from django.db import models

from larkspur.core import clock
from larkspur.core.models.guards import append_only, keeps_its_id, never_deleted
from tariffs.engine.charges import GENERAL
from tariffs.engine.codes import page_url
from tariffs.engine.contracts import ContractSteps
from tariffs.engine.cycles import cycle_in_words
from tariffs.engine.timelines import Subject
from tariffs.models.assertions import Assertion, Stepped
from tariffs.models.guards import History, guarded_key
from tariffs.models.plans import Plan


class Site(models.Model):
    code = models.CharField(max_length=64, unique=True)
    registered = models.BooleanField(db_default=False, help_text="First met in a file of reads.")
    address = models.TextField(db_default="", help_text="Where it is supplied.")
    bills_from = models.DateField(null=True, help_text="Earlier days were billed elsewhere.")

    class Meta:
        triggers = [*never_deleted(), keeps_its_id()]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return page_url("sites", self.code)


class Node(models.Model):
    code = models.CharField(max_length=64, unique=True)

    class Meta:
        triggers = [*never_deleted(), keeps_its_id()]

    def __str__(self) -> str:
        return self.code


class Register(models.Model):
    """What a meter point measures for billing, such as a controlled load. `general` has no row."""

    code = models.CharField(max_length=64, unique=True)

    class Meta:
        triggers = [*never_deleted(), keeps_its_id()]

    def __str__(self) -> str:
        return self.code


class MeterPoint(models.Model):
    class Direction(models.TextChoices):
        IMPORT = "import"
        EXPORT = "export"

    code = models.CharField(max_length=64, unique=True)
    direction = models.CharField(max_length=6, choices=Direction)

    class Meta:
        triggers = [
            *never_deleted(),
            keeps_its_id(),
            pgtrigger.Trigger(
                name="fixed",
                when=pgtrigger.Before,
                operation=pgtrigger.Update,
                condition=pgtrigger.AnyChange("direction"),
                func="""
                    IF NOT EXISTS (
                        SELECT FROM tariffs_directioncorrection
                        WHERE meter_point_id = OLD.id AND was = OLD.direction
                        AND assertion_id > (SELECT max(number) FROM tariffs_assertion)
                    ) THEN
                        RAISE EXCEPTION 'Cannot update a direction without an assertion';
                    END IF;
                    RETURN NEW;
                """,
            ),
        ]

    def __str__(self) -> str:
        return self.code


class DirectionCorrection(models.Model):
    """Keeps the direction that a meter point had under the horizons before an assertion."""

    meter_point = models.ForeignKey(MeterPoint, models.PROTECT, related_name="corrections")
    assertion = models.ForeignKey(Assertion, models.PROTECT, related_name="+")
    was = models.CharField(max_length=6, choices=MeterPoint.Direction)

    class Meta:
        triggers = append_only()

    def __str__(self) -> str:
        return f"Meter point {self.meter_point}: direction from {self.was} to {self.became}"

    @property
    def became(self) -> str:
        return next(direction for direction in MeterPoint.Direction.values if direction != self.was)


class Customer(models.Model):
    """Contact details are ordinary data with a history, outside every horizon."""

    code = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=200)
    email = models.EmailField(blank=True)
    address = models.TextField(blank=True)
    history = History(history_change_reason_field=models.TextField(null=True), no_db_index=["code"])

    class Meta:
        triggers = [
            pgtrigger.Protect(name="never_deleted", operation=pgtrigger.Delete),
            keeps_its_id(),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return page_url("customers", self.code)

    @property
    def _history_date(self) -> datetime:
        return clock.now()


class Contract(Stepped):
    """Puts a site and its customer on a plan. One without a plan ends supply."""

    SUBJECT = Subject.CONTRACTS
    KEY = ("site_id", "first_day")
    STEPS = ContractSteps

    site = guarded_key(Site, "contracts", indexed=False)
    first_day = models.DateField()
    plan = guarded_key(Plan, "contracts", null=True)
    customer = guarded_key(Customer, "contracts", null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_contract_a_day", fields=["site", "first_day"])
        ]

    def __str__(self) -> str:
        return f"contract of {self.site} from {self.first_day}"


class Placement(Stepped):
    """A site's market node. It stands apart from the contract, so that a move splits no invoice."""

    SUBJECT = Subject.CONTRACTS
    KEY = ("site_id", "first_day")

    site = guarded_key(Site, "placements", indexed=False)
    first_day = models.DateField()
    node = guarded_key(Node, "placements")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_node_a_day", fields=["site", "first_day"])]

    def __str__(self) -> str:
        return f"{self.site} at {self.node} from {self.first_day}"


class BillingCycle(Stepped):
    """How a site's days fall into billing periods. Before its first, they go by calendar month."""

    SUBJECT = Subject.CONTRACTS
    KEY = ("site_id", "first_day")

    site = guarded_key(Site, "billing_cycles", indexed=False)
    first_day = models.DateField()
    months = models.SmallIntegerField()
    starts_on = models.DateField(help_text="The first day of any one period.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_cycle_a_day", fields=["site", "first_day"])
        ]

    def __str__(self) -> str:
        return cycle_in_words(self.months, self.starts_on)


class Link(Stepped):
    """Counts a meter point towards a site. One without a site takes it out of use."""

    SUBJECT = Subject.CONTRACTS
    KEY = ("meter_point_id", "first_day")

    meter_point = guarded_key(MeterPoint, "links", indexed=False)
    first_day = models.DateField()
    site = guarded_key(Site, "links", null=True)
    register = guarded_key(Register, "+", null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_site_a_day", fields=["meter_point", "first_day"])
        ]

    def __str__(self) -> str:
        return f"link of {self.meter_point} from {self.first_day}"

    @property
    def register_name(self) -> str:
        return self.register.code if self.register else GENERAL

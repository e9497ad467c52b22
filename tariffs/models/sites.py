from django.db import models
from simple_history.models import HistoricalRecords

from tariffs.models.assertions import Asserted
from tariffs.models.plans import Plan


class Site(models.Model):
    code = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return self.code


class Node(models.Model):
    code = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return self.code


class MeterPoint(models.Model):
    class Direction(models.TextChoices):
        IMPORT = "import"
        EXPORT = "export"

    code = models.CharField(max_length=64, unique=True)
    direction = models.CharField(max_length=6, choices=Direction)

    def __str__(self) -> str:
        return self.code


class Customer(models.Model):
    """Contact details are ordinary data with a history, outside every horizon."""

    code = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=200)
    email = models.EmailField(blank=True)
    address = models.TextField(blank=True)
    history = HistoricalRecords()

    def __str__(self) -> str:
        return self.name


class Contract(Asserted):
    """Puts a site and its customer on a plan. One without a plan ends supply."""

    site = models.ForeignKey(Site, models.PROTECT, related_name="contracts")
    first_day = models.DateField()
    plan = models.ForeignKey(Plan, models.PROTECT, null=True, related_name="contracts")
    customer = models.ForeignKey(Customer, models.PROTECT, null=True, related_name="contracts")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_contract_a_day", fields=["site", "first_day"])
        ]

    def __str__(self) -> str:
        return f"contract of {self.site} from {self.first_day}"


class Placement(Asserted):
    """A site's market node. It stands apart from the contract, so that a move splits no invoice."""

    site = models.ForeignKey(Site, models.PROTECT, related_name="placements")
    first_day = models.DateField()
    node = models.ForeignKey(Node, models.PROTECT, related_name="placements")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_node_a_day", fields=["site", "first_day"])]

    def __str__(self) -> str:
        return f"{self.site} at {self.node} from {self.first_day}"


class Link(Asserted):
    """Counts a meter point towards a site. One without a site takes it out of use."""

    meter_point = models.ForeignKey(MeterPoint, models.PROTECT, related_name="links")
    first_day = models.DateField()
    site = models.ForeignKey(Site, models.PROTECT, null=True, related_name="links")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_site_a_day", fields=["meter_point", "first_day"])
        ]

    def __str__(self) -> str:
        return f"link of {self.meter_point} from {self.first_day}"

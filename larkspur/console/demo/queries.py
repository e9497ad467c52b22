"""What a guide to the demo needs to know."""

from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlencode

from django.urls import reverse

from billing.metering.models import Delivery
from larkspur.console.demo import incident
from larkspur.console.demo.population import site_codes
from larkspur.console.demo.tariff import FLEX
from larkspur.core import clock
from tariffs.models import Assertion, Site


@dataclass(frozen=True)
class Demo:
    """`backlog` holds the parked reads. The horizons are from before the flex day, and with it."""

    backlog: Delivery
    original_horizon: int
    current_horizon: int

    @property
    def export_url(self) -> str:
        return reverse("demo-export")

    @property
    def audit_url(self) -> str:
        """Return the form, filled in but for the file."""
        horizons = {
            "original_horizon": self.original_horizon,
            "current_horizon": self.current_horizon,
        }
        return f"{reverse('audit-add')}?{urlencode({'plan': FLEX, **horizons})}"


def demo() -> Demo | None:
    """Return the demo, if this is a sandbox in which the incident has been played to its end."""
    backlogs = Delivery.objects.filter(source__code=incident.SOURCE, reference=incident.BACKLOG)
    if (
        not clock.is_sandbox()
        or clock.today() < incident.DECISION
        or not (backlog := backlogs.first())
    ):
        return None
    edited_at = datetime.combine(incident.CALENDAR_EDITED, incident.OFFICE_OPENS)
    edit = Assertion.objects.filter(asserted_at=edited_at).order_by("number").first()
    return Demo(backlog, edit.number - 1, edit.number) if edit else None


def population_size() -> int:
    return Site.objects.filter(code__in=site_codes()).count()

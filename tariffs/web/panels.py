"""What the console shows of reference data. It stands above `queries`, since it tells history."""

from typing import Any

from django.db.models import Exists, OuterRef, Q

from larkspur.core import clock
from tariffs import queries
from tariffs.models import BillingCycle, Contract, Link, Placement, Site
from tariffs.queries import effective, history, horizons


def site_panel(site: Site) -> dict[str, Any]:
    """Return the context of `tariffs/_site.html` and `tariffs/_site_today.html`."""
    links = (
        effective.with_last_day(Link).filter(site=site).select_related("meter_point", "register")
    )
    placements = effective.with_last_day(Placement).filter(site=site).select_related("node")
    reference = {
        "today": queries.site_on(site, clock.today(), horizons.latest()),
        "contracts": queries.contracts().filter(site=site).reverse(),
        "links": links.order_by("meter_point__code", "first_day"),
        "cycles": site.billing_cycles.order_by("-first_day"),
        "was_monthly": _began_before_its_cycles(site),
        "placements": placements.reverse(),
    }
    return {"site": site, "reference": reference}


def site_timeline(site: Site, limit: int = 20) -> list[history.Entry]:
    """Return the assertions about a site's contracts, node and meter points, newest first."""
    own = Q(site_id=site.pk)
    return history.entries(
        {Contract: own, Placement: own, BillingCycle: own, Link: queries.ever_linked_to(site)},
        limit,
    )


def _began_before_its_cycles(site: Site) -> bool:
    has_a_cycle = Exists(site.billing_cycles.filter(first_day__lte=OuterRef("first_day")))
    return site.contracts.filter(~has_a_cycle).exists()

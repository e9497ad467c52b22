"""What the console shows of a site: the days on which it differs from what was settled."""

from typing import Any

from billing.market import queries
from tariffs.models import Site

MOST_SHOWN = 10


def site_panel(site: Site) -> dict[str, Any]:
    """Return the context of `market/_site.html`."""
    differences = queries.DIFFERING_SITES.filter(site=site).order_by("-day")
    return {"market_differences": list(differences[:MOST_SHOWN])}

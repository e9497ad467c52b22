"""What the console shows of a site: its invoices, and what holds them up."""

from typing import Any

from billing.invoices.models import Invoice
from billing.invoices.queries import lists
from tariffs.models import Site

MOST_SHOWN = 4


def site_panel(site: Site) -> dict[str, Any]:
    """Return the context of `invoices/_site.html`."""
    billing = {
        "documents": site_timeline(site, MOST_SHOWN),
        "waiting": list(lists.waiting().filter(site=site)),
        "hold": lists.active_holds().filter(site=site).first(),
    }
    return {"site": site, "billing": billing}


def site_timeline(site: Site, limit: int) -> list[Invoice]:
    """Return the site's latest documents, newest first. Each happened at its `issued_at`."""
    return list(lists.invoices().filter(site=site)[:limit])

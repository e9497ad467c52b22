"""The side navigation."""

from typing import Any

from django.http import HttpRequest

from larkspur.core.web.layout import Item, layout

MENU = {
    "": [
        Item("Home", "home", "home"),
    ],
    "Customers": [
        # Sites, customers, invoices, notices
    ],
    "Metering": [
        # Deliveries, sources, parked reads, site-days
    ],
    "Settlement": [
        # Manifests, market, audits
    ],
    "Tariffs": [
        # Calendars, plans, assertions
    ],
    "System": [
        Item("Jobs", "jobs", "list-check"),
        Item("Activity", "activity", "history"),
        Item("Users", "users", "users"),
        Item("Tokens", "tokens", "key"),
    ],
}


def context(request: HttpRequest) -> dict[str, Any]:
    return layout(request, MENU)

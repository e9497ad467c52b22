"""The side navigation."""

from typing import Any

from django.http import HttpRequest

from larkspur.console.demo import people
from larkspur.core.web.layout import Item, layout

MENU = {
    "": [
        Item("Home", "home", "home"),
    ],
    "Customers": [
        Item("Sites", "sites", "building"),
        Item("Customers", "customers", "users"),
        Item("Invoices", "invoices", "file-invoice"),
        Item("Bill runs", "bill-runs", "coin"),
    ],
    "Notices": [
        Item("Eligibility", "eligibility-runs", "gauge"),
        Item("Notices", "notices", "bell"),
        Item("Retractions", "retractions", "arrow-back-up"),
        Item("Notice errors", "notice-errors", "flag"),
    ],
    "Metering": [
        Item("Deliveries", "deliveries", "upload"),
        Item("Sources", "sources", "plug"),
        Item("Parked reads", "parked", "hourglass"),
        Item("Site-days", "site-days", "chart-bar"),
        Item("Streams", "streams", "inbox"),
    ],
    "Settlement": [
        Item("Manifests", "manifests", "signature"),
        Item("Authorisations", "authorisations", "shield-lock"),
        Item("Market", "market", "send"),
        Item("Reconciliation", "reconciliation", "scale"),
        Item("Audits", "audits", "file-search"),
    ],
    "Tariffs": [
        Item("Calendars", "calendars", "calendar"),
        Item("Plans", "plans", "tag"),
        Item("Assertions", "assertions", "history"),
    ],
    "System": [
        Item("Schedule", "schedule", "calendar-time"),
        Item("Jobs", "jobs", "list-check"),
        Item("Outbox", "outbox", "mail"),
        Item("Verifications", "verifications", "clipboard-check"),
        Item("Activity", "activity", "history"),
        Item("Users", "users", "users"),
        Item("Tokens", "tokens", "key"),
    ],
}


def context(request: HttpRequest) -> dict[str, Any]:
    return layout(request, MENU) | {"demo_users": lambda: people.offered(request)}

"""The side menu, and what else every page's frame shows."""

from typing import Any

from django.http import HttpRequest

from larkspur.console.demo import guide, people
from larkspur.core.roles import Role
from larkspur.core.web.layout import Item, layout

TARIFF, ANALYST, BILLING, LEAD = Role.TARIFF, Role.ANALYST, Role.BILLING_OPS, Role.BILLING_LEAD
AUDITOR, ADMIN = Role.AUDITOR, Role.ADMIN

MENU = {
    "": [
        Item("Home", "home", "home", list(Role)),
    ],
    "Customers": [
        Item("Sites", "sites", "building", [TARIFF, ANALYST, BILLING]),
        Item("Customers", "customers", "users", [BILLING]),
        Item("Invoices", "invoices", "file-invoice", [BILLING, AUDITOR]),
        Item("Bill runs", "bill-runs", "coin", [BILLING]),
        Item("Adjustments", "adjustments", "edit", [BILLING]),
        Item("Invoice reviews", "invoice-reviews", "clipboard-check", [BILLING]),
        Item("Letters", "letters", "mail", [BILLING]),
    ],
    "Books": [
        Item("Revenue", "revenue", "chart-bar", [LEAD]),
        Item("Journal", "journal", "scale", [LEAD, AUDITOR]),
    ],
    "Notices": [
        Item("Eligibility", "eligibility-runs", "gauge", [BILLING]),
        Item("Notices", "notices", "bell", [BILLING]),
        Item("Retractions", "retractions", "arrow-back-up", [LEAD]),
        Item("Notice errors", "notice-errors", "flag", [AUDITOR]),
    ],
    "Metering": [
        Item("Deliveries", "deliveries", "upload", [ANALYST]),
        Item("Sources", "sources", "plug"),
        Item("Parked reads", "parked", "hourglass", [ANALYST]),
        Item("Findings", "read-findings", "alert-triangle", [ANALYST]),
        Item("Site-days", "site-days", "chart-bar", [ANALYST]),
        Item("Streams", "streams", "inbox"),
    ],
    "Settlement": [
        Item("Manifests", "manifests", "signature", [ANALYST, LEAD, AUDITOR]),
        Item("Authorisations", "authorisations", "shield-lock", [LEAD]),
        Item("Market", "market", "send", [ANALYST]),
        Item("Reconciliation", "reconciliation", "scale", [ANALYST]),
        Item("Audits", "audits", "file-search", [AUDITOR]),
    ],
    "Tariffs": [
        Item("Calendars", "calendars", "calendar", [TARIFF]),
        Item("Plans", "plans", "tag", [TARIFF]),
        Item("Price series", "price-series", "chart-bar"),
        Item("Compare plans", "plan-comparisons", "git-compare", [TARIFF]),
        Item("Assertions", "assertions", "history", [TARIFF, AUDITOR]),
    ],
    "Switching": [
        Item("Parallel runs", "parallel-runs", "git-compare"),
        Item("Earlier corrections", "earlier-corrections", "history"),
        Item("Earlier notices", "earlier-notices", "bell"),
    ],
    "System": [
        Item("Schedule", "schedule", "calendar-time", [ADMIN]),
        Item("Jobs", "jobs", "list-check", [ADMIN]),
        Item("Outbox", "outbox", "mail", [BILLING, ADMIN]),
        Item("Events", "events", "history"),
        Item("Webhooks", "webhooks", "send", [ADMIN]),
        Item("Verifications", "verifications", "clipboard-check", [AUDITOR]),
        Item("Activity", "activity", "history", [AUDITOR, ADMIN]),
        Item("Retailer", "retailer", "building-store", [ADMIN]),
        Item("Users", "users", "users", [ADMIN]),
        Item("Tokens", "tokens", "key", [ADMIN]),
    ],
}


def context(request: HttpRequest) -> dict[str, Any]:
    return layout(request, MENU) | {
        "demo_users": lambda: people.offered(request),
        "demo_chapter": lambda: guide.followed_chapter(request),
    }

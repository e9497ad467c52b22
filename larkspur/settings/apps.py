"""The apps, and who hears of what happens in a lower layer."""

INSTALLED_APPS = [
    "larkspur.core",
    "larkspur.core.accounts",
    "larkspur.core.documents",
    "larkspur.core.outbox",
    "tariffs",
    "billing.metering",
    "billing.metering.streams",
    "billing.rating",
    "billing.invoices",
    "billing.market",
    "billing.notices",
    "replays",
    "replays.audits",
    "larkspur.console",
    "larkspur.console.schedule",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django_filters",
    "django_htmx",
    "django_tables2",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
    "pgtrigger",
    "simple_history",
]

SUBSCRIBERS: dict[str, list[str]] = {
    "delivery_received": ["rating.intake"],
    "assertion_made": [
        "replays.follow_assertion",
        "rating.take_up",
        "invoices.follow_assertion",
        "notices.follow_assertion",
    ],
    "snapshot_published": [
        "rating.retry_blocked",
        "rating.take_up",
        "invoices.follow",
        "market.follow",
        "notices.follow",
    ],
    "scope_decided": ["invoices.resume"],
    "reads_releasable": ["replays.apply_authorisations"],
    "manifest_drafted": ["replays.apply_authorisations"],
    "signatures_wanted": ["reminders.signatures"],
    "mail_accepted": ["notices.mark_sent"],
}

# Forms for reference data show what a change will touch, which only the rating layer knows.
TOUCH_REPORTER = "billing.rating.queries.change_impact.report"

AUTH_USER_MODEL = "core.User"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

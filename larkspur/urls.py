"""Every route. An app's `urls` has `urlpatterns` for pages and `api_urlpatterns` for the API."""

from importlib import import_module

from django.urls import include, path

from larkspur.core.web import errors

APPS = [
    "larkspur.core.urls",
    "larkspur.core.events.urls",
    "larkspur.core.accounts.urls",
    "larkspur.core.outbox.urls",
    "larkspur.core.documents.urls",
    "tariffs.urls",
    "billing.metering.urls",
    "billing.metering.validation.urls",
    "billing.rating.urls",
    "replays.urls",
    "billing.market.urls",
    "billing.metering.streams.urls",
    "replays.audits.urls",
    "billing.notices.urls",
    "larkspur.console.demo.urls",
    "billing.invoices.urls",
    "billing.invoices.comparisons.urls",
    "billing.invoices.books.urls",
    "billing.invoices.adjustments.urls",
    "billing.invoices.review.urls",
    "billing.invoices.parallel.urls",
    "billing.invoices.cutover.urls",
    "larkspur.console.urls",
    "larkspur.console.schedule.urls",
]

_api = [route for app in APPS for route in import_module(app).api_urlpatterns]

urlpatterns = [
    path("api/v1/", include((_api, "api"))),
    *(path("", include(app)) for app in APPS),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler429 = errors.too_many_attempts
handler500 = errors.server_error

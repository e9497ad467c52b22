from django.apps import AppConfig


class AdjustmentsConfig(AppConfig):
    name = "billing.invoices.adjustments"
    label = "adjustments"

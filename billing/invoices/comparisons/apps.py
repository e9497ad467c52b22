from django.apps import AppConfig


class ComparisonsConfig(AppConfig):
    name = "billing.invoices.comparisons"
    label = "comparisons"

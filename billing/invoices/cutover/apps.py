from django.apps import AppConfig


class CutoverConfig(AppConfig):
    name = "billing.invoices.cutover"
    label = "cutover"

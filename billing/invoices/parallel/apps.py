from django.apps import AppConfig


class ParallelConfig(AppConfig):
    name = "billing.invoices.parallel"
    label = "parallel"

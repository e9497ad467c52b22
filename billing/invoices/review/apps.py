from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "billing.invoices.review"
    label = "review"

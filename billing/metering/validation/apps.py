from django.apps import AppConfig


class ValidationConfig(AppConfig):
    name = "billing.metering.validation"
    label = "validation"

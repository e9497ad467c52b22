from django.apps import AppConfig


class OutboxConfig(AppConfig):
    name = "larkspur.core.outbox"
    label = "outbox"

from importlib import import_module

from django.apps import AppConfig


class ConsoleConfig(AppConfig):
    name = "larkspur.console"

    def ready(self) -> None:
        import_module("larkspur.celery")

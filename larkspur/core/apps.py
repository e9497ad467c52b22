from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CoreConfig(AppConfig):
    name = "larkspur.core"
    label = "core"

    def ready(self) -> None:
        # Jobs are started by name across layers, so every process must know every kind.
        autodiscover_modules("tasks")

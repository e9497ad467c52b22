from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.utils.module_loading import autodiscover_modules


class CoreConfig(AppConfig):
    name = "larkspur.core"
    label = "core"

    def ready(self) -> None:
        # Jobs are started by name across layers, so every process must know every kind.
        autodiscover_modules("tasks")
        connection_created.connect(_ignore_no_triggers)


def _ignore_no_triggers(connection: Any, **_: Any) -> None:
    """Each of pgtrigger's triggers reads this setting, and catches the error if it is missing.

    PostgreSQL walks all pending triggers on each such error, so a large commit took quadratic time.
    """
    connection.connection.execute("SET pgtrigger.ignore = '{}'")

"""The Celery application. `larkspur.console` loads it, so every process sends through it."""

import gc
import os
from typing import Any

from celery import Celery, signals
from django.db import close_old_connections

from larkspur.console.monitoring.worker_heartbeat import Pulse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "larkspur.settings")

app = Celery("larkspur")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.steps["consumer"].add(Pulse)
# The current app is otherwise per thread, and the web server's threads would get a blank one.
app.set_default()


@signals.setup_logging.connect
def keep_djangos_logging(**arguments: Any) -> None:
    """Celery leaves logging alone when this signal has a receiver."""


@signals.worker_process_init.connect
def set_the_code_aside(**arguments: Any) -> None:
    """Spare the garbage collector from searching all that was imported, batch after batch."""
    gc.freeze()


@signals.task_prerun.connect
def check_the_connection(**arguments: Any) -> None:
    """Replace a connection that is broken or too old, as Django does before a request."""
    close_old_connections()

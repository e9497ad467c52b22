"""The Celery application. `larkspur.console` loads it, so every process sends through it."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "larkspur.settings")

app = Celery("larkspur")
app.config_from_object("django.conf:settings", namespace="CELERY")
# The current app is otherwise per thread, and the web server's threads would get a blank one.
app.set_default()

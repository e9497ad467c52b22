"""Imports all that a worker or the web server needs, for the process that `forks` copies."""

import gc
from importlib import import_module

import django
from django.conf import settings
from django.urls import reverse

MODULES = ["celery.bin.celery", "celery.apps.worker", "gunicorn.app.wsgiapp", "larkspur.wsgi"]

django.setup()
for module in [*MODULES, *settings.CELERY_IMPORTS, __package__ + ".forks"]:
    import_module(module)
reverse("home")  # This compiles every address.
gc.freeze()

"""Django's settings, split by subject. docs/operations.md lists the environment variables."""

import django_stubs_ext

from larkspur.settings import web
from larkspur.settings.apps import *
from larkspur.settings.business import *
from larkspur.settings.logs import *
from larkspur.settings.mail import *
from larkspur.settings.security import *
from larkspur.settings.servers import *
from larkspur.settings.web import *

MIDDLEWARE = [
    "larkspur.console.monitoring.logs.plain_addresses",
    "larkspur.console.monitoring.health.probes",
    "larkspur.console.monitoring.logs.request_ids",
    *web.MIDDLEWARE,
]

django_stubs_ext.monkeypatch()

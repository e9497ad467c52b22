"""The web application."""

import os

from django.core.wsgi import get_wsgi_application

from larkspur.core.api.chunks import reading_chunks

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "larkspur.settings")

application = reading_chunks(get_wsgi_application())

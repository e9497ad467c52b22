"""Pages and the REST API."""

ROOT_URLCONF = "larkspur.urls"
STATIC_URL = "/static/"

"""Who writes to customers, and the server that the outbox hands email to."""

from larkspur.settings.environment import env

LARKSPUR_RETAILER_NAME = env.str("LARKSPUR_RETAILER_NAME", "Larkspur Energy")
LARKSPUR_RETAILER_DETAILS = [
    line.strip() for line in env.str("LARKSPUR_RETAILER_DETAILS", "").split("|") if line.strip()
]
DEFAULT_FROM_EMAIL = env.str("LARKSPUR_MAIL_FROM", "larkspur@localhost")

_url = env.str("EMAIL_URL", "")
_server = env.email_url_config(_url or "dummymail://")

HAS_MAIL_SERVER = bool(_url)
EMAIL_BACKEND = _server["EMAIL_BACKEND"]
EMAIL_HOST = _server["EMAIL_HOST"] or ""
EMAIL_USE_TLS = _server.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _server.get("EMAIL_USE_SSL", False)
EMAIL_PORT = _server["EMAIL_PORT"] or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_HOST_USER = _server["EMAIL_HOST_USER"] or ""
EMAIL_HOST_PASSWORD = _server["EMAIL_HOST_PASSWORD"] or ""
EMAIL_TIMEOUT = 20

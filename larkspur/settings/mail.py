"""Who writes to customers, and the server that the outbox hands email to."""

from larkspur.settings.environment import env

LARKSPUR_RETAILER_NAME = env.str("LARKSPUR_RETAILER_NAME", "Larkspur Energy")
LARKSPUR_RETAILER_DETAILS = [
    line.strip() for line in env.str("LARKSPUR_RETAILER_DETAILS", "").split("|") if line.strip()
]
DEFAULT_FROM_EMAIL = env.str("LARKSPUR_MAIL_FROM", "larkspur@localhost")

_url = env.str("EMAIL_URL", "")
_server = env.email_url_config(_url or "dummymail://")
_port = _server["EMAIL_PORT"]
_is_smtp = _url.startswith("smtp")
_STARTTLS_PORTS = (25, 587, 2525)

HAS_MAIL_SERVER = bool(_url)
EMAIL_BACKEND = "larkspur.core.outbox.backend.Backend" if _is_smtp else _server["EMAIL_BACKEND"]
EMAIL_HOST = _server["EMAIL_HOST"] or ""
# smtps:// and port 465 mean TLS from the first byte (RFC 8314). django-environ reads smtps:// as
# STARTTLS, which is kept on the ports that speak nothing else.
EMAIL_USE_SSL = (
    _server.get("EMAIL_USE_SSL", False)
    or _port == 465
    or (_url.startswith("smtps://") and _port not in _STARTTLS_PORTS)
)
EMAIL_USE_TLS = _server.get("EMAIL_USE_TLS", False) and not EMAIL_USE_SSL
EMAIL_PORT = _port or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_HOST_USER = _server["EMAIL_HOST_USER"] or ""
EMAIL_HOST_PASSWORD = _server["EMAIL_HOST_PASSWORD"] or ""
EMAIL_TIMEOUT = 300  # For each answer (RFC 5321, 4.5.3.2). Accepting a message may take twice this.

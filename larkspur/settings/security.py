"""The secret key, and what follows from the address at which people reach Larkspur."""

from urllib.parse import urlsplit

from larkspur.settings.environment import env

# There is no default: Django refuses to sign anything with an empty key.
SECRET_KEY = env.str("LARKSPUR_SECRET_KEY", "")
LARKSPUR_OLD_SECRET_KEYS = env.str("LARKSPUR_OLD_SECRET_KEYS", "").split()
# The runtime sets this when it was given a database but no key, and has used the data folder's.
LARKSPUR_KEY_IS_GUESSED = env.bool("LARKSPUR_KEY_IS_GUESSED", False)
MFA_ADAPTER = "larkspur.core.accounts.web.sign_in.Authenticators"
DEBUG = env.bool("LARKSPUR_DEBUG", False)

LARKSPUR_URL = env.str("LARKSPUR_URL", "http://127.0.0.1:8000").rstrip("/")
_address = urlsplit(LARKSPUR_URL)
_https = _address.scheme == "https"
_host = _address.hostname or ""

ALLOWED_HOSTS = [f"[{_host}]" if ":" in _host else _host, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [f"{_address.scheme}://{_address.netloc}"]

CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None

LARKSPUR_METRICS_TOKEN = env.str("LARKSPUR_METRICS_TOKEN", "")
LARKSPUR_PRIVATE_WEBHOOKS = env.bool("LARKSPUR_PRIVATE_WEBHOOKS", False)
LARKSPUR_SIGNERS_NEED_SEPARATE_ADMINS = env.bool("LARKSPUR_SIGNERS_NEED_SEPARATE_ADMINS", False)

"""PostgreSQL, Redis and Celery. The command line sets both URLs when the servers are embedded."""

from urllib.parse import parse_qsl, unquote, urlencode

from larkspur.runtime.folder import DataFolder
from larkspur.settings.environment import env

# Authorities to trust beside the system's, for Redis and the mail server.
LARKSPUR_CA_FILE = env.str("LARKSPUR_CA_FILE", "")


def _verifying(redis_url: str) -> str:
    """Return a URL under which Celery verifies as redis-py does. It would take any certificate."""
    if not redis_url.startswith("rediss://"):
        return redis_url
    address, _, query = redis_url.partition("?")
    options = {"ssl_ca_certs": LARKSPUR_CA_FILE} if LARKSPUR_CA_FILE else {}
    options |= parse_qsl(query)
    # Celery's manual writes CERT_REQUIRED, which redis-py does not know.
    options["ssl_cert_reqs"] = (
        options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    )
    return f"{address}?{urlencode(options)}"


DATABASE_URL = env.str("DATABASE_URL", "") or DataFolder.chosen().database_url
REDIS_URL = _verifying(env.str("REDIS_URL", "") or DataFolder.chosen().redis_url)

# A dead worker's locks are freed only once PostgreSQL notices. Left to itself, it does so when the
# statement ends or, if the worker's whole machine vanished, after two hours.
_SESSION = {
    "client_connection_check_interval": "2s",
    "tcp_keepalives_idle": "15s",
    "tcp_keepalives_interval": "5s",
    "tcp_keepalives_count": "3",
    "jit": "off",  # Compiling takes longer than any of our queries.
}
_CONNECTION = {
    "connect_timeout": 10,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
}

_database = env.db_url_config(DATABASE_URL)
_given = _database.get("OPTIONS", {})
# The operator's come last, so that they win where both name a setting.
_options = [
    *(f"-c {name}={value}" for name, value in _SESSION.items()),
    _given.get("options") or env.str("PGOPTIONS", ""),
]
DATABASES = {
    "default": {
        **_database,
        "HOST": unquote(_database["HOST"]),  # A socket's folder is percent-encoded in a URL.
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": _CONNECTION | _given | {"options": " ".join(_options).strip()},
    }
}

CELERY_BROKER_URL = REDIS_URL.replace("unix://", "redis+socket://", 1)
CELERY_IMPORTS = ["larkspur.core.tasks", "larkspur.console.schedule.tasks"]
CELERY_TASK_DEFAULT_QUEUE = "live"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_DB_REUSE_MAX = 10_000  # Celery otherwise reconnects for each task, whatever CONN_MAX_AGE is.

# A message is only a wake-up, and the sweep sends another. So a sender gives up at once when Redis
# is down or silent, and a worker waits for it for ever, trying at least every 30 seconds.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "max_retries": 0,
    "socket_connect_timeout": 1,
    "socket_timeout": 3,
    "health_check_interval": 10,  # A worker drops a silent connection within twice this.
}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None

CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": {
        "task": "larkspur.core.tasks.sweep",
        "schedule": 5.0,
        "options": {"queue": "live", "expires": 30},
    },
    "schedule": {
        "task": "larkspur.console.schedule.tasks.tick",
        "schedule": 10.0,
        "options": {"queue": "live", "expires": 60},
    },
}

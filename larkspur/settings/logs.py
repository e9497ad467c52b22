"""Logs go to standard error, as text or as one JSON object a line."""

from larkspur.settings.environment import env

_formatter = "JsonFormatter" if env.str("LARKSPUR_LOG_FORMAT", "") == "json" else "TextFormatter"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"chosen": {"()": f"larkspur.console.logs.{_formatter}"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "chosen"}},
    "root": {"handlers": ["stderr"], "level": env.str("LARKSPUR_LOG_LEVEL", "WARNING").upper()},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Celery would report every wake-up, and every sweep.
        "celery": {"level": "WARNING"},
    },
}

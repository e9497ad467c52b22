"""Logs go to standard error."""

from larkspur.settings.environment import env

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": env.str("LARKSPUR_LOG_LEVEL", "WARNING").upper()},
}

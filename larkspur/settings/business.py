"""The retailer's own rules."""

from larkspur.settings.environment import env

# Instants are stored in UTC. Days are dates in the installation's tariff time zone.
TIME_ZONE = "UTC"
USE_TZ = True

# These three are read once, when the database is created.
LARKSPUR_TIME_ZONE = env.str("LARKSPUR_TIME_ZONE", "UTC")
LARKSPUR_CURRENCY = env.str("LARKSPUR_CURRENCY", "AUD")
LARKSPUR_MARKET = env.str("LARKSPUR_MARKET", "NEM")

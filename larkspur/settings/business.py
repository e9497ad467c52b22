"""The retailer's own rules."""

from decimal import Decimal

from larkspur.core.engine.duedates import Terms
from larkspur.settings.environment import env

# Instants are stored in UTC. Days are dates in the installation's tariff time zone.
TIME_ZONE = "UTC"
USE_TZ = True

# These three are read once, when the database is created.
LARKSPUR_TIME_ZONE = env.str("LARKSPUR_TIME_ZONE", "UTC")
LARKSPUR_CURRENCY = env.str("LARKSPUR_CURRENCY", "AUD")
LARKSPUR_MARKET = env.str("LARKSPUR_MARKET", "NEM")

TERMS = Terms(
    bill_day=env.int("LARKSPUR_BILL_DAY", Terms.bill_day),
    eligibility_day=env.int("LARKSPUR_ELIGIBILITY_DAY", Terms.eligibility_day),
    market_window_day=env.int("LARKSPUR_MARKET_WINDOW_DAY", Terms.market_window_day),
    notice_days=env.int("LARKSPUR_NOTICE_DAYS", Terms.notice_days),
    back_billing_months=env.int("LARKSPUR_BACK_BILLING_MONTHS", Terms.back_billing_months),
    variance_alarm=Decimal(env.str("LARKSPUR_VARIANCE_ALARM", str(Terms.variance_alarm))),
)

"""The retailer's own rules."""

import zoneinfo
from decimal import Decimal

from larkspur.core.engine.duedates import Terms
from larkspur.core.engine.market_runs import parse_market_runs, parse_market_time
from larkspur.settings.environment import env

# Instants are stored in UTC. Days are dates in the installation's tariff time zone.
TIME_ZONE = "UTC"
USE_TZ = True

# Every machine must agree on a day's half-hours, so zones come only from the pinned tzdata package.
zoneinfo.reset_tzpath(to=())
zoneinfo.ZoneInfo.clear_cache()

# These three are read once, when the database is created.
LARKSPUR_TIME_ZONE = env.str("LARKSPUR_TIME_ZONE", "UTC")
LARKSPUR_CURRENCY = env.str("LARKSPUR_CURRENCY", "AUD")
LARKSPUR_MARKET = env.str("LARKSPUR_MARKET", "NEM")

try:
    _market_runs = parse_market_runs(env.str("LARKSPUR_MARKET_RUNS", ""))
except ValueError as error:
    raise SystemExit(f"LARKSPUR_MARKET_RUNS is wrong. {error}") from None

TERMS = Terms(
    bill_day=env.int("LARKSPUR_BILL_DAY", Terms.bill_day),
    eligibility_day=env.int("LARKSPUR_ELIGIBILITY_DAY", Terms.eligibility_day),
    market_window_day=env.int("LARKSPUR_MARKET_WINDOW_DAY", Terms.market_window_day),
    notice_days=env.int("LARKSPUR_NOTICE_DAYS", Terms.notice_days),
    back_billing_months=env.int("LARKSPUR_BACK_BILLING_MONTHS", Terms.back_billing_months),
    variance_alarm=Decimal(env.str("LARKSPUR_VARIANCE_ALARM", str(Terms.variance_alarm))),
    market_runs=_market_runs,
    market_time=parse_market_time(env.str("LARKSPUR_MARKET_TIME", "")),
)

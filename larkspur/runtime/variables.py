"""A mistyped environment variable is named before anything starts."""

import re
from collections.abc import Mapping

from larkspur.runtime.errors import CannotRun

_URLS = {
    "DATABASE_URL": ("postgresql://", "postgres://"),
    "REDIS_URL": ("redis://", "rediss://", "unix://"),
    "LARKSPUR_URL": ("https://", "http://"),
}
_DAY_OF_MONTH = ("0?[1-9]|1[0-9]|2[0-8]", "a day that every month has: 1 to 28")
_WHOLE_NUMBER = ("[0-9]{1,3}", "a whole number from 0 to 999")
_FORMS = {
    "LARKSPUR_CURRENCY": ("[A-Z]{3}", "three capital letters, such as AUD"),
    "LARKSPUR_MARKET": (".{1,64}", "a name of 1 to 64 characters"),
    "LARKSPUR_BILL_DAY": _DAY_OF_MONTH,
    "LARKSPUR_ELIGIBILITY_DAY": _DAY_OF_MONTH,
    "LARKSPUR_MARKET_WINDOW_DAY": _DAY_OF_MONTH,
    "LARKSPUR_NOTICE_DAYS": _WHOLE_NUMBER,
    "LARKSPUR_BACK_BILLING_MONTHS": _WHOLE_NUMBER,
    "LARKSPUR_VARIANCE_ALARM": (r"0|0?\.[0-9]+", "a share from 0 to below 1: write 1% as 0.01"),
    "LARKSPUR_PROXY_COUNT": _WHOLE_NUMBER,
    "LARKSPUR_LOG_LEVEL": (
        "(?i)DEBUG|INFO|WARNING|ERROR|CRITICAL",
        "DEBUG, INFO, WARNING, ERROR or CRITICAL",
    ),
}


def check(env: Mapping[str, str]) -> None:
    for name, beginnings in _URLS.items():
        if (url := env.get(name)) and not url.startswith(beginnings):
            raise CannotRun(f"{name} must begin with {' or '.join(beginnings)}")
    for name, (form, advice) in _FORMS.items():
        if name in env and not re.fullmatch(form, env[name]):
            raise CannotRun(f"{name} must be {advice}. It is {env[name]!r}.")

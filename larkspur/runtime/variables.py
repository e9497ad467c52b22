"""A mistyped environment variable is named before anything starts."""

import re
import ssl
from collections.abc import Mapping
from pathlib import Path

from larkspur.runtime.errors import CannotRun

_URLS = {
    "DATABASE_URL": ("postgresql://", "postgres://"),
    "REDIS_URL": ("redis://", "rediss://", "unix://"),
    "LARKSPUR_URL": ("https://", "http://"),
    "EMAIL_URL": ("smtps://", "smtp+tls://", "smtp://"),
}
# These work too, but the advice does not offer them.
_OTHER_MAIL = ("smtp+ssl://", "consolemail:", "filemail:", "memorymail:", "dummymail:")
_DAY_OF_MONTH = ("0?[1-9]|1[0-9]|2[0-8]", "a day that every month has: 1 to 28")
_WHOLE_NUMBER = ("[0-9]{1,3}", "a whole number from 0 to 999")
_RUN = r"[^=,]{1,40}= *[0-9]{1,3} *(d|w|st|nd|rd|th) *"
_FORMS = {
    "LARKSPUR_CURRENCY": ("[A-Z]{3}", "three capital letters, such as AUD"),
    "LARKSPUR_MARKET": (".{1,64}", "a name of 1 to 64 characters"),
    "LARKSPUR_BILL_DAY": _DAY_OF_MONTH,
    "LARKSPUR_ELIGIBILITY_DAY": _DAY_OF_MONTH,
    "LARKSPUR_MARKET_WINDOW_DAY": _DAY_OF_MONTH,
    "LARKSPUR_MARKET_RUNS": (
        f"(?i)|{_RUN}(,{_RUN})*",
        "named runs, such as Preliminary=4d, Final=15th, Revision=20w",
    ),
    "LARKSPUR_MARKET_TIME": ("|[+-](0[0-9]|1[0-4]):[03]0", "an offset, such as +10:00"),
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
        others = _OTHER_MAIL if name == "EMAIL_URL" else ()
        if (url := env.get(name)) and not url.startswith(beginnings + others):
            raise CannotRun(f"{name} must begin with {' or '.join(beginnings)}")
    for name, (form, advice) in _FORMS.items():
        if name in env and not re.fullmatch(form, env[name]):
            raise CannotRun(f"{name} must be {advice}. It is {env[name]!r}.")
    if env.get("LARKSPUR_MARKET_RUNS") and "LARKSPUR_MARKET_WINDOW_DAY" in env:
        raise CannotRun("Set only one of LARKSPUR_MARKET_RUNS and LARKSPUR_MARKET_WINDOW_DAY.")
    if file := env.get("LARKSPUR_CA_FILE"):
        _check_authorities(file)


def _check_authorities(file: str) -> None:
    advice = "LARKSPUR_CA_FILE must be the full path of a file of PEM certificates."
    if not Path(file).is_absolute():
        raise CannotRun(f"{advice} It is {file!r}.")
    try:
        ssl.create_default_context(cafile=file)
    except OSError as error:
        cause = "It holds none" if isinstance(error, ssl.SSLError) else error.strerror
        raise CannotRun(f"{advice} {file}: {cause}.") from error

"""Fixing a new database's kind, time zone, currency and market."""

from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from django.utils import timezone

from larkspur.core import clock
from larkspur.core.models import Installation
from larkspur.core.refusals import Conflict, Refusal


class UnknownTimeZone(Refusal):
    code = "unknown_time_zone"
    message = "There is no time zone called {name!r}. Use a name such as Australia/Sydney."
    field = "time_zone"


class WrongKindOfDatabase(Conflict):
    code = "wrong_kind_of_database"
    message = "This database was created for {kind} use, and that can't change. {advice}"


def require_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise UnknownTimeZone(name=name) from None


def install(sandbox: bool | None, time_zone: str) -> Installation:
    """Create the installation, or check the one that exists. `sandbox=None` accepts either kind."""
    installation, _ = Installation.objects.get_or_create(
        id=1,
        defaults={
            "sandbox": bool(sandbox),
            "time_zone": require_zone(time_zone).key,
            "currency": settings.LARKSPUR_CURRENCY,
            "market": settings.LARKSPUR_MARKET,
            "clock": timezone.now().replace(microsecond=0) if sandbox else None,
        },
    )
    if sandbox is not None and installation.sandbox != sandbox:
        flag = "with" if installation.sandbox else "without"
        advice = f"Start it {flag} --sandbox, or use another database."
        raise WrongKindOfDatabase(kind=installation, advice=advice)
    clock.forget()
    return installation

"""Fixing a new database's kind, time zone, currency and market."""

from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from django.utils import timezone

from larkspur.core import clock
from larkspur.core.models import Installation
from larkspur.core.refusals import Conflict, Refusal

# Those of ISO 4217 that have no minor unit, or one of three or four places.
_NOT_IN_HUNDREDTHS = (
    "BHD BIF CLF CLP DJF GNF IQD ISK JOD JPY KMF KRW KWD LYD OMR PYG RWF TND UGX UYI UYW VND VUV "
    "XAF XOF XPF"
)


class UnknownTimeZone(Refusal):
    code = "unknown_time_zone"
    message = "There is no time zone called {name!r}. Use a name such as Australia/Sydney."
    field = "time_zone"


class UnsupportedCurrency(Refusal):
    code = "unsupported_currency"
    message = "Larkspur rounds money to hundredths, which {currency} does not have."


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
    currency = settings.LARKSPUR_CURRENCY
    if currency.upper() in _NOT_IN_HUNDREDTHS.split() and not Installation.objects.exists():
        raise UnsupportedCurrency(currency=currency)
    installation, _ = Installation.objects.get_or_create(
        id=1,
        defaults={
            "sandbox": bool(sandbox),
            "time_zone": require_zone(time_zone).key,
            "currency": currency,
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

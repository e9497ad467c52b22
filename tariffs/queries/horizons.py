"""A knowledge horizon is an assertion number: what was known once that assertion was made."""

from datetime import datetime

from django.db import transaction
from django.db.models import Max

from larkspur.core import clock
from larkspur.core.models import Counter
from tariffs.models import Assertion
from tariffs.models.guards import COUNTER
from tariffs.refusals import BadHorizon, HorizonBeforeHistory, HorizonInTheFuture


def latest() -> int:
    return Assertion.objects.aggregate(latest=Max("number"))["latest"] or 0


def lock() -> int:
    """Keep out new assertions until this transaction ends, and give the latest one's number."""
    return Counter.advance(COUNTER, by=0)


def parse(text: str | int, field: str | None = None) -> int | datetime:
    text = str(text).strip()
    try:
        if text.removeprefix("-").isdecimal():
            return int(text)
        # In a query string, an offset's unescaped plus sign arrives as a space.
        instant = datetime.fromisoformat(text.replace(" ", "+") if "T" in text else text)
    except ValueError:
        raise BadHorizon(text=text[:64], field=field) from None
    if instant.tzinfo is None:
        raise BadHorizon(text=text, field=field)
    return instant


def resolve(horizon: int | datetime, field: str | None = None) -> int:
    if isinstance(horizon, datetime):
        return _resolve_instant(horizon, field)
    if horizon > latest():
        raise HorizonInTheFuture(horizon=horizon, latest=latest(), field=field)
    if horizon < 1:
        raise HorizonBeforeHistory(horizon=horizon, field=field)
    return horizon


def resolve_or_latest(horizon: int | datetime | None, field: str = "horizon") -> int:
    """Resolve a horizon for a page or route that only reads. Rating never has a default."""
    return latest() if horizon is None else resolve(horizon, field)


@transaction.atomic
def _resolve_instant(instant: datetime, field: str | None) -> int:
    """Return the last assertion by an instant, after waiting for any that is being made."""
    newest = lock()
    if instant > clock.now():
        raise HorizonInTheFuture(horizon=instant.isoformat(), latest=newest, field=field)
    made = Assertion.objects.filter(asserted_at__lte=instant).aggregate(last=Max("number"))
    if made["last"] is None:
        raise HorizonBeforeHistory(horizon=instant.isoformat(), field=field)
    return int(made["last"])

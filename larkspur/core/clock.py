"""The only source of business time. A sandbox's clock stands still until it is moved."""

from datetime import date, datetime
from functools import cache
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from larkspur.core.engine.halfhours import require_day
from larkspur.core.models import Installation, User
from larkspur.core.refusals import Conflict, Refusal
from larkspur.core.roles import Role, require_role


class NotASandbox(Conflict):
    code = "not_a_sandbox"
    message = "Only a sandbox's clock can be moved."


class ClockMovesForwardOnly(Refusal):
    code = "clock_moves_forward_only"
    message = "The clock stands at {now:%Y-%m-%d %H:%M %Z}, and only moves forward."
    field = "now"


@cache
def _fixed() -> Installation:
    return Installation.objects.get()


def forget() -> None:
    """Drop what this process remembers, after it is pointed at another database."""
    _fixed.cache_clear()


def is_sandbox() -> bool:
    return _fixed().sandbox


def zone() -> ZoneInfo:
    return ZoneInfo(_fixed().time_zone)


def currency() -> str:
    return _fixed().currency


def now() -> datetime:
    standing = Installation.objects.get().clock if is_sandbox() else None
    return standing or timezone.now()


def today() -> date:
    return now().astimezone(zone()).date()


@transaction.atomic
def move(to: datetime, *, by: User | None) -> None:
    installation = require_movable(to, by=by)
    installation.clock, installation.clock_moved = to, True
    installation.save(update_fields=["clock", "clock_moved"])


def require_movable(to: datetime, *, by: User | None) -> Installation:
    require_role(by, Role.ADMIN)
    require_day(to.date(), "now")
    installation = Installation.objects.select_for_update(no_key=True).get()
    if installation.clock is None:
        raise NotASandbox
    if installation.clock_moved and to < installation.clock:
        raise ClockMovesForwardOnly(now=installation.clock.astimezone(zone()))
    return installation

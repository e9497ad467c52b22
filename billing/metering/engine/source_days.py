"""A source's own days, which need not end when local ones do.

NEM12 keeps UTC+10 all year, so in Adelaide's winter a day's last half-hour comes a file later.
"""

from datetime import date, datetime, time, timedelta, timezone, tzinfo

from larkspur.core.engine.halfhours import ONE_DAY

MARKET_TIME = timezone(timedelta(hours=10))


def own_zone(file_format: str, local: tzinfo) -> tzinfo:
    """Return the zone by whose days a file in this format is cut."""
    return MARKET_TIME if file_format == "nem12" else local


def complete_at(day: date, local: tzinfo, own: tzinfo) -> datetime:
    """Return the end of the source's day that includes a local day's last half-hour."""
    last_moment = _start(day + ONE_DAY, local).astimezone(own) - timedelta(seconds=1)
    return _start(last_moment.date() + ONE_DAY, own)


def last_complete(instant: datetime, local: tzinfo, own: tzinfo) -> date:
    """Return the latest local day that lies wholly in source's days which ended by an instant."""
    return _start(instant.astimezone(own).date(), own).astimezone(local).date() - ONE_DAY


def _start(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day, time(), zone)

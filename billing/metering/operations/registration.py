"""Creating the sites and meter points that a delivery names."""

from datetime import date

from django.db.models import Min
from django.db.models.functions import Coalesce

from billing.metering.formats import ParsedFile
from billing.metering.models import Delivery, WaitingRead
from larkspur.core.engine.halfhours import Days, Flags, Ints, day_of
from larkspur.core.models import User
from tariffs.operations import grow_starter_calendar, register_meters, starter_plan

# In place of a plan's code: the starter plan, with its calendar grown to cover the file.
STARTER_PLAN = "(starter)"

# A meter point's code, its site's code, its direction, and the day of its first read.
Named = tuple[str, str, str, date]


def register_from_file(delivery: Delivery, parsed: ParsedFile) -> None:
    """Register a file's unknown sites on the delivery's plan, before its reads are taken in."""
    read = parsed.day_counts > 0
    if not read.any():
        return
    days = _span(parsed, read)
    meters = [
        (meter.code, meter.site_code, meter.direction, day_of(first_day))
        for meter, first_day, has_reads in zip(parsed.meters, parsed.first_days, read, strict=True)
        if has_reads
    ]
    _register(delivery, meters, days, delivery.register_plan, delivery.delivered_by)


def cover_with_starter_calendar(parsed: ParsedFile, site_ids: Ints) -> None:
    """Grow the starter calendar over the days that a file has for known sites, if it is in use."""
    if (read := (parsed.day_counts > 0) & (site_ids > 0)).any():
        grow_starter_calendar(_span(parsed, read))


def _span(parsed: ParsedFile, meters: Flags) -> Days:
    return Days(day_of(parsed.first_days[meters].min()), day_of(parsed.last_days[meters].max()))


def register_unmatched(delivery: Delivery, *, plan: str, by: User | None) -> None:
    """Register sites from the stored reads, as the file may read differently under new settings."""
    if not (delivery.first_day and delivery.last_day):
        return
    states = [WaitingRead.State.UNMATCHED, WaitingRead.State.TAKEN_UP]
    found = (
        WaitingRead.objects.filter(delivery=delivery, state__in=states)
        .values_list(
            Coalesce("unknown_meter__code", "meter_point__code"),
            Coalesce("unknown_meter__direction", "meter_point__direction"),
        )
        .annotate(first_day=Min("day"))
    )
    sites = dict(delivery.unknown_meters.values_list("code", "site_code"))
    meters = [(code, sites.get(code, code), direction, day) for code, direction, day in found]
    _register(delivery, meters, Days(delivery.first_day, delivery.last_day), plan, by)


def _register(
    delivery: Delivery, meters: list[Named], days: Days, plan: str, by: User | None
) -> None:
    plan = starter_plan(days) if plan == STARTER_PLAN else plan
    register_meters(meters=meters, plan=plan, by=by, reason=f"Named in {delivery}")

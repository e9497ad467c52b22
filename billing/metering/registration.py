"""Creating the sites and meter points that a delivery names."""

from billing.metering.formats import ParsedFile
from billing.metering.models import Delivery
from larkspur.core.halfhours import Days, day_of
from larkspur.core.models import User
from tariffs.operations import register_meters, starter_plan

# In place of a plan's code: the starter plan, with its calendar grown to cover the file.
STARTER_PLAN = "(starter)"


def register(delivery: Delivery, parsed: ParsedFile, *, plan: str, by: User | None) -> None:
    read = parsed.day_counts > 0
    if not read.any():
        return
    if plan == STARTER_PLAN:
        first, last = parsed.first_days[read].min(), parsed.last_days[read].max()
        plan = starter_plan(Days(day_of(first), day_of(last)))
    meters = [
        (meter.code, meter.site_code, meter.direction, day_of(first_day))
        for meter, first_day, has_reads in zip(parsed.meters, parsed.first_days, read, strict=True)
        if has_reads
    ]
    register_meters(meters=meters, plan=plan, by=by, reason=f"Named in {delivery}")

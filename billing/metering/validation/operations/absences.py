"""After a close, looking for meter points whose reads have stopped or never began."""

from collections.abc import Iterator
from datetime import date
from typing import Any

import numpy as np
from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import BooleanField, Exists, Func, Max, OuterRef, Subquery

from billing.metering.models import Presence
from billing.metering.store import reads
from billing.metering.validation import engine, queries
from billing.metering.validation.engine import ABSENCES, Rule, Settings
from billing.metering.validation.models import ReadFinding
from billing.metering.validation.operations import checking
from larkspur.core.engine.columns import day_keys, ints, pairs
from larkspur.core.engine.halfhours import ONE_DAY, day_number
from larkspur.core.models import Counter
from tariffs.models import Contract, Link, MeterPoint
from tariffs.queries.effective import value_on


def survey(closed_day: date) -> None:
    """Bring the findings about missing reads up to this day, and resolve those that have ended."""
    Counter.advance("absences", 0)
    known = ReadFinding.objects.filter(rule__in=ABSENCES).exclude(state=ReadFinding.State.RESOLVED)
    standing = {(f.rule, f.meter_point_id, f.first_day): f for f in known}
    day = max([closed_day, *(finding.last_day for finding in standing.values())])
    settings, grown = queries.settings(), []
    for rule, meter, first_day, detail in _absences(day, settings):
        finding = standing.pop((rule, meter.pk, first_day), None)
        finding = finding or checking.new_finding(
            settings[rule], meter.pk, meter.site, first_day, day
        )
        finding.last_day, finding.detail = day, detail or finding.detail
        grown.append(finding)
    checking.save(grown)
    ended = [finding for finding in standing.values() if finding.is_open]
    checking.close(ended, ReadFinding.State.RESOLVED, "The meter point is read, or out of use.")


def _absences(day: date, settings: Settings) -> Iterator[tuple[Rule, Any, date, str]]:
    def is_due(rule: Rule, first_day: date) -> bool:
        return settings[rule].is_on and (day - first_day).days + 1 >= settings[rule].limits["days"]

    unread = _unread(day)
    silent, change = [meter for meter in unread if meter.last_read], settings[Rule.METER_CHANGE]
    successors = _successors(silent, change.limits["days"]) if silent and change.is_on else {}
    for meter in unread:
        first_day = meter.last_read + ONE_DAY if meter.last_read else meter.linked_from
        if successor := successors.get(meter.pk):
            detail = (
                f"It fell silent as {successor} began. If that replaced it, take this one out of "
                "use: until then the site is billed for both, this one on estimates."
            )
            yield Rule.METER_CHANGE, meter, first_day, detail
        elif is_due(rule := Rule.SILENT if meter.last_read else Rule.NEVER_READ, first_day):
            yield rule, meter, first_day, ""


def _unread(day: date) -> list[Any]:
    """Return the meter points that are in use on a day, and have no read for it or after it."""
    heard = Presence.objects.filter(meter_point=OuterRef("pk"))
    unheard = MeterPoint.objects.filter(~Exists(heard.filter(last_day__gte=day))).values("pk")
    # As an array they are found first. PostgreSQL would otherwise look up every meter point's plan.
    is_unheard = Func(
        "pk",
        ArraySubquery(unheard),
        template="%(expressions)s)",
        arg_joiner=" = ANY(",
        output_field=BooleanField(),
    )
    return list(
        MeterPoint.objects.filter(is_unheard)
        .annotate(
            site=value_on(Link, day, "site"),
            linked_from=value_on(Link, day, "first_day"),
            last_read=Subquery(heard.order_by("-last_day").values("last_day")[:1]),
        )
        .alias(plan=value_on(Contract, day, "plan", of="site"))
        .filter(plan__isnull=False)
    )


def _successors(silent: list[Any], days: int) -> dict[int, str]:
    """Return, by silent meter point, the code of one at its site that began as it stopped."""
    linked = Link.objects.filter(site__in={meter.site for meter in silent})
    heard = Presence.objects.filter(meter_point__in=linked.values("meter_point"))
    last_reads = dict(heard.values_list("meter_point").annotate(Max("last_day")))
    links = [
        link for link in linked.select_related("meter_point") if link.meter_point_id in last_reads
    ]
    same_site = pairs(ints(m.site for m in silent), ints(link.site_id for link in links))
    both = [(silent[old], links[new].meter_point) for old, new in zip(*same_site, strict=True)]
    both = [
        (old, new)
        for old, new in both
        if new.direction == old.direction and last_reads[new.pk] > old.last_read
    ]
    if not both:
        return {}
    # The newcomer has no read in the week before the margin, and has one within it.
    offsets = np.arange(-days - engine.DAYS_OF_HISTORY, days + 1)
    around = ints(day_number(old.last_read) for old, _ in both)[:, None] + offsets
    keys = day_keys(ints(new.pk for _, new in both)[:, None], around)
    given = engine.delivered(reads.current(keys.ravel()))
    is_read = np.asarray(given.any(axis=1)).reshape(keys.shape)
    began = is_read.any(axis=1) & ~is_read[:, offsets < -days].any(axis=1)
    # Two that began together are not an old meter and its replacement.
    first = around[np.arange(len(both)), is_read.argmax(axis=1)]
    older = reads.current(day_keys(ints(old.pk for old, _ in both), first - 1))
    last = ints(day_number(old.last_read) for old, _ in both)
    began &= engine.delivered(older).any(axis=1) | (first > last)
    return {old.pk: new.code for (old, new), yes in zip(both, began, strict=True) if yes}

"""The rules as they are set, the findings, and the reads that those put on hold."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from django.db.models import BigIntegerField, Count, Func, Q, QuerySet

from billing.metering.engine.meterdays import MeterDays
from billing.metering.models import DeliveredSites, Delivery
from billing.metering.store import reads
from billing.metering.validation import engine
from billing.metering.validation.engine import Mode, Rule, Setting, Settings
from billing.metering.validation.models import FlaggedDay, ReadFinding, RuleSetting
from larkspur.core import clock
from larkspur.core.engine.columns import Columns, day_keys, find, ints, split_keys
from larkspur.core.engine.halfhours import WALL_SLOTS, Days, Flags, Ints, counts, day_number
from tariffs.models import Link
from tariffs.queries import horizons
from tariffs.store import reference

FINDINGS = ReadFinding.objects.select_related("site", "meter_point", "closed_by").order_by("-id")
OPEN = ReadFinding.objects.filter(state=ReadFinding.State.OPEN)
DAYS_FOR_USUAL = 14


@dataclass(frozen=True, eq=False)
class OnHold(Columns):
    """Days of meter points, or of sites, that an open finding holds."""

    key: Ints
    finding: Ints


def settings() -> Settings:
    found = dict(engine.DEFAULTS)
    for row in RuleSetting.objects.all():
        rule = Rule(row.rule)
        found[rule] = Setting(rule, Mode(row.mode), {**found[rule].limits, **row.limits})
    return found


def open_counts() -> dict[str, int]:
    """Return how many open findings are `holding`, and how many only `warning`."""
    return OPEN.aggregate(
        holding=Count("pk", filter=Q(holds=True)), warning=Count("pk", filter=Q(holds=False))
    )


def open_on_days_of(delivery: Delivery) -> QuerySet[ReadFinding]:
    """Return the open findings about reads at a delivery's sites and days, holding ones first."""
    if not delivery.first_day:
        return FINDINGS.none()
    sites = DeliveredSites.objects.filter(delivery=delivery).values(
        site=Func("site_ids", function="unnest", output_field=BigIntegerField())
    )
    found = FINDINGS.filter(
        state=ReadFinding.State.OPEN,
        site__in=sites,
        first_day__lte=delivery.last_day,
        last_day__gte=delivery.first_day,
    )
    return found.exclude(rule__in=engine.ABSENCES).order_by("-holds", "id")


def sites_of(meter_days: Ints) -> Ints:
    """Return the site that each meter point is linked to on its day, or 0."""
    meters, days = split_keys(meter_days)
    known = reference.load(reference.sites_ever_linked(np.unique(meters)), Days.spanning(days[:1]))
    return known.site_of(meter_days, np.full(len(meter_days), horizons.latest()))


def meter_days_on_hold(site_ids: Ints) -> OnHold:
    """Return the days on hold of every meter point that one of these sites has ever had."""
    linked = Link.history.filter(site_id__in=site_ids.tolist()).values("meter_point_id")
    rows = [
        (finding.pk, finding.meter_point_id, day_number(day))
        for finding in OPEN.filter(holds=True, meter_point__in=linked).order_by("id")
        for day in finding.days
    ]
    finding, meter, day = np.array(rows, np.int64).reshape(-1, 3).T
    return OnHold(day_keys(meter, day), finding)


def half_hours_on_hold(meter_days: Ints) -> Flags:
    """Return the half-hours of these meter points' days that may feed no estimate."""
    holding = FlaggedDay.objects.filter(finding__in=OPEN.filter(holds=True), cleared=False)
    bits = np.zeros(len(meter_days), np.int64)
    keys, half_hours = _keys_and_bits(holding)
    place = find(keys, meter_days)
    np.bitwise_or.at(bits, place[place >= 0], half_hours[place >= 0])
    return engine.slots_of(bits)


def flagged_reads(finding: ReadFinding) -> tuple[MeterDays, Flags]:
    """Return the stored reads of a finding's days, and which half-hours are still flagged."""
    keys, bits = _keys_and_bits(finding.flagged_days.filter(cleared=False).order_by("day"))
    return reads.current(keys), engine.slots_of(bits)


def reads_of(finding: ReadFinding, days: Iterable[int]) -> MeterDays:
    numbers = ints(days)
    return reads.current(day_keys(np.full(len(numbers), finding.meter_point_id), numbers))


def usual_reads(finding: ReadFinding) -> tuple[Ints, Flags]:
    """Return the median at each wall-clock time in the two weeks before, and where there is one."""
    first = day_number(finding.first_day)
    earlier = reads_of(finding, range(first - DAYS_FOR_USUAL, first))
    return engine.usual_by_half_hour(earlier[counts(earlier.day, clock.zone()) == WALL_SLOTS])


def _keys_and_bits(flagged: QuerySet[FlaggedDay]) -> tuple[Ints, Ints]:
    rows = list(flagged.values_list("finding__meter_point", "day", "half_hours"))
    keys = day_keys(ints(row[0] for row in rows), ints(day_number(row[1]) for row in rows))
    return keys, ints(row[2] for row in rows)

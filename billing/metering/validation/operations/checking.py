"""Running the rules over reads as they are stored, and keeping the findings in step with them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

import numpy as np
from django.db.models import Max, Min

from billing.metering.engine.meterdays import MeterDays
from billing.metering.store import reads as stored_reads
from billing.metering.store.files import are_exports
from billing.metering.validation import engine, queries, store
from billing.metering.validation.engine import Flagged, Mode, Rule, Setting
from billing.metering.validation.models import FlaggedDay, ReadFinding
from larkspur.core import clock, jobs
from larkspur.core.engine.columns import day_keys, find, ints, split_keys
from larkspur.core.engine.halfhours import WIDTH, Ints, day_of
from larkspur.core.engine.units import kwh
from larkspur.core.events import store as events
from larkspur.core.events.models import Event
from larkspur.core.models import User
from larkspur.core.web import formats

State = ReadFinding.State
_DAYS_PER_BATCH = 6000
_SPIKES = (Rule.GROSS_SPIKE, Rule.SPIKE)


def check(reads: MeterDays, delivery: int = 0) -> None:
    """Raise findings on newly stored reads, and resolve those that the reads put right.

    Call it in the transaction that stores them, with their sites locked, so that nothing can be
    billed from a read before it is on hold.
    """
    if not len(reads):
        return
    settings, touched = queries.settings(), store.open_findings_at(reads)
    earlier = store.flagged_days(touched)
    if len(earlier):
        # A correction of one day can break up a run, so all of its finding is judged again.
        reads = stored_reads.current(np.union1d(reads.keys, earlier.key))
    reads = MeterDays(reads.meter, reads.day, reads.energy, reads.quality)
    look_up = engine.among(reads, stored_reads.current)
    found = {rule: days for rule, days in engine.apply_rules(reads, settings, look_up) if len(days)}
    if len(touched):
        _clear(earlier, found, reads)
    for rule, days in found.items():
        _raise(settings[rule], _of_imports(days) if rule is Rule.ZEROS else days, delivery)
    if len(touched):
        _resolve_cleared(touched, delivery)


def check_stored(meter_days: Ints) -> None:
    """Check what is now stored for these meter points' days."""
    keys = np.unique(meter_days)
    for first in range(0, len(keys), _DAYS_PER_BATCH):
        check(stored_reads.current(keys[first : first + _DAYS_PER_BATCH]))


def check_release(release: int) -> None:
    """Check the reads that a manifest has just published."""
    check_stored(store.released_keys(release))


def note_taken_back(delivery: int, meters: Ints, days: Ints, slots: Ints) -> None:
    """Raise findings where a file says that there is no data for half-hours that have a read."""
    if not len(meters) or not (setting := queries.settings()[Rule.TAKEN_BACK]).is_on:
        return
    keys, row = np.unique(day_keys(meters, days), return_inverse=True)
    reads, empty = stored_reads.current(keys), np.zeros((len(keys), WIDTH), bool)
    empty[row, slots] = True
    _raise(setting, Flagged.of(reads, empty & engine.delivered(reads)), delivery)


def close(
    findings: Sequence[ReadFinding], state: State, reason: str, *, by: User | None = None
) -> None:
    """Close findings, and have the invoices that waited for any of them tried again."""
    closing = queries.OPEN.filter(pk__in=[finding.pk for finding in findings])
    closing.update(state=state, reason=reason, closed_by=by, closed_at=clock.now())
    if any(finding.holds for finding in findings):
        jobs.announce("reads_freed", site=None)


def _of_imports(days: Flagged) -> Flagged:
    return days[~are_exports(split_keys(days.key)[0])]


def _clear(earlier: store.FlaggedDays, found: dict[Rule, Flagged], reads: MeterDays) -> None:
    """Clear the flagged days whose reads no longer break their rule."""
    still = np.zeros(len(earlier), bool)
    for rule, days in found.items():
        still |= earlier.are_of(rule) & np.isin(earlier.key, days.key)
    now = reads[find(earlier.key, reads.keys)]
    slots = engine.slots_of(earlier.half_hours) & engine.delivered(now)
    unchanged = slots.any(axis=1) & ((now.energy * slots).sum(axis=1) == earlier.total)
    still |= earlier.are_of(Rule.TAKEN_BACK) & unchanged
    FlaggedDay.objects.filter(pk__in=earlier.id[~still].tolist()).update(cleared=True)


def _resolve_cleared(finding_ids: Ints, delivery: int) -> None:
    """Resolve the findings that have no flagged day left, and narrow the others to theirs."""
    left = FlaggedDay.objects.filter(finding__in=finding_ids.tolist(), cleared=False)
    spans = {pk: days for pk, *days in left.values_list("finding").annotate(Min("day"), Max("day"))}
    findings = list(queries.OPEN.filter(pk__in=finding_ids.tolist()))
    narrowed = [f for f in findings if spans.get(f.pk) not in (None, [f.first_day, f.last_day])]
    for finding in narrowed:
        finding.first_day, finding.last_day = spans[finding.pk]
    ReadFinding.objects.bulk_update(narrowed, ["first_day", "last_day"], 500)
    cause = f"Delivery {delivery} put it right." if delivery else "The reads were corrected."
    close([finding for finding in findings if finding.pk not in spans], State.RESOLVED, cause)


def _raise(setting: Setting, days: Flagged, delivery: int) -> None:
    """Add each day to the finding beside it, or to a new one, unless it was accepted as it is."""
    if not len(days):
        return
    days = days[np.argsort(days.key)]
    meters, numbers = split_keys(days.key)
    known = ReadFinding.objects.filter(
        rule=setting.rule,
        meter_point__in=np.unique(meters).tolist(),
        last_day__gte=day_of(numbers.min()) - timedelta(days=366),
    ).exclude(state=State.RESOLVED)
    findings = list(known.order_by("id").select_for_update(no_key=True))
    days = _not_yet_flagged(setting.rule, days, findings)
    if not len(days):
        return
    joinable: dict[int, list[ReadFinding]] = defaultdict(list)
    for finding in findings:
        if finding.is_open or setting.rule in engine.RUNS:
            joinable[finding.meter_point_id].append(finding)
    sites, owners = queries.sites_of(days.key), []
    for row, (meter, number) in enumerate(zip(*split_keys(days.key), strict=True)):
        day, beside = day_of(number), joinable[int(meter)]
        if not (owner := _beside(day, beside)):
            owner = new_finding(setting, int(meter), int(sites[row]), day, day)
            owner.delivery_id, owner.detail = delivery or None, _detail(setting, days, row)
            beside.append(owner)
        owner.first_day, owner.last_day = min(owner.first_day, day), max(owner.last_day, day)
        owners.append(owner)
    save({id(owner): owner for owner in owners}.values())
    store.flag(ints(owner.pk for owner in owners), days)


def _not_yet_flagged(rule: Rule, days: Flagged, findings: Sequence[ReadFinding]) -> Flagged:
    """Leave out the days that a finding has as they are, and spikes no worse than accepted ones."""
    earlier = store.flagged_days(ints(finding.pk for finding in findings))
    accepted = np.isin(earlier.finding, [f.pk for f in findings if not f.is_open])
    was = earlier.at(find(days.key, earlier.key))
    is_new = (was.id == 0) | (was.total != days.total) | (was.half_hours != days.half_hours)
    if rule in _SPIKES:
        meters, place = np.unique(split_keys(days.key)[0], return_inverse=True)
        owner, largest = find(split_keys(earlier.key)[0], meters), np.zeros_like(meters)
        # A spike that was accepted, and then corrected after all, excuses no other.
        stands = stored_reads.current(earlier.key).energy.max(axis=1) >= earlier.largest
        counts = accepted & stands & (owner >= 0)
        np.maximum.at(largest, owner[counts], earlier.largest[counts])
        is_new &= days.largest > largest[place]
    FlaggedDay.objects.filter(pk__in=was.id[is_new & (was.id > 0)].tolist()).update(cleared=True)
    return days[is_new]


def _beside(day: date, findings: Iterable[ReadFinding]) -> ReadFinding | None:
    near = (f for f in findings if (f.first_day - day).days <= 1 and (day - f.last_day).days <= 1)
    return next(near, None)


def new_finding(setting: Setting, meter: int, site: int, first: date, last: date) -> ReadFinding:
    return ReadFinding(
        rule=setting.rule,
        holds=setting.mode is Mode.HOLDS,
        meter_point_id=meter,
        site_id=site or None,
        first_day=first,
        last_day=last,
        detail=setting.sentence,
    )


def save(findings: Iterable[ReadFinding]) -> None:
    """Store new findings, and the days of those that have grown."""
    findings, now = list(findings), clock.now()
    new = [finding for finding in findings if finding.pk is None]
    for finding in findings:
        finding.raised_at = finding.raised_at or now
    ReadFinding.objects.bulk_create(
        findings,
        1000,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["first_day", "last_day"],
    )
    raised = ReadFinding.objects.filter(pk__in=[finding.pk for finding in new]).order_by("id")
    rows = raised.values_list("id", "rule", "meter_point__code", "first_day", "last_day", "holds")
    names = ("id", "rule", "meter_point", "first_day", "last_day", "holds")
    events.record(Event.Type.FINDING_RAISED, (dict(zip(names, row, strict=True)) for row in rows))


def _detail(setting: Setting, days: Flagged, row: int) -> str:
    largest, usual = (formats.kwh(kwh(int(each[row]))) for each in (days.largest, days.usual))
    if setting.rule in _SPIKES:
        compared = f", where the usual highest is {usual}" if days.usual[row] else ""
        return f"A half-hour has {largest}{compared}."
    if setting.rule is Rule.RUNNING_TOTAL:
        return f"The reads only climb, to {largest}: they look like a register's running total."
    if setting.rule is Rule.STUCK:
        return f"Every half-hour has {largest}."
    return setting.sentence

"""Flagged days in and out as arrays, and the findings that new reads may put right."""

from dataclasses import dataclass

import numpy as np

from billing.metering.engine.meterdays import MeterDays
from billing.metering.models import Read
from billing.metering.validation import engine
from billing.metering.validation.engine import Flagged, Rule
from billing.metering.validation.models import FlaggedDay
from larkspur.core.engine.columns import Columns, day_keys, ints, pairs, split_keys
from larkspur.core.engine.halfhours import Flags, Ints
from larkspur.core.store.arrays import copy_in, fetch, number_sql

_RULES = list(Rule)
_RULE_NUMBER = "array_position(%(rules)s::text[], rule::text) - 1"
_RULE_NAMES = {"rules": [rule.value for rule in _RULES]}


@dataclass(frozen=True, eq=False)
class FlaggedDays(Columns):
    id: Ints
    finding: Ints
    rule: Ints
    key: Ints
    half_hours: Ints
    total: Ints
    largest: Ints

    def are_of(self, rule: Rule) -> Flags:
        return np.asarray(self.rule == _RULES.index(rule))


def open_findings_at(reads: MeterDays) -> Ints:
    """Return the open findings on these days, and those about a silence that these reads end."""
    columns = {"id": "id", "meter": "meter_point_id", "rule": _RULE_NUMBER}
    columns |= {"first": number_sql("first_day"), "last": number_sql("last_day")}
    found = fetch(
        """validation_readfinding
           WHERE state = 'open' AND meter_point_id BETWEEN %(least)s AND %(most)s""",
        {"least": int(reads.meter.min()), "most": int(reads.meter.max()), **_RULE_NAMES},
        columns,
    )
    finding, row = pairs(found["meter"], reads.meter)
    day, first, last = reads.day[row], found["first"][finding], found["last"][finding]
    absence = np.isin(found["rule"][finding], [_RULES.index(rule) for rule in engine.ABSENCES])
    is_read = engine.delivered(reads[row]).any(axis=1)
    return np.unique(found["id"][finding[(first <= day) & np.where(absence, is_read, day <= last)]])


def flagged_days(finding_ids: Ints) -> FlaggedDays:
    """Return the days of these findings that have not been cleared."""
    if not len(finding_ids):
        return FlaggedDays(*[ints()] * 7)
    found = fetch(
        """validation_flaggedday AS flagged
           JOIN validation_readfinding AS finding ON finding.id = finding_id
           WHERE finding_id = ANY(%(ids)s::bigint[]) AND NOT cleared""",
        {"ids": finding_ids, **_RULE_NAMES},
        {
            "id": "flagged.id",
            "finding": "finding_id",
            "rule": _RULE_NUMBER,
            "meter": "meter_point_id",
            "day": number_sql("day"),
            "half_hours": "half_hours",
            "total": "total_micro_kwh",
            "largest": "largest_micro_kwh",
        },
    )
    key = day_keys(found.pop("meter"), found.pop("day"))
    return FlaggedDays(key=key, **found)


def flag(finding_ids: Ints, days: Flagged) -> None:
    copy_in(
        FlaggedDay,
        finding=finding_ids,
        day=split_keys(days.key)[1],
        half_hours=days.half_hours,
        total_micro_kwh=days.total,
        largest_micro_kwh=days.largest,
    )


def released_keys(release: int) -> Ints:
    """Return the meter points' days that a manifest's release wrote."""
    source = f"{Read._meta.db_table} WHERE release_id = %(release)s"
    found = fetch(
        source, {"release": release}, {"meter": "meter_point_id", "day": number_sql("day")}
    )
    return day_keys(found["meter"], found["day"])

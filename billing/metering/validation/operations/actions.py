"""What an analyst does: accept findings, correct their reads, set the rules, and check history."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from decimal import Decimal

import numpy as np
from django.db import transaction

from billing.metering.models import Delivery
from billing.metering.operations import corrections
from billing.metering.validation import queries, refusals
from billing.metering.validation.engine import LIMIT_RANGES, Mode, Rule, Setting
from billing.metering.validation.models import ReadFinding, RuleSetting
from billing.metering.validation.operations import checking
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.halfhours import Days, day_of, start_of, wall_slots
from larkspur.core.engine.units import kwh as as_kwh
from larkspur.core.engine.wording import listed
from larkspur.core.models import Job, User
from larkspur.core.refusals import require_reason
from larkspur.core.roles import Role, require_role


@transaction.atomic
def accept(*, finding_ids: Iterable[int], reason: str, by: User | None) -> list[ReadFinding]:
    """Record that the reads are right as they stand, which ends any hold on them."""
    require_role(by, Role.ANALYST)
    reason, findings = require_reason(reason), _open(finding_ids, lock=True)
    checking.close(findings, ReadFinding.State.ACCEPTED, reason, by=by)
    for finding in findings:
        activity.log("finding.accepted", f"accepted {finding}: {reason}", by=by, subject=finding)
    return _as_they_stand(findings)


@transaction.atomic
def withdraw(*, finding_ids: Iterable[int], reason: str, by: User | None) -> list[ReadFinding]:
    """Withdraw the flagged half-hours. Each finding is resolved once that has taken effect."""
    require_role(by, Role.ANALYST)
    reason, findings = require_reason(reason), _with_reads(finding_ids)
    for finding in findings:
        delivery = corrections.withdraw_reads(
            meter_point=finding.meter_point,
            days=finding.days,
            only=list(_flagged_half_hours(finding)),
            reason=reason,
            by=by,
        )
        _note_correction(finding, delivery, f"withdrew the reads of {finding}: {reason}", by)
    return _as_they_stand(findings)


@transaction.atomic
def substitute(
    *, finding_ids: Iterable[int], reason: str, kwh: Decimal | None = None, by: User | None
) -> list[ReadFinding]:
    """Put a value in each flagged half-hour: by default, what is usual at that time of day."""
    require_role(by, Role.ANALYST)
    reason, findings = require_reason(reason), _with_reads(finding_ids)
    for finding in findings:
        flagged, (usual, is_known) = _flagged_half_hours(finding), queries.usual_reads(finding)
        if kwh is None and not is_known[list(flagged.values())].all():
            raise refusals.NothingUsual(which=finding.pk)
        values = {
            start: as_kwh(int(usual[slot])) if kwh is None else kwh
            for start, slot in flagged.items()
        }
        delivery = corrections.enter_substitutes(
            meter_point=finding.meter_point, reads=values, reason=reason, by=by
        )
        _note_correction(finding, delivery, f"entered substitutes for {finding}: {reason}", by)
    return _as_they_stand(findings)


def _with_reads(finding_ids: Iterable[int]) -> list[ReadFinding]:
    findings = _open(finding_ids)
    if without := [finding.pk for finding in findings if not finding.has_reads]:
        raise refusals.NoReadsToChange(which=listed(without))
    return findings


def _flagged_half_hours(finding: ReadFinding) -> dict[datetime, int]:
    """Return the start of each flagged half-hour, with its place on the wall clock."""
    (reads, flagged), zone = queries.flagged_reads(finding), clock.zone()
    places = ((day_of(reads.day[row]), int(slot)) for row, slot in np.argwhere(flagged))
    return {start_of(day, slot, zone): wall_slots(day, zone)[slot] for day, slot in places}


def _note_correction(finding: ReadFinding, delivery: Delivery, text: str, by: User | None) -> None:
    ReadFinding.objects.filter(pk=finding.pk).update(correction=delivery)
    activity.log("finding.corrected", text, by=by, subject=finding)


@transaction.atomic
def set_rule(
    *, rule: Rule, mode: Mode, limits: Mapping[str, int] | None = None, by: User | None
) -> Setting:
    """Change a rule. Its open findings hold from now on only if it does."""
    require_role(by, Role.ANALYST)
    before = queries.settings()[rule]
    for name, value in (limits or {}).items():
        if name not in before.limits:
            raise refusals.UnknownLimit(name=name, known=", ".join(before.limits) or "none")
        least, most = LIMIT_RANGES[name]
        if not least <= value <= most:
            raise refusals.BadLimit(field=name, least=least, most=most)
    setting = Setting(rule, mode, {**before.limits, **(limits or {})})
    if setting != before:
        values = {"mode": mode, "limits": setting.limits}
        RuleSetting.objects.update_or_create(rule=rule, defaults=values)
        queries.OPEN.filter(rule=rule).update(holds=mode is Mode.HOLDS)
        if before.mode is Mode.HOLDS and mode is not Mode.HOLDS:
            jobs.announce("reads_freed", site=None)
        text = f"set the validation rule “{rule.label}” to “{mode}”. {setting.sentence}"
        activity.log("validation.rule_set", text, by=by)
    return setting


@transaction.atomic
def start_check(*, days: Days, by: User | None) -> Job:
    """Run the rules, as they are now set, over reads that are already stored."""
    require_role(by, Role.ANALYST)
    job = jobs.start("validation.check", by=by, days=str(days))
    activity.log(
        "validation.started", f"started a check of the reads of {days}", by=by, subject=job
    )
    return job


def _open(finding_ids: Iterable[int], *, lock: bool = False) -> list[ReadFinding]:
    if not (wanted := set(finding_ids)):
        raise refusals.NoFindingsChosen
    chosen = ReadFinding.objects.filter(pk__in=wanted).order_by("id")
    findings = list(chosen.select_for_update(no_key=True) if lock else chosen)
    if unknown := wanted - {finding.pk for finding in findings}:
        raise refusals.UnknownFindings(which=listed(sorted(unknown)))
    if closed := [finding.pk for finding in findings if not finding.is_open]:
        raise refusals.FindingClosed(which=listed(closed))
    return findings


def _as_they_stand(findings: list[ReadFinding]) -> list[ReadFinding]:
    return list(queries.FINDINGS.filter(pk__in=[finding.pk for finding in findings]))

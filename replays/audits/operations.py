from datetime import datetime
from typing import IO

from django.db import transaction

from larkspur.core import activity, clock, jobs
from larkspur.core.models import User
from larkspur.core.roles import Role, require_role
from larkspur.core.tables import read_table
from replays.audits import exports, pieces, refusals, running
from replays.audits.models import Audit
from tariffs import horizons
from tariffs.files.advice import without_a_source
from tariffs.models import Plan, PlanTerms


@without_a_source()
def start_audit(
    *,
    file: IO[bytes],
    plan: str,
    original_horizon: int | datetime,
    current_horizon: int | datetime,
    by: User | None,
    **reading: str,
) -> Audit:
    """`reading` may give `time_zone`, `date_order`, `decimal_mark` and `encoding`."""
    require_role(by, Role.ANALYST)
    # Resolving an instant locks out assertions, which must not wait for the file to be stored.
    original = horizons.resolve(original_horizon, "original_horizon")
    current = horizons.resolve(current_horizon, "current_horizon")
    if current < original:
        raise refusals.HorizonsOutOfOrder(current=current, original=original)
    audit = Audit(
        plan=_known_plan(plan, original),
        original_id=original,
        current_id=current,
        file_name=str(getattr(file, "name", ""))[-255:],
        reading=reading,
        started_by=by,
        started_at=clock.now(),
    )
    with read_table(file, exports.COLUMNS, running.options(audit)), transaction.atomic():
        audit.save()
        pieces.keep_file(audit, file)
        audit.job = jobs.start("audits.audit", by=by, audit=audit.pk)
        audit.save()
        text = f"started {audit} of {audit.file_name or 'an export'} under {plan}"
        activity.log("audit.started", text, by=by, subject=audit)
    return audit


def _known_plan(code: str, horizon: int) -> Plan:
    plan = Plan.objects.filter(code=code).first()
    if plan is None:
        raise refusals.UnknownPlan(plan=code)
    if not PlanTerms.history.filter(plan=plan, assertion_id__lte=horizon).exists():
        raise refusals.PlanNotYetKnown(plan=code, horizon=horizon, field="original_horizon")
    return plan

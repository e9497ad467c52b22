"""Giving a plan the terms that a published file describes."""

from datetime import date
from typing import Any

from larkspur.core.models import User
from larkspur.core.refusals import Refusal, require_reason
from larkspur.core.roles import Role, require_role
from tariffs.engine.time_of_use import RateClass
from tariffs.formats.published import ImportedPlan
from tariffs.models import Assertion, PlanTerms
from tariffs.operations.plans import set_plan
from tariffs.queries import effective


class PartlyUnsupported(Refusal):
    code = "plan_partly_unsupported"
    message = "Part of this plan can't be imported. {left_out} You may accept it as partial."


class NothingToImport(Refusal):
    code = "nothing_to_import"
    message = "The file has no charge that Larkspur can import. {left_out}"


def import_plan(
    *,
    published: ImportedPlan,
    code: str,
    first_day: date,
    accept_partial: bool = False,
    by: User | None,
    reason: str,
) -> Assertion | None:
    """Create a plan from a published one, or replace a known plan's charges from a day on."""
    require_role(by, Role.TARIFF)
    left_out = " ".join(published.unsupported)
    if not published.charges:
        raise NothingToImport(left_out=left_out, field="file")
    if left_out and not accept_partial:
        raise PartlyUnsupported(left_out=left_out, errors={"file": published.unsupported})
    if left_out:
        reason = f"{require_reason(reason)} (Left out of the import: {left_out})"
    return set_plan(
        code=code,
        first_day=first_day,
        charges=published.charge_list,
        **_kept(code, first_day) or {"name": published.name},
        by=by,
        reason=reason,
    )


def _kept(code: str, day: date) -> dict[str, Any]:
    """Return what a known plan has that no published file speaks of."""
    terms = effective.begun_by(PlanTerms.objects.filter(plan__code=code), day).first()
    if terms is None:
        return {}
    return {
        "calendar": terms.calendar and terms.calendar.code,
        "multipliers": {c: getattr(terms, f"multiplier_{c.slug}") for c in RateClass},
        "threshold_kw": terms.threshold_kw,
        "moves_to": terms.moves_to and terms.moves_to.code,
    }

"""Creating plans and changing their terms."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Any, cast

from django.core.exceptions import ValidationError
from django.db.models import DecimalField

from larkspur.core.engine.halfhours import require_day
from larkspur.core.models import User
from larkspur.core.roles import Role, require_role
from tariffs.engine.codes import require_page_code
from tariffs.engine.plan_figures import FIGURES
from tariffs.engine.time_of_use import RateClass
from tariffs.models import Assertion, Calendar, Plan, PlanTerms
from tariffs.operations.asserting import asserting, move_or_offer
from tariffs.refusals import BadPlanTerms, MovesToItself
from tariffs.store.changes import Change
from tariffs.store.rows import named

ByClass = Mapping[RateClass, Decimal]


def set_plan(
    *,
    code: str,
    calendar: str,
    first_day: date,
    multipliers: ByClass,
    energy_prices: ByClass,
    demand_price: Decimal,
    daily_charge: Decimal,
    export_price: Decimal,
    tax_rate: Decimal,
    threshold_kw: Decimal | None = None,
    moves_to: str | None = None,
    carry_forward: bool = False,
    moved_from: date | None = None,
    by: User | None,
    reason: str,
) -> Assertion | None:
    """Create a plan, or give it new terms from a day until its next terms.

    With `carry_forward`, each figure that changes also replaces the old one in later terms, up to
    the first that set it on purpose.
    """
    require_role(by, Role.TARIFF)
    if moves_to == code:
        raise MovesToItself
    figures = {
        **by_class("multiplier", multipliers),
        **by_class("price", energy_prices),
        "demand_price": demand_price,
        "daily_charge": daily_charge,
        "export_price": export_price,
        "tax_rate": tax_rate,
        "threshold_kw": threshold_kw,
    }
    summary = f"set the terms of plan {code} from {first_day}"
    with asserting(by, reason, summary) as change:
        put_terms(
            change,
            code,
            first_day,
            named(Calendar, calendar),
            moves_to,
            figures,
            carry_forward=carry_forward,
            moved_from=moved_from,
        )
        if threshold_kw is not None and moves_to is None:
            change.summary += ", with a threshold that moves no site"
    return change.assertion


def by_class(prefix: str, values: ByClass) -> dict[str, Decimal | None]:
    return {f"{prefix}_{rate_class.slug}": values.get(rate_class) for rate_class in RateClass}


def put_terms(
    change: Change,
    code: str,
    first_day: date,
    calendar: Calendar,
    moves_to: str | None,
    figures: Mapping[str, Decimal | None],
    *,
    carry_forward: bool = False,
    moved_from: date | None = None,
) -> None:
    terms: dict[str, Any] = {name: _checked(name, value) for name, value in figures.items()}
    terms["calendar_id"] = calendar.pk
    terms["moves_to_id"] = named(Plan, moves_to, "moves_to").pk if moves_to is not None else None
    plan, _ = Plan.objects.get_or_create(code=require_page_code(code))
    with change.editing(PlanTerms, [plan.pk]) as plans:
        steps, day = plans[plan.pk], require_day(first_day, "first_day")
        values = dict(enumerate(terms[name] for name in PlanTerms.content_columns()))
        move_or_offer(change, steps, "change of terms", values, day=day, moved_from=moved_from)
        steps.choose(day, values, carry_forward=carry_forward)


def _checked(name: str, value: Decimal | None) -> Decimal | None:
    """Return a figure that is in range, and that PostgreSQL can store without rounding it."""
    figure, column = FIGURES[name], cast("DecimalField[Any, Any]", PlanTerms._meta.get_field(name))
    if value is None and not figure.required:
        return None
    try:
        value = column.to_python(value)
        if value is not None and (why := figure.error_in(value)):
            raise ValidationError(why)
        checked: Decimal = column.clean(value, None)
    except ValidationError as error:
        raise BadPlanTerms(name=figure.label, why=error.messages[0], field=name) from None
    return checked

"""Creating plans and changing their terms."""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any, cast

from django.core.exceptions import ValidationError
from django.db.models import DecimalField

from larkspur.core.engine.halfhours import require_day
from larkspur.core.engine.units import plain
from larkspur.core.engine.wording import counted
from larkspur.core.models import User
from larkspur.core.roles import Role, require_role
from tariffs.engine import remarks
from tariffs.engine.charges import BadCharges, ChargeList
from tariffs.engine.charges.charge import decimal
from tariffs.engine.codes import require_page_code
from tariffs.engine.plan_figures import FIGURES
from tariffs.engine.plan_terms import (
    ENERGY_COLUMNS,
    OLD_FORM_COLUMNS,
    as_text,
    calendar_is_needed,
    from_text,
)
from tariffs.engine.plausibility import doubts
from tariffs.engine.time_of_use import RateClass
from tariffs.engine.timelines import MOST_SERIES
from tariffs.models import Assertion, Calendar, Plan, PlanTerms, PriceSeries
from tariffs.operations.asserting import asserting, move_or_offer
from tariffs.refusals import BadPlanTerms, CalendarNeeded, MovesToItself, PlanNotInForce
from tariffs.store.changes import Change
from tariffs.store.rows import named

ByClass = Mapping[RateClass, Decimal]

LONGEST_NAME = 200
LARGEST_RISE_PERCENT = 1000
_OLD_FORM_PLACES = 8


def set_plan(
    *,
    code: str,
    calendar: str | None = None,
    first_day: date,
    multipliers: ByClass | None = None,
    energy_prices: ByClass | None = None,
    demand_price: Decimal | None = None,
    daily_charge: Decimal | None = None,
    export_price: Decimal | None = None,
    tax_rate: Decimal | None = None,
    export_tax_rate: Decimal | None = None,
    charges: ChargeList | list[Any] | None = None,
    name: str | None = None,
    on_offer: bool | None = None,
    threshold_kw: Decimal | None = None,
    moves_to: str | None = None,
    carry_forward: bool = False,
    moved_from: date | None = None,
    by: User | None,
    reason: str,
) -> Assertion | None:
    """Create a plan, or give it new terms from a day until its next terms.

    Give either `charges`, or a calendar with the prices and tax rate. A `name` or `on_offer` that
    is left out stays as it is. With `carry_forward`, each value that changes also replaces the old
    one in later terms, up to the first that set it on purpose.
    """
    require_role(by, Role.TARIFF)
    if moves_to == code:
        raise MovesToItself
    if multipliers is None and charges is not None:
        multipliers = dict.fromkeys(RateClass, Decimal(1))
    figures = {
        **by_class("multiplier", multipliers or {}),
        **by_class("price", energy_prices or {}),
        "demand_price": demand_price,
        "daily_charge": daily_charge,
        "export_price": export_price,
        "tax_rate": tax_rate,
        "export_tax_rate": export_tax_rate,
        "threshold_kw": threshold_kw,
    }
    if charges is not None and not isinstance(charges, ChargeList):
        charges = ChargeList.parse(charges)
    summary = f"set the terms of plan {code} from {first_day}"
    with asserting(by, reason, summary) as change:
        put_terms(
            change,
            code,
            first_day,
            named(Calendar, calendar) if calendar else None,
            moves_to,
            figures,
            charges=charges,
            name=name,
            on_offer=on_offer,
            carry_forward=carry_forward,
            moved_from=moved_from,
        )
        if threshold_kw is not None and moves_to is None:
            change.summary += ", with a threshold that moves no site"
    for warning in [*charges.warnings(), *doubts(charges)] if charges else ():
        remarks.note(warning)
    return change.assertion


def raise_prices(
    *, plans: Sequence[str], percent: Decimal, first_day: date, by: User | None, reason: str
) -> Assertion | None:
    """Raise the prices of these plans from a day on, in one assertion. A negative rise is a cut.

    Export prices, price series and percentages stay. Later terms follow where they only carried a
    price along.
    """
    require_role(by, Role.TARIFF)
    require_day(first_day, "first_day")
    if not (percent.is_finite() and -100 < percent <= LARGEST_RISE_PERCENT):
        why = f"It must be above -100 and at most {LARGEST_RISE_PERCENT:,}."
        raise BadPlanTerms(name="The percentage", why=why, field="percent")
    chosen = [named(Plan, code, "plans") for code in dict.fromkeys(plans)]
    which = f"plan {chosen[0]}" if len(chosen) == 1 else counted(len(chosen), "plan")
    verb = "cut" if percent < 0 else "raised"
    summary = f"{verb} the prices of {which} by {plain(abs(percent)):f}% from {first_day}"
    ids = [plan.pk for plan in chosen]
    with asserting(by, reason, summary) as change, change.editing(PlanTerms, ids) as timelines:
        for plan in chosen:
            steps = timelines[plan.pk]
            if (row := steps.on(first_day)) is None:
                raise PlanNotInForce(plan=plan, day=first_day, field="plans")
            terms = _raised(dict(zip(steps.columns, row, strict=True)), percent)
            steps.choose(first_day, steps.values_from(first_day, tuple(terms.values())))
    return change.assertion


def _raised(terms: dict[str, Any], percent: Decimal) -> dict[str, Any]:
    if terms["charges"] is not None:
        raised = from_text(terms["charges"]).raised(percent)
        return terms | {"charges": as_text(ChargeList.parse(raised.as_json()))}
    factor = 1 + Fraction(percent) / 100
    return terms | {
        name: _checked(name, decimal(Fraction(terms[name]) * factor, _OLD_FORM_PLACES))
        for name in (*ENERGY_COLUMNS, "demand_price", "daily_charge")
    }


def by_class(prefix: str, values: ByClass) -> dict[str, Decimal | None]:
    return {f"{prefix}_{rate_class.slug}": values.get(rate_class) for rate_class in RateClass}


def put_terms(
    change: Change,
    code: str,
    first_day: date,
    calendar: Calendar | None,
    moves_to: str | None,
    figures: Mapping[str, Decimal | None],
    *,
    charges: ChargeList | None = None,
    name: str | None = None,
    on_offer: bool | None = None,
    carry_forward: bool = False,
    moved_from: date | None = None,
) -> None:
    terms = _pricing(figures, charges)
    if calendar is None and (not charges or calendar_is_needed(charges, terms["threshold_kw"])):
        raise CalendarNeeded
    terms["calendar_id"] = calendar and calendar.pk
    terms["moves_to_id"] = named(Plan, moves_to, "moves_to").pk if moves_to is not None else None
    if name and (len(name) > LONGEST_NAME or not name.isprintable()):
        why = f"Use one line of up to {LONGEST_NAME} characters."
        raise BadPlanTerms(name="Name", why=why, field="name")
    plan, _ = Plan.objects.get_or_create(code=require_page_code(code))
    with change.editing(PlanTerms, [plan.pk]) as plans:
        steps, day = plans[plan.pk], require_day(first_day, "first_day")
        nearest = steps.values_of(steps.on(day) or steps[min(steps)]) if steps else {}
        terms["name"] = nearest.get("name", "") if name is None else name.strip()
        terms["on_offer"] = nearest.get("on_offer", False) if on_offer is None else on_offer
        values = steps.values_from(day, tuple(terms[column] for column in steps.columns))
        move_or_offer(change, steps, "change of terms", values, day=day, moved_from=moved_from)
        steps.choose(day, values, carry_forward=carry_forward)


def _pricing(figures: Mapping[str, Decimal | None], charges: ChargeList | None) -> dict[str, Any]:
    """Return the checked columns that price a plan: its charges, or the old form's figures."""
    if charges is None:
        return {name: _checked(name, figures.get(name)) for name in FIGURES} | {"charges": None}
    replaced = dict.fromkeys([*OLD_FORM_COLUMNS, "export_tax_rate"])
    for name in replaced:
        if figures.get(name) is not None:
            why = "Leave it out, since the plan has charges."
            raise BadPlanTerms(name=FIGURES[name].label, why=why, field=name)
    _require_series(charges)
    others = {name: _checked(name, figures.get(name)) for name in FIGURES if name not in replaced}
    return others | replaced | {"charges": as_text(charges)}


def _require_series(charges: ChargeList) -> None:
    """Create each series that the charges name. Its prices may be loaded later."""
    if len(charges.series) > MOST_SERIES:
        raise BadCharges.of({"charges": [f"A plan can read at most {MOST_SERIES} price series."]})
    for place, charge in enumerate(charges):
        if code := getattr(charge, "series", None):
            series, _ = PriceSeries.objects.get_or_create(
                code=require_page_code(code, f"charges.{place}.series")
            )
            if not series.days.exists():
                remarks.note(f"The price series {code} has no prices yet. Days without them wait.")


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

"""Reference data for tests of every layer. Days may be dates or ISO text."""

from datetime import date
from decimal import Decimal

from django.db import connection

from larkspur.core.engine.halfhours import Days
from larkspur.core.models import Job, Step
from tariffs import operations
from tariffs.engine.time_of_use import WEEKDAYS, RateClass
from tariffs.models import Contract, Site
from tariffs.operations import Band, NewCustomer, NewMeterPoint, NewSite, Span

SETUP = {"by": None, "reason": "Set-up"}
CALENDAR = "FLEX-CAL"
BANDS = [
    Band(WEEKDAYS, Span.parse("07:00", "11:00"), RateClass.PEAK),
    Band(WEEKDAYS, Span.parse("11:00", "22:00"), RateClass.SHOULDER),
]


def day(value):
    return date.fromisoformat(value) if isinstance(value, str) else value


def by_class(figures):
    """Four figures, from off-peak to critical peak."""
    return dict(zip(RateClass, map(Decimal, figures.split()), strict=True))


PLANS = {
    "DEMAND": {"energy_prices": by_class("0.08 0.15 0.25 0.40"), "demand_price": Decimal(12)},
    "FLEX": {
        "energy_prices": by_class("0.10 0.20 0.30 0.50"),
        "demand_price": Decimal(0),
        "threshold_kw": Decimal(25),
        "moves_to": "DEMAND",
    },
}


def pattern(first_day="2026-01-01", last_day="2026-12-31", *, bands=BANDS, calendar=CALENDAR):
    return operations.set_pattern(
        calendar=calendar,
        days=Days(day(first_day), day(last_day)),
        default_class=RateClass.OFF_PEAK,
        bands=bands,
        **SETUP,
    )


def plan(code="FLEX", first_day="2026-01-01", **terms):
    """A plan, or new terms for it: whatever is not given is as `flex` first made it."""
    usual = {
        "calendar": CALENDAR,
        "multipliers": by_class("1.01 1.02 1.06 1.09"),
        "daily_charge": Decimal(1),
        "export_price": Decimal("0.05"),
        "tax_rate": Decimal("0.1"),
        **PLANS.get(code, PLANS["DEMAND"]),
    }
    return operations.set_plan(code=code, first_day=day(first_day), **(usual | SETUP | terms))


def flex(first_day="2026-01-01", last_day="2026-12-31", **terms):
    """The calendar, DEMAND, and FLEX with these terms changed: three assertions. Gives the last."""
    pattern(first_day, last_day)
    plan("DEMAND", first_day)
    made = plan("FLEX", first_day, **terms)
    if connection.in_atomic_block and not Site.objects.exists():
        Step.objects.all().delete()  # With no site, the jobs that follow have nothing to do.
        Job.objects.update(state="done")
    return made


def exception(on="2026-06-08", start="17:00", end="20:00", rate_class=RateClass.CRITICAL_PEAK):
    """By default, the evening that the market operator declared a flex day after the fact."""
    return operations.declare_exception(
        calendar=CALENDAR, day=day(on), span=Span.parse(start, end), rate_class=rate_class, **SETUP
    )


def new_site(
    code, meters=None, *, exports=(), first_day="2026-01-01", customer=..., plan="FLEX", node="N1"
):
    """By default it has one import meter point, CODE-M, and a customer, C-CODE, with an email."""
    customer = f"C-{code}" if customer is ... else customer
    if isinstance(customer, str):
        email = f"{''.join(filter(str.isalnum, customer)).lower()}@example.com"
        customer = NewCustomer(customer, f"Customer {customer}", email)
    imports = [NewMeterPoint(meter) for meter in ([f"{code}-M"] if meters is None else meters)]
    points = imports + [NewMeterPoint(meter, "export") for meter in exports]
    return NewSite(code, node, plan, day(first_day), points, customer)


def site(code, meters=None, **details):
    operations.add_sites(sites=[new_site(code, meters, **details)], **SETUP)
    return Site.objects.get(code=code)


def contracts(code="S"):
    """A site's contracts as (first day, plan, customer), oldest first."""
    rows = Contract.objects.filter(site__code=code).order_by("first_day")
    return [
        (str(first_day), *rest)
        for first_day, *rest in rows.values_list("first_day", "plan__code", "customer__code")
    ]


def charge(key, kind, **options):
    return {"key": key, "name": key.capitalize(), "kind": kind, "tax_rate": "0.1"} | options


def charge_plan(code, *charges, first_day="2026-01-01", **terms):
    """A plan of these charges, or new terms for it."""
    return operations.set_plan(
        code=code, first_day=day(first_day), charges=list(charges), **(SETUP | terms)
    )

"""The demo's retailer, calendar, plans and sites."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from django.utils.text import slugify

from larkspur.console.demo.loads import EVENING, FLEX_DAY
from larkspur.console.demo.population import Business
from larkspur.core.documents.operations import set_retailer
from larkspur.core.engine.halfhours import Days
from larkspur.core.models import User
from tariffs import operations
from tariffs.engine.time_of_use import WEEKDAYS, RateClass
from tariffs.operations import Band, NewCustomer, NewMeterPoint, NewSite, Span

CALENDAR, FLEX, DEMAND = "FLEX-CAL", "FLEX", "DEMAND"
DAYS = Days(date(2026, 1, 1), date(2027, 12, 31))
DEFAULT_CLASS = RateClass.OFF_PEAK
BANDS = [
    Band(WEEKDAYS, Span.parse("07:00", "11:00"), RateClass.PEAK),
    Band(WEEKDAYS, Span.parse("11:00", "22:00"), RateClass.SHOULDER),
]


def describe_retailer(by: User) -> None:
    """The telephone numbers are among those that Australia keeps for fiction."""
    set_retailer(
        name="Larkspur Energy",
        details="1 Example Street, Central\nABN 00 000 000 000",
        how_to_pay=(
            "Bank transfer: BSB 000-000, account 0000 0000\n"
            "Card: example.com/pay, or call 1800 160 401"
        ),
        enquiries="1800 160 401\nhelp@example.com",
        faults="1800 975 707\nAt any hour",
        complaints="1800 975 708\nOmbudsman: 1800 975 709",
        hardship="1800 975 710\nWe can give you more time",
        message="You may be entitled to a concession. For that, or for an interpreter, call us.",
        by=by,
    )


def publish_tariffs(by: User) -> None:
    why = "The tariffs of 2026"
    operations.set_pattern(
        calendar=CALENDAR, days=DAYS, default_class=DEFAULT_CLASS, bands=BANDS, by=by, reason=why
    )
    for code, prices, demand_price, threshold_kw, moves_to in (
        (DEMAND, "0.14 0.20 0.29 0.45", "16.50", None, None),
        (FLEX, "0.16 0.23 0.34 0.58", "3.20", Decimal(25), DEMAND),
    ):
        operations.set_plan(
            code=code,
            name=f"Business {code.title()}",
            calendar=CALENDAR,
            first_day=DAYS.first,
            multipliers=_by_class("1.01 1.02 1.06 1.09"),
            energy_prices=_by_class(prices),
            demand_price=Decimal(demand_price),
            daily_charge=Decimal("1.45"),
            export_price=Decimal("0.05"),
            tax_rate=Decimal("0.1"),
            threshold_kw=threshold_kw,
            moves_to=moves_to,
            by=by,
            reason=why,
        )


def declare_flex_day(by: User) -> None:
    operations.declare_exception(
        calendar=CALENDAR,
        day=FLEX_DAY,
        span=Span(EVENING.start, EVENING.stop),
        rate_class=RateClass.CRITICAL_PEAK,
        by=by,
        reason="On 18 June the market operator declared 8 June a flex day",
    )


def sign_up(businesses: Sequence[Business], first_day: date, by: User) -> None:
    sites = [
        NewSite(
            code=business.site,
            node=business.node,
            plan=FLEX,
            first_day=first_day,
            meter_points=[NewMeterPoint(meter.code) for meter in business.meters],
            customer=_customer(business),
            address=business.address,
        )
        for business in businesses
    ]
    operations.add_sites(sites=sites, by=by, reason="Brought over from the old billing system")


def _customer(business: Business) -> NewCustomer:
    number = business.site.removeprefix("SITE-")
    email = "" if business.by_letter else f"{slugify(business.name)}-{number}@example.com"
    return NewCustomer(f"C-{number}", business.name, email, business.address)


def _by_class(figures: str) -> dict[RateClass, Decimal]:
    return dict(zip(RateClass, map(Decimal, figures.split()), strict=True))

from tariffs.models.assertions import Asserted, Assertion, Stepped
from tariffs.models.calendars import Calendar, CalendarDay, Sheet
from tariffs.models.guards import guard_history
from tariffs.models.plans import Plan, PlanTerms
from tariffs.models.series import PriceSeries, PriceSheet, SeriesDay
from tariffs.models.sites import (
    BillingCycle,
    Contract,
    Customer,
    DirectionCorrection,
    Link,
    MeterPoint,
    Node,
    Placement,
    Register,
    Site,
)

FACTS: tuple[type[Asserted], ...] = (
    CalendarDay,
    PlanTerms,
    Contract,
    Placement,
    Link,
    SeriesDay,
    BillingCycle,
)

for fact in FACTS:
    guard_history(fact)
guard_history(Customer, asserted=False)

__all__ = [
    "FACTS",
    "Asserted",
    "Assertion",
    "BillingCycle",
    "Calendar",
    "CalendarDay",
    "Contract",
    "Customer",
    "DirectionCorrection",
    "Link",
    "MeterPoint",
    "Node",
    "Placement",
    "Plan",
    "PlanTerms",
    "PriceSeries",
    "PriceSheet",
    "Register",
    "SeriesDay",
    "Sheet",
    "Site",
    "Stepped",
]

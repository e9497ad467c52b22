from tariffs.models.assertions import Asserted, Assertion
from tariffs.models.calendars import Calendar, CalendarDay
from tariffs.models.plans import Plan, PlanTerms
from tariffs.models.sites import Contract, Customer, Link, MeterPoint, Node, Placement, Site

__all__ = [
    "Asserted",
    "Assertion",
    "Calendar",
    "CalendarDay",
    "Contract",
    "Customer",
    "Link",
    "MeterPoint",
    "Node",
    "Placement",
    "Plan",
    "PlanTerms",
    "Site",
]

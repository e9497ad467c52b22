"""Reads of reference data, as it is known now or as it was known at a horizon."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import (
    Count,
    Exists,
    F,
    FilteredRelation,
    Max,
    Min,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
)
from django.db.models.functions import Coalesce

from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.halfhours import ONE_DAY, Days
from tariffs.engine.charges import GENERAL, ChargeList
from tariffs.engine.plan_terms import charges_of
from tariffs.engine.time_of_use import RateClass, wall_classes
from tariffs.models import (
    Assertion,
    BillingCycle,
    Calendar,
    CalendarDay,
    Contract,
    Customer,
    DirectionCorrection,
    Link,
    Placement,
    Plan,
    PlanTerms,
    Sheet,
    Site,
)
from tariffs.queries.effective import (
    as_known,
    begun_by,
    in_force_on,
    live_rows,
    value_on,
    with_last_day,
)


@dataclass(frozen=True)
class RunningOut:
    """A calendar that is running out. `last_day` is the day before its next gap."""

    calendar: Calendar
    last_day: date


@dataclass(frozen=True)
class SiteOnDay:
    plan: Plan | None
    customer: Customer | None
    node: str | None
    meter_points: list[Any]
    billing_cycle: Any = None


def calendar_days(calendar: Calendar, days: Days, horizon: int) -> QuerySet[Any]:
    which = Q(calendar_id=calendar.pk, day__range=(days.first, days.last))
    return as_known(CalendarDay, horizon, which).order_by("day")


def day_classes(version: Any) -> list[RateClass]:
    """Return one class for each of the day's 46, 48 or 50 half-hours."""
    classes = wall_classes(version.regular, version.exceptions)
    return [classes[slot] for slot in halfhours.wall_slots(version.day, clock.zone())]


def classes_by_day(calendar: Calendar, days: Days, horizon: int) -> dict[date, list[RateClass]]:
    return {row.day: day_classes(row) for row in calendar_days(calendar, days, horizon)}


def last_week(calendar: Calendar) -> dict[int, str]:
    """Return the regular classes of the calendar's last seven days, by weekday."""
    return {row.day.isoweekday(): row.regular for row in calendar.days.order_by("-day")[:7]}


def sheets() -> QuerySet[Sheet]:
    return Sheet.objects.defer("content").select_related("calendar", "received_by").order_by("-id")


def assertions() -> QuerySet[Assertion]:
    return Assertion.objects.select_related("author").order_by("-number")


def calendars() -> QuerySet[Any]:
    return Calendar.objects.annotate(
        first_day=Min("days__day"), last_day=Max("days__day"), day_count=Count("days")
    ).order_by("code")


def listed_calendars() -> QuerySet[Any]:
    """Return the calendars, except those that were reverted and that no plan names."""
    named = Exists(PlanTerms.objects.filter(calendar=OuterRef("pk")))
    return calendars().filter(Q(day_count__gt=0) | named)


def calendars_running_out(today: date, within_days: int = 60) -> list[RunningOut]:
    """Return the calendars that lack a coming day on which a plan with sites will use them."""
    stretch = Days(today, today + timedelta(days=within_days))
    superseded = PlanTerms.objects.filter(
        plan=OuterRef("plan"), first_day__gt=OuterRef("first_day"), first_day__lte=today
    )
    terms = PlanTerms.objects.filter(
        ~Exists(superseded),
        Exists(Contract.objects.filter(plan=OuterRef("plan"))),
        first_day__lte=stretch.last,
        calendar__isnull=False,
    )
    needed = _stretches(terms, stretch)
    rows = CalendarDay.objects.filter(day__range=(stretch.first, stretch.last))
    stored = set(rows.values_list("calendar_id", "day"))
    found = []
    for calendar in calendars().filter(pk__in=needed):
        if gaps := [day for day in needed[calendar.pk] if (calendar.pk, day) not in stored]:
            last_day = min(min(gaps) - ONE_DAY, calendar.last_day or date.max)
            found.append(RunningOut(calendar, last_day))
    return found


def _stretches(terms: QuerySet[PlanTerms], stretch: Days) -> dict[int, set[date]]:
    """Return the days on which each calendar is in use."""
    later = PlanTerms.objects.filter(plan=OuterRef("plan"), first_day__gt=OuterRef("first_day"))
    ends = terms.annotate(until=Subquery(later.order_by("first_day").values("first_day")[:1]))
    needed: dict[int, set[date]] = {}
    for calendar, first, until in ends.values_list("calendar_id", "first_day", "until"):
        days = (day for day in stretch if first <= day < (until or date.max))
        needed.setdefault(calendar, set()).update(days)
    return needed


def plan_terms(plan: Plan, horizon: int) -> QuerySet[Any]:
    rows = as_known(PlanTerms, horizon, Q(plan_id=plan.pk))
    return rows.select_related("plan", "calendar", "moves_to")


def charges_by_version(versions: Iterable[int]) -> dict[int, ChargeList]:
    """Return the charges of these versions of plans, whichever form they are stored in."""
    rows = PlanTerms.history.filter(history_id__in={int(version) for version in versions})
    return {row.history_id: charges_of(row) for row in rows}


def terms_on(plan: Plan, day: date) -> PlanTerms | None:
    """Return the terms in force on a day, or else the first to come."""
    terms = plan.terms.select_related("calendar", "moves_to").order_by("first_day")
    return begun_by(terms, day).first() or terms.first()


def plans(day: date) -> QuerySet[Any]:
    columns = ("first_day", "calendar__code", "threshold_kw", "moves_to__code", "name", "on_offer")
    has_terms, has_sites = (
        Exists(live_rows(model).filter(plan=OuterRef("pk"))) for model in (PlanTerms, Contract)
    )
    return (
        Plan.objects.filter(has_terms | has_sites)
        .annotate(
            **{name.removesuffix("__code"): value_on(PlanTerms, day, name) for name in columns}
        )
        .order_by("code")
    )


def sites(day: date) -> QuerySet[Any]:
    """Return each site with its plan, customer, node and number of meter points on a day.

    A site whose contracts were all reverted is left out.
    """
    linked = in_force_on(Link, day).filter(site=OuterRef("pk")).values("site")
    return (
        Site.objects.filter(Exists(Contract.objects.filter(site=OuterRef("pk"))))
        .annotate(
            plan=value_on(Contract, day, "plan__code"),
            customer=value_on(Contract, day, "customer__code"),
            customer_name=value_on(Contract, day, "customer__name"),
            node=value_on(Placement, day, "node__code"),
            meter_point_count=Coalesce(Subquery(linked.annotate(n=Count("id")).values("n")), 0),
        )
        .order_by("code")
    )


def sorted_by_fact(
    found: QuerySet[Any], day: date, model: type[Contract | Placement], column: str, *, down: bool
) -> QuerySet[Any]:
    """Sort sites by a column of their row on a day. One join is quicker than a look-up for each."""
    rows = "contracts" if model is Contract else "placements"
    begun = FilteredRelation(rows, condition=Q(**{f"{rows}__first_day__lte": day}))
    later = live_rows(model).filter(
        site=OuterRef("pk"), first_day__gt=OuterRef("begun_on"), first_day__lte=day
    )
    joined = found.alias(begun=begun).alias(
        begun_on=F("begun__first_day"), fact=F(f"begun__{column}")
    )
    return joined.filter(~Exists(later)).order_by("-fact" if down else "fact")


def site_on(site: Site, day: date, horizon: int) -> SiteOnDay:
    own = Q(site_id=site.pk)
    contracts, placements = (
        begun_by(as_known(m, horizon, own), day) for m in (Contract, Placement)
    )
    contract = contracts.select_related("plan", "customer").first()
    placement = placements.select_related("node").first()
    links = begun_by(as_known(Link, horizon, ever_linked_to(site)), day)
    links = links.order_by("meter_point_id", "first_day")
    latest = {link.meter_point_id: link for link in links.select_related("meter_point", "register")}
    for link in latest.values():
        link.meter_point.register = link.register.code if link.register else GENERAL
    corrections = DirectionCorrection.objects.filter(meter_point__in=latest, assertion__gt=horizon)
    for correction in corrections.order_by("-assertion_id"):
        latest[correction.meter_point_id].meter_point.direction = correction.was
    return SiteOnDay(
        billing_cycle=begun_by(as_known(BillingCycle, horizon, own), day).first(),
        plan=contract and contract.plan,
        customer=contract and contract.customer,
        node=placement and placement.node.code,
        meter_points=[link.meter_point for link in latest.values() if link.site_id == site.pk],
    )


def version_of(customer: Customer) -> int:
    return int(customer.history.order_by("-history_id").values_list("history_id", flat=True)[0])


def contracts() -> QuerySet[Any]:
    return with_last_day(Contract).select_related("site", "plan", "customer")


def ever_linked_to(site: Site) -> Q:
    return Q(meter_point_id__in=Link.history.filter(site_id=site.pk).values("meter_point_id"))

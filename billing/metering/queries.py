"""Sources, deliveries and waiting reads, for pages and routes."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.conf import settings
from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import (
    Case,
    Count,
    Exists,
    F,
    Max,
    Min,
    OuterRef,
    QuerySet,
    Subquery,
    Sum,
    When,
)
from django.db.models.functions import Coalesce

from billing.metering.engine.deadlines import deadlines
from billing.metering.engine.source_days import MARKET_TIME, last_complete
from billing.metering.formats import ReadOptions
from billing.metering.formats import first_rows as rows_of_file
from billing.metering.formats.options import Layout
from billing.metering.formats.previews import values_in
from billing.metering.models import DeliveredSites, Delivery, Presence, Source, WaitingRead
from billing.metering.store import files
from larkspur.core import clock
from larkspur.core.refusals import Refusal
from tariffs.models import Contract, Link
from tariffs.queries.effective import in_force_on

State = WaitingRead.State


def sources() -> QuerySet[Any]:
    latest = Delivery.objects.filter(source=OuterRef("pk")).order_by("-id").values("arrived_at")
    return Source.objects.annotate(last_arrived_at=Subquery(latest[:1])).order_by("code")


def deliveries() -> QuerySet[Delivery]:
    related = ("source", "delivered_by", "job", "sign_off__recorded_by")
    return Delivery.objects.select_related(*related).order_by("-id")


def site_ids(*some: Delivery | int) -> list[int]:
    """Return the sites that these deliveries' reads have found so far."""
    batches = DeliveredSites.objects.filter(delivery__in=some).values_list("site_ids", flat=True)
    return sorted({site for batch in batches for site in batch})


def first_rows(delivery: Delivery) -> list[list[str]]:
    with files.opened(delivery) as file:
        return rows_of_file(file, read_options(delivery))


def first_rows_if_any(delivery: Delivery) -> list[list[str]]:
    """Return the file's first rows, or none if it can't be read as a table."""
    try:
        return first_rows(delivery)
    except Refusal:
        return []


def values_in_column(delivery: Delivery, header: str) -> list[str]:
    """Return the first distinct values of a column of the file, or none if it can't be read."""
    try:
        with files.opened(delivery) as file:
            return values_in(file, read_options(delivery), header)
    except Refusal:
        return []


def deliveries_as_they_stand() -> QuerySet[Delivery]:
    """Return the deliveries, each with the half-hours `still_parked` and `still_unmatched`."""

    def still(state: WaitingRead.State) -> Case:
        # Most deliveries have none. Asked of each, PostgreSQL would scan a backlog for every one.
        waiting = WaitingRead.objects.filter(state=state).values("delivery")
        total = waiting.filter(delivery=OuterRef("pk")).annotate(total=Sum("half_hours"))
        return Case(When(pk__in=waiting.distinct(), then=total.values("total")), default=0)

    return deliveries().annotate(
        still_parked=still(State.PARKED), still_unmatched=still(State.UNMATCHED)
    )


def waiting_now(delivery: Delivery) -> dict[str, int]:
    """Return what has become of the half-hours that a delivery could not apply at once."""
    totals = WaitingRead.objects.filter(delivery=delivery).values_list("state")
    found = dict(totals.annotate(total=Sum("half_hours")))
    return {state.name.lower(): found.get(state, 0) for state in State}


def unmatched(delivery: Delivery) -> QuerySet[Any]:
    """Return a row for each meter point whose reads still have no site-day."""
    return (
        WaitingRead.objects.filter(delivery=delivery, state=State.UNMATCHED)
        .values(code=Coalesce("meter_point__code", "unknown_meter__code"))
        .annotate(first_day=Min("day"), last_day=Max("day"), total=Sum("half_hours"))
        .order_by("code")
    )


def outranked(delivery: Delivery) -> QuerySet[WaitingRead]:
    found = WaitingRead.objects.filter(delivery=delivery, state=State.OUTRANKED)
    return found.select_related("meter_point").order_by("id")


def outdated_deliveries() -> QuerySet[Any]:
    """Return the files that an earlier release read, and that would now count differently."""
    being_read = Delivery.objects.filter(
        read_again_of=OuterRef("pk"), state=Delivery.State.RECEIVED
    )
    marked = deliveries().filter(counts_differently=True, state=Delivery.State.PROCESSED)
    return marked.filter(~Exists(being_read))


def parked_reads() -> QuerySet[WaitingRead]:
    parked = WaitingRead.objects.filter(state=State.PARKED)
    return parked.select_related("meter_point", "site", "delivery").order_by("id")


def deliveries_with_parked_reads() -> QuerySet[Delivery]:
    """Return the deliveries that have parked reads, oldest first.

    `describe_parked` says more of each.
    """
    parked = WaitingRead.objects.filter(state=State.PARKED).values("delivery")
    return deliveries().filter(pk__in=parked).order_by("id")


def describe_parked(some: Iterable[Any]) -> None:
    """Give each delivery `parked_half_hours`, `parked_sites`, `parked_days` and `deadlines`."""
    by_id, today = {delivery.pk: delivery for delivery in some}, clock.today()
    totals = (
        WaitingRead.objects.filter(state=State.PARKED, delivery__in=by_id)
        .values_list("delivery")
        .annotate(total=Sum("half_hours"), sites=Count("site", distinct=True))
        .annotate(days=ArrayAgg("day", distinct=True))
    )
    found = {row[0]: row[1:] for row in totals}
    for pk, delivery in by_id.items():
        half_hours, sites, days = found.get(pk, (0, 0, []))
        delivery.parked_half_hours, delivery.parked_sites = half_hours, sites
        delivery.parked_days = sorted(days)
        delivery.deadlines = deadlines(days, today, settings.TERMS)


def parked_waiting(limit: int = 20) -> list[Any]:
    """Return the oldest deliveries with parked reads, described for the home page."""
    found = list(deliveries_with_parked_reads()[:limit])
    describe_parked(found)
    return found


def last_day_due(source: Source) -> date:
    """Return the latest day for which the source's allowed lateness has run out."""
    own = MARKET_TIME if sources_of_nem12().filter(pk=source.pk).exists() else clock.zone()
    return last_complete(source.watermark_at(clock.now()), clock.zone(), own)


def sources_of_nem12() -> QuerySet[Source]:
    """Return the sources that have sent NEM12, whose days are therefore the market's."""
    sent = Delivery.objects.filter(source=OuterRef("pk"), format="nem12")
    return Source.objects.filter(Exists(sent))


def silent(source: Source) -> QuerySet[Any]:
    """Return the meter points in use whose reads from this source are overdue."""
    due = last_day_due(source)
    heard_since = Presence.objects.filter(
        meter_point=OuterRef("meter_point"), last_day__gt=OuterRef("last_day")
    )
    # Joins, unlike a subquery for each row, let a sort by site stop at the end of its page.
    supplied = in_force_on(Contract, due).filter(plan__isnull=False)
    later = Link.objects.filter(
        meter_point=OuterRef("meter_point"), first_day__gt=OuterRef("linked_on"), first_day__lte=due
    )
    return (
        Presence.objects.filter(~Exists(heard_since), source=source, last_day__lt=due)
        .filter(
            meter_point__links__first_day__lte=due,
            meter_point__links__site__in=supplied.values("site"),
        )
        .annotate(site=F("meter_point__links__site__code"))
        .alias(linked_on=F("meter_point__links__first_day"))
        .filter(~Exists(later))
        .select_related("meter_point")
        .order_by("last_day", "id")
    )


def read_options(delivery: Delivery) -> ReadOptions:
    source = delivery.source
    return ReadOptions(
        zone=clock.zone(),
        source_zone=source.zone,
        now=delivery.arrived_at,
        encoding=source.encoding,
        date_order=source.date_order,
        decimal_mark=source.decimal_mark,
        stamps=source.stamps,
        unit=source.unit,
        interval_minutes=source.interval_minutes,
        columns=source.columns,
        layouts=[Layout(**saved) for saved in source.layouts],
        net_values=source.net_values,
        meter_point=delivery.meter_point,
    )

"""Site-days as model instances, for pages and routes. Bulk work uses `store`."""

from collections.abc import Collection
from datetime import date
from typing import Any

from django.db.models import (
    BigIntegerField,
    Exists,
    F,
    Func,
    Max,
    OuterRef,
    QuerySet,
    Sum,
    prefetch_related_objects,
)
from django.db.models.functions import Coalesce

from billing.metering.models import DeliveredSites, Delivery
from billing.metering.queries import parked_reads
from billing.rating.models import Revision, Snapshot, UnratedDay
from billing.rating.refusals import NoSuchSnapshot, UnknownSites
from billing.rating.store import boundaries, stored_days
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import ALL_DAYS, Days
from larkspur.core.engine.wording import listed
from tariffs.models import Link, Site


def latest_snapshot() -> int:
    return Snapshot.objects.aggregate(latest=Max("number"))["latest"] or 0


def pin(number: int | None) -> int:
    """Return the snapshot asked for, or the latest. A future one is refused."""
    latest = latest_snapshot()
    if number is not None and not 0 <= number <= latest:
        raise NoSuchSnapshot(number=number, latest=latest)
    return latest if number is None else number


def published(snapshot: int) -> QuerySet[Revision]:
    """Return every revision up to a snapshot, each with its `snapshot` and `published_at`."""
    return Revision.objects.annotate(
        snapshot=F("change_set__snapshot__number"),
        published_at=F("change_set__snapshot__published_at"),
    ).filter(snapshot__lte=snapshot)


def site_days(
    *, snapshot: int, site: Site | None = None, days: Days = ALL_DAYS
) -> QuerySet[Revision]:
    """Return the revision of each site-day that stood at a snapshot."""
    later = published(snapshot).filter(
        day=OuterRef("day"), site=OuterRef("site"), number__gt=OuterRef("number")
    )
    # A bare NOT EXISTS may be planned as a merge join, which reads the index from its first day.
    replaced = Coalesce(Exists(later), False)
    standing = published(snapshot).alias(replaced=replaced).filter(replaced=False, void=False)
    if site is None:
        return standing.filter(day__range=(days.first, days.last))
    return standing.filter(site=site, day__in=stored_days(days))


def history(site: Site, day: date, *, snapshot: int) -> QuerySet[Revision]:
    """Return a site-day's revisions, oldest first."""
    found = published(snapshot).filter(site=site, day=day)
    return found.select_related("change_set", "site").order_by("number")


def with_previous(site: Site, day: date, *, snapshot: int) -> list[Any]:
    """Return a site-day's revisions, each with the one that it replaced as `previous`."""
    revisions: list[Any] = list(history(site, day, snapshot=snapshot))
    for previous, revision in zip([None, *revisions], revisions, strict=False):
        revision.previous = previous
    return revisions


def attach_sites(revisions: list[Revision]) -> None:
    """Load the revisions' sites separately, so that a list's own query needs only one index."""
    prefetch_related_objects(revisions, "site")


def unrated_days() -> QuerySet[UnratedDay]:
    return UnratedDay.objects.select_related("site").order_by("site_id", "day")


def of_delivery(found: QuerySet[Any], delivery_id: int) -> QuerySet[Any]:
    """Narrow site-days to the sites and the span of days that a delivery has reads for."""
    delivery = Delivery.objects.filter(pk=delivery_id).first()
    if delivery is None or delivery.first_day is None:
        return found.none()
    days = (delivery.first_day, delivery.last_day)
    each_site = Func("site_ids", function="unnest", output_field=BigIntegerField())
    sites = DeliveredSites.objects.filter(delivery=delivery).values(site=each_site)
    return found.filter(site__in=sites, day__range=days)


def sites_named(codes: Collection[str]) -> list[Site]:
    sites = Site.objects.in_bulk(codes, field_name="code")
    if unknown := [code for code in codes if code not in sites]:
        raise UnknownSites(codes=listed(unknown))
    return list(sites.values())


def parked_half_hours(site: Site, day: date) -> int:
    meters = Link.history.filter(site_id=site.pk).values("meter_point_id")
    parked = parked_reads().filter(meter_point__in=meters, site=site, day=day)
    return int(parked.aggregate(total=Sum("half_hours", default=0))["total"])


def boundaries_on(site: Site, day: date) -> list[str]:
    return boundaries.standing(ints([site.pk]), Days(day, day)).names()

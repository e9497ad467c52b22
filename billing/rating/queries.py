"""Site-days as model instances, for pages and routes. Bulk work uses `store`."""

from collections.abc import Collection
from datetime import date
from typing import Any

from django.db import connection
from django.db.models import Exists, F, Max, OuterRef, QuerySet, prefetch_related_objects

from billing.rating.models import Revision, Snapshot, UnratedDay
from larkspur.core.halfhours import ALL_DAYS, Days
from larkspur.core.refusals import Refusal
from tariffs.models import Site
from tariffs.wording import listed


class NoSuchSnapshot(Refusal):
    code = "no_such_snapshot"
    message = "There is no snapshot {number}. The latest is {latest}."
    field = "snapshot"


class UnknownSites(Refusal):
    code = "unknown_sites"
    message = "There is no site called {codes}."
    field = "sites"


def latest_snapshot() -> int:
    return Snapshot.objects.aggregate(latest=Max("number"))["latest"] or 0


def pin(number: int | None) -> int:
    """The snapshot asked for, or the latest. A future one could change its answer."""
    latest = latest_snapshot()
    if number is not None and not 0 <= number <= latest:
        raise NoSuchSnapshot(number=number, latest=latest)
    return latest if number is None else number


def held_days(days: Days = ALL_DAYS) -> list[date]:
    """The days on which any site has a revision, found by hopping along the index."""
    with connection.cursor() as cursor:
        cursor.execute(
            """WITH RECURSIVE held (day) AS (
                   SELECT min(day) FROM rating_revision WHERE day >= %(first)s
                   UNION ALL
                   SELECT (SELECT min(day) FROM rating_revision WHERE day > held.day)
                   FROM held WHERE day < %(last)s)
               SELECT day FROM held WHERE day <= %(last)s""",
            {"first": days.first, "last": days.last},
        )
        return [day for (day,) in cursor.fetchall()]


def published(snapshot: int) -> QuerySet[Revision]:
    """Every revision up to a snapshot, each with its `snapshot` and `published_at`."""
    return Revision.objects.annotate(
        snapshot=F("change_set__snapshot__number"),
        published_at=F("change_set__snapshot__published_at"),
    ).filter(snapshot__lte=snapshot)


def site_days(
    *, snapshot: int, site: Site | None = None, days: Days = ALL_DAYS
) -> QuerySet[Revision]:
    """The revision of each site-day that stood at a snapshot."""
    later = published(snapshot).filter(
        day=OuterRef("day"), site=OuterRef("site"), number__gt=OuterRef("number")
    )
    standing = published(snapshot).filter(~Exists(later), void=False)
    if site is None:
        return standing.filter(day__range=(days.first, days.last))
    return standing.filter(site=site, day__in=held_days(days))


def history(site: Site, day: date, *, snapshot: int) -> QuerySet[Revision]:
    """A site-day's revisions, oldest first."""
    found = published(snapshot).filter(site=site, day=day)
    return found.select_related("change_set", "site").order_by("number")


def with_previous(site: Site, day: date, *, snapshot: int) -> list[Any]:
    """Its history, each revision with the one that it replaced as `previous`."""
    revisions: list[Any] = list(history(site, day, snapshot=snapshot))
    for previous, revision in zip([None, *revisions], revisions, strict=False):
        revision.previous = previous
    return revisions


def attach_sites(revisions: list[Revision]) -> None:
    """Apart from the page's own query, whose plan then depends on one index alone."""
    prefetch_related_objects(revisions, "site")


def unrated_days() -> QuerySet[UnratedDay]:
    return UnratedDay.objects.select_related("site").order_by("site_id", "day")


def sites_named(codes: Collection[str]) -> list[Site]:
    sites = Site.objects.in_bulk(codes, field_name="code")
    if unknown := [code for code in codes if code not in sites]:
        raise UnknownSites(codes=listed(unknown))
    return list(sites.values())

"""Manifests and verifications for pages and routes, each checked for staleness first."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Exists, Max, Min, OuterRef, QuerySet, Sum
from django.shortcuts import get_object_or_404

from billing.metering.models import Delivery, WaitingRead
from billing.rating.models import Undecided
from larkspur.core import signatures
from larkspur.core.models import Job, Signature
from replays.models import Manifest
from replays.operations import staleness

_MOST_OFFERED = 20
_MOST_NAMED = 5
_LONG_ARRAYS = ("released_ids", "gained_decisions")

# The job is read with its manifest: read later it may have ended, and the page would never reload.
MANIFESTS = (
    Manifest.objects.select_related(
        "author", "cancelled_by", "preview__job", "snapshot", "authorisation", "drafted_for__author"
    )
    .defer(*(f"preview__{name}" for name in _LONG_ARRAYS))
    .order_by("-id")
)
VERIFICATIONS = (
    Job.objects.filter(kind="replays.verify").select_related("started_by").order_by("-id")
)


def manifests(among: QuerySet[Manifest] = MANIFESTS) -> QuerySet[Manifest]:
    staleness.refresh(among)
    return among.all()


def manifest(pk: int) -> Manifest:
    return get_object_or_404(manifests(MANIFESTS.filter(pk=pk)))


def signatures_of(some: Sequence[Manifest]) -> dict[int, list[Signature]]:
    """Return the signatures that count for each manifest's present preview, in one query."""
    return signatures.signatures_of([each.signable for each in some])


def undecided_beside(one: Manifest) -> QuerySet[Manifest]:
    """Return the other undecided manifests that cover some of this one's days."""
    covering = MANIFESTS.filter(Exists(Undecided.objects.filter(manifest=OuterRef("pk"))))
    overlapping = covering.filter(first_day__lte=one.last_day, last_day__gte=one.first_day)
    return manifests(overlapping.exclude(pk__in=[one.pk, one.alternative_id or 0]))


def waiting_beside(one: Manifest) -> dict[str, list[int]]:
    """Return the ids of the first few other `manifests`, and parked `deliveries`, in its scope.

    A draft is left out where this manifest takes in its change, on all its days at the site.
    """
    scope = Undecided.objects.filter(manifest=one.pk, site=OuterRef("site"))
    overlaps = scope.filter(
        first_day__lte=OuterRef("last_day"), last_day__gte=OuterRef("first_day")
    )
    contains = scope.filter(
        first_day__lte=OuterRef("first_day"), last_day__gte=OuterRef("last_day")
    )
    taken_in = Manifest.objects.filter(
        drafted_for__number__lte=one.horizon or 0, subjects__contained_by=one.subjects
    )
    others = (
        Undecided.objects.filter(Exists(overlaps), manifest__isnull=False)
        .exclude(manifest__in=[one.pk, one.alternative_id or 0])
        .exclude(Exists(contains), manifest__in=taken_in.values("pk"))
    )
    covers = scope.filter(first_day__lte=OuterRef("day"), last_day__gte=OuterRef("day"))
    parked = WaitingRead.objects.filter(Exists(covers), state=WaitingRead.State.PARKED).exclude(
        delivery__in=one.deliveries
    )
    ids: dict[str, QuerySet[Any, Any]] = {
        "manifests": others.order_by("manifest").values_list("manifest", flat=True),
        "deliveries": parked.order_by("delivery_id").values_list("delivery_id", flat=True),
    }
    return {name: list(found.distinct()[:_MOST_NAMED]) for name, found in ids.items()}


def sharing_site_days(some: Sequence[Manifest]) -> list[Manifest]:
    """Return those of these manifests whose scope overlaps that of another among them."""
    scopes = Undecided.objects.filter(manifest__in=[each.pk for each in some])
    overlapping = scopes.exclude(manifest=OuterRef("manifest")).filter(
        site=OuterRef("site"),
        first_day__lte=OuterRef("last_day"),
        last_day__gte=OuterRef("first_day"),
    )
    ids = set(scopes.filter(Exists(overlapping)).values_list("manifest", flat=True).distinct())
    return [each for each in some if each.pk in ids]


def sites_covered(one: Manifest) -> int:
    """Count the sites in a manifest's scope, even for a draft that has no preview yet."""
    return Undecided.objects.filter(manifest=one.pk).values("site").distinct().count()


def releasable(named: Iterable[int]) -> list[Any]:
    """Return the named deliveries, and the newest others with parked reads.

    Each has `still_parked`: its `half_hours`, `first_day` and `last_day`, or None.
    """
    parked = WaitingRead.objects.filter(state=WaitingRead.State.PARKED).values("delivery")
    totals = parked.annotate(
        first_day=Min("day"), last_day=Max("day"), half_hours=Sum("half_hours")
    )
    by_delivery = {total["delivery"]: total for total in totals}
    ids = {*named, *sorted(by_delivery)[-_MOST_OFFERED:]}
    deliveries = Delivery.objects.filter(id__in=ids).select_related("source", "sign_off")
    found: list[Any] = list(deliveries.order_by("-id"))
    for delivery in found:
        delivery.still_parked = by_delivery.get(delivery.pk)
    return found

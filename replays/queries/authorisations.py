"""Standing authorisations, and what each has published."""

from typing import Any

from django.db.models import Count, Max, Q, QuerySet, Sum

from replays.models import Manifest, StandingAuthorisation
from replays.queries import MANIFESTS

State = StandingAuthorisation.State
_PUBLISHED = Q(manifests__state=Manifest.State.PUBLISHED, manifests__not_covered="")


def authorisations() -> QuerySet[Any]:
    """Return them newest first, with the totals of what each has published."""

    def total(name: str) -> Sum:
        return Sum(f"manifests__preview__{name}", filter=_PUBLISHED, default=0)

    found = StandingAuthorisation.objects.select_related("source", "author", "revoked_by")
    return found.annotate(
        published_manifests=Count("manifests", filter=_PUBLISHED),
        changed_site_days=total("changed_site_days"),
        released_half_hours=total("released_half_hours"),
        last_published_at=Max("manifests__snapshot__published_at", filter=_PUBLISHED),
    ).order_by("-id")


def in_force(kind: StandingAuthorisation.Kind) -> QuerySet[StandingAuthorisation]:
    """Return the active ones of a kind, those that reach furthest back first."""
    found = StandingAuthorisation.objects.filter(kind=kind, state=State.ACTIVE)
    return found.order_by("-max_age_days", "id")


def to_sign() -> QuerySet[StandingAuthorisation]:
    found = StandingAuthorisation.objects.filter(state=State.AWAITING_SIGNATURES)
    return found.select_related("source").order_by("id")


def published_under(authorisation: StandingAuthorisation) -> QuerySet[Manifest]:
    return MANIFESTS.filter(
        authorisation=authorisation, state=Manifest.State.PUBLISHED, not_covered=""
    )


def left_to_people(authorisation: StandingAuthorisation) -> QuerySet[Manifest]:
    """Return the manifests that it took up, but whose preview showed that they weren't covered."""
    return MANIFESTS.filter(authorisation=authorisation).exclude(not_covered="")

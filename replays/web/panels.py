"""What a site's page shows of the manifests that concern it."""

from typing import Any

from django.db.models import QuerySet

from billing.rating import queries as rating
from billing.rating.models import ChangeSet, Undecided
from billing.rating.store import stored_days
from replays.models import Manifest
from replays.queries import MANIFESTS, manifests
from tariffs.models import Site


def site_panel(site: Site) -> dict[str, Any]:
    return {"manifests": [*covering(site), *published_for(site)]}


def covering(site: Site) -> QuerySet[Manifest]:
    """Return the undecided manifests that have days of this site in scope."""
    return manifests().filter(pk__in=Undecided.objects.filter(site=site).values("manifest"))


def published_for(site: Site) -> QuerySet[Manifest]:
    """Return the published manifests that changed this site, for its timeline."""
    revisions = rating.published(rating.latest_snapshot()).filter(
        site=site, day__in=stored_days(), change_set__cause=ChangeSet.Cause.MANIFEST
    )
    return MANIFESTS.filter(pk__in=set(revisions.values_list("change_set__cause_id", flat=True)))

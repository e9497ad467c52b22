"""The register of boundaries. Readers write to it; intake and manifests read it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from billing.rating.engine.spans import Spans
from billing.rating.models import Boundary
from larkspur.core import clock
from larkspur.core.engine.columns import split_keys
from larkspur.core.engine.halfhours import Days, Flags, Ints
from larkspur.core.store.arrays import fetch, number_sql

Kind = Boundary.Kind
_BINDS = "NOT lifted AND (binds_from IS NULL OR binds_from <= %(now)s)"


@dataclass(frozen=True)
class Stakes:
    """Who answers for a kind of boundary, and what crossing it costs."""

    owner: str
    cost: str


STAKES = {
    Kind.INVOICE: Stakes("Billing lead", "A credit note and a new invoice"),
    Kind.MARKET: Stakes("Market operator", "It can't be reopened: an unreconciled line, for good"),
    Kind.NOTICE: Stakes(
        "Billing lead",
        "A written retraction and a reportable notice error, "
        "if the peak falls to the threshold or below",
    ),
}


@dataclass(frozen=True, eq=False)
class Standing(Spans):
    """Boundaries that bind. `kind` is a position in `Kind`, counted from 1."""

    id: Ints
    kind: Ints

    def names(self) -> list[str]:
        return [Kind.values[kind - 1] for kind in np.unique(self.kind)]


def lift(kind: Boundary.Kind, references: Iterable[str]) -> None:
    Boundary.objects.filter(kind=kind, reference__in=list(references)).update(lifted=True)


def standing(site_ids: Ints, days: Days) -> Standing:
    """Return the boundaries that now bind any of these days, at these sites or at every site."""
    source = f"""rating_boundary
        WHERE (site_id = ANY(%(sites)s::bigint[]) OR site_id IS NULL)
          AND last_day >= %(first)s AND first_day <= %(last)s AND {_BINDS}"""
    params = {"sites": site_ids, "first": days.first, "last": days.last, "now": clock.now()}
    numbers = {
        "id": "id",
        "kind": "array_position(%(kinds)s::text[], kind::text)",
        "site": "site_id",
        "first": number_sql("first_day"),
        "last": number_sql("last_day"),
    }
    return Standing(**fetch(source, params | {"kinds": Kind.values}, numbers))


def ids_on_scope(manifest: int) -> Ints:
    """Return the ids of the boundaries that now bind a manifest's scope."""
    source = f"""(
        SELECT boundary.id FROM rating_undecided AS scope JOIN rating_boundary AS boundary
          ON boundary.site_id = scope.site_id
         AND boundary.last_day >= scope.first_day AND boundary.first_day <= scope.last_day
        WHERE manifest = %(manifest)s AND {_BINDS}
        UNION ALL
        SELECT id FROM rating_boundary, (
            SELECT min(first_day) AS first, max(last_day) AS last
            FROM rating_undecided WHERE manifest = %(manifest)s) AS scope
        WHERE site_id IS NULL AND last_day >= first AND first_day <= last AND {_BINDS}
    ) AS binding"""
    return np.sort(fetch(source, {"manifest": manifest, "now": clock.now()}, {"id": "id"})["id"])


def on(keys: Ints) -> tuple[Ints, Standing]:
    """Return every pair of a site-day's position and a boundary that stands on it."""
    site, day = split_keys(keys)
    return standing(np.unique(site), Days.spanning(day)).covering(keys)


def stand_on(keys: Ints) -> Flags:
    """Return which of these site-days have a boundary."""
    return np.bincount(on(keys)[0], minlength=len(keys)) > 0

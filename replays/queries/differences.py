"""The site-days and half-hours that a manifest changes, before and after."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from heapq import nlargest
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np
from django.db.models import BigIntegerField, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Abs, Coalesce

from billing.metering.engine.meterdays import Quality
from billing.rating import store
from billing.rating.engine import rollup
from billing.rating.engine.revisions import Revisions
from billing.rating.models import ChangeSet, Revision
from larkspur.core import clock
from larkspur.core.engine import halfhours, units
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import day_of
from larkspur.core.refusals import NotFound
from replays.models import Manifest
from replays.refusals import NotPreviewed
from tariffs.engine.time_of_use import RateClass
from tariffs.engine.timelines import Subject
from tariffs.models import Site

MOST_RANKED = 5000
_CSV_BATCH = 5000
_TERMS = {
    "calendar_version": "calendar",
    "plan_version": "plan",
    "contract_version": "contract",
    "node_id": "node",
}
_PUBLISHED = Revision.objects.filter(change_set__snapshot__isnull=False)
_IMPORTED = sum((F(f"import_{c.slug}") for c in list(RateClass)[1:]), F("import_off_peak"))
_EXPORTED = sum((F(f"export_{c.slug}") for c in list(RateClass)[1:]), F("export_off_peak"))


def change_set_of(manifest: Manifest) -> int | None:
    """Return the id of a manifest's previewed rows, unless it is cancelled or has none."""
    preview = manifest.finished_preview
    return preview.change_set_id if preview and manifest.state != Manifest.State.CANCELLED else None


def site_days(manifest: Manifest) -> QuerySet[Revision]:
    """Return a manifest's new revisions, with the changes that a list sorts by."""
    rows = _with_changes(manifest)
    # Told where they start, PostgreSQL doesn't walk all older revisions to find the first few.
    return rows.filter(id__gte=Subquery(rows.order_by(F("id") + 0).values("id")[:1]))


def _with_changes(manifest: Manifest) -> QuerySet[Revision]:
    # The few unpublished change sets are found once, where a join would be made for each row.
    replaced = Revision.objects.exclude(change_set__in=ChangeSet.objects.filter(snapshot=None))
    replaced = replaced.filter(
        day=OuterRef("day"), site=OuterRef("site"), number=OuterRef("number") - 1
    )

    def before(figure: Any) -> Coalesce:
        found = Subquery(replaced.annotate(figure=figure).values("figure"))
        return Coalesce(found, 0, output_field=BigIntegerField())

    return (
        Revision.objects.filter(change_set=change_set_of(manifest) or 0)
        .prefetch_related("site", "plan", "customer", "node", "change_set")
        .alias(
            import_change=_IMPORTED - before(_IMPORTED),
            export_change=_EXPORTED - before(_EXPORTED),
            peak_change=F("peak_pico_kw") - before(F("peak_pico_kw")),
        )
        .order_by("id")
    )


def largest_changes(manifest: Manifest, count: int) -> list[Revision]:
    """Return the site-days that change most, taking turns between peak and energy.

    Of too many to rank quickly, only the largest of each batch are ranked.
    """
    rows, preview = _with_changes(manifest), manifest.finished_preview
    if preview and preview.changed_site_days > MOST_RANKED:
        # A preview from before the upgrade noted none, so it shows its first days.
        noted = preview.largest_changes or list(
            site_days(manifest).values_list("id", flat=True)[:count]
        )
        rows = rows.filter(id__in=noted)
    sizes = list(
        rows.order_by(F("id") + 0).values_list(
            Abs("peak_change"), Abs("import_change") + Abs("export_change"), "id"
        )
    )
    by_peak, by_energy = (
        [pk for *_, pk in nlargest(count, sizes, key=itemgetter(*order))]
        for order in ((0, 1), (1, 0))
    )
    ids = list(dict.fromkeys(chain.from_iterable(zip(by_peak, by_energy, strict=False))))[:count]
    found = sorted(rows.filter(id__in=ids), key=lambda row: ids.index(row.pk))
    attach_before(found)
    return found


def one(manifest: Manifest, site: str, day: date) -> Any:
    found = list(_with_changes(manifest).filter(site__code=site, day=day))
    if not found:
        raise NotFound(what=f"change to {site} on {day} in {manifest}")
    attach_before(found)
    return found[0]


def attach_before(revisions: list[Any]) -> None:
    """Give each its changes, and `before` and `after`: None where the site-day does not exist."""
    earlier = _PUBLISHED.filter(
        day__in={r.day for r in revisions},
        site__in={r.site_id for r in revisions},
        number__in={r.number - 1 for r in revisions},
        void=False,
    ).select_related("site", "plan", "customer", "node")
    by_key = {(r.site_id, r.day, r.number + 1): r for r in earlier}
    for row in revisions:
        row.before = by_key.get((row.site_id, row.day, row.number))
        row.after = None if row.void else row
        row.import_change_kwh = units.plain(
            row.import_kwh - (row.before.import_kwh if row.before else 0)
        )
        row.peak_change_kw = units.plain(row.peak_kw - (row.before.peak_kw if row.before else 0))
        row.changes = _changes(row.before, row.after)


def _changes(before: Revision | None, after: Revision | None) -> list[str]:
    if before is None or after is None:
        return ["withdrawn" if after is None else "new site-day"]
    named = [word for name, word in _TERMS.items() if getattr(before, name) != getattr(after, name)]
    if replaced := max(before.estimated_intervals - after.estimated_intervals, 0):
        return [*named, f"{replaced:,} estimate{'s' * (replaced > 1)} replaced"]
    return named or ["reads or meter points" if before.decisions != after.decisions else "horizons"]


def csv_rows(manifest: Manifest) -> Iterator[list[Any]]:
    """Return the rows of the full difference. A side that doesn't exist is left empty."""
    change_set, preview = change_set_of(manifest), manifest.finished_preview
    if not change_set or not preview:
        raise NotPreviewed(state=manifest.get_state_display().lower())
    return _rows(change_set, preview.base_snapshot)


def _rows(change_set: int, base_snapshot: int) -> Iterator[list[Any]]:
    names = list(_figures(store.by_id(np.zeros(0, np.int64))))
    yield ["site", "day", *(f"{name}_{side}" for name in names for side in ("before", "after"))]
    written = store.ids_in(change_set)
    ids = written["id"][np.lexsort([written["id"], written["site"]])]
    for first in range(0, len(ids), _CSV_BATCH):
        after = store.by_id(ids[first : first + _CSV_BATCH])
        if not after.id.all():
            raise NotPreviewed(state="cancelled or being previewed again")
        sides = _figures(store.current(after.keys, snapshot=base_snapshot)), _figures(after)
        sites = Site.objects.in_bulk(np.unique(after.site).tolist())
        columns = [side[name] for name in names for side in sides]
        for site, day, *figures in zip(after.site.tolist(), after.day, *columns, strict=True):
            yield [sites[site].code, day_of(day), *figures]


def _figures(side: Revisions) -> dict[str, list[str]]:
    def written(values: Any, convert: Any = None) -> list[str]:
        pairs = zip(values.tolist(), side.exists.tolist(), strict=True)
        return [(f"{convert(v):f}" if convert else str(v)) if exists else "" for v, exists in pairs]

    return {
        "revision": written(side.number),
        "peak_kw": written(side.peak_pico_kw, units.kw),
        "import_kwh": written(side.imported.sum(axis=1), units.kwh),
        "export_kwh": written(side.exported.sum(axis=1), units.kwh),
        **{f"{c.slug}_kwh": written(side.imported[:, c], units.kwh) for c in RateClass},
        "estimated_intervals": written(side.estimated_intervals),
        **{f"horizon_{s}": written(getattr(side.horizons, s)) for s in Subject},
    }


@dataclass(frozen=True)
class Rating:
    """A rating is a whole site's half-hour. Its quality is the lowest among its meter points."""

    rate_class: RateClass
    quality: str
    import_kwh: Decimal
    export_kwh: Decimal
    demand_kw: Decimal
    is_peak: bool


@dataclass(frozen=True)
class HalfHour:
    start: datetime
    before: Rating | None
    after: Rating | None

    @property
    def changed(self) -> bool:
        return self.before != self.after


def compared(difference: Any) -> list[HalfHour]:
    """Return the half-hours of a site-day from `one`, before and after."""
    day, zone = difference.day, clock.zone()
    count = halfhours.count(day, zone)
    sides = zip(_ratings(difference.before, count), _ratings(difference.after, count), strict=True)
    return [HalfHour(halfhours.start_of(day, i, zone), *pair) for i, pair in enumerate(sides)]


def _ratings(revision: Revision | None, count: int) -> list[Rating | None]:
    if revision is None or not revision.decisions:
        return [None] * count
    rated = store.rated(store.with_decisions(store.by_id(ints([revision.pk]))).decisions)
    imported, exported = (rated.energy[rows].sum(0) for rows in (~rated.exports, rated.exports))
    demand, quality = rollup.demand_pico_kw(rated, 1)[0], np.min(rated.quality, axis=0)
    return [
        Rating(
            RateClass(rated.classes[0, index]),
            Quality(quality[index]).word,
            units.kwh(imported[index]),
            units.kwh(exported[index]),
            units.kw(demand[index]),
            index == revision.peak_index,
        )
        for index in range(count)
    ]

"""The register of undecided scopes: site-days that a manifest may be about to change."""

from dataclasses import dataclass

import numpy as np
from django.db.models import Count

from billing.rating import store
from billing.rating.engine.corrections import Corrections
from billing.rating.engine.revisions import Revisions
from billing.rating.engine.spans import Spans
from billing.rating.models import Undecided
from billing.rating.store import declines
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import Days, Ints, day_number
from larkspur.core.store.arrays import copy_in, fetch, number_sql
from tariffs.engine.timelines import Subject
from tariffs.models import Contract
from tariffs.queries import horizons
from tariffs.store import reference

NOT_DRAFTED = -1
_SPAN_SQL = {"site": "site_id", "first": number_sql("first_day"), "last": number_sql("last_day")}
_OF_SITES = "site_id = ANY(%(value)s::bigint[])"


@dataclass(frozen=True, eq=False)
class Covered(Spans):
    """Days in the register. `manifest` is 0 while an assertion's draft is being written."""

    manifest: Ints
    holds_invoices: Ints


@dataclass(frozen=True, eq=False)
class _Drafted(Spans):
    manifest: Ints
    assertion: Ints


def cover(
    spans: Spans, *, manifest: int = 0, assertion: int = 0, holds_invoices: bool = False
) -> None:
    """Register days as covered by a manifest, or by the draft that an assertion is about to get."""
    copy_in(
        Undecided,
        site=spans.site,
        first_day=spans.first,
        last_day=spans.last,
        manifest=manifest,
        assertion=assertion,
        holds_invoices=holds_invoices,
    )


def hold_invoices(spans: Spans, *, assertion: int) -> None:
    """Make these sites' invoices wait for the outcome of the RESTATE that an assertion drafts.

    Call it in the assertion's transaction. If nothing is drafted, the hold ends by itself.
    """
    cover(spans, assertion=assertion, holds_invoices=True)


def end_holds(site_ids: Ints, *, assertion: int) -> bool:
    """Remove an assertion's own holds on these sites, and say whether it had any."""
    own = Undecided.objects.filter(manifest=None, assertion=assertion, site__in=site_ids.tolist())
    return own.filter(holds_invoices=True).delete()[0] > 0


def hold_invoices_of(site_ids: list[int], *, manifest: int) -> None:
    """Make these sites' invoices wait on the days that a manifest covers."""
    Undecided.objects.filter(manifest=manifest, site__in=site_ids).update(holds_invoices=True)


def holding_invoices(site_ids: Ints, days: Days) -> Covered:
    """Return the runs that overlap these days and on which invoices must wait for a decision."""
    covered = of_sites(site_ids)
    overlaps = (covered.first <= day_number(days.last)) & (covered.last >= day_number(days.first))
    return Covered.join(
        [covered[overlaps & (covered.holds_invoices > 0)], _other_payer(site_ids, days)]
    )


def _other_payer(site_ids: Ints, days: Days) -> Covered:
    """Return the closed days that an outstanding correction bills to someone else, or to nobody.

    They are worked out from the contracts, so they wait from the moment of the assertion.
    """
    edits = Contract.history.filter(site_id__in=site_ids.tolist()).values("site_id")
    edited = edits.annotate(times=Count("assertion_id", distinct=True)).filter(times__gt=1)
    site_ids = ints(edited.order_by().values_list("site_id", flat=True))
    if not len(site_ids):
        return Covered(ints(), ints(), ints(), ints(), ints())
    latest, known = horizons.latest(), reference.load(site_ids, days)
    site_days = store.current(store.stored_keys(site_ids, days))
    now = known.terms(site_days.keys, site_days.horizons.moved_to(latest, Subject))
    site_days = site_days[site_days.customer != now.customer]
    found = declines.outstanding(site_days, known, latest, [Subject.CONTRACTS])
    manifest = np.zeros(len(site_days), np.int64)
    np.maximum.at(manifest, found.row, drafts_of(found, site_days))
    rows = np.unique(found.row)
    runs, starts = Spans.runs(site_days.keys[rows], manifest[rows])
    return Covered(runs.site, runs.first, runs.last, manifest[rows[starts]], np.ones_like(starts))


def drafts_of(corrections: Corrections, site_days: Revisions) -> Ints:
    """Return each correction's draft: 0 while that is being written, else `NOT_DRAFTED`."""
    numbers = _SPAN_SQL | {"manifest": "manifest", "assertion": "assertion"}
    sites = {"value": np.unique(site_days.site[corrections.row])}
    drafted = _Drafted(**fetch(f"rating_undecided WHERE {_OF_SITES}", sites, numbers))
    place, span = drafted.covering(site_days.keys[corrections.row])
    own = span.assertion == corrections.assertion[place]
    drafts = np.full(len(corrections), NOT_DRAFTED)
    np.maximum.at(drafts, place[own], span.manifest[own])
    return drafts


def uncover(manifest: int) -> None:
    Undecided.objects.filter(manifest=manifest).delete()


def of_sites(site_ids: Ints) -> Covered:
    return _load(_OF_SITES, site_ids)


def of_manifest(manifest: int) -> Covered:
    return _load("manifest = %(value)s", manifest)


def _load(condition: str, value: object) -> Covered:
    numbers = _SPAN_SQL | {"manifest": "manifest", "holds_invoices": "holds_invoices::int"}
    return Covered(**fetch(f"rating_undecided WHERE {condition}", {"value": value}, numbers))

"""The register of undecided scopes: site-days that a manifest may be about to change."""

from dataclasses import dataclass

from billing.rating.models import Undecided
from billing.rating.spans import Spans
from larkspur.core.arrays import copy_in, fetch, number_sql
from larkspur.core.halfhours import Ints


@dataclass(frozen=True, eq=False)
class Covered(Spans):
    """`manifest` is 0 while an assertion's draft is still being worked out."""

    manifest: Ints
    holds_invoices: Ints


def cover(
    spans: Spans, *, manifest: int = 0, assertion: int = 0, holds_invoices: bool = False
) -> None:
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
    holds = Undecided.objects.filter(manifest=None, assertion=assertion, site__in=site_ids.tolist())
    return holds.delete()[0] > 0


def uncover(manifest: int) -> None:
    Undecided.objects.filter(manifest=manifest).delete()


def of_sites(site_ids: Ints) -> Covered:
    return _load("site_id = ANY(%(value)s::bigint[])", site_ids)


def of_manifest(manifest: int) -> Covered:
    return _load("manifest = %(value)s", manifest)


def _load(condition: str, value: object) -> Covered:
    numbers = {
        "site": "site_id",
        "first": number_sql("first_day"),
        "last": number_sql("last_day"),
        "manifest": "manifest",
        "holds_invoices": "holds_invoices::int",
    }
    return Covered(**fetch(f"rating_undecided WHERE {condition}", {"value": value}, numbers))

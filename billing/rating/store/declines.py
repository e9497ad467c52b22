"""The register of declines: corrections that someone chose to keep out of closed site-days."""

from collections.abc import Iterable, Sequence

import numpy as np
from django.db.models import Exists, OuterRef, Q

from billing.rating.engine import corrections
from billing.rating.engine.corrections import SUBJECT_NUMBERS, Corrections, Declines
from billing.rating.engine.revisions import Revisions
from billing.rating.engine.spans import Spans
from billing.rating.models import Declined, Revision
from larkspur.core.engine.halfhours import Ints
from larkspur.core.store.arrays import copy_in, fetch, number_sql
from tariffs.engine.timelines import Reference, Subject
from tariffs.store.affected_sites import affected_by


def record(declines: Declines, *, manifest: int, change_set: int = 0) -> None:
    """Store what a manifest declines. With a change set, it counts once that is published."""
    copy_in(
        Declined,
        site=declines.site,
        first_day=declines.first,
        last_day=declines.last,
        subject=declines.subject,
        after=declines.after,
        through=declines.through,
        manifest=manifest,
        change_set=change_set,
    )


def record_assertion(spans: Spans, assertion: int, *, manifest: int) -> None:
    """Store that one assertion was declined on these days, in every subject that it changed."""
    for subject in affected_by(assertion).subjects:
        facts = (SUBJECT_NUMBERS[subject], assertion - 1, assertion)
        columns = (np.full(len(spans), fact) for fact in facts)
        record(Declines(spans.site, spans.first, spans.last, *columns), manifest=manifest)


def of_sites(site_ids: Ints) -> Declines:
    source = """rating_declined AS declined WHERE site_id = ANY(%(sites)s::bigint[])
        AND (change_set_id IS NULL OR EXISTS (
            SELECT FROM rating_snapshot WHERE change_set_id = declined.change_set_id))"""
    numbers = {
        "site": "site_id",
        "first": number_sql("first_day"),
        "last": number_sql("last_day"),
        **{name: name for name in ("subject", "after", "through")},
    }
    return Declines(**fetch(source, {"sites": site_ids}, numbers))


def outstanding(
    site_days: Revisions, reference: Reference, latest: int, subjects: Iterable[Subject] = Subject
) -> Corrections:
    """Return the assertions that make closed site-days out of date, and that nobody declined."""
    declines = of_sites(np.unique(site_days.site))
    return corrections.outstanding(site_days, reference, declines, latest, subjects)


def overruled_by(change_set: int, brought_in: Sequence[int], *, snapshot: int) -> dict[int, int]:
    """Return the manifest that last declined each of these assertions on a change set's days.

    Publications after `snapshot`, on which the change set rests, are left out.
    """
    changed = Revision.objects.filter(
        change_set=change_set,
        site=OuterRef("site"),
        day__range=(OuterRef("first_day"), OuterRef("last_day")),
    )
    in_force = Q(change_set=None) | Q(change_set__snapshot__number__lte=snapshot)
    declines = Declined.objects.filter(in_force, Exists(changed)).order_by("manifest")
    return {
        number: manifest
        for manifest, subject, after, through in declines.values_list(
            "manifest", "subject", "after", "through"
        ).distinct()
        for number in brought_in
        if after < number <= through
        and subject in [SUBJECT_NUMBERS[name] for name in affected_by(number).subjects]
    }

"""Revisions and decisions, in and out of the database as arrays."""

from dataclasses import fields, replace
from datetime import date
from typing import Any

import numpy as np
from django.db import connection

from billing.metering.store import reads
from billing.rating.engine.rater import Decisions, Rated, expand
from billing.rating.engine.revisions import Revisions, SiteDays
from billing.rating.models import ChangeSet, Decision, Revision
from larkspur.core.engine.columns import distinct, every_key, find, ints, split_keys
from larkspur.core.engine.halfhours import ALL_DAYS, Days, Ints, day_number
from larkspur.core.store.arrays import (
    Ragged,
    copy_in,
    day_sql,
    fetch,
    number_sql,
    reserve_ids,
    with_ids,
)
from tariffs.engine.time_of_use import RateClass
from tariffs.store import reference

_MATRICES = {"imported": "import", "exported": "export"}
_NOT_PLAIN = (*_MATRICES, "snapshot", "determinants", "determinant_count")
_PLAIN = [f.name for f in fields(Revisions) if f.name not in _NOT_PLAIN]
_BY_CLASS = [f"{flow}_{c.slug}" for flow in _MATRICES.values() for c in RateClass]
_WIDE = ["id", "peak_pico_kw", "firm_peak_pico_kw", *_BY_CLASS]
_REVISION_WIDE = {name: f"found.{name}" for name in _WIDE} | {"snapshot": "snapshot"}
_REVISION_SMALL = {name: f"found.{name}" for name in _PLAIN if name not in _WIDE} | {
    **{name: f"found.{name}_id" for name in ("site", "node", "plan", "customer")},
    "day": number_sql("found.day"),
}
_DECISION_WIDE = {"id": "id", "read": "read_id", "supersedes": "supersedes_id"}
_DECISION_SMALL = {
    **{f.name: f.name for f in fields(Decisions) if f.name not in ("row", *_DECISION_WIDE)},
    "site": "site_id",
    "meter": "meter_point_id",
    "day": number_sql("day"),
}
_WITH_SNAPSHOT = """(
    SELECT rating_revision.*, rating_snapshot.number AS snapshot
    FROM rating_revision LEFT JOIN rating_snapshot USING (change_set_id))"""
_WANTED = "unnest(%(sites)s::bigint[], %(days)s::integer[]) AS wanted (site, day)"
_OF_WANTED = f"""SELECT * FROM {_WITH_SNAPSHOT} AS revision
    WHERE day = {day_sql("wanted.day")} AND site_id = wanted.site"""
_CURRENT = f"""{_WANTED}, LATERAL (
    {_OF_WANTED} AND (snapshot <= %(snapshot)s::bigint OR change_set_id = %(including)s::bigint)
    ORDER BY number DESC LIMIT 1) AS found"""
LATEST = 2**62


def current(keys: Ints, *, snapshot: int = LATEST, including: int = 0) -> Revisions:
    """Return each site-day's revision at a snapshot, as if `including` were published too."""
    site, day = split_keys(keys)
    params = {"sites": site, "days": day, "snapshot": snapshot, "including": including}
    found = _revisions(_CURRENT, params)
    return replace(found.at(find(keys, found.keys)), site=site, day=day)


def stored_keys(site_ids: Ints, days: Days) -> Ints:
    """Return the keys of these sites on each of these days for which any site has a revision."""
    return every_key(distinct(site_ids), ints(day_number(day) for day in stored_days(days)))


def site_days(site_ids: Ints, days: Days, *, snapshot: int, including: int = 0) -> Revisions:
    """Return the site-days that exist, open or closed, by site and then day."""
    found = current(stored_keys(site_ids, days), snapshot=snapshot, including=including)
    return found[found.exists]


def by_id(ids: Ints) -> Revisions:
    found = _revisions(*with_ids(f"{_WITH_SNAPSHOT} AS revision", ids))
    return found.at(find(ids, found.id))


def every_revision(keys: Ints) -> Revisions:
    """Return all published revisions of these site-days, by site, day and number."""
    site, day = split_keys(keys)
    source = f"{_WANTED}, LATERAL ({_OF_WANTED} AND snapshot IS NOT NULL OFFSET 0) AS found"
    found = _revisions(source, {"sites": site, "days": day})
    return found[np.lexsort([found.number, found.keys])]


def ids_in(change_set: int) -> dict[str, Ints]:
    """Return the `id` and `site` of each revision in a change set."""
    source = "rating_revision WHERE change_set_id = %(change_set)s"
    return fetch(source, {"change_set": change_set}, {"id": "id", "site": "site_id"})


def _revisions(source: str, params: dict[str, Any]) -> Revisions:
    lists = {"determinants": "found.determinants"}
    found = fetch(source, params, _REVISION_WIDE, small=_REVISION_SMALL, lists=lists)
    found["determinant_count"] = found.pop("determinants_length")
    for name, flow in _MATRICES.items():
        found[name] = np.column_stack([found.pop(f"{flow}_{c.slug}") for c in RateClass])
    found["closed"], found["void"] = found["closed"] > 0, found["void"] > 0
    return Revisions(**found)


def with_decisions(revisions: Revisions) -> SiteDays:
    """Return these revisions with the decisions that they cite."""
    source, params = with_ids("rating_revision", revisions.id)
    cited = fetch(source, params, {"id": "id"}, lists={"sets": "decisions"})
    ids = cited["sets"][np.arange(cited["sets"].shape[1]) < cited["sets_length"][:, None]]
    rows = np.repeat(find(cited["id"], revisions.id), cited["sets_length"])
    found = fetch(*with_ids("rating_decision", ids), _DECISION_WIDE, small=_DECISION_SMALL)
    found["exports"] = found["exports"] > 0
    place = find(ids, found["id"])
    place, rows = place[place >= 0], rows[place >= 0]
    order = np.argsort(rows << 32 | found["meter"][place], kind="stable")
    decisions = Decisions(row=found["id"], **found)[place[order]]
    return SiteDays(revisions, replace(decisions, row=rows[order]))


def rated(decisions: Decisions) -> Rated:
    """Return stored decisions, written out by the half-hour from what they cite."""
    days = Days.spanning(decisions.day)
    cited = reads.by_id(decisions.read)
    return expand(decisions, cited, reference.load_calendar_days(days), reference.load_plans())


def write(site_days: SiteDays, change_set: ChangeSet) -> SiteDays:
    """Store revisions and their new decisions, and return them with their ids."""
    decisions = _write_decisions(site_days.decisions, change_set)
    revisions = replace(site_days.revisions, id=reserve_ids(Revision, len(site_days)))
    matrices = np.column_stack([revisions.imported, revisions.exported])
    copy_in(
        Revision,
        **{name: getattr(revisions, name) for name in _PLAIN},
        **dict(zip(_BY_CLASS, matrices.T, strict=True)),
        change_set=change_set.pk,
        determinants=Ragged(revisions.determinants, revisions.determinant_count),
        decisions=_decision_sets(decisions, len(revisions)),
    )
    return SiteDays(revisions, decisions)


def _write_decisions(decisions: Decisions, change_set: ChangeSet) -> Decisions:
    new = decisions.id == 0
    ids = decisions.id.copy()
    ids[new] = reserve_ids(Decision, int(new.sum()))
    decisions = replace(decisions, id=ids)
    columns = decisions.where(new).arrays()
    del columns["row"]
    columns["meter_point"] = columns.pop("meter")
    copy_in(Decision, **columns, change_set=change_set.pk)
    return decisions


def _decision_sets(decisions: Decisions, count: int) -> Ragged:
    sizes = np.bincount(decisions.row, minlength=count)
    sets = np.zeros((count, sizes.max(initial=0)), np.int64)
    sets[np.arange(sets.shape[1]) < sizes[:, None]] = decisions.id
    return Ragged(sets, sizes)


def delete_decisions(change_set: ChangeSet) -> None:
    """Delete an unpublished change set's decisions, which only its revisions lead to."""
    with connection.cursor() as cursor:
        cursor.execute(
            """DELETE FROM rating_decision WHERE change_set_id = %(id)s AND id IN (
                   SELECT unnest(decisions) FROM rating_revision WHERE change_set_id = %(id)s)""",
            {"id": change_set.pk},
        )


def stored_days(days: Days = ALL_DAYS) -> list[date]:
    """Return the days on which any site has a revision.

    The index of revisions leads with the day, so a site's revisions are asked for by this list of
    days. The list itself is found by hopping along that index.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            """WITH RECURSIVE stored (day) AS (
                   SELECT min(day) FROM rating_revision WHERE day >= %(first)s
                   UNION ALL
                   SELECT (SELECT min(day) FROM rating_revision WHERE day > stored.day)
                   FROM stored WHERE day < %(last)s)
               SELECT day FROM stored WHERE day <= %(last)s""",
            {"first": days.first, "last": days.last},
        )
        return [day for (day,) in cursor.fetchall()]

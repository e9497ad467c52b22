"""Positions, out of site-days and in and out of the market's own tables."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any

import numpy as np

from billing.market.engine import positions
from billing.market.engine.positions import Positions
from billing.market.models import Entry, SiteDifference, Submission
from billing.rating import store as site_days
from billing.rating.engine import rollup
from billing.rating.engine.revisions import Revisions
from billing.rating.models import Revision, Snapshot
from billing.rating.store.sites import SITE_DAYS_PER_BATCH, all_sites
from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.columns import day_keys, every_key, find, ints, split_keys
from larkspur.core.engine.halfhours import WIDTH, Ints, day_number, day_of
from larkspur.core.events import store as events
from larkspur.core.events.models import Event
from larkspur.core.jobs import Batch
from larkspur.core.store.arrays import Ragged, copy_in, day_sql, execute, fetch, number_sql
from tariffs.models import Site

_REVISIONS, _SNAPSHOTS = Revision._meta.db_table, Snapshot._meta.db_table


def shares(revisions: Revisions) -> Positions:
    revisions = revisions[positions.counted(revisions)]
    if not len(revisions):
        return positions.NONE
    rated = site_days.rated(site_days.with_decisions(revisions).decisions)
    return positions.shares(revisions, rollup.net_energy(rated, len(revisions)))


def differences(before: Revisions, after: Revisions) -> Positions:
    """Return how each site's share changed. Previews, revisions and lines all use this."""
    return positions.differences(shares(before), shares(after))


def batches(site_ids: Ints, days: Ints) -> Iterator[Batch]:
    """Yield batches of as many sites and as few days as fit, which keeps their totals small."""
    for first in range(0, len(site_ids), SITE_DAYS_PER_BATCH):
        sites = site_ids[first : first + SITE_DAYS_PER_BATCH]
        step = SITE_DAYS_PER_BATCH // len(sites)
        for some in np.split(days, range(step, len(days), step)) if len(days) else ():
            args = {"sites": sites[[0, -1]].tolist(), "days": some.tolist()}
            yield Batch(args, weight=len(sites) * len(some))


def keys_of(sites: Sequence[int], days: Sequence[int]) -> Ints:
    """Return the keys of a batch's site-days. A batch names only its first and last site."""
    source = f"{Site._meta.db_table} WHERE id BETWEEN %(first)s AND %(last)s"
    site_ids = fetch(source, {"first": sites[0], "last": sites[1]}, {"id": "id"})["id"]
    return every_key(site_ids, ints(days))


def positions_at(snapshot: int, days: Ints) -> Positions:
    found = (
        site_days.current(keys_of(**b.args), snapshot=snapshot) for b in batches(all_sites(), days)
    )
    return positions.by_node(positions.by_node([shares(revisions)]) for revisions in found)


def changed_keys(days: Ints, *, after: int, up_to: int, sites: Sequence[int] = (0, 2**62)) -> Ints:
    """Return the closed site-days on these days that the snapshots in between revised."""
    if not len(days):
        return ints()  # Given an empty list, PostgreSQL may read a partial index from end to end.
    source = f"""{_REVISIONS}
        WHERE change_set_id = ANY(ARRAY(SELECT change_set_id FROM {_SNAPSHOTS}
                                        WHERE number > %(after)s AND number <= %(up_to)s))
          AND closed AND day = ANY(%(days)s::date[]) AND site_id BETWEEN %(first)s AND %(last)s"""
    dates = [day_of(day) for day in days]
    params = {"after": after, "up_to": up_to, "days": dates, "first": sites[0], "last": sites[1]}
    found = fetch(source, params, {"site": "site_id", "day": number_sql("day")})
    return np.unique(day_keys(found["site"], found["day"]))


def with_closed_site_day(days: Iterable[date]) -> list[date]:
    """Return those of these days on which any site-day is closed, in order."""
    source = f"""unnest(%(days)s::date[]) AS wanted (day),
        LATERAL (SELECT FROM {_REVISIONS}
                 WHERE day = wanted.day AND closed AND NOT void LIMIT 1) AS one_closed"""
    found = fetch(source, {"days": list(days)}, {"day": number_sql("wanted.day")})
    return sorted(map(day_of, found["day"]))


def change_between(keys: Ints, earlier: int, later: int) -> Positions:
    """Return how these site-days changed from one snapshot to another, by node and day."""
    parts = []
    for first in range(0, len(keys), SITE_DAYS_PER_BATCH):
        some = keys[first : first + SITE_DAYS_PER_BATCH]
        before, after = (site_days.current(some, snapshot=at) for at in (earlier, later))
        parts.append(positions.by_node([differences(before, after)]))
    return positions.by_node(parts)


def fields_of(rows: Positions, snapshot: int) -> Iterator[dict[str, Any]]:
    """Yield the fields of an `Entry` for each node's total."""
    now, zone = clock.now(), clock.zone()
    for row in range(len(rows)):
        day = day_of(rows.day[row])
        yield {
            "node_id": int(rows.node[row]),
            "day": day,
            "snapshot_id": snapshot,
            "net_micro_kwh": int(rows.by_class[row].sum()),
            "by_class": rows.by_class[row].tolist(),
            "half_hours": rows.half_hours[row, : halfhours.count(day, zone)].tolist(),
            "sites": int(rows.sites[row]),
            "changed_sites": int(rows.changed_sites[row]),
            "made_at": now,
        }


def positions_of(entries: Iterable[Entry]) -> Positions:
    entries = list(entries)
    return Positions.from_json(
        {
            "site": [0] * len(entries),
            "node": [entry.node_id for entry in entries],
            "day": [day_number(entry.day) for entry in entries],
            "sites": [entry.sites for entry in entries],
            "changed_sites": [0] * len(entries),
            "half_hours": [(entry.half_hours + [0] * WIDTH)[:WIDTH] for entry in entries],
            "by_class": [entry.by_class for entry in entries],
        }
    )


def replace_site_differences(keys: Ints, settled: Positions, differing: Positions) -> None:
    site, day = split_keys(keys)
    execute(
        f"""WITH gone AS (
                DELETE FROM market_sitedifference
                USING unnest(%(sites)s::bigint[], %(days)s::integer[]) AS wanted (site, number)
                WHERE site_id = wanted.site AND day = {day_sql("wanted.number")})
            SELECT 1""",
        {"sites": site, "days": day},
    )
    was = settled.at(find(*(day_keys(rows.site, rows.day) for rows in (differing, settled))))
    copy_in(
        SiteDifference,
        site=differing.site,
        node=differing.node,
        day=differing.day,
        net_micro_kwh=differing.net,
        by_class=Ragged(differing.by_class, np.full(len(differing), differing.by_class.shape[1])),
        settled_micro_kwh=was.net * (was.node == differing.node),
        reclassed_micro_kwh=differing.reclassed,
        gross_micro_kwh=np.abs(differing.half_hours).sum(axis=1),
    )


def add_submissions(submissions: Iterable[Submission]) -> None:
    """Store these submissions, and an event for each."""
    made = [submission.pk for submission in Submission.objects.bulk_create(submissions)]
    found = Submission.objects.filter(pk__in=made).order_by("id")
    names = ("id", "node", "day", "revision", "snapshot")
    rows = found.values_list("id", "node__code", "day", "revision", "snapshot__number")
    events.record(Event.Type.SUBMISSION_MADE, (dict(zip(names, row, strict=True)) for row in rows))

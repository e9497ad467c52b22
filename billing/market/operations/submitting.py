"""The three stages of a submission run: pin a snapshot, add up in batches, and commit."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import numpy as np
from django.conf import settings

from billing.market import queries, store
from billing.market.engine import positions
from billing.market.engine.positions import Positions
from billing.market.models import Omission, Submission, SubmittedDay
from billing.rating import store as site_days
from billing.rating.models import Boundary
from billing.rating.queries import latest_snapshot
from billing.rating.store.sites import all_sites, lock_sites
from larkspur.core import activity, clock
from larkspur.core.engine.columns import ints, split_keys
from larkspur.core.engine.halfhours import Days, Ints, day_end, day_number, day_of
from larkspur.core.jobs import Batch
from larkspur.core.models import Counter, Job
from larkspur.core.store.arrays import copy_in
from tariffs.engine.timelines import Horizons
from tariffs.queries import horizons
from tariffs.store import reference


def begin(job: Job) -> Iterator[Batch]:
    days = queries.unsubmitted_days(Days.parse(job.args["days"]))
    snapshot = latest_snapshot()
    for batch in store.batches(all_sites(), ints(map(day_number, days))):
        yield Batch(batch.args | {"snapshot": snapshot}, batch.weight)


def run(job: Job, sites: list[int], days: list[int], snapshot: int) -> dict[str, Any]:
    revisions = site_days.current(store.keys_of(sites, days), snapshot=snapshot)
    omitted, nodes = _supplied(revisions.keys[~positions.counted(revisions)])
    return {
        "snapshot": snapshot,
        "days": days,
        "positions": positions.by_node([store.shares(revisions)]).to_json(),
        "omitted": omitted.tolist(),
        "nodes": nodes.tolist(),
    }


def _supplied(keys: Ints) -> tuple[Ints, Ints]:
    """Return those of these site-days that have supply, and their nodes."""
    if not len(keys):
        return keys, keys
    site, day = split_keys(keys)
    known = reference.load(np.unique(site), Days.spanning(day))
    terms = known.terms(keys, Horizons.all_at(horizons.latest(), len(keys)))
    return keys[terms.supplied], terms.node[terms.supplied]


def finish(job: Job) -> dict[str, int]:
    results = job.batch_results()
    if not results:
        return {"days": 0, "submissions": 0, "omitted": 0}
    days = np.unique([day for result in results for day in result["days"]])
    totals = positions.by_node(Positions.from_json(result["positions"]) for result in results)
    totals, snapshot = _made_current(totals, days, results[0]["snapshot"])
    meanwhile = queries.submitted(days)
    totals = totals[totals.nonzero & ~np.isin(totals.day, list(meanwhile))]
    _submit(job, totals, snapshot)
    days = np.unique(totals.day)
    omitted = _list_omitted(results, days, snapshot)
    return {"days": len(days), "submissions": len(totals), "omitted": omitted}


def _made_current(totals: Positions, days: Ints, pinned: int) -> tuple[Positions, int]:
    """Take in what was published during the run, and hold off publications until it commits.

    So a publication is either in the first submission, or is followed once the day is on record.
    """
    totals, pinned = _caught_up(totals, days, pinned)
    if settings.TERMS.market_window_closes(day_of(days[0]), clock.zone()) <= clock.now():
        # The boundary binds at once, and a signer or a delivery looks for it under these locks.
        lock_sites(all_sites())
    Counter.advance("snapshot", 0)
    return _caught_up(totals, days, pinned)


def _caught_up(totals: Positions, days: Ints, pinned: int) -> tuple[Positions, int]:
    latest = latest_snapshot()
    keys = store.changed_keys(days, after=pinned, up_to=latest)
    return positions.by_node([totals, store.change_between(keys, pinned, latest)]), latest


def _submit(job: Job, totals: Positions, snapshot: int) -> None:
    store.add_submissions(
        Submission(**fields | {"changed_sites": 0}, revision=1)
        for fields in store.fields_of(totals, snapshot)
    )
    terms, zone = settings.TERMS, clock.zone()
    offset = (
        terms.market_time.utcoffset(None) // timedelta(minutes=1) if terms.market_time else None
    )
    for day in map(day_of, np.unique(totals.day)):
        submitted = SubmittedDay.objects.create(
            day=day,
            window_closes=terms.market_window_closes(day, zone),
            run_names=[each.name for each in terms.runs],
            cut_offs=[day_end(each.last_day(day), zone) for each in terms.runs],
            market_offset_minutes=offset,
            submitted_at=clock.now(),
            submitted_by=job.started_by,
            first_snapshot=snapshot,
            followed_to=snapshot,
        )
        Boundary.objects.create(
            kind=Boundary.Kind.MARKET,
            first_day=day,
            last_day=day,
            reference=str(day),
            binds_from=submitted.window_closes,
        )
        text = f"submitted {day} to the market, at snapshot {snapshot}"
        activity.log("market.submitted", text, by=job.started_by, subject=submitted)


def _list_omitted(results: list[dict[str, Any]], days: Ints, snapshot: int) -> int:
    keys, nodes = (ints(v for r in results for v in r[name]) for name in ("omitted", "nodes"))
    changed = store.changed_keys(days, after=results[0]["snapshot"], up_to=snapshot)
    closed_since = changed[positions.counted(site_days.current(changed, snapshot=snapshot))]
    site, day = split_keys(keys)
    kept = np.isin(day, days) & ~np.isin(keys, closed_since)
    copy_in(Omission, site=site[kept], day=day[kept], node=nodes[kept])
    return int(kept.sum())

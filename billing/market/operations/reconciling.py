"""Comparing what the market holds with what is now known: site by site, and as a whole."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from billing.market import queries, store
from billing.market.engine import positions
from billing.market.engine.positions import Positions
from billing.market.models import Submission, SubmittedDay, UnreconciledLine
from billing.market.store import replace_site_differences
from billing.rating import store as site_days
from billing.rating.engine.revisions import Revisions
from billing.rating.models import Snapshot
from billing.rating.queries import latest_snapshot
from billing.rating.store.sites import lock_sites
from larkspur.core import clock
from larkspur.core.engine.columns import day_keys, ints, split_keys
from larkspur.core.engine.halfhours import Flags, Ints, day_number, day_of
from larkspur.core.engine.units import kwh
from larkspur.core.models import Job
from tariffs.models import Node


def compare_sites(keys: Ints) -> None:
    """Record how these site-days differ from what was settled, whichever job does it last."""
    submitted, now = queries.submitted(np.unique(split_keys(keys)[1])), clock.now()
    settled_days = [day for day, each in submitted.items() if each.is_settled(now)]
    keys = keys[np.isin(split_keys(keys)[1], settled_days)]
    if not len(keys):
        return
    lock_sites(np.unique(split_keys(keys)[0]))
    history = site_days.every_revision(keys)
    settled = store.shares(_last(history[_reached_the_market(history, submitted)]))
    replace_site_differences(
        keys, settled, positions.differences(settled, store.shares(_last(history)))
    )


def _reached_the_market(history: Revisions, submitted: dict[int, SubmittedDay]) -> Flags:
    snapshots = Snapshot.objects.in_bulk(np.unique(history.snapshot).tolist())
    pairs, place = np.unique(day_keys(history.snapshot, history.day), return_inverse=True)
    reached = [
        number <= submitted[day].first_snapshot
        or not submitted[day].is_settled(snapshots[number].published_at)
        for number, day in zip(*(part.tolist() for part in split_keys(pairs)), strict=True)
    ]
    return np.array(reached, bool)[place]


def _last(history: Revisions) -> Revisions:
    return history[np.diff(history.keys, append=-1) != 0]


def unbalanced() -> Iterator[str]:
    """Name each position where settled plus unreconciled is not current, for `verify`.

    While a publication is still being recorded, each day is checked as far as it has got.
    """
    latest = latest_snapshot()
    is_following = Job.objects.active().filter(kind="market.follow").exists()
    days_at = defaultdict(list)
    for day, followed_to in SubmittedDay.objects.values_list("day", "followed_to"):
        days_at[followed_to if is_following else max(followed_to, latest)].append(day)
    for snapshot, days in days_at.items():
        up_to = {"day__in": days, "snapshot__lte": snapshot}
        submissions = Submission.objects.filter(**up_to).order_by("day", "node", "-revision")
        entries = [*submissions.distinct("day", "node"), *UnreconciledLine.objects.filter(**up_to)]
        current = store.positions_at(snapshot, ints(map(day_number, days)))
        yield from _named(positions.by_node([store.positions_of(entries), -current]))
        for entry in entries:
            if entry.net_micro_kwh != sum(entry.by_class):
                yield f"The total of {entry} is not the sum of its classes."


def _named(gaps: Positions) -> Iterator[str]:
    gaps = gaps[gaps.nonzero]
    nodes = Node.objects.in_bulk(gaps.node.tolist())
    for node, day, net in zip(gaps.node.tolist(), gaps.day, gaps.net, strict=True):
        how = f"by {kwh(net):f} kWh" if net else "in its half-hours, classes or sites"
        yield (
            f"At {nodes[node]} on {day_of(day)}, settled plus unreconciled differs from the "
            f"current position {how}."
        )

"""What a change does to submitted days, as a preview shows it and as it is then recorded.

Each publication's job works out its own change only. Changes are then entered in snapshot order,
by whichever job brings the next one, so a submission is always the position at its snapshot.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from billing.market import queries, store
from billing.market.engine import positions
from billing.market.engine.positions import Positions
from billing.market.models import QueuedChange, Submission, SubmittedDay, UnreconciledLine
from billing.market.operations import reconciling
from billing.rating.models import Revision, Snapshot
from billing.rating.queries.changes import Change, Effect, Impact, MarketDifference
from larkspur.core import activity, clock
from larkspur.core.engine.columns import find, ints, split_keys
from larkspur.core.engine.halfhours import day_number, day_of
from larkspur.core.jobs import Batch
from larkspur.core.models import Job


def impact(change: Change) -> Impact:
    submitted = queries.submitted(np.unique(change.after.day))
    if not submitted:
        return Impact()
    rows = np.isin(change.after.day, list(submitted))
    totals = positions.by_node([store.differences(change.before[rows], change.after[rows])])
    now = clock.now()
    settled = [submitted[day].is_settled(now) for day in totals.day.tolist()]
    effects: list[Effect] = [
        MarketDifference(
            node=int(totals.node[row]),
            day=day_of(totals.day[row]),
            settled=settled[row],
            sites=int(totals.changed_sites[row]),
            net_micro_kwh_by_class=tuple(totals.by_class[row].tolist()),
        )
        for row in range(len(totals))
    ]
    return Impact(any(settled), effects)


def begin(job: Job) -> Iterable[Batch]:
    snapshot = job.args["snapshot"]
    behind = SubmittedDay.objects.filter(followed_to__lt=snapshot).values_list("day", flat=True)
    keys = store.changed_keys(ints(map(day_number, behind)), after=snapshot - 1, up_to=snapshot)
    site, day = split_keys(keys)
    return store.batches(np.unique(site), np.unique(day))


def run(job: Job, sites: list[int], days: list[int]) -> dict[str, Any]:
    snapshot = job.args["snapshot"]
    keys = store.changed_keys(ints(days), after=snapshot - 1, up_to=snapshot, sites=sites)
    reconciling.compare_sites(keys)
    return {
        "days": np.unique(split_keys(keys)[1]).tolist(),
        "positions": store.change_between(keys, snapshot - 1, snapshot).to_json(),
    }


def finish(job: Job) -> None:
    snapshot, results = job.args["snapshot"], job.batch_results()
    change = positions.by_node(Positions.from_json(result["positions"]) for result in results)
    days = SubmittedDay.objects.filter(day__in={day_of(d) for r in results for d in r["days"]})
    for submitted in days.order_by("day").select_for_update(no_key=True):
        if submitted.followed_to < snapshot:
            own = change[change.day == day_number(submitted.day)].to_json()
            QueuedChange.objects.get_or_create(
                day=submitted.day, snapshot_id=snapshot, defaults={"positions": own}
            )
            _enter_queued(submitted)


def _enter_queued(submitted: SubmittedDay) -> None:
    queue = QueuedChange.objects.filter(day=submitted.day).select_related("snapshot__change_set")
    for queued in queue.order_by("snapshot"):
        if _has_change_before(submitted, queued.snapshot):
            break
        change = Positions.from_json(queued.positions)
        if len(change):
            # The time of publication decides, as it did for those who signed; not that of this job.
            is_settled = submitted.is_settled(queued.snapshot.published_at)
            (_leave_unreconciled if is_settled else _revise)(submitted, change, queued.snapshot)
        submitted.followed_to = queued.snapshot_id
        queued.delete()
    submitted.save(update_fields=["followed_to"])


def _has_change_before(submitted: SubmittedDay, snapshot: Snapshot) -> bool:
    between = (submitted.followed_to + 1, snapshot.number - 1)
    return Revision.objects.filter(
        day=submitted.day, closed=True, change_set__snapshot__number__range=between
    ).exists()


def _revise(submitted: SubmittedDay, change: Positions, snapshot: Snapshot) -> None:
    last = list(queries.last_submissions().filter(day=submitted.day))
    before = store.positions_of(last)
    revised = positions.by_node([before[find(before.node, change.node) >= 0], change])
    revisions = {submission.node_id: submission.revision for submission in last}
    store.add_submissions(
        Submission(**fields, revision=revisions.get(fields["node_id"], 0) + 1)
        for fields in store.fields_of(revised, snapshot.number)
    )
    text = f"revised the submission of {submitted}, after {snapshot.change_set}"
    activity.log("market.revised", text, by=None, subject=submitted)


def _leave_unreconciled(submitted: SubmittedDay, change: Positions, snapshot: Snapshot) -> None:
    UnreconciledLine.objects.bulk_create(
        UnreconciledLine(**fields) for fields in store.fields_of(change, snapshot.number)
    )
    text = f"entered as unreconciled what {snapshot.change_set} changed in {submitted}"
    activity.log("market.unreconciled", text, by=None, subject=submitted)

"""Change sets, and the one small step that makes each visible."""

from datetime import datetime

from billing.rating import store
from billing.rating.models import ChangeSet, Declined, Revision, Snapshot
from larkspur.core import clock, jobs
from larkspur.core.models import Counter


def open_change_set(cause: ChangeSet.Cause, cause_id: int, reason: str) -> ChangeSet:
    return ChangeSet.objects.create(
        cause=cause, cause_id=cause_id, reason=reason, created_at=clock.now()
    )


def publish(
    change_set: ChangeSet, *, has_closed_days: bool, at: datetime | None = None
) -> Snapshot:
    """Make a change set visible, and return its snapshot.

    The caller has locked its sites, and does this last, since the snapshot counter stays locked
    until commit. Invoices, market and notices use closed site-days only, so they are not told of a
    set without any.
    """
    number = Counter.advance("snapshot")
    snapshot = Snapshot.objects.create(
        number=number, change_set=change_set, published_at=at or clock.now()
    )
    if has_closed_days:
        jobs.announce("snapshot_published", snapshot=number)
    return snapshot


def discard(change_set: ChangeSet) -> None:
    """Delete an unpublished change set. The database refuses to delete a published one."""
    store.delete_decisions(change_set)
    Revision.objects.filter(change_set=change_set).delete()
    Declined.objects.filter(change_set=change_set).delete()
    ChangeSet.objects.filter(pk=change_set.pk).delete()

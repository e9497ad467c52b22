"""Drafting retractions, and keeping them up to date while they await signatures."""

from collections.abc import Sequence

from django.db.models import Q

from billing.notices import queries
from billing.notices.models import Notice, Retraction
from billing.rating.models import Snapshot
from larkspur.core import activity, clock
from larkspur.core.engine.wording import counted
from larkspur.core.models import User
from larkspur.core.signatures import digest_of
from tariffs.models import Assertion

ANY = Q()
FOR_LOWER_PEAK = Q(snapshot__isnull=False)
FOR_UNDONE_MOVE = Q(snapshot=None, requested_by=None)


def propose(
    notices: Sequence[Notice], reason: str, *, by: User | None, snapshot: int | None = None
) -> Retraction:
    retraction = Retraction.objects.create(
        reason=reason, requested_by=by, snapshot=snapshot, created_at=clock.now()
    )
    retraction.notices.add(*notices)
    _ask_for_signatures(retraction)
    text = f"asked for the retraction of {counted(len(notices), 'notice')}: {reason}"
    activity.log("retraction.requested", text, by=by, subject=retraction)
    return retraction


def draft_for_lower_peak(notices: Sequence[Notice], snapshot: int) -> None:
    if free := _retractable(notices):
        cause = Snapshot.objects.get(number=snapshot).change_set
        reason = f"The peak is no longer above the threshold, since {cause}: {cause.reason}"
        propose(free, reason, by=None, snapshot=snapshot)


def draft_for_undone_move(notices: Sequence[Notice], assertion: int) -> None:
    if free := _retractable(notices):
        cause = Assertion.objects.get(number=assertion)
        propose(free, f"The move was undone by {cause}: {cause.reason}", by=None)


def _retractable(notices: Sequence[Notice]) -> list[Notice]:
    return list(queries.retractable(Notice.objects.filter(pk__in=[n.pk for n in notices])))


def leave_out(notices: Sequence[Notice], why: str, *, among: Q = ANY) -> None:
    """Take notices out of undecided retractions. Signatures start again for what is left."""
    links = Retraction.notices.through.objects.filter(notice__in=notices)
    awaiting = Retraction.objects.filter(
        among, pk__in=links.values("retraction"), state=Retraction.State.AWAITING_SIGNATURES
    )
    for retraction in awaiting.order_by("id").select_for_update(no_key=True):
        leaving = links.filter(retraction=retraction)
        if leaving.count() == retraction.notices.count():
            cancel(retraction, why, by=None)
            continue
        text = f"took {counted(leaving.delete()[0], 'notice')} out. It must be signed anew"
        activity.log("retraction.narrowed", text, by=None, subject=retraction)
        _ask_for_signatures(retraction)


def cancel(retraction: Retraction, reason: str, *, by: User | None) -> None:
    retraction.state, retraction.decided_at = Retraction.State.CANCELLED, clock.now()
    retraction.cancel_reason = reason
    retraction.save()
    text = f"cancelled retraction {retraction.pk}: {reason}"
    activity.log("retraction.cancelled", text, by=by, subject=retraction)


def _ask_for_signatures(retraction: Retraction) -> None:
    notice_ids = sorted(retraction.notices.values_list("pk", flat=True))
    retraction.digest = digest_of(["retraction", retraction.pk, notice_ids, retraction.reason])
    retraction.save()
    retraction.signable.request()

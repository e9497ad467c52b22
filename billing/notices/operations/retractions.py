"""Requesting, signing and cancelling retractions. The last signature carries one out."""

from collections.abc import Iterable, Sequence
from datetime import date

from django.db import transaction

from billing.notices import queries, refusals
from billing.notices.documents import letters
from billing.notices.engine import peaks
from billing.notices.models import Notice, NoticeError, Printing, Retraction
from billing.notices.operations import drafting, emailing, locking, printing, voiding
from billing.notices.queries import event_facts, peak_evidence
from larkspur.core import activity, clock
from larkspur.core.engine.wording import counted, listed
from larkspur.core.events import store as events
from larkspur.core.events.models import Event
from larkspur.core.models import User
from larkspur.core.outbox import operations as outbox
from larkspur.core.refusals import require_reason
from larkspur.core.roles import Role, require_role

MAY_CANCEL = (Role.BILLING_OPS, Role.ANALYST)


@transaction.atomic
def request_retraction(*, notice_ids: Iterable[int], reason: str, by: User | None) -> Retraction:
    require_role(by, Role.BILLING_OPS)
    reason = require_reason(reason)
    sent, others = locking.chosen(notice_ids, Notice.State.SENT)
    if others:
        raise refusals.NoticeNotSent(which=listed(others))
    taken = Notice.objects.filter(queries.being_retracted(), pk__in=[notice.pk for notice in sent])
    if taken_ids := sorted(taken.values_list("pk", flat=True)):
        raise refusals.AlreadyBeingRetracted(which=listed(taken_ids))
    return drafting.propose(sent, reason, by=by)


@transaction.atomic
def sign_retraction(
    *, retraction: Retraction, role: str, digest: str, by: User, via: str
) -> Retraction:
    require_role(by, *Retraction.SIGNERS)
    live = locking.live_notices(retraction.notices.values_list("site", flat=True))
    retraction = locking.undecided(retraction)
    if retraction.signable.sign(by=by, role=role, digest=digest, via=via):
        covered = set(retraction.notices.values_list("pk", flat=True))
        _carry_out(retraction, [notice for notice in live if notice.pk in covered], by)
    return retraction


@transaction.atomic
def cancel_retraction(*, retraction: Retraction, reason: str, by: User | None) -> Retraction:
    require_role(by, *MAY_CANCEL)
    retraction = locking.undecided(retraction)
    drafting.cancel(retraction, require_reason(reason), by=by)
    return retraction


@transaction.atomic
def mark_retraction_posted(
    *, error: NoticeError, by: User | None, posted_on: date | None = None
) -> NoticeError:
    """Record the retraction as posted, by default today, as it was last printed by that day."""
    require_role(by, Role.BILLING_OPS)
    error = NoticeError.objects.select_for_update(no_key=True).get(pk=error.pk)
    outbox.withdraw([error.mail_id] if error.mail_id else [], "It was posted as a letter.")
    if error.told_at:
        raise refusals.NothingToPost
    notice, day = error.notice, posted_on or clock.today()
    letters.require_postal_addresses([notice.customer])
    written_at = error.retraction.decided_at or clock.now()
    error.posted_at = printing.moment_of_posting(day, written_at=written_at)
    printed = queries.last_printings([notice], Printing.Kind.RETRACTION, printed_on__lte=day)
    error.addressee = (
        printed[notice.pk].addressee if printed else letters.addressee(notice.customer)
    )
    fresh = {notice.pk: letters.retraction_content(error)}
    printing.freeze_posted(letters.RETRACTION_MAIL, printed, fresh)
    error.save()
    text = f"marked the retraction of notice {notice.pk} as posted on {day}"
    activity.log("retraction.posted", text, by=by, subject=error.notice)
    return error


def _carry_out(retraction: Retraction, notices: Sequence[Notice], by: User) -> None:
    _enter_in_register(retraction, notices)
    voiding.end(notices, Notice.State.RETRACTED)
    events.record(Event.Type.NOTICE_RETRACTED, event_facts(notices, retraction=retraction.pk))
    reason = f"{retraction}: {retraction.reason}"
    retraction.assertion = voiding.undo_moves(notices, by=by, reason=reason)
    retraction.state, retraction.decided_at = Retraction.State.COMPLETED, clock.now()
    retraction.save()
    text = f"completed the retraction of {counted(len(notices), 'notice')}"
    activity.log("retraction.completed", text, by=by, subject=retraction)


def _enter_in_register(retraction: Retraction, notices: Sequence[Notice]) -> None:
    """Record the notice errors, and email the retractions.

    Every day above the threshold is noted, or the next run would cite the second highest.
    """
    windows, today = peak_evidence.windows_of(notices), clock.today()
    holding, days = peaks.actual_days_above(windows, peak_evidence.candidates(windows))
    errors = [
        NoticeError(
            notice=notice,
            retraction=retraction,
            entered_on=today,
            took_effect=bool(notice.effective_on and notice.effective_on <= today),
            rested_on=days.id[holding.id == notice.pk].tolist(),
            addressee=letters.addressee(notice.customer),
        )
        for notice in notices
    ]
    emailing.queue_retractions(NoticeError.objects.bulk_create(errors, 1000))

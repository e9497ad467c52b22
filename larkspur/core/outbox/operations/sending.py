"""One step of sending: check again, hand over, record, and announce what was sent."""

from collections.abc import Sequence
from datetime import datetime

from django.conf import settings
from django.db.models import Min
from django.utils import timezone

from larkspur.core import clock, jobs
from larkspur.core.outbox.documents import KINDS
from larkspur.core.outbox.models import ADDRESS_REMOVED, NO_SERVER, Mail, Outage
from larkspur.core.outbox.operations import smtp
from larkspur.core.store import rows

# A worker that dies between the server's "accepted" and the commit sends at most this many twice.
AT_ONCE_BY_SMTP = 10

_WORDS = ["to_name", "to_address", "subject", "body"]
_OUTCOME = ["state", "cause", "via", "dated_at", "deferrals", "unanswered", "due_at"]


def uses_mail_server() -> bool:
    return settings.HAS_MAIL_SERVER and not clock.is_sandbox()


def can_send() -> bool:
    """Return whether anything will accept mail: a mail server, or a sandbox's own mailbox."""
    return settings.HAS_MAIL_SERVER or clock.is_sandbox()


def send_some(mail_ids: Sequence[int]) -> jobs.Wait | None:
    queued = Mail.objects.filter(pk__in=mail_ids, state=Mail.State.QUEUED)
    has_turn = _take_turn()
    if has_turn:
        due = queued.filter(due_at__lte=timezone.now()).order_by("due_at", "id")
        at_once = AT_ONCE_BY_SMTP if uses_mail_server() else len(mail_ids)
        _send(list(due.select_for_update(no_key=True, skip_locked=True)[:at_once]))
    next_due = queued.aggregate(at=Min("due_at"))["at"]
    if next_due is None:
        return None
    seconds = (max(next_due, _server_is_due()) - timezone.now()).total_seconds()
    # It looks in on deferred email meanwhile, so that the job ends soon after that is withdrawn.
    return jobs.Wait(min(max(seconds, 0 if has_turn else 1), smtp.LONGEST_PAUSE_SECONDS))


def _take_turn() -> bool:
    """Return whether to offer email now. A server that is down may hang, so one worker tries it."""
    if not uses_mail_server() or not Outage.objects.exists():
        return True
    due = Outage.objects.filter(next_try_at__lte=timezone.now())
    return due.select_for_update(skip_locked=True).first() is not None


def _server_is_due() -> datetime:
    outage = Outage.objects.first() if uses_mail_server() else None
    return outage.next_try_at if outage else timezone.now()


def _send(mails: list[Mail]) -> None:
    _recheck(mails)
    going = [mail for mail in mails if mail.state == Mail.State.QUEUED]
    if uses_mail_server():
        smtp.hand_over(going)
    elif clock.is_sandbox():
        for mail in going:
            mail.state, mail.via, mail.cause = Mail.State.ACCEPTED, Mail.Via.MAILBOX, ""
    else:
        for mail in going:
            mail.state = Mail.State.WAITING if KINDS[mail.kind].can_wait else Mail.State.WITHDRAWN
            mail.cause = NO_SERVER
    rows.update(Mail, mails, _WORDS + _OUTCOME)
    for kind, some in _by_kind([m for m in going if m.state == Mail.State.ACCEPTED]).items():
        KINDS[kind].accepted(some)
        jobs.announce("mail_accepted", kind=kind, mail_ids=[mail.pk for mail in some])


def _recheck(mails: list[Mail]) -> None:
    now = clock.now()
    for mail in mails:
        mail.dated_at = now
    for kind, some in _by_kind(mails).items():
        addresses = KINDS[kind].addresses(some)
        causes = {pk: ADDRESS_REMOVED for pk, address in addresses.items() if not address}
        causes |= KINDS[kind].recheck(some)
        for mail in some:
            mail.to_address = addresses.get(mail.pk) or mail.to_address
            if mail.pk in causes:
                mail.state, mail.cause = Mail.State.WITHDRAWN, causes[mail.pk]


def _by_kind(mails: list[Mail]) -> dict[str, list[Mail]]:
    return {kind: [m for m in mails if m.kind == kind] for kind in sorted({m.kind for m in mails})}

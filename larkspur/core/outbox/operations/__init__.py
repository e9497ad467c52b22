"""Queueing, withdrawing and retrying email."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from larkspur.core import activity, clock, jobs
from larkspur.core.models import Job, User
from larkspur.core.outbox.models import Mail
from larkspur.core.outbox.refusals import NothingRefused
from larkspur.core.roles import Role, require_role
from larkspur.core.store import rows

MAY_RETRY = (Role.BILLING_OPS, Role.ADMIN)


@transaction.atomic
def queue(mails: Iterable[Mail]) -> list[Mail]:
    """Save new emails in the caller's transaction. They go once that has committed."""
    queued, now = list(mails), clock.now()
    for mail in queued:
        mail.queued_at = mail.dated_at = now
    rows.insert(Mail, queued)
    if queued:
        _start_sending([mail.pk for mail in queued], by=None)
    return queued


@transaction.atomic
def withdraw(mail_ids: Iterable[int], cause: str) -> set[int]:
    """Stop unsent emails, waiting for any attempt under way, and return the withdrawn ids."""
    mails = Mail.objects.filter(pk__in=list(mail_ids))
    unsent = _locked(mails.filter(state__in=[Mail.State.QUEUED, *Mail.STOPPED]))
    Mail.objects.filter(pk__in=unsent).update(state=Mail.State.WITHDRAWN, cause=cause)
    return set(mails.filter(state=Mail.State.WITHDRAWN).values_list("pk", flat=True))


@transaction.atomic
def retry(mail: Mail | None = None, *, by: User | None) -> Job:
    """Try one refused or waiting email again, or all of them."""
    require_role(by, *MAY_RETRY)
    stopped = Mail.objects.filter(state__in=Mail.STOPPED)
    mail_ids = _locked(stopped.filter(pk=mail.pk) if mail else stopped)
    if not mail_ids:
        raise NothingRefused
    Mail.objects.filter(pk__in=mail_ids).update(
        state=Mail.State.QUEUED, deferrals=0, unanswered=0, due_at=timezone.now()
    )
    what = mail or f"all refused and waiting email ({len(mail_ids):,})"
    activity.log("mail.retried", f"tried {what} again", by=by, subject=mail)
    return _start_sending(mail_ids, by=by)


def _locked(mails: QuerySet[Mail]) -> list[int]:
    return list(mails.order_by("id").select_for_update(no_key=True).values_list("pk", flat=True))


def _start_sending(mail_ids: Sequence[int], *, by: User | None) -> Job:
    return jobs.start("outbox.send", by=by, mail_ids=mail_ids, count=len(mail_ids))

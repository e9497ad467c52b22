"""Notices and retractions in the outbox."""

from collections.abc import Sequence

from billing.notices import letters, queries, rechecks
from billing.notices.models import Notice
from larkspur.core import clock, jobs
from larkspur.core.outbox import operations as outbox
from larkspur.core.outbox.kinds import Attachment, MailKind
from larkspur.core.outbox.models import Mail
from larkspur.core.outbox.sending import can_send


def queue_notices(notices: Sequence[Notice]) -> None:
    """Email these notices. With no email address or no mail server, they wait as letters."""
    if not can_send():
        return
    mailed, now = [notice for notice in notices if notice.customer.email], clock.now()
    mails = outbox.queue(
        letters.write_notice(Mail(kind=letters.NOTICE_MAIL, about_id=notice.pk), notice, now)
        for notice in mailed
    )
    for notice, mail in zip(mailed, mails, strict=True):
        notice.mail = mail
    Notice.objects.bulk_update(mailed, ["mail"], 500)


def _recheck_notices(mails: Sequence[Mail]) -> dict[int, str]:
    """Voiding needs the sites' locks, which come before a mail's, so it is left to a job."""
    notices = queries.notices().in_bulk([mail.about_id for mail in mails])
    causes = rechecks.before_sending(list(notices.values()))
    if stopped := [n.site_id for n in notices.values() if n.pk in causes or not n.customer.email]:
        jobs.start("notices.review", by=None, site_ids=stopped)
    for mail in mails:
        letters.write_notice(mail, notices[mail.about_id], mail.dated_at)
    return {mail.pk: causes[mail.about_id] for mail in mails if mail.about_id in causes}


def _readdress_retractions(mails: Sequence[Mail]) -> dict[int, str]:
    by_notice = {mail.about_id: mail for mail in mails}
    for error in queries.errors().filter(notice__in=list(by_notice)):
        letters.write_retraction(by_notice[error.notice_id], error)
    return {}


def _addresses(mails: Sequence[Mail]) -> dict[int, str]:
    notices = Notice.objects.filter(pk__in=[mail.about_id for mail in mails])
    addresses = dict(notices.values_list("pk", "customer__email"))
    return {mail.pk: addresses[mail.about_id or 0] for mail in mails}


def _notice_file(mail: Mail) -> list[Attachment]:
    notice = queries.notices().get(pk=mail.about_id or 0)
    notice.sent_at = mail.dated_at
    return [letters.notice_file(notice)]


def _retraction_file(mail: Mail) -> list[Attachment]:
    return [letters.retraction_file(queries.errors().get(notice=mail.about_id))]


NOTICE = MailKind(letters.NOTICE_MAIL, _notice_file, _recheck_notices, _addresses)
RETRACTION = MailKind(letters.RETRACTION_MAIL, _retraction_file, _readdress_retractions, _addresses)

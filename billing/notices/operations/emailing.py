"""Notices and retractions in the outbox."""

from collections.abc import Sequence

from billing.notices import queries
from billing.notices.documents import letters
from billing.notices.documents.wording import Wording
from billing.notices.models import Notice, NoticeError
from billing.notices.operations import rechecks
from larkspur.core import clock, jobs
from larkspur.core.documents import archive
from larkspur.core.outbox import operations as outbox
from larkspur.core.outbox.documents import Attachment, MailKind
from larkspur.core.outbox.models import Mail
from larkspur.core.outbox.operations.sending import can_send


def queue_notices(notices: Sequence[Notice]) -> None:
    """Email these notices. With no email address or no mail server, they wait as letters."""
    if not can_send():
        return
    mailed, now = [notice for notice in notices if notice.customer.email], clock.now()
    wording = Wording()
    mails = outbox.queue(
        letters.write_notice(
            Mail(kind=letters.NOTICE_MAIL, about_id=notice.pk), notice, now, wording
        )
        for notice in mailed
    )
    for notice, mail in zip(mailed, mails, strict=True):
        notice.mail = mail
    Notice.objects.bulk_update(mailed, ["mail"], 500)


def queue_retractions(errors: Sequence[NoticeError]) -> None:
    """Email these retractions. With no email address or no mail server, they wait as letters."""
    if not can_send():
        return
    mailed = [error for error in errors if error.notice.customer.email]
    wording = Wording()
    mails = outbox.queue(
        letters.write_retraction(
            Mail(kind=letters.RETRACTION_MAIL, about_id=e.notice_id), e, wording
        )
        for e in mailed
    )
    for error, mail in zip(mailed, mails, strict=True):
        error.mail = mail
    NoticeError.objects.bulk_update(mailed, ["mail"], 500)


def _recheck_notices(mails: Sequence[Mail]) -> dict[int, str]:
    """Redate notice emails, and return why any must not go.

    Voiding needs the sites' locks, which come before an email's, so it is left to a job.
    """
    notices = queries.notices().in_bulk([mail.about_id for mail in mails])
    causes = rechecks.before_sending(list(notices.values()))
    if stopped := [n.site_id for n in notices.values() if n.pk in causes or not n.customer.email]:
        jobs.start("notices.review", by=None, site_ids=stopped)
    wording = Wording()
    for mail in mails:
        letters.write_notice(mail, notices[mail.about_id], mail.dated_at, wording)
    return {mail.pk: causes[mail.about_id] for mail in mails if mail.about_id in causes}


def _readdress_retractions(mails: Sequence[Mail]) -> dict[int, str]:
    by_notice, wording = {mail.about_id: mail for mail in mails}, Wording()
    for error in queries.errors().filter(notice__in=list(by_notice)):
        letters.write_retraction(by_notice[error.notice_id], error, wording)
    return {}


def _addresses(mails: Sequence[Mail]) -> dict[int, str]:
    notices = Notice.objects.filter(pk__in=[mail.about_id for mail in mails])
    addresses = dict(notices.values_list("pk", "customer__email"))
    return {mail.pk: addresses[mail.about_id or 0] for mail in mails}


def _notice_file(mail: Mail) -> list[Attachment]:
    notice = queries.notices().get(pk=mail.about_id or 0)
    if mail.accepted_at:
        return [letters.notice_file(notice)]
    dated = letters.notice_content(notice, mail.dated_at)
    return [Attachment(f"notice-{notice.pk}.pdf", archive.draw(dated))]


def _retraction_file(mail: Mail) -> list[Attachment]:
    return [letters.retraction_file(queries.errors().get(notice=mail.about_id))]


def _freeze_notices(mails: Sequence[Mail]) -> None:
    dated = {mail.about_id: mail.dated_at for mail in mails}
    notices = queries.notices().filter(pk__in=dated)
    wording = Wording()
    contents = {n.pk: letters.notice_content(n, dated[n.pk], wording) for n in notices}
    archive.freeze(letters.NOTICE_MAIL, contents)


def _freeze_retractions(mails: Sequence[Mail]) -> None:
    errors = queries.errors().filter(notice__in=[mail.about_id for mail in mails])
    wording = Wording()
    contents = {error.notice_id: letters.retraction_content(error, wording) for error in errors}
    archive.freeze(letters.RETRACTION_MAIL, contents)


NOTICE = MailKind(
    letters.NOTICE_MAIL, _notice_file, _recheck_notices, _addresses, accepted=_freeze_notices
)
RETRACTION = MailKind(
    letters.RETRACTION_MAIL,
    _retraction_file,
    _readdress_retractions,
    _addresses,
    accepted=_freeze_retractions,
)

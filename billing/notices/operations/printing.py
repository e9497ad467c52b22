"""Letters on paper: what was printed is what counts as posted, and is frozen as it was."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime

from django.db import transaction
from django.db.models import Q

from billing.notices import queries, refusals
from billing.notices.documents import first_release, letters
from billing.notices.models import Notice, NoticeError, Printing
from larkspur.core import clock
from larkspur.core.documents import archive
from larkspur.core.documents.content import Content
from larkspur.core.engine.halfhours import day_start
from larkspur.core.engine.wording import listed
from larkspur.core.models import Job, User
from larkspur.core.outbox.documents import Attachment
from larkspur.core.outbox.models import Mail
from larkspur.core.roles import Role
from larkspur.core.web import formats

_PRINTED = "notice_printing"


@transaction.atomic
def print_notice(*, notice: Notice, by: User | None) -> Attachment:
    """Return the PDF, and keep what it says if it is for billing ops to post."""
    if _posts_letters(by) and notice.state == Notice.State.PENDING and not notice.mail_accepted_at:
        _keep(notice, Printing.Kind.NOTICE, letters.notice_content(notice, clock.now()))
    return letters.notice_file(notice)


@transaction.atomic
def print_retraction(*, error: NoticeError, by: User | None) -> Attachment:
    """Return the PDF, and keep what it says if it is for billing ops to post."""
    if _posts_letters(by) and not error.told_at:
        _keep(error.notice, Printing.Kind.RETRACTION, letters.retraction_content(error))
    return letters.retraction_file(error)


def _posts_letters(user: User | None) -> bool:
    return user is None or user.has_role(Role.BILLING_OPS)


def _keep(notice: Notice, kind: Printing.Kind, words: Content) -> None:
    printing = Printing.objects.create(
        notice=notice, kind=kind, printed_on=clock.today(), addressee=words.to[0]
    )
    archive.freeze(_PRINTED, {printing.pk: words})


def posted_notices(notices: Sequence[Notice], posted_on: date | None) -> dict[int, Printing]:
    """Return, by notice, the printing that was posted on that day, or else the last one.

    A letter names the day of the move, so it is only good for the day on which it was printed.
    """
    last = queries.last_printings(notices, Printing.Kind.NOTICE)
    if posted_on is None:
        return last
    that_day = queries.last_printings(notices, Printing.Kind.NOTICE, printed_on=posted_on)
    if others := sorted(last.keys() - that_day.keys()):
        dated = sorted({last[pk].printed_on for pk in others})
        raise refusals.PrintedForAnotherDay(
            which=listed(others),
            dated=listed([formats.day(each) for each in dated]),
            day=formats.day(posted_on),
        )
    return that_day


def moment_of_posting(posted_on: date, *, written_at: datetime) -> datetime:
    """Return now for today, and otherwise the earliest moment of that day that is possible."""
    first_day, today = written_at.astimezone(clock.zone()).date(), clock.today()
    if not first_day <= posted_on <= today:
        raise refusals.ImpossibleDayOfPosting(first=formats.day(first_day), last=formats.day(today))
    if posted_on == today:
        return clock.now()
    return max(day_start(posted_on, clock.zone()), written_at)


def freeze_posted(kind: str, printed: Mapping[int, Printing], fresh: Mapping[int, Content]) -> None:
    """Freeze letters as they were printed. Those with no printing on record take `fresh`."""
    archive.copy(kind, {pk: printed[pk].pk for pk in fresh if pk in printed}, from_kind=_PRINTED)
    archive.freeze(kind, {pk: words for pk, words in fresh.items() if pk not in printed})


def freeze_earlier(job: Job) -> None:
    """Freeze the notices and retractions that went under release 1.0.0, which stored no words."""
    letterhead, emailed = archive.letterhead_at_upgrade(), Q(mail__state=Mail.State.ACCEPTED)
    notices = queries.notices().filter(emailed | Q(sent_at__isnull=False))
    contents = {notice.pk: first_release.notice_content(notice) for notice in notices.iterator()}
    archive.freeze(letters.NOTICE_MAIL, contents, letterhead=letterhead)
    errors = queries.errors().filter(emailed | Q(posted_at__isnull=False))
    contents = {e.notice_id: first_release.retraction_content(e) for e in errors.iterator()}
    archive.freeze(letters.RETRACTION_MAIL, contents, letterhead=letterhead)

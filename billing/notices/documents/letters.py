"""What customers read: the notice and its retraction, each as an email and as a PDF."""

from collections.abc import Iterable
from datetime import date, datetime

from django.conf import settings

from billing.notices import refusals
from billing.notices.documents import first_release
from billing.notices.documents.wording import Wording
from billing.notices.models import Notice, NoticeError
from larkspur.core import clock
from larkspur.core.documents import archive, content
from larkspur.core.documents.content import Content
from larkspur.core.engine.wording import listed
from larkspur.core.outbox.documents import Attachment
from larkspur.core.outbox.models import Mail
from larkspur.core.web.formats import day
from tariffs.models import Customer

# These name the kinds of mail, and of frozen document. Both go by the notice's id.
NOTICE_MAIL, RETRACTION_MAIL = "notice", "retraction"


def addressee(customer: Customer) -> str:
    return f"{customer.name}\n{customer.address}".strip()


def require_postal_addresses(customers: Iterable[Customer]) -> None:
    if missing := sorted({customer.name for customer in customers if not customer.address.strip()}):
        raise refusals.NoPostalAddress(who=listed(missing))


def effective_day(sent_at: datetime) -> date:
    takes_effect: date = settings.TERMS.notice_takes_effect(_day_of(sent_at))
    return takes_effect


def write_notice(
    mail: Mail, notice: Notice, sent_at: datetime, wording: Wording | None = None
) -> Mail:
    wording, effective_on = wording or Wording(), effective_day(sent_at)
    subject = f"Your electricity plan changes on {day(effective_on)}"
    return _write(mail, notice, subject, wording.notice_email(notice, effective_on), wording)


def notice_content(notice: Notice, sent_at: datetime, wording: Wording | None = None) -> Content:
    """Return the notice as it reads if it goes then, to the customer's present address."""
    return Content(
        "Your plan is changing",
        list((wording or Wording()).notice_parts(notice, effective_day(sent_at))),
        to=[addressee(notice.customer)],
        reference=[str(notice), f"Site {notice.site}", day(_day_of(sent_at))],
    )


def notice_pdf(notice: Notice) -> bytes:
    """Return the notice as it went. Until it has gone, it is dated today."""
    if frozen := archive.pdf(NOTICE_MAIL, notice.pk):
        return frozen
    if notice.sent_at or notice.mail_accepted_at:
        return _draw_earlier(first_release.notice_content(notice))
    return archive.draw(notice_content(notice, clock.now()))


def notice_file(notice: Notice) -> Attachment:
    return Attachment(f"notice-{notice.pk}.pdf", notice_pdf(notice))


def retraction_file(error: NoticeError) -> Attachment:
    return Attachment(f"retraction-of-notice-{error.notice_id}.pdf", retraction_pdf(error))


def write_retraction(mail: Mail, error: NoticeError, wording: Wording | None = None) -> Mail:
    subject, wording = (
        "We retract our notice of a change to your electricity plan",
        wording or Wording(),
    )
    return _write(mail, error.notice, subject, wording.retraction(error), wording)


def retraction_content(error: NoticeError, wording: Wording | None = None) -> Content:
    """Return the written retraction, to the customer's present address."""
    outcome, *rest = (wording or Wording()).retraction(error)
    return Content(
        "Retraction of our notice",
        [content.note(outcome), *map(content.text, rest), content.contacts()],
        to=[addressee(error.notice.customer)],
        reference=[str(error.notice), f"Site {error.notice.site}", day(error.entered_on)],
    )


def retraction_pdf(error: NoticeError) -> bytes:
    """Return the retraction as it went. Until it has gone, it follows the customer's address."""
    if frozen := archive.pdf(RETRACTION_MAIL, error.notice_id):
        return frozen
    if error.told_at:
        return _draw_earlier(first_release.retraction_content(error))
    return archive.draw(retraction_content(error))


def _draw_earlier(words: Content) -> bytes:
    """Draw a document that the upgrade's job has yet to freeze."""
    return archive.draw(words, letterhead=archive.letterhead_at_upgrade())


def _write(
    mail: Mail, notice: Notice, subject: str, paragraphs: list[str], wording: Wording
) -> Mail:
    customer = notice.customer
    mail.to_name, mail.to_address = customer.name, customer.email or mail.to_address
    mail.subject, mail.url = subject, notice.get_absolute_url()
    letter = [f"Dear {customer.name},", *paragraphs, wording.retailer.name]
    mail.body = "\n\n".join(letter)
    return mail


def _day_of(moment: datetime) -> date:
    return moment.astimezone(clock.zone()).date()

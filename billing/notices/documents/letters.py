"""What customers read: the notice and its retraction, each as an email and as a PDF."""

from collections.abc import Iterable
from datetime import date, datetime

from django.conf import settings

from billing.notices import refusals
from billing.notices.models import Notice, NoticeError
from larkspur.core import clock
from larkspur.core.documents import archive, content
from larkspur.core.documents.content import Content
from larkspur.core.engine.halfhours import HALF_HOUR
from larkspur.core.engine.wording import listed
from larkspur.core.outbox.documents import Attachment
from larkspur.core.outbox.models import Mail
from larkspur.core.web.formats import day, instant, kw, time_of_day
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


def write_notice(mail: Mail, notice: Notice, sent_at: datetime) -> Mail:
    subject = f"Your electricity plan changes on {day(effective_day(sent_at))}"
    return _write(mail, notice, subject, _notice_words(notice, effective_day(sent_at)))


def notice_content(notice: Notice, sent_at: datetime, to: str = "") -> Content:
    """Return the notice as it reads if it goes then, by default to the present address."""
    change, *rest = _notice_words(notice, notice.effective_on or effective_day(sent_at))
    basis = [
        ("Highest demand", kw(notice.peak_kw)),
        ("Half-hour", f"{instant(notice.peak_at)} to {time_of_day(notice.peak_at + HALF_HOUR)}"),
        (f"Limit of {notice.plan}", kw(notice.threshold_kw)),
        ("Days looked at", f"{day(notice.first_day)} to {day(notice.last_day)}"),
        ("Our record", f"Revision {notice.revision} of that day, at snapshot {notice.snapshot}"),
    ]
    return Content(
        "Notice of a change of plan",
        [
            content.note(change),
            *map(content.text, rest),
            content.heading("What this rests on"),
            content.facts(basis),
        ],
        to=[to or addressee(notice.customer)],
        reference=[str(notice), f"Site {notice.site}", day(_day_of(sent_at))],
    )


def earlier_notice_content(notice: Notice) -> Content:
    """Return a notice that went under release 1.0.0, in the words of that release."""
    sent_at = notice.sent_at or notice.mail_accepted_at
    assert sent_at
    return notice_content(notice, sent_at, notice.addressee)


def notice_pdf(notice: Notice) -> bytes:
    """Return the notice as it went. Until it has gone, it is dated today."""
    if frozen := archive.pdf(NOTICE_MAIL, notice.pk):
        return frozen
    if notice.sent_at or notice.mail_accepted_at:
        return _draw_earlier(earlier_notice_content(notice))
    return archive.draw(notice_content(notice, clock.now()))


def notice_file(notice: Notice) -> Attachment:
    return Attachment(f"notice-{notice.pk}.pdf", notice_pdf(notice))


def retraction_file(error: NoticeError) -> Attachment:
    return Attachment(f"retraction-of-notice-{error.notice_id}.pdf", retraction_pdf(error))


def write_retraction(mail: Mail, error: NoticeError) -> Mail:
    subject = "We retract our notice of a change to your electricity plan"
    return _write(mail, error.notice, subject, _retraction_words(error))


def retraction_content(error: NoticeError, to: str = "") -> Content:
    """Return the written retraction, by default to the customer's present address."""
    outcome, *rest = _retraction_words(error)
    return Content(
        "Retraction of our notice",
        [content.note(outcome), *map(content.text, rest)],
        to=[to or addressee(error.notice.customer)],
        reference=[str(error.notice), f"Site {error.notice.site}", day(error.entered_on)],
    )


def earlier_retraction_content(error: NoticeError) -> Content:
    """Return a retraction that went under release 1.0.0, in the words of that release."""
    return retraction_content(error, error.addressee)


def retraction_pdf(error: NoticeError) -> bytes:
    """Return the retraction as it went. Until it has gone, it follows the customer's address."""
    if frozen := archive.pdf(RETRACTION_MAIL, error.notice_id):
        return frozen
    if error.told_at:
        return _draw_earlier(earlier_retraction_content(error))
    return archive.draw(retraction_content(error))


def _draw_earlier(words: Content) -> bytes:
    """Draw a document that the upgrade's job has yet to freeze."""
    return archive.draw(words, letterhead=archive.letterhead_at_upgrade())


def _notice_words(notice: Notice, effective_on: date) -> list[str]:
    return [
        f"On {day(effective_on)}, your supply at site {notice.site} moves from the plan "
        f"{notice.plan} to the plan {notice.moves_to}.",
        f"{notice.plan} is for sites whose demand stays at or below {kw(notice.threshold_kw)}. "
        f"Yours reached {kw(notice.peak_kw)} in the half-hour from {instant(notice.peak_at)}.",
        "Demand is the power that all of your meters drew together over a half-hour at peak "
        "times, weighted by your plan's multiplier for that time.",
        f"You need do nothing. If you think that this is wrong, tell us and quote “{notice}”.",
    ]


def _retraction_words(error: NoticeError) -> list[str]:
    notice = error.notice
    assert notice.sent_at
    mended = (
        f"The change took effect on {day(notice.effective_on)}, and we have undone it from that "
        "day. We will review the charges since then, and replace any invoice that they alter."
        if error.took_effect
        else f"The change that was due on {day(notice.effective_on)} will not happen."
    )
    return [
        f"We retract our notice of {day(_day_of(notice.sent_at))}, which said that site "
        f"{notice.site} would move from the plan {notice.plan} to the plan {notice.moves_to}.",
        mended,
        "You need do nothing. We are sorry for our mistake.",
    ]


def _write(mail: Mail, notice: Notice, subject: str, paragraphs: list[str]) -> Mail:
    customer = notice.customer
    mail.to_name, mail.to_address = customer.name, customer.email or mail.to_address
    mail.subject, mail.url = subject, notice.get_absolute_url()
    letter = [f"Dear {customer.name},", *paragraphs, settings.LARKSPUR_RETAILER_NAME]
    mail.body = "\n\n".join(letter)
    return mail


def _day_of(moment: datetime) -> date:
    return moment.astimezone(clock.zone()).date()

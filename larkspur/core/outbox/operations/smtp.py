"""Handing email to the server, and telling its refusal of one message from its being down."""

import logging
import smtplib
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage, get_connection
from django.core.validators import validate_email
from django.db import Error as DatabaseError
from django.utils import timezone

from larkspur.core.outbox.backend import Unanswered
from larkspur.core.outbox.documents import compose, in_ascii
from larkspur.core.outbox.models import Mail, Outage

logger = logging.getLogger(__name__)

LONGEST_PAUSE_SECONDS = 30
# Pauses double up to half an hour, so these take five days (RFC 5321, 4.5.4.1).
MOST_DEFERRALS = 250
LONGEST_DEFERRAL_SECONDS = 1800
# Each offer that gets no answer may be another copy for the recipient.
MOST_UNANSWERED = 3
# After this long no more is offered, so that what a slow server has taken is committed.
TURN_SECONDS = 10

CLOSING_DOWN = 421
TOO_LARGE = 552


def hand_over(mails: Sequence[Mail]) -> None:
    """Offer emails to the server and set their outcomes. In an outage they stay queued."""
    composed = [(mail, message) for mail in mails if (message := _compose(mail))]
    if not composed:
        return
    server, turn_ends = get_connection(), time.monotonic() + TURN_SECONDS
    try:
        server.open()
        for mail, message in composed:
            message.connection = server
            _offer(mail, message)
            if time.monotonic() > turn_ends:
                break
    except OSError as error:
        _note_outage(f"{type(error).__name__}: {error}")
    else:
        Outage.objects.all().delete()
    finally:
        with suppress(OSError):
            server.close()


def _compose(mail: Mail) -> EmailMessage | None:
    if not _is_address(mail.to_address):
        mail.state, mail.cause = Mail.State.REFUSED, "That is not an email address."
        return None
    try:
        message = compose(mail)
        message.message()
        return message
    except DatabaseError:
        raise
    except Exception as error:
        logger.exception("%s could not be put together", mail)
        mail.cause = f"It could not be put together. {type(error).__name__}: {error}"
    mail.state = Mail.State.REFUSED
    return None


def _is_address(address: str) -> bool:
    try:
        validate_email(address)
    except ValidationError:
        return False
    return in_ascii(address).isascii()


def _offer(mail: Mail, message: EmailMessage) -> None:
    mail.due_at = timezone.now()  # If the server fails over this one, the others go first.
    try:
        message.send()
    except Unanswered:
        _unanswered(mail)
        raise
    except smtplib.SMTPSenderRefused as error:
        if error.smtp_code != TOO_LARGE:  # It would refuse any email.
            raise
        _turned_away(mail, error.smtp_code, error.smtp_error)
    except smtplib.SMTPRecipientsRefused as error:
        _turned_away(mail, *next(iter(error.recipients.values())))
    except smtplib.SMTPDataError as error:
        _turned_away(mail, error.smtp_code, error.smtp_error)
    else:
        mail.state, mail.via, mail.cause = Mail.State.ACCEPTED, Mail.Via.SMTP, ""


def _turned_away(mail: Mail, code: int, words: bytes | str) -> None:
    if code == CLOSING_DOWN:
        raise smtplib.SMTPResponseException(code, words)
    said = words.decode(errors="replace") if isinstance(words, bytes) else words
    mail.cause = f"The mail server said: {code} {said}".replace("\0", "")
    if code < 500 and mail.deferrals < MOST_DEFERRALS:
        mail.due_at = _after_pause(mail.deferrals, LONGEST_DEFERRAL_SECONDS)
        mail.deferrals += 1
    else:
        mail.state = Mail.State.REFUSED


def _unanswered(mail: Mail) -> None:
    mail.unanswered += 1
    mail.cause = "The mail server was given it, and did not say whether it took it. It may arrive."
    mail.due_at = timezone.now() + timedelta(seconds=LONGEST_DEFERRAL_SECONDS)
    if mail.unanswered >= MOST_UNANSWERED:
        mail.state = Mail.State.REFUSED


def _note_outage(cause: str) -> None:
    outage, _ = Outage.objects.get_or_create(pk=1)
    outage.cause, outage.next_try_at = cause, _after_pause(outage.tries, LONGEST_PAUSE_SECONDS)
    outage.tries += 1
    outage.save()


def _after_pause(failures: int, longest_seconds: int) -> datetime:
    return timezone.now() + timedelta(seconds=min(2**failures, longest_seconds))

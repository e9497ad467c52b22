"""Handing email to the server, and telling its refusal of one message from its being down."""

import logging
import smtplib
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage, get_connection
from django.core.validators import validate_email
from django.db import Error as DatabaseError
from django.utils import timezone

from larkspur.core.outbox.documents import compose
from larkspur.core.outbox.models import Mail, Outage

logger = logging.getLogger(__name__)

LONGEST_PAUSE_SECONDS = 30
MOST_DEFERRALS = 120
CLOSING_DOWN = 421


def hand_over(mails: Sequence[Mail]) -> None:
    """Offer emails to the server and set their outcomes. In an outage they stay queued."""
    composed = [(mail, message) for mail in mails if (message := _compose(mail))]
    if not composed:
        return
    server = get_connection()
    try:
        server.open()
        for mail, message in composed:
            message.connection = server
            _offer(mail, message)
    except OSError as error:
        _note_outage(f"{type(error).__name__}: {error}")
    else:
        Outage.objects.all().delete()
    finally:
        with suppress(OSError):
            server.close()


def _compose(mail: Mail) -> EmailMessage | None:
    try:
        validate_email(mail.to_address)
        message = compose(mail)
        message.message()
        return message
    except DatabaseError:
        raise
    except ValidationError:
        mail.cause = "That is not an email address."
    except Exception as error:
        logger.exception("%s could not be put together", mail)
        mail.cause = f"It could not be put together. {type(error).__name__}: {error}"
    mail.state = Mail.State.REFUSED
    return None


def _offer(mail: Mail, message: EmailMessage) -> None:
    try:
        message.send()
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
        mail.due_at = _after_pause(mail.deferrals)
        mail.deferrals += 1
    else:
        mail.state = Mail.State.REFUSED


def _note_outage(cause: str) -> None:
    outage, _ = Outage.objects.get_or_create(pk=1)
    outage.cause, outage.next_try_at = cause, _after_pause(outage.tries)
    outage.tries += 1
    outage.save()


def _after_pause(failures: int) -> datetime:
    return timezone.now() + timedelta(seconds=min(2**failures, LONGEST_PAUSE_SECONDS))

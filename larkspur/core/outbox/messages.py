"""An email as it travels. Whatever is in a name or a subject, it stays one line of text."""

import re
from email.headerregistry import Address
from email.utils import format_datetime, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage

from larkspur.core import clock
from larkspur.core.outbox.kinds import KINDS
from larkspur.core.outbox.models import Mail

LONGEST_HEADER = 250


def compose(mail: Mail) -> EmailMessage:
    name, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
    message = EmailMessage(
        subject=_one_line(mail.subject),
        body=mail.body,
        from_email=sender,
        to=[mail.to_address],
        headers={
            "From": _named(name or settings.LARKSPUR_RETAILER_NAME, sender),
            "To": _named(mail.to_name, mail.to_address),
            "Date": format_datetime(mail.dated_at.astimezone(clock.zone())),
            # The same on every attempt, so that a mail sent twice after a crash is known as one.
            "Message-ID": f"<{mail.token}@{sender.rpartition('@')[2]}>",
            "Auto-Submitted": "auto-generated",
        },
    )
    for filename, content, content_type in KINDS[mail.kind].attachments(mail):
        message.attach(re.sub(r"[^\w. -]+", "_", filename), content, content_type)
    return message


def as_eml(mail: Mail) -> bytes:
    return compose(mail).message().as_bytes(linesep="\r\n")


def _named(name: str, address: str) -> str:
    local_part, _, domain = _one_line(address).rpartition("@")
    return str(Address(_one_line(name), local_part, domain))


def _one_line(words: str) -> str:
    # Mail programs decode whatever follows "=?", which could bring a line break back.
    plain = re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", words).replace("=?", "= ?")
    return plain.strip()[:LONGEST_HEADER]

"""The kinds of email, and an email as it travels. Names and subjects stay one line of text."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from email.headerregistry import Address
from email.utils import format_datetime, parseaddr
from typing import NamedTuple

import idna
from django.conf import settings
from django.core.mail import EmailMessage

from larkspur.core import clock
from larkspur.core.documents.models import Retailer
from larkspur.core.outbox.models import Mail

KINDS: dict[str, "MailKind"] = {}


class Attachment(NamedTuple):
    filename: str
    content: bytes
    content_type: str = "application/pdf"


@dataclass(frozen=True)
class MailKind:
    """Declared in a module that an app's `tasks` imports, so that every process knows it.

    `attachments(mail)` is called when a mail server takes the mail, or someone downloads it.
    `recheck(mails)` is called just before they go, with `dated_at` set and their rows locked. It
    may bring recipients and words up to date, and gives by id the causes to withdraw any.
    `addresses(mails)` gives by id each recipient's present email address. Mail goes to that one,
    and is withdrawn if it is empty. Mail that can't wait is withdrawn when there is no server.
    `accepted(mails)` is called in the transaction that records their acceptance.
    """

    name: str
    attachments: Callable[[Mail], Sequence[Attachment]] = lambda mail: ()
    recheck: Callable[[Sequence[Mail]], Mapping[int, str]] = lambda mails: {}
    addresses: Callable[[Sequence[Mail]], Mapping[int, str]] = lambda mails: {}
    can_wait: bool = True
    accepted: Callable[[Sequence[Mail]], None] = lambda mails: None

    def __post_init__(self) -> None:
        KINDS[self.name] = self


PLAIN = MailKind("")

LONGEST_HEADER = 250


def compose(mail: Mail) -> EmailMessage:
    name, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
    sender, recipient = in_ascii(sender), in_ascii(mail.to_address)
    message = EmailMessage(
        subject=_one_line(mail.subject),
        body=mail.body,
        from_email=sender,
        to=[recipient],
        headers={
            "From": _named(name or Retailer.current().name, sender),
            "To": _named(mail.to_name, recipient),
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


def in_ascii(address: str) -> str:
    """Return the address with its domain as IDNA 2008 spells it, or unchanged if it can't.

    Django would use IDNA 2003, which turns faß.de into fass.de: someone else's domain.
    """
    local_part, at, domain = address.rpartition("@")
    if domain.isascii():
        return address
    try:
        return f"{local_part}{at}{idna.encode(domain, uts46=True).decode()}"
    except idna.IDNAError:
        return address


def _named(name: str, address: str) -> str:
    local_part, _, domain = _one_line(address).rpartition("@")
    return str(Address(_one_line(name), local_part, domain))


def _one_line(words: str) -> str:
    # Mail programs decode whatever follows "=?", which could bring a line break back.
    plain = re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", words).replace("=?", "= ?")
    return plain.strip()[:LONGEST_HEADER]

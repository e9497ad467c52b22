"""What a layer above tells the outbox about its own mail."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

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
